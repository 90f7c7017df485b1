"""Seating computer players: before the deal (补位), and in the place of an absent player (托管)."""

from collections.abc import Sequence
from typing import Final

from moonwarden.engine.core.notices import PUBLIC, line, refusal
from moonwarden.engine.service import lobby, play, staffing
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.work import UnitOfWork

MARK: Final = "🤖"


def _enrol(work: UnitOfWork, match: Match, names: Sequence[str]) -> Member:
    """A new computer, with the first of `names` that nobody in the match has."""
    taken = {name.removeprefix(MARK) for name in (*match.names, *(member.name for member in match.members))}
    number = next(n for n in range(1, len(match.members) + 2) if not match.member(f"computer:user:{match.id}-{n}"))
    name = next((name for name in names if name not in taken), str(number))
    member = lobby.enrol(work, match, f"computer:user:{match.id}-{number}", MARK + name)
    member.signup_status = "signed"
    return member


def fill(work: UnitOfWork, match: Match, names: Sequence[str], count: int | None = None) -> None:
    """Add computers: by default, as many as the game needs to start."""
    lobby.require_lobby(match)
    sizes = match.rules.seat_range(match.setup.variants, match.setup.cast)
    expected = sum(member.signup_status in ("signed", "applying") for member in match.members)
    count = sizes[0] - expected if count is None else count
    if expected >= sizes[-1]:
        raise refusal("computers.full", count=expected)
    if count <= 0:
        raise refusal("computers.enough", count=expected)
    if expected + count > sizes[-1]:
        raise refusal("computers.too_many", most=sizes[-1], room=sizes[-1] - expected)
    added = [_enrol(work, match, names).name for _ in range(count)]
    work.mention(match, PUBLIC, line("computers.added", added=count, names=added, count=expected + count))


def remove(work: UnitOfWork, match: Match, count: int | None = None) -> None:
    """Take the latest computers off the list: by default, all."""
    lobby.require_lobby(match)
    leaving = [member for member in reversed(match.members) if member.computer][:count]
    if not leaving:
        raise refusal("computers.none")
    work.touch(match)
    match.members = [member for member in match.members if member not in leaving]
    work.mention(match, PUBLIC, line("computers.removed", removed=len(leaving), count=len(match.signed_up())))


def stand_in(work: UnitOfWork, match: Match, seat: int, names: Sequence[str]) -> None:
    """A computer takes the seat, until its holder takes it back or the director gives it to someone else."""
    play.require_playing(match)
    absent = match.holder(seat)
    if absent.computer:
        raise refusal("computers.already", seat=seat)
    knew_secrets = absent.saw_secrets
    staffing.substitute(work, match, seat, _enrol(work, match, names))
    for member in match.members:
        if member.lent_seat == seat:
            member.lent_seat = 0
    absent.lent_seat, absent.saw_secrets = seat, knew_secrets
    work.reply(absent.account, match, line("computers.lent", seat=seat))


def take_back(work: UnitOfWork, match: Match, member: Member) -> None:
    play.require_playing(match)
    if member.saw_secrets:
        raise refusal("why.knows_secrets", name=member.name)
    if not match.holder(member.lent_seat).computer:
        raise refusal("computers.given_away")
    staffing.substitute(work, match, member.lent_seat, member)
    member.signup_status, member.lent_seat = "signed", 0
