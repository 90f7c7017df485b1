"""The wolves by night: whether to kill or to infect, and whom."""

from collections.abc import Mapping
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.tactics import Tactician
from moonwarden.engine.core.mind.thinker import as_order
from moonwarden.engine.games.bloodmoon.computers.day import Wolf
from moonwarden.engine.games.bloodmoon.computers.record import UNTURNABLE, MoonRecord

CONVERT: Final = 2.5  # What a convert is worth, where a dead villager is worth 1.
UNPREDICTABLE: Final = 0.1  # How far the pack strays from its best choice, which the doctor could guess.
COVER: Final = 0.5  # What a victim adds by dying without a claim, which leaves a role free for the pack.


class MoonPlayer(Wolf):
    def __init__(self, seat: int, seed: str, record: MoonRecord) -> None:
        super().__init__(seat, seed, record)
        self._left_to_people: set[tuple[int, str]] = set()  # By night: the pack's slots that a person has filled.
        self._born: set[int] = set()  # The pack as it was dealt. Later members cannot hunt.
        self._blood = (0, "")  # The latest blood moon's event, after so many daybreaks.
        self._has_killed = False
        self._odds: dict[int, float] = {}  # That tonight's bite would take, by seat.

    def _hear_pack(self, values: Values) -> None:
        self._born = self._born or set(values["seats"])
        self.meet_pack(values["seats"])

    def _hear_blood(self, values: Values) -> None:
        self._blood = self.record.dawns, values["event"]

    def _count_on(self, order: Order) -> None:
        """Nobody is told whether an infection took."""
        self._has_killed |= order.skill == "kill"
        for seat in order.targets if order.skill == "infect" else ():
            self.bitten.setdefault(seat, (self.record.day, self._odds.get(seat, self.record.takes())))

    def remember(self, order: Order) -> None:
        super().remember(order)
        self._count_on(order)

    def _hear_hunt(self, values: Values) -> None:
        self.hear_pack_order(values)
        self._count_on(order := as_order(values["order"]))
        if order.seat in self.record.people:
            self._left_to_people.add((self.record.dawns, self.hunts().get(order.skill, order.skill)))

    heeds = {
        **Wolf.heeds,
        "pack.roll": _hear_pack,
        "pack.ordered": _hear_hunt,
        "moon.blood_event": _hear_blood,
        "result.sorcery": lambda self, seen: self.roles.update({seen["target"]: seen["role"]}),
    }

    @property
    def blood(self) -> str:
        return self._blood[1] if self._blood[0] == self.record.dawns else ""

    def hunts(self) -> Mapping[str, str]:
        return {"kill": "hunt", "infect": "hunt"}

    def _pack_holds(self, role: str) -> bool:
        """Of a pack of two, each knows the other's role."""
        return self.view.role == role or (role in self.record.cast and bool(self._partners()))

    def _partners(self) -> set[int]:
        """The packmates who can be relied on to send an order. A person may, and then theirs stands."""
        return self._born.intersection(self.others) - self.record.people

    def tactic(self, offer: Offer) -> Order | None:
        return None if (self.record.dawns, offer.skill.slot) in self._left_to_people else super().tactic(offer)

    def immunity(self) -> list[float]:
        """Each seat's odds of having been vaccinated when the pack strikes. 酸雨 keeps the doctor at home."""
        return self.record.vaccinated if self.blood == "acid_rain" else self.record.vaccinated_by_dawn()

    def _bites(self) -> dict[int, float]:
        """What it is worth to infect each seat. The hunter and the patient die of it, which is worth a kill."""
        record, enmity, onlooker = self.record, self.enmity(), self.record.beliefs()[1]
        immune = self.immunity()
        unturnable, dies = self.worth(dict.fromkeys(UNTURNABLE, 1)), self.worth({"hunter": 0.7, "patient": 1})
        gifts = self.worth({"seer": 1, "witch": 0.6})
        worth = {}
        for seat in self.others:
            if seat not in self.bitten and seat not in self.pack:
                self._odds[seat] = takes = (1 - immune[seat]) * (1 - unturnable[seat])
                gain = takes * CONVERT * (1 + gifts[seat]) * (1 - onlooker[seat]) + (1 - immune[seat]) * dies[seat]
                risk = 2 * CONVERT * (1 - takes) if "backlash" in record.events else 0
                worth[seat] = enmity[seat] * gain * (1 + UNPREDICTABLE * self.draw()) - risk
        return worth

    def _kills(self) -> dict[int, float]:
        """What it is worth to attack each seat. The witch undoes the first attack, and the tough guy takes two."""
        enmity, onlooker = self.enmity(), self.record.beliefs()[1]
        gifts = self.worth({"seer": 2, "doctor": 0.6, "witch": 0.3, "tough_guy": -0.5, "hunter": -0.3})
        lands = 1 if self._has_killed or self.blood == "acid_rain" or not self.record.savers else 0.6
        return {
            seat: lands
            * (2 * enmity[seat] - 1)
            * (1 + gifts[seat] + COVER * (seat not in self.record.claims))
            * (1 - onlooker[seat])
            for seat in self.others
            if seat not in self.pack
        }

    def _best_first(self, worth: dict[int, float]) -> list[int]:
        return self.ranked(worth.__getitem__, worth)

    def propose(self) -> Statement | None:
        if self.record.day < self.record.hunt_from:
            return None
        plans = []
        for role, skill, doubled_by, worth in (
            ("wolf_father", "infect", "frenzy", self._bites()),
            ("werewolf", "kill", "savagery", self._kills()),
        ):
            if worth and self._pack_holds(role):
                seats = self._best_first(worth)[: 2 if self.blood == doubled_by else 1]
                plans.append((sum(worth[seat] for seat in seats), skill, seats[0]))
        gain, skill, target = max(plans, default=(0, "", 0))
        return Statement("plan", target, f"skill.{skill}") if gain > 0 else None

    def _hunt(self, offer: Offer) -> Order | None:
        """The werewolf and the wolf father have one order between them. With no plan agreed, the father goes."""
        skill, planned = offer.skill.id, self.plan[1] if self.plan else None
        if self.born_wolf and self._partners() and (planned.name if planned else self._by_default()) != skill:
            return None
        worth = self._bites() if skill == "infect" else self._kills()
        choices = [seat for seat in self._best_first(worth) if worth[seat] > 0]
        return self.aim(offer, [planned.target, *choices] if planned else choices)

    def _by_default(self) -> str:
        return "infect" if "wolf_father" in self.record.cast and "backlash" not in self.record.events else "kill"

    def _claw(self, offer: Offer) -> Order | None:
        """Tells the converts who the pack is."""
        mates = [seat for seat in self.pack if seat in self.record.present]
        first = min((seat for seat in mates if seat not in self.record.people), default=0)
        return self.write(offer, [Statement("ally", seat) for seat in mates]) if first == self.seat else None

    def _ambush(self, offer: Offer) -> Order | None:
        """大雾 kills the first to visit, so it lies where the doctor is expected."""
        before, after = self.record.vaccinated, self.record.vaccinated_by_dawn()
        return self.aim(offer, self.ranked(lambda seat: after[seat] - before[seat], self.record.present))

    tactics = {
        **Wolf.tactics,
        **dict.fromkeys(("kill", "infect"), _hunt),
        "sorcery": Tactician.inspect,
        "fog": _ambush,
        "claw_mark": _claw,
    }
