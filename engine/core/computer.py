"""A computer player for any rule set: it picks from its menu by chance. Each game's `computer.py` adds judgement."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine.core import menus
from engine.core.actions import Order
from engine.core.menus import Offer
from engine.core.ruleset import AnyRules
from engine.core.table import AnyTable


class Computer:
    """It may read only what its seat knows: what it has heard, public facts, and its offers."""

    def __init__(self, seat: int, seed: str) -> None:
        self.seat = seat
        self.chance = Random(f"{seed}/{seat}")
        self._when = (0, "")
        self._decided: set[str] = set()  # The slots that it has thought about in this stage.

    def hear(self, key: str, values: Mapping[str, Any]) -> None:
        """A public notice, or one to its seat. The values may have been through JSON."""

    def act(self, rules: AnyRules, table: AnyTable) -> list[Order]:
        """Its new orders. Ask as a stage opens, and whenever the seat is told something: it decides each thing once."""
        if self._when != table.when:
            self._when, self._decided = table.when, set()
        slots: dict[str, list[Offer]] = {}
        for offer in menus.unanswered(rules, table, table.seat(self.seat)):
            if offer.skill.place not in self._decided:
                slots.setdefault(offer.skill.place, []).append(offer)
        self._decided.update(slots)
        return [order for offers in slots.values() if (order := self.choose(self.chance.choice(offers)))]

    def choose(self, offer: Offer) -> Order | None:
        form, targets = offer.form, list(offer.targets())
        if len(targets) < form.least:
            return None
        count = self.chance.randint(form.least, min(form.most, len(targets)))
        word = self.chance.choice(form.words) if form.words else ""
        text = menus.SAMPLE_TEXT if form.text and not form.text_optional else ""
        return offer.order(tuple(self.chance.sample(targets, count)), word, text)
