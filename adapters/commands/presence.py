"""Jobs for what a platform reports besides commands: talk in the group, a new friend, someone leaving."""

from moonwarden.adapters.commands import routing
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.work import UnitOfWork


def note_talk(inbound: Inbound, work: UnitOfWork) -> None:
    match = work.cache.match_in(inbound.room)
    if match and (member := match.member(inbound.account)) and match.phase == "playing":
        play.note_activity(work, match, member)


def tell_player(account: str, lines: tuple[Line, ...], work: UnitOfWork) -> None:
    if any(match.phase == "playing" and routing.seat_in(match, account) for match in work.cache.matches_of(account)):
        work.reply(account, None, *lines)


def retry_signups(account: str, work: UnitOfWork) -> None:
    for match in work.cache.matches_of(account):
        if match.phase != "ended" and (member := match.member(account)) and member.signup_status == "unreached":
            lobby.join(work, match, account, member.name)


def note_departure(room: str, account: str, work: UnitOfWork) -> None:
    match = work.cache.match_in(room)
    if not match or match.phase == "ended" or not (member := match.member(account)):
        return
    if member.seat:
        for director in (each for each in match.members if each.directs):
            work.reply(director.account, match, line("director.player_left", name=member.name))
    elif member.signup_status not in ("none", "replaced"):
        lobby.leave(work, match, member)
