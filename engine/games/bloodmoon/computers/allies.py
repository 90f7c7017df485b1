"""What a wolf knows of its own side.

A convert is not told who the pack is, nor the pack whether a bite took. So they exchange nods in the group: the pack
speaks up for the bitten on the next day, and a convert returns the favour.
"""

from collections.abc import Collection
from typing import Final

from moonwarden.engine.core.computer import Values
from moonwarden.engine.core.mind.worlds import Worlds
from moonwarden.engine.games.bloodmoon.computers.record import MoonRecord
from moonwarden.engine.games.bloodmoon.computers.village import Villager

NODDED: Final = 30  # How much likelier a nod is from a wolf.
UNANSWERED: Final = 0.2  # What is left of a bite's odds, when a computer has let a nod go by.
UNBITTEN: Final = 0.02  # 致幻蘑菇, 花切 and 薪火 make converts that the pack has not chosen.


class Ally(Villager):
    """Any seat can be turned, so each plays as a villager until it is a wolf."""

    def __init__(self, seat: int, seed: str, record: MoonRecord) -> None:
        super().__init__(seat, seed, record)
        self.bitten: dict[int, tuple[int, float]] = {}  # By the pack: before which day, and the odds that it took.
        self.turned_on = 0  # The first day on which it woke as a convert.

    def _hear_claw(self, values: Values) -> None:
        """Only the pack can leave one, so it is believed."""
        said = self.record.phrasebook.read(values["text"], 0)
        for each in said:
            if each.kind == "ally":
                self.meet_pack([each.target])
            elif each.kind == "call":
                self.pack_call = self.record.day, each.target

    def _turn(self, _: Values) -> None:
        self.turned_on = self.record.day

    def _recover(self, _: Values) -> None:
        """Cured, it keeps what it knows of the pack."""
        self.pack = []
        self.sides.pop(self.seat, None)

    heeds = {
        **Villager.heeds,
        "infected.you": _turn,
        "infected.cured": _recover,
        "result.claw_mark": _hear_claw,
    }

    @property
    def born_wolf(self) -> bool:
        return self.view.role in self.record.foe_roles

    def weigh_secrets(self, worlds: Worlds) -> None:
        super().weigh_secrets(worlds)
        if self.born_wolf:
            for seat in self.others:
                if seat not in self.sides and seat not in self.record.exposed:
                    worlds.foe[seat] = self._odds_turned(seat)
        elif self.foe:
            for seat in self._welcomers():
                worlds.weight *= 1 + (NODDED - 1) * worlds.dealt[seat]
            for seat in self._fellows():
                worlds.weigh(seat, NODDED)

    def _nods(self, by: Collection[int], to: Collection[int], since: int) -> bool:
        return any(day >= since and speaker in by and seat in to for day, speaker, seat in self.record.backings)

    def _welcomers(self) -> list[int]:
        """Those who spoke up for it on its first day as a convert."""
        return [by for day, by, seat in self.record.backings if (day, seat) == (self.turned_on, self.seat)]

    def _fellows(self) -> set[int]:
        """Those who have exchanged nods with the pack, as it has."""
        backings, pack = self.record.backings, {*self.pack, *self._welcomers()}
        return {to for day, by, to in backings if by in pack and to != self.seat and (day, to, by) in backings}

    def _odds_turned(self, seat: int) -> float:
        record = self.record
        if seat not in self.bitten or record.claims.get(seat) in ("doctor", "hunter"):
            return UNBITTEN
        day, odds = self.bitten[seat]
        if self._nods([seat], self.pack, day):
            return NODDED * odds / (NODDED * odds + 1 - odds)
        knows_the_sign = seat in record.spoke and seat not in record.people
        return odds * (UNANSWERED if knows_the_sign and record.day > day and self._nods(self.pack, [seat], day) else 1)

    def owed_a_nod(self) -> list[int]:
        today = self.record.day
        if self.born_wolf:
            owed = [s for s, (day, _) in self.bitten.items() if day == today and not self._nods(self.pack, [s], day)]
        else:
            owed = [seat for seat in self._welcomers()[:2] if not self._nods([self.seat], [seat], self.turned_on)]
        return [seat for seat in owed if seat in self.others and self.face[seat] < 0.5]
