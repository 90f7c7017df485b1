"""What the group, a seat and the director may know of a game. Whatever shows or plays a seat reads one of these.

Each view is an allow-list of properties, worked out when read, so a view is good only until the next action.
"""

from collections.abc import Container

from msgspec import Struct

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.channels import channels_of
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.notices import Line, Refusal
from moonwarden.engine.core.orders import admit
from moonwarden.engine.core.ruleset import AnyRules, Channel, Omen
from moonwarden.engine.core.state import OVER, AnyState, OptionValue, Seat, Status


class PublicSeat(Struct, frozen=True):
    number: int
    announced_out: bool
    badges: tuple[str, ...]  # Each is named "badge.<id>" in the catalogue, and drawn as "badge.<id>.icon".
    role: str  # Empty until it is made public.
    faction: str  # Empty until the end.


class TrueSeat(Struct, frozen=True):
    number: int
    role: str
    faction: str
    status: Status
    skills: dict[str, int]
    orders: list[Order]


class OwnChannel(Struct, frozen=True):
    """A secret chat, without its members: some chats do not show who is in them."""

    id: str
    muted: bool


class PublicView:
    __slots__ = ("_state", "rules")

    def __init__(self, rules: AnyRules, state: AnyState) -> None:
        self.rules, self._state = rules, state

    @property
    def day(self) -> int:
        return self._state.day

    @property
    def stage(self) -> str:
        return self._state.stage

    @property
    def when(self) -> tuple[int, str]:
        return self._state.when

    @property
    def over(self) -> bool:
        return self._state.stage == OVER

    @property
    def night(self) -> bool:
        return not self.over and self.rules.stage(self.stage).night

    @property
    def speaker(self) -> int:
        """The seat whose turn it is to speak, or 0."""
        return self._state.speaker

    @property
    def turns(self) -> list[int]:
        """The seats that have yet to speak in this stage, in order, the speaker included."""
        return [number for number in self._state.turns if number]

    @property
    def silenced(self) -> list[int]:
        """The seats that are out, and may not speak now."""
        rules, state = self.rules, self._state
        return [seat.number for seat in state.seats if seat.announced_out and rules.why_not_speech(state, seat)]

    @property
    def hushed(self) -> bool:
        """Whether it is a night in which nobody may speak."""
        return self.night and self.rules.silent_nights

    @property
    def board(self) -> tuple[str, ...]:
        """The roles that were dealt, in no seat's order. Empty for a game's own set-up."""
        return self._state.board

    @property
    def options(self) -> dict[str, OptionValue]:
        return dict(self._state.options)

    @property
    def variants(self) -> tuple[str, ...]:
        return self._state.variants

    @property
    def victory(self) -> str:
        """The victory condition, in a game that draws one, once it is announced."""
        return self._state.victory

    @property
    def winners(self) -> list[str]:
        """Empty until the end, since a seat may have won in secret before it."""
        return list(self._state.winners) if self.over else []

    @property
    def size(self) -> int:
        return len(self._state.seats)

    @property
    def present(self) -> list[int]:
        """The seats that have not been announced out."""
        return [seat.number for seat in self._state.seats if not seat.announced_out]

    @property
    def seats(self) -> list[PublicSeat]:
        """By number."""
        return [self._show(seat) for seat in self._state.seats]

    def _show(self, seat: Seat) -> PublicSeat:
        rules, state = self.rules, self._state
        role, faction = (seat.role, seat.faction) if self.over else (rules.shown_role(state, seat), "")
        return PublicSeat(seat.number, seat.announced_out, rules.badges(state, seat), role, faction)

    @property
    def ring(self) -> list[int]:
        """Every seat, in the order in which they sit."""
        return self.rules.ring(self._state)

    @property
    def omens(self) -> list[Omen]:
        return self.rules.omens(self._state)

    @property
    def ballots(self) -> list[Order]:
        """The open stage's ballots that everybody can see, as they came."""
        return self.rules.open_ballots(self._state)

    @property
    def seating(self) -> list[Line]:
        """座位."""
        return self.rules.seating(self._state)

    @property
    def tally(self) -> list[Line]:
        """票型."""
        return self.rules.tally(self._state)

    @property
    def why_not_in_group(self) -> Line | None:
        return self.rules.why_not_in_group(self._state)


class SeatView:
    __slots__ = ("_seat", "_state", "number", "public", "rules")

    def __init__(self, rules: AnyRules, state: AnyState, number: int) -> None:
        self.rules, self.number, self.public = rules, number, PublicView(rules, state)
        self._state = state
        self._seat: Seat = state.seat(number)

    @property
    def role(self) -> str:
        return self._seat.role

    @property
    def faction(self) -> str:
        return self.rules.known_faction(self._state, self._seat)

    @property
    def status(self) -> Status:
        """As far as the seat has been told."""
        return self.rules.known_status(self._state, self._seat)

    @property
    def skills(self) -> dict[str, int]:
        """The skills that it holds, with their uses left."""
        return dict(self._seat.skills)

    def why_not(self, order: Order) -> Line | None:
        """Why the order would be refused now."""
        try:
            admit(self.rules, self._state, order)
        except Refusal as refused:
            return refused.lines[0]
        return None

    @property
    def facts(self) -> list[Line]:
        """The rest of what the seat knows of itself: its skills, its clan, its pack."""
        return self.rules.facts(self._state, self._seat)

    @property
    def orders(self) -> list[Order]:
        """Its queued and standing orders."""
        return [order for order in self._state.orders if order.seat == self.number]

    @property
    def channels(self) -> list[OwnChannel]:
        joined = channels_of(self.rules, self._state, self.number)
        return [OwnChannel(each.id, each.muted or self._seat.knows_out) for each in joined]

    @property
    def offers(self) -> list[Offer]:
        """Every order that it could send now."""
        return menus.menu(self.rules, self._state, self._seat)

    def unanswered(self, besides: Container[str] = ()) -> list[Offer]:
        """What it was asked for in this stage, and has sent no order for. `besides` are slots to leave out."""
        return menus.unanswered(self.rules, self._state, self._seat, besides)

    @property
    def why_not_speech(self) -> Line | None:
        return self.rules.why_not_speech(self._state, self._seat)


class DirectorView:
    """上帝视角. Never for a player."""

    __slots__ = ("_state", "public", "rules")

    def __init__(self, rules: AnyRules, state: AnyState) -> None:
        self.rules, self.public, self._state = rules, PublicView(rules, state), state

    @property
    def seats(self) -> list[TrueSeat]:
        orders = self._state.orders
        return [
            TrueSeat(s.number, s.role, s.faction, s.status, dict(s.skills), [o for o in orders if o.seat == s.number])
            for s in self._state.seats
        ]

    @property
    def channels(self) -> list[Channel]:
        return [channel for channel in self.rules.channels(self._state) if channel.members]

    @property
    def secrets(self) -> list[Line]:
        return self.rules.secrets(self._state)

    def seat(self, number: int) -> SeatView:
        """A seat's own view, for a director who acts in its place."""
        return SeatView(self.rules, self._state, number)
