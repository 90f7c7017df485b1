"""The state that every game has. Each rule set extends `Seat` and `GameState` with plain typed fields."""

from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import Any, Final, Generic, Literal, TypeVar

from msgspec import Struct, field

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.draws import Lot
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line, Notice

UNLIMITED: Final = -1
OVER: Final = "over"
DRAW: Final = "draw"
NOBODY: Final = 0  # In place of a seat number.
_BY_SEAT: Final = attrgetter("seat", "via")

Status = Literal["healthy", "injured", "out"]
OptionValue = bool | int | float | str


class Seat(Struct, kw_only=True):
    number: int
    role: str
    faction: str
    skills: dict[str, int] = {}  # Uses left, or UNLIMITED. A spent skill stays, at 0.
    status: Status = "healthy"  # The true health, which may not have been announced yet.
    announced_out: bool = field(default=False, name="gone")  # Players see this, never `status`.

    @property
    def alive(self) -> bool:
        return self.status != "out"

    @property
    def knows_out(self) -> bool:
        """Whether it has been told in private that it is out, before the group hears."""
        return False

    def spend(self, skill: str) -> None:
        if self.skills.get(skill, 0) > 0:
            self.skills[skill] -= 1


S = TypeVar("S", bound=Seat)


class GameState(Struct, Generic[S], kw_only=True):
    seed: str
    options: dict[str, OptionValue]
    variants: tuple[str, ...] = ()
    board: tuple[str, ...] = ()  # The cast that is dealt, which is public. Empty for a game's own set-up.
    seats: list[S] = []
    day: int = 1
    stage: str = ""
    turns: list[int] = []  # The open stage's turns that are left: each is a speaker, or NOBODY.
    orders: list[Order] = []  # Queued and standing, oldest first.
    winners: list[str] = []
    victory: str = ""  # The victory condition, in a game that draws one, once it is announced.
    forced: dict[str, tuple[str, ...]] = {}
    notices: list[Notice] = []  # Drained after each action.

    def seat(self, number: int) -> S:
        return self.seats[number - 1]

    def living(self) -> list[S]:
        return [seat for seat in self.seats if seat.status != "out"]

    def present(self) -> list[S]:
        """The seats that have not been announced out."""
        return [seat for seat in self.seats if not seat.announced_out]

    @property
    def when(self) -> tuple[int, str]:
        return self.day, self.stage

    @property
    def speaker(self) -> int:
        return self.turns[0] if self.turns else NOBODY

    @property
    def moment(self) -> tuple[int, str, int]:
        """An order that changes it has opened a stage or a turn."""
        return self.day, self.stage, self.turns[0] if self.turns else NOBODY

    def lot(self, *label: str | int) -> Lot:
        return Lot(self.seed, self.day, *label)

    def standing(self, seat: int, skill: str) -> Order | None:
        return next((o for o in self.orders if o.standing and o.seat == seat and o.skill == skill), None)

    def take_due(self, *skills: str) -> list[Order]:
        """Remove the orders that resolve as this stage closes. They come in seat order, never by arrival."""
        due: list[Order] = []
        kept: list[Order] = []
        for order in self.orders:
            (due if order.skill in skills and order.due == self.stage else kept).append(order)
        if due:
            self.orders = kept
            due.sort(key=_BY_SEAT)
        return due

    def tell(self, to: int, key: str, /, **values: Any) -> None:
        self.notices.append(Notice(to, key, values))

    def tell_each(self, audience: Iterable[int], key: str, /, **values: Any) -> None:
        for to in audience:
            self.notices.append(Notice(to, key, values))

    def tell_lines(self, to: int, lines: Iterable[Line]) -> None:
        for each in lines:
            self.notices.append(Notice(to, each.key, each.values))

    def announce(self, key: str, /, **values: Any) -> None:
        self.notices.append(Notice(PUBLIC, key, values))

    def trace(self, key: str, /, **values: Any) -> None:
        """Record why something happened. No player sees it before the end."""
        self.notices.append(Notice(LEDGER, key, values))


T = TypeVar("T", bound=GameState[Any])
AnyState = GameState[Any]


def has_won(winners: Collection[str], faction: str, seat: int) -> bool:
    return faction in winners or f"{faction}:{seat}" in winners


def numbers(seats: Iterable[Seat]) -> list[int]:
    return [seat.number for seat in seats]
