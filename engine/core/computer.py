"""A computer player for any rule set: it picks from its menu by chance. Each game's `computer.py` adds judgement."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, TypeVar

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.views import SeatView

Choice = TypeVar("Choice")
Values = Mapping[str, Any]


class Computer:
    """Plays from its seat's view and from the lines that the seat was told."""

    # What it makes of each notice that it heeds, and how it uses each skill. Any other skill is used `by_chance`.
    heeds: ClassVar[Mapping[str, Callable[[Any, Values], None]]] = {}
    moves: ClassVar[Mapping[str, Callable[[Any, Offer], Order | None]]] = {}

    view: SeatView  # Set for the length of `act`.

    def __init__(self, seat: int, seed: str) -> None:
        """`seed` is for its own choices, and is never the game's."""
        self.seat = seat
        self.draw = Random(f"{seed}/{seat}").random
        self.decided: set[str] = set()  # The slots that it has thought about in this stage.
        self._when = (0, "")

    def hear(self, key: str, values: Values) -> None:
        """A public notice, or one to its seat. The values may have been through JSON."""
        if heed := self.heeds.get(key):
            heed(self, values)

    def act(self, view: SeatView) -> list[Order]:
        """Its new orders. Ask as a stage opens, and whenever the seat is told something: it decides each thing once."""
        self.view = view
        if self._when != (when := view.public.when):
            self._when = when
            self.decided.clear()
        orders: dict[str, Order] = {}
        for offer in view.unanswered(self.decided):
            skill = offer.skill
            self.decided.add(skill.slot)
            if skill.slot not in orders and (order := self.moves.get(skill.id, Computer.by_chance)(self, offer)):
                orders[skill.slot] = order
        return list(orders.values())

    def by_chance(self, offer: Offer) -> Order | None:
        form = offer.form
        word = self.one_of(form.words) if form.words else ""
        text = menus.SAMPLE_TEXT if form.text and not form.text_optional else ""
        seats = list(range(1, self.view.public.size + 1))
        targets = self.pick(offer, [seats], self.one_of(range(form.least, form.most + 1)[: len(seats)]))
        return offer.order(targets, word, text) if len(targets) >= form.least else None

    def never(self, offer: Offer) -> None:
        """For a skill that only carries text, since this computer cannot write."""

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self.draw() * len(choices))]

    def pick(self, offer: Offer, ranks: Iterable[list[int]], count: int) -> tuple[int, ...]:
        """Up to `count` legal targets: by chance from the first rank, then from the next. It uses the lists up."""
        picked: tuple[int, ...] = ()
        for rank in ranks:
            while rank and len(picked) < count:
                number = rank.pop(int(self.draw() * len(rank)))
                if number not in picked and offer.allows(number):
                    picked += (number,)
            if len(picked) == count:
                break
        return picked

    def aim(self, offer: Offer, ranks: Iterable[list[int]], count: int = 0) -> Order | None:
        """An order that names as many as it may, or `count`; none if too few can be found."""
        targets = self.pick(offer, ranks, count or offer.form.most)
        return offer.order(targets) if targets and len(targets) >= offer.form.least else None


class Partisan(Computer):
    """One that knows its own side, and keeps notes on the others'."""

    def __init__(self, seat: int, seed: str) -> None:
        super().__init__(seat, seed)
        self.faction = ""
        self.sides: dict[int, str] = {}  # The faction of each other seat, as last heard.

    def join(self, faction: str) -> None:
        self.faction = faction

    def note(self, number: int, faction: str) -> None:
        if number != self.seat:
            self.sides[number] = faction

    def allied(self, faction: str) -> bool:
        return faction == self.faction

    def friends(self) -> list[int]:
        return [number for number, faction in self.sides.items() if self.allied(faction)]

    def foes(self) -> list[int]:
        return [number for number, faction in self.sides.items() if not self.allied(faction)]

    def strangers(self) -> list[int]:
        return [number for number in self.view.public.present if number not in self.sides and number != self.seat]

    heeds = {  # noqa: RUF012
        "role_card.heading": lambda self, card: self.join(card["faction"]),
        "amended.faction": lambda self, amended: self.join(amended["value"]),
    }
