"""What each picture shows. A scene is plain data from the typed views, so it can be drawn later, in another thread."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Final

from moonwarden.adapters.text import LineKind, catalogue
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.views import PublicSeat, PublicView, SeatView

SHORT_SEAL: Final = 12


@dataclass(frozen=True, slots=True)
class Ring:
    """The deal, or daybreak."""

    title: Line
    subtitles: list[Line]
    seats: list[PublicSeat]  # In the order in which they sit.
    fallen: list[int]  # Out since the last picture.
    emblem: str  # The term of the moon or the card.
    notes: list[Line]


@dataclass(frozen=True, slots=True)
class Count:
    target: int | str  # A seat, or a term.
    votes: float
    voters: list[int]


@dataclass(frozen=True, slots=True)
class Vote:
    counts: list[Count]


@dataclass(frozen=True, slots=True)
class Ending:
    verdict: list[Line]
    seats: list[PublicSeat]
    factions: tuple[str, ...]
    winners: list[str]


@dataclass(frozen=True, slots=True)
class RoleCard:
    game: str
    seat: int
    role: str
    faction: str
    factions: tuple[str, ...]
    skills: list[str]


Scene = Ring | Vote | Ending | RoleCard


def by_kind(game: str, lines: list[Line]) -> dict[LineKind, list[Line]]:
    sorted_lines = defaultdict(list)
    for each in lines:
        sorted_lines[catalogue(game).kind(each.key)].append(each)
    return sorted_lines


def role_card(view: SeatView) -> RoleCard:
    rules = view.rules
    return RoleCard(rules.id, view.number, view.role, view.faction, rules.factions, list(view.skills))


def deal(view: PublicView, dealt: Line) -> Ring:
    notes = [line("picture.board", roles=list(view.board))] if view.board else []
    notes.append(line("picture.seal", seal=dealt.values["seal"][:SHORT_SEAL]))
    return Ring(line("picture.deal", game=view.rules.id, count=view.size), [], _in_ring(view), [], "", notes)


def daybreak(view: PublicView, deadline: int | None, present_before: list[int]) -> Ring:
    present, omens = view.present, view.omens
    fallen = [seat for seat in present_before if seat not in present]
    notes = [line("picture.fallen", seats=fallen)] if fallen else []
    return Ring(
        line("picture.when", when=view.when),
        [line("picture.due", due=deadline), line("picture.alive", count=len(present))],
        _in_ring(view),
        fallen,
        omens[0].emblem if omens else "",
        notes + [omen.line for omen in omens],
    )


def vote(rows: list[Line]) -> Vote:
    return Vote([Count(row.values["target"], row.values["votes"], list(row.values["voters"])) for row in rows])


def ending(view: PublicView, verdict: list[Line]) -> Ending:
    return Ending(verdict, view.seats, view.rules.factions, view.winners)


def _in_ring(view: PublicView) -> list[PublicSeat]:
    seats = view.seats
    return [seats[number - 1] for number in view.ring]
