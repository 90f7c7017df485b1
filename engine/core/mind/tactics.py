"""How a debater uses the usual kinds of skill. A game says which of them each of its skills is."""

from collections.abc import Iterator, Mapping
from typing import Final, TypeVar

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind import evidence
from moonwarden.engine.core.mind.debater import Debater
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.thinker import as_order

R = TypeVar("R", bound=Record)

WORTH_A_ONE_SHOT: Final = 0.55  # How sure it must be to spend a skill's only use,
WORTH_A_LAST_SHOT: Final = 0.4  # and to use one that would otherwise be lost.
ANNOUNCES_BLUFF: Final = 0.4


class Tactician(Debater[R]):
    def __init__(self, seat: int, seed: str, record: R) -> None:
        super().__init__(seat, seed, record)
        self.victims: tuple[int, list[int]] = (0, [])  # The day, and those whom it was told are attacked.
        self._plan: tuple[int, int, Statement] | None = None  # The night, the proposer, and the pack's plan.

    def enmity(self) -> list[float]:
        """Each seat's probability of being on the other side."""
        return [1 - chance for chance in self.suspicion] if self.foe else self.suspicion

    def enemies(self) -> list[int]:
        """For a foe, the villagers who matter most and are trusted most: the others can be voted out."""
        enmity = self.enmity()
        if not self.foe:
            return [seat for seat in self.ranked(enmity.__getitem__) if seat not in self.dear]
        worth, onlooker = self.worth(self.role_values()), self.record.beliefs()[1]
        ranked = self.ranked(lambda seat: enmity[seat] * (0.5 + worth[seat]) * (1.1 - onlooker[seat]))
        return [seat for seat in ranked if seat not in self.pack and seat not in self.dear]

    def harm(self, offer: Offer) -> Order | None:
        return self.aim(offer, self.enemies())

    def harm_if_sure(self, offer: Offer) -> Order | None:
        """The nearer the end, the less it waits for."""
        few_left = len(self.record.present) <= 2 * self.record.foes_dealt
        return self.harm_above(offer, WORTH_A_LAST_SHOT if few_left else WORTH_A_ONE_SHOT)

    def harm_at_last(self, offer: Offer) -> Order | None:
        return self.harm_above(offer, WORTH_A_LAST_SHOT)

    def harm_above(self, offer: Offer, least: float) -> Order | None:
        enmity = self.enmity()
        return self.aim(offer, (seat for seat in self.enemies() if enmity[seat] >= least), max(offer.form.least, 1))

    def help(self, offer: Offer) -> Order | None:
        return self.aim(offer, self.trusted())

    def protect(self, offer: Offer) -> Order | None:
        """The friend whom the other side would most like to be rid of."""
        if self.foe:
            return self.aim(offer, [*self.trusted(), self.seat])
        worth, suspicion = self.worth(self.role_values()), self.suspicion
        hidden = 1 if self.seat in self.record.claims else 0.3
        worth[self.seat] *= hidden
        ranked = self.ranked(lambda seat: (0.3 + worth[seat]) * (1 - suspicion[seat]), self.record.present)
        return self.aim(offer, ranked)

    def inspect(self, offer: Offer) -> Order | None:
        """Where it is least sure, and of two such seats the more suspect."""
        if self.foe:
            return self.aim(offer, [seat for seat in self.enemies() if seat not in self.roles])
        suspicion = self.suspicion
        return self.aim(offer, self.ranked(lambda seat: suspicion[seat] * (1.15 - suspicion[seat]) * 2))

    def known_seer(self) -> int:
        """A living claimant whom it believes, or 0."""
        claimants = self.record.claimants(*self.record.seers)
        return next((seat for seat in claimants if seat in self.others and self.suspicion[seat] < 0.5), 0)

    def divert(self, offer: Offer) -> Order | None:
        """Turns the attack that a known seer will draw onto a suspect."""
        return self.aim(offer, [seer, *self.enemies()]) if (seer := self.known_seer()) and not self.foe else None

    def hear_victims(self, seats: list[int]) -> None:
        self.victims = self.record.day, seats
        self.hints |= dict.fromkeys(seats, evidence.DIED_ALONE_AT_NIGHT)

    def save(self, offer: Offer) -> Order | None:
        day, victims = self.victims
        enmity = self.enmity()
        return self.aim(offer, [s for s in victims if day == self.record.day and enmity[s] < WORTH_A_ONE_SHOT], 1)

    def remember(self, order: Order) -> None:
        super().remember(order)
        if self.saves_with(order.skill) and self.victims[0] == self.record.day:
            self.rescued = next((seat for seat in order.targets or self.victims[1] if seat in self.victims[1]), 0)

    def saves_with(self, skill: str) -> bool:
        return False

    # The pack

    @property
    def plan(self) -> tuple[int, Statement] | None:
        """Tonight's, and who proposed it."""
        return self._plan[1:] if self._plan and self._plan[0] == self.record.dawns else None

    def confided(self, speaker: int, said: Statement) -> None:
        if speaker not in self.pack:
            return
        if said.kind == "plan" and said.name in self.record.seers:
            self.bluffer = said.target or speaker
        elif said.kind == "plan" and said.target and said.name in self.hunts():
            self._adopt(speaker, said)
        elif said.kind == "call" and speaker in self.record.people:
            self.pack_call = self.record.day, said.target

    def hear_pack_order(self, values: Values) -> None:
        order = as_order(values["order"])
        if order.skill in self.hunts() and order.targets:
            self._adopt(order.seat, Statement("plan", order.targets[0], f"skill.{order.skill}"))

    def _adopt(self, speaker: int, plan: Statement) -> None:
        """A person's plan beats a computer's, and a computer's beats none."""
        people = self.record.people
        if not self.plan or speaker in people:
            self._plan = self.record.dawns, speaker, plan
            if speaker in people:
                self.second_thoughts |= set(self.hunts().values())

    def hunts(self) -> Mapping[str, str]:
        """The skills with which the pack attacks, and their slots."""
        return {}

    def propose(self) -> Statement | None:
        targets = self.enemies()
        return Statement("plan", targets[0], f"skill.{next(iter(self.hunts()))}") if targets and self.hunts() else None

    def confer(self, channel: str) -> Iterator[Statement]:
        record = self.record
        if not self.foe or self.seat not in record.present or not set(self.pack) & set(self.others):
            return
        if not self.plan and self.view.public.night and (proposal := self.propose()):
            yield proposal
        elif self.spoken_to == channel:
            ours = self.plan and self.plan[0] not in record.people and self.view.public.night
            yield self.plan[1] if ours and self.plan else Statement("agree")
            return
        seer = next(iter(record.seers), "")
        if seer and record.day == 1 and not self.bluffer and not self.seer_waits and self.draw() < ANNOUNCES_BLUFF:
            yield Statement("plan", term=f"role.{seer}")

    def hunt(self, offer: Offer) -> Order | None:
        planned = [self.plan[1].target] if self.plan else []
        return self.aim(offer, [*planned, *self.enemies()])
