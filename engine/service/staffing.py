"""Who holds a seat, and who directs."""

from typing import Final

from moonwarden.engine.core import screens
from moonwarden.engine.core.notices import PUBLIC, line, refusal
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.timetable import DAY
from moonwarden.engine.service.work import UnitOfWork

LONGEST_SILENCE: Final = DAY  # After which the admins of its group may take a game over.


def substitutes(match: Match) -> list[Member]:
    """Those on the waiting list who know no secret."""
    return [member for member in match.signed_up() if not (member.directs or member.saw_secrets or member.computer)]


def substitute(work: UnitOfWork, match: Match, seat: int, newcomer: Member) -> None:
    """替补. The seat's orders, channels and history go with it."""
    play.require_playing(match)
    leaver = match.holder(seat)
    note = line("did.substitute", when=match.state.when, seat=seat, old=leaver.name, new=newcomer.name)
    play.intervene(work, match, note)
    leaver.signup_status, leaver.seat, newcomer.seat, newcomer.active_day = "replaced", 0, seat, match.state.day
    leaver.saw_secrets, newcomer.spectates = True, ""
    for message in work.cache.outbox.values():
        if message.match == match.id and message.address == leaver.account:
            work.changes.outcomes[message.id] = "void"
    if not newcomer.computer:  # A seat that is only lent can be taken back.
        work.reply(leaver.account, match, line("substitute.you_left"), kind="notice")
    # Under aliases the group is not told: it knows who was first on the waiting list.
    if match.setup.aliases:
        match.names[seat - 1] = lobby.marked(match.names[seat - 1], newcomer)
    else:
        match.names[seat - 1] = newcomer.name
        work.tell(match, PUBLIC, line("substitute.public", number=seat, old=leaver.name, new=newcomer.name))
    status = screens.status(match.seat_view(seat))
    work.reply(newcomer.account, match, line("substitute.you_joined", seat=seat), *status)


def is_person(account: str) -> bool:
    """QQ writes @全体成员 as a mention of the user "all"."""
    return account.rpartition(":")[2] not in ("all", "")


def is_deserted(match: Match, now: int) -> bool:
    directed = any(member.directs and not member.host_only for member in match.members)
    return not directed or now - match.director_seen >= LONGEST_SILENCE


def appoint(work: UnitOfWork, match: Match, account: str, name: str, instead: bool) -> None:
    """Add a director (副导演), or put one in the place of the others (移交)."""
    member = _enrol(work, match, account, name, "did.appoint")
    if match.phase == "playing":
        for each in (*(m for m in match.members if m.impartial), member):
            each.saw_secrets = each.saw_secrets or not (each.seat or each.lent_seat)
        if not member.seat and member.signup_status != "replaced":
            member.signup_status = "none"
    for other in match.members if instead else ():
        other.directs = other.host_only = False
    member.directs, member.host_only, member.spectates, match.director_seen = True, False, "", work.now
    work.tell(match, PUBLIC, line("director.handed_over" if instead else "director.added", name=name))
    work.reply(account, match, line("director.welcome" if member.impartial else "director.host"), kind="notice")


def appoint_host(work: UnitOfWork, match: Match, account: str, name: str) -> None:
    """Without a director's consent, an admin's choice sets the pace, sees no secret and displaces nobody."""
    if (known := match.member(account)) and known.directs:
        raise refusal("why.needs_consent" if known.host_only else "why.already_directs", name=name)
    member = _enrol(work, match, account, name, "did.appoint_host")
    member.directs = member.host_only = True
    work.tell(match, PUBLIC, line("director.host_added", name=name))


def _enrol(work: UnitOfWork, match: Match, account: str, name: str, note: str) -> Member:
    if match.phase == "ended":
        raise refusal("why.game_over")
    member = lobby.enrol(work, match, account, name)
    if match.phase == "playing":
        play.intervene(work, match, line(note, when=match.state.when, name=name))
    return member
