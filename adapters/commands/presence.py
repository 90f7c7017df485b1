"""Jobs for what a platform reports besides commands: talk in the group, a new friend, someone leaving."""

from typing import Final

from moonwarden.adapters.commands import playing, routing
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.names import visible_name
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.timetable import MINUTE
from moonwarden.engine.service.work import UnitOfWork

_SEEN_TO_THE: Final = 10 * MINUTE  # Noting a director more exactly would cost a write for each line of talk.


class Listener:
    """Notes what any message shows of its sender: a new name, that they are there, that they talk though dead."""

    def __init__(self) -> None:
        self._reported: dict[tuple[int, int], int] = {}  # By match and dead seat: the last day on which it was.

    def is_news(self, cache: Cache, inbound: Inbound, now: int) -> bool:
        """Whether `note_talk` would change anything."""
        return any(
            _new_name(inbound, member)
            or _was_silent(match, member, now)
            or playing.newly_active(match, member, by_account=True)
            or self._talks_dead(match, member)
            for match, member in _memberships(cache, inbound)
        )

    def note_talk(self, inbound: Inbound, work: UnitOfWork) -> None:
        note_sender(inbound, work)
        for match, member in _memberships(work.cache, inbound):
            if playing.newly_active(match, member, by_account=True):
                play.note_activity(work, match, member)
            if self._talks_dead(match, member):
                self._reported[match.id, member.seat] = match.public_view.day
                told = line("director.dead_talks", seat=member.seat)
                for director in (each for each in match.members if each.directs and each is not member):
                    work.reply(director.account, match, told, kind="notice")

    def _talks_dead(self, match: Match, member: Member) -> bool:
        """Once a day for each seat. Under aliases, talk by account is not the seat's."""
        if match.phase != "playing" or not member.seat or match.setup.aliases:
            return False
        view = match.public_view
        return member.seat in view.silenced and self._reported.get((match.id, member.seat)) != view.day


def note_sender(inbound: Inbound, work: UnitOfWork) -> None:
    for match, member in _memberships(work.cache, inbound):
        if _was_silent(match, member, work.now):
            work.touch(match)
            match.director_seen = work.now
        if name := _new_name(inbound, member):
            work.touch(match)
            member.name = name
            if member.seat and not match.setup.aliases:
                match.names[member.seat - 1] = name


def _memberships(cache: Cache, inbound: Inbound) -> list[tuple[Match, Member]]:
    matches = [cache.match_in(inbound.room)] if inbound.room else cache.matches_of(inbound.account)
    running = (match for match in matches if match and match.phase != "ended")
    return [(match, member) for match in running if (member := match.member(inbound.account))]


def _new_name(inbound: Inbound, member: Member) -> str:
    """Only a group's message carries the nickname by which that group knows its sender."""
    name = visible_name(inbound.name) if inbound.room and inbound.name != member.name else ""
    return "" if name == member.name else name


def _was_silent(match: Match, member: Member, now: int) -> bool:
    return member.directs and not member.host_only and now - match.director_seen >= _SEEN_TO_THE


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
