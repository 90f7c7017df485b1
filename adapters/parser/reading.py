"""What the parser is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.service.records import Match

Choices = tuple[tuple[Order | Withdraw, ...], ...]


def seats_mentioned(match: Match, accounts: Mapping[str, str]) -> dict[str, int]:
    """Under aliases, nothing may link an account to a seat."""
    mentioned = {} if match.setup.aliases else accounts
    return {text: each.seat for text, account in mentioned.items() if (each := match.member(account)) and each.seat}


@dataclass(frozen=True, slots=True)
class Scene:
    """Who is speaking, and in which game. A reading depends only on what that speaker may know."""

    rules: AnyRules | None = None  # None outside any game: then only commands are read.
    view: SeatView | None = None  # None for someone without a seat.
    names: Sequence[str] = ()  # By seat, from seat 1. Empty before the deal.
    mentions: Mapping[str, int] = field(default_factory=dict)  # "@Name" as it stands in the text, to its seat.
    in_group: bool = False  # Everyone sees the outcome, so it must not depend on the speaker's secret skills.

    @classmethod
    def of(cls, match: Match, seat: int, mentions: Mapping[str, int], in_group: bool = False) -> "Scene":
        return cls(match.rules, match.seat_view(seat) if seat else None, match.names, mentions, in_group)

    @property
    def seat(self) -> int:
        return self.view.number if self.view else 0


@dataclass(frozen=True, slots=True)
class Request:
    """A command of `adapters.parser.commands`."""

    command: str
    seat: int = 0  # Always a seat of the table, for a command that takes one.
    text: str = ""  # The rest, as typed.


@dataclass(frozen=True, slots=True)
class Orders:
    """One or more that do not conflict. Whether they are legal is for the rules to say."""

    orders: tuple[Order | Withdraw, ...]


@dataclass(frozen=True, slots=True)
class Guess:
    """Nothing is submitted until the sender confirms one of these readings. The best comes first."""

    choices: Choices


@dataclass(frozen=True, slots=True)
class Question:
    """One of the catalogue's "question.<topic>" entries."""

    topic: str
    terms: tuple[str, ...] = ()  # The rulebook's entries that it mentions.
    seats: tuple[int, ...] = ()
    text: str = ""  # Folded.


@dataclass(frozen=True, slots=True)
class Unclear:
    """Nothing is submitted. The lines name the cause, or ask what was meant."""

    lines: tuple[Line, ...]
    skills: tuple[str, ...] = ()  # The skills that the message seems to be about.
    command: str = ""  # The command that it opens with.


Reading = Request | Orders | Guess | Question | Unclear
