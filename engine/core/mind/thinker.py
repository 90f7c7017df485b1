"""A computer player that reasons: the public record, plus what its own seat has been told."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final, Generic, TypeVar

import msgspec

from moonwarden.engine.core.actions import Order, Say
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, REACT, TELL, Computer, Move, Step, Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.roles import role_odds
from moonwarden.engine.core.mind.statements import Speech, Statement
from moonwarden.engine.core.mind.worlds import Worlds
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import ALOUD, BALLOT, IN_GROUP
from moonwarden.engine.core.views import SeatView

R = TypeVar("R", bound=Record)
Tactic = Callable[[Any, Offer], Order | None]

PUBLIC_ACTS: Final = frozenset({ALOUD, BALLOT, IN_GROUP})
CAUGHT_LYING: Final = 20
WHIM: Final = 0.03  # The most that taste adds to a score. It breaks ties, and lasts for a day.
SUSPECTS_SHOWN: Final = 4


def as_order(value: Any) -> Order:
    """A line's values may have been through JSON."""
    return value if isinstance(value, Order) else msgspec.convert(value, Order)


class Thinker(Computer, Generic[R]):
    """Its whole memory comes from lines, its own speech included, so it can be rebuilt from a seat's history."""

    tactics: ClassVar[Mapping[str, Tactic]] = {}  # By skill. Any other skill is used by chance.

    def __init__(self, seat: int, seed: str, record: R) -> None:
        super().__init__(seat, seed)
        self.record = record
        self.sides: dict[int, tuple[bool, int]] = {}  # Whether a seat is a foe, and the day on which it learnt so.
        self.roles: dict[int, str] = {}
        self.hints: dict[int, float] = {}  # Short of proof: how much likelier each seat is to be a foe.
        self.ruled_out: dict[int, set[str]] = {}
        self.used: dict[tuple[int, str], Order] = {}  # Its seat's orders, by day and skill.
        self.second_thoughts: set[str] = set()  # Slots to decide again, even if they hold an order.
        self.spoken_to = ""  # The secret chat in which a person awaits an answer.
        self._lines_heard = 0
        self._beliefs: tuple[tuple[int, int, bool], Worlds, list[float]] | None = None
        self._whims = (0, [0.0])

    # Hearing

    def hear(self, key: str, values: Values) -> None:
        if heed := self.heeds.get(key):
            self._lines_heard += 1
            heed(self, values)

    def learn(self, seat: int, foe: bool) -> None:
        self.sides[seat] = foe, self.record.day

    def remember(self, order: Order) -> None:
        self.used[self.record.day, order.skill] = order

    def hear_chat(self, values: Values) -> None:
        speaker = values["seat"]
        self.spoken_to = values["channel"] if speaker in self.record.people else ""
        for said in self.record.phrasebook.read(values["text"], speaker):
            self.confided(speaker, said)

    def hear_unsigned(self, values: Values) -> None:
        for said in self.record.phrasebook.read(values["text"], 0):
            self.confided(0, said)

    def confided(self, speaker: int, said: Statement) -> None:
        """A statement that reached it in private."""

    heeds: ClassVar[Mapping[str, Callable[[Any, Values], None]]] = {
        "chat": hear_chat,
        "receipt.done": lambda self, values: self.remember(as_order(values["order"])),
        "receipt.queued": lambda self, values: self.remember(as_order(values["order"])),
    }

    # Believing

    @property
    def foe(self) -> bool:
        return self.view.faction == self.record.foes

    @property
    def others(self) -> list[int]:
        return [seat for seat in self.record.present if seat != self.seat]

    @property
    def suspicion(self) -> list[float]:
        """Each seat's probability of being a foe, by seat number."""
        return self._believe()[1]

    def _believe(self) -> tuple[Worlds, list[float]]:
        record = self.record
        if not self._beliefs or self._beliefs[0] != (record.version, self._lines_heard, self.foe):
            worlds = record.beliefs()[0].copy()
            worlds.settle(self.seat, self.foe)
            for seat, role in {**self.roles, self.seat: self.view.role}.items() if record.foe_roles else ():
                worlds.settle_deal(seat, role in record.foe_roles)
            for seat, (foe, day) in self.sides.items():
                worlds.settle(seat, foe, day)
            for (source, target), reported in record.results.items() if record.recruits else ():
                if reported and target == self.seat and not self.foe:
                    worlds.weigh(source, CAUGHT_LYING)
            self.weigh_secrets(worlds)
            self._beliefs = (record.version, self._lines_heard, self.foe), worlds, worlds.chances()
        return self._beliefs[1:]

    def weigh_secrets(self, worlds: Worlds) -> None:
        """What it has been told that is short of proof."""
        record, role = self.record, self.view.role
        for seat, ratio in self.hints.items():
            worlds.weigh(seat, ratio)
        if record.cast.get(role) == 1 and record.foe_roles and role not in record.foe_roles:
            for rival in record.claimants(role):
                if rival != self.seat:
                    worlds.weigh(rival, CAUGHT_LYING)

    def role_odds(self) -> dict[str, list[float]]:
        known = {**self.record.shown, **self.roles, self.seat: self.view.role}
        return role_odds(self.record, self._believe()[0].chances(at_deal=True), known, self.ruled_out)

    def worth(self, by_role: Mapping[str, float]) -> list[float]:
        """Each seat's expected value, given a value for some roles."""
        values = [0.0] * (self.record.size + 1)
        for role, odds in self.role_odds().items():
            if value := by_role.get(role):
                values = [sum_ + value * chance for sum_, chance in zip(values, odds, strict=True)]
        return values

    def thought(self, order: Order | None = None) -> Line | None:
        suspicion = self.suspicion
        suspects = sorted(self.others, key=lambda seat: -suspicion[seat])[:SUSPECTS_SHOWN]
        percents = [round(100 * suspicion[seat]) for seat in suspects]
        return None if order else line("mind.believed", seat=self.seat, suspects=suspects, percents=percents)

    # Moving

    def move(self, step: Step, view: SeatView) -> list[Move]:
        self.look(view)
        moves: list[Move] = []
        if step in (TELL, DISCUSS):
            if not view.why_not_speech and (said := tuple(self.speak(step == DISCUSS))):
                moves.append(Speech(self.seat, said))
            return moves
        if step in (CONFER, REACT):
            for channel in view.channels if step == CONFER or self.spoken_to else ():
                if not channel.muted and (said := tuple(self.confer(channel.id))):
                    moves.append(Say(self.seat, self.record.phrasebook.word(said, LONGEST_MESSAGE), channel.id))
        if step in (ACT, REACT):
            moves += self.orders(in_public=step == ACT)
        return moves

    def orders(self, in_public: bool) -> list[Order]:
        offers = self.view.unanswered(self.decided)
        if again := (self.second_thoughts | (set(self.unprompted()) - self.decided)) - self.overruled:
            fresh = [o for o in self.view.offers if o.skill.slot in again and not o.standing and not o.via]
            offers = [*fresh, *(offer for offer in offers if offer.skill.slot not in again)]
        orders: dict[str, Order] = {}
        for offer in offers:
            skill = offer.skill
            if skill.slot in orders or not (in_public or PUBLIC_ACTS.isdisjoint(skill.tags)):
                continue
            self.decided.add(skill.slot)
            self.second_thoughts.discard(skill.slot)
            if order := self.tactic(offer):
                orders[skill.slot] = order
        standing = {(order.skill, order.targets, order.word) for order in self.view.orders} if again else ()
        new = [order for order in orders.values() if (order.skill, order.targets, order.word) not in standing]
        for order in new:
            self.remember(order)
        return new

    def unprompted(self) -> Iterable[str]:
        """The slots that it considers now, though no prompt asks for them."""
        return ()

    def new_stage(self) -> None:
        super().new_stage()
        self.second_thoughts.clear()

    def tactic(self, offer: Offer) -> Order | None:
        return self.tactics.get(offer.skill.id, Computer.by_chance)(self, offer)

    def speak(self, at_length: bool) -> Iterable[Statement]:
        """Its news and its answers; `at_length`, its opinions too."""
        return ()

    def confer(self, channel: str) -> Iterable[Statement]:
        return ()

    # Choosing

    def ranked(self, score: Callable[[int], float], seats: Iterable[int] | None = None) -> list[int]:
        """The best first. By default, of all the others who are in."""
        if self._whims[0] != self.record.day:
            self._whims = self.record.day, [WHIM * self.draw() for _ in range(self.record.size + 1)]
        whims = self._whims[1]
        return sorted(self.others if seats is None else seats, key=lambda seat: -score(seat) - whims[seat])

    def aim(self, offer: Offer, ranked: Iterable[int], count: int = 0, says: Sequence[Statement] = ()) -> Order | None:
        """An order at the first legal seats: as many as it may name, or `count`. None if there are too few."""
        form, targets = offer.form, list[int]()
        for seat in ranked:
            if len(targets) == (count or form.most):
                break
            if seat not in targets and offer.allows(seat):
                targets.append(seat)
        if len(targets) < max(form.least, 1):
            return None
        text = self.record.phrasebook.word(says, form.text) if says and form.text else ""
        return offer.order(tuple(targets), text=text)

    def write(self, offer: Offer, says: Sequence[Statement]) -> Order | None:
        """An order that is only a text."""
        text = self.record.phrasebook.word(says, offer.form.text) if says else ""
        return offer.order(text=text) if text else None

    def never(self, offer: Offer) -> None:
        return None
