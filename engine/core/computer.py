"""A computer player for any rule set: it says nothing, and picks from its menu by chance. `mind/` adds judgement."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Final, Literal, TypeVar

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Order, Say
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.statements import Speech
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.views import SeatView

Choice = TypeVar("Choice")
Values = Mapping[str, Any]
Move = Order | Say | Speech

Step = Literal["tell", "discuss", "confer", "act", "react"]
TELL: Final = "tell"  # Give news and answers in public.
DISCUSS: Final = "discuss"  # Those, and opinions.
CONFER: Final = "confer"  # Talk in the secret chats.
ACT: Final = "act"  # Send orders.
REACT: Final = "react"  # Respond to a private line. Nothing that the group can see is done, or its timing would tell.


class Computer:
    """Plays from its seat's view and from the lines that the seat was told."""

    heeds: ClassVar[Mapping[str, Callable[[Any, Values], None]]] = {}  # What it makes of private lines, by key.

    view: SeatView  # The latest that it was shown.

    def __init__(self, seat: int, seed: str | Random) -> None:
        """`seed` is for its own choices, and is never the game's. Players by chance can share one generator."""
        self.seat = seat
        self.draw = (seed if isinstance(seed, Random) else Random(f"{seed}/{seat}")).random
        self.decided: set[str] = set()  # The slots that it has thought about in this stage.
        self.overruled: set[str] = set()  # Those that somebody else has had the last word on.
        self._when = (0, "")

    def hear(self, key: str, values: Values) -> None:
        """A line that its seat was told. The values may have been through JSON."""

    def look(self, view: SeatView) -> None:
        self.view = view
        if self._when != (when := view.public.when):
            self._when = when
            self.new_stage()

    def new_stage(self) -> None:
        self.decided.clear()
        self.overruled.clear()

    def leave_alone(self, slot: str) -> None:
        """Send no order in this slot until the stage closes."""
        self.decided.add(slot)
        self.overruled.add(slot)

    def move(self, step: Step, view: SeatView) -> list[Move]:
        """It decides each thing once in a stage."""
        if step not in (ACT, REACT):
            return []
        self.look(view)
        orders: list[Move] = []
        for offer in view.unanswered(self.decided):
            if (slot := offer.skill.slot) not in self.decided and (order := self.by_chance(offer)):
                orders.append(order)
            self.decided.add(slot)
        return orders

    def thought(self, order: Order | None = None) -> Line | None:
        """For the replay: why it has just sent an order, or with none, what it believes."""
        return None

    def by_chance(self, offer: Offer) -> Order | None:
        form, draw = offer.form, self.draw
        word = self.one_of(form.words) if form.words else ""
        text = menus.SAMPLE_TEXT if form.text and not form.text_optional else ""
        targets: tuple[int, ...] = ()
        if form.most:
            seats = list(range(1, self.view.public.size + 1))
            count = form.least + int(draw() * (min(form.most, len(seats)) - form.least + 1))
            while seats and len(targets) < count:
                if offer.allows(number := seats.pop(int(draw() * len(seats)))):
                    targets += (number,)
        return offer.order(targets, word, text) if len(targets) >= form.least else None

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self.draw() * len(choices))]
