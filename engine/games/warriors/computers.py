"""Warriors' part of the computer players. There is no vote: the clans find the Dark Forest by their blows.

Once a clan has declared war on the Dark Forest, its 战斗 lands on nobody else. So its fighters agree in public on
whom to strike, two to a cat, and a cat that lives through it is cleared for a while. The Dark Forest turns those
fighters, promises blows that never come, and kills with two blows either side of dawn, before a healer can help.
"""

from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.team import Mind
from moonwarden.engine.core.mind.thinker import Thinker
from moonwarden.engine.games.warriors.computers_record import FIGHTERS, INCORRUPTIBLE, ForestRecord
from moonwarden.engine.games.warriors.computers_talk import Talker
from moonwarden.engine.games.warriors.limits import UNHINDERED
from moonwarden.engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, MORNING, NIGHT, ROGUE, SOL

SURE: Final = 0.6
HEALS_NEEDED: Final = 3  # 狮虎之战
SOLS_TARGETS: Final = ("thunder", "wind")
# A recruit's worth, beside a warrior's 1. A turned warrior loses 战斗, while these keep a blow or will gain one.
RECRUITS: Final = {"deputy": 1.5, "elder": 1.5}
CAUTION: Final = 1  # How much the Dark Forest prefers a recruit whom the clans will not test soon.
STRAYS: Final = 0.5  # Recruiters cannot confer, so each strays from the best choice, or they would all name one cat.
DEAREST_LAST: Final = ("star_speak", "declare_war", "wisdom", "prowess", "fight", "heal", "survive")
ANY_TIME: Final = ("declare_war", "wisdom", "fight", "prowess", "heal")
BLOWS: Final = ("fight", "prowess")


class Cat(Talker):
    _acts = 0  # In this stage.
    _stalked = 0  # The cat that it struck as the night ended.

    @property
    def feuding(self) -> bool:
        return self.record.victory == "clan_war" and not self.foe

    def new_stage(self) -> None:
        """A foe that was promised a blow and took no harm has found one of its own."""
        super().new_stage()
        record, self._acts = self.record, 0
        if record.stage == NIGHT and self.foe and record.day not in self.hurt_on:
            for striker, target in record.planned.items():
                if target == self.seat and striker not in record.people:
                    self.note(striker, record.foes)

    def orders(self, in_public: bool) -> list[Order]:
        """黑化 takes the whole night, so only ballots and answers go with it."""
        skills, day = self.view.skills, self.record.day
        self._acts += in_public
        if self.view.status != "out":
            self.second_thoughts |= {name for name in ANY_TIME if skills.get(name) and (day, name) not in self.used}
        if not in_public:  # 宣战 is announced, and its timing would show who had just been told something.
            self.decided.add("declare_war")
            self.second_thoughts.discard("declare_war")
        orders = super().orders(in_public)
        if not any(order.skill == "corrupt" for order in orders):
            return orders
        kept = [o for o in orders if o.skill == "corrupt" or self.view.rules.skills[o.skill].tags & UNHINDERED]
        for order in set(orders) - set(kept):
            del self.used[day, order.skill]
        return kept

    def _declare_war(self, offer: Offer) -> Order | None:
        record = self.record
        if self.foe:  # A dark leader turns its clan on the others. Sol's follower picks Sol's enemies.
            enemies = list(SOLS_TARGETS if record.foes == SOL else CLANS)
        else:
            enemies = [record.foes, *sorted(CLANS, key=lambda _: self.draw())] if self.feuding else [record.foes]
        words = (f"faction.{name}" for name in enemies if (self.clan, name) not in record.wars)
        return next((offer.order(word=word) for word in words if word in offer.form.words), None)

    # Blows

    def _prey(self) -> list[int]:
        """The leaders and medicine cats that the tasks call for. A wounded cat is a blow away from death."""
        record, own = self.record, self.view.faction
        healers = 1.2 if self.foe and record.foes == DARK else -0.2
        worth = self.worth({"leader": 1.0} | dict.fromkeys(MEDICINE_CATS, healers))
        earlier, urged = self.named(*BLOWS), self.urged[1] if self.urged[0] >= record.day - 1 else 0

        def score(seat: int) -> float:
            unmoved = seat not in record.ever_wounded and earlier.count(seat) >= 2  # Its blows are void on that cat.
            spared = seat in record.ever_wounded and earlier.count(seat) >= 2  # Only 星族之赐 survives an ambush.
            return (0.2 + worth[seat] + spared) * (0.1 if unmoved else 3 if seat in record.wounded else 1) + (
                seat == urged
            )

        return self.ranked(score, [s for s in self.others if self.factions.get(s, record.clans.get(s)) != own])

    def _ambush(self, offer: Offer) -> Order | None:
        """The first blow falls as the night ends, and the second as the day begins."""
        record, prey = self.record, self._prey()
        last_night = [seat for seat in self.named(*BLOWS, since=record.day - 1) if seat == self._stalked]
        if record.stage == MORNING and last_night:
            self._stalked = 0
            return self.aim(offer, [*last_night, *prey])
        if record.stage == NIGHT and self._acts > 1 and (order := self.aim(offer, prey)):
            self._stalked = order.targets[0]
            return order
        return self.aim(offer, [seat for seat in prey[:4] if seat in record.wounded])

    def _strike(self, offer: Offer) -> Order | None:
        record, suspicion = self.record, self.suspicion
        if self.foe:
            return self._ambush(offer)
        if self.feuding and any((self.clan, clan) in record.wars for clan in CLANS):
            return self.aim(offer, self._prey())
        rogues, fight = self._rogues(), offer.skill.id == "fight"
        if fight and (planned := record.planned.get(self.seat)):
            return self.aim(offer, [planned, *self.sweep(suspicion)])
        harmless = fight and not self.honed and record.strikes_only_foes(self.clan)
        if harmless and record.stage != NIGHT:  # It will name its target first.
            return self.aim(offer, rogues)
        suspects = [seat for seat in self.sweep(suspicion) if harmless or suspicion[seat] > SURE]
        return self.aim(offer, [*rogues, *suspects, *([] if fight else self._volunteers())])

    def _rogues(self) -> list[int]:
        return [seat for seat in self.others if ROGUE in (self.factions.get(seat), self.record.named.get(seat))]

    def _volunteers(self) -> list[int]:
        """狮虎之战 needs three heals, so a deputy scratches a cat that can take it."""
        record = self.record
        if record.victory != "lion_tiger" or len(record.ever_wounded) >= HEALS_NEEDED or record.stage != MORNING:
            return []
        return self.ranked(lambda _: 0, [s for s in self.others if s in record.fighters - record.ever_wounded])

    # Other skills

    def _heal(self, offer: Offer) -> Order | None:
        record, suspicion, own = self.record, self.suspicion, self.view.faction
        tried = self.named("heal", since=record.day)
        calling = [
            s for s in self.others if s in record.wounded and s not in tried and (suspicion[s] > SURE) == self.foe
        ]
        friends = [seat for seat in calling if not self.feuding or record.clans.get(seat, own) == own]
        return self.aim(offer, [self.seat] * (self.view.status == "injured") + self.ranked(lambda _: 0, friends))

    def _inspect(self, offer: Offer) -> Order | None:
        suspicion = self.suspicion
        return self.aim(offer, self.ranked(suspicion.__getitem__, [s for s in self.others if s not in self.findings]))

    def _recruit(self, offer: Offer) -> Order | None:
        values = {**dict.fromkeys(self.record.cast, 1.0), **RECRUITS, **dict.fromkeys(INCORRUPTIBLE, 0)}
        worth = self.worth(values if offer.skill.id == "corrupt" else dict.fromkeys(FIGHTERS, 1))
        taken = {*self.named(offer.skill.id), *self.mates()}

        def promise(seat: int) -> float:
            safety = 1 + CAUTION * (seat in self.record.withstood) - 0.8 * (seat in self.record.named)
            return worth[seat] * safety * (1 - STRAYS * self.draw())

        return self.aim(offer, self.ranked(promise, [seat for seat in self.others if seat not in taken]))

    def _search(self, offer: Offer) -> Order | None:
        record = self.record
        unknown = [seat for seat in self.others if seat not in record.not_rogues and seat not in self.factions]
        return self.aim(offer, [*self._rogues(), *self.ranked(lambda seat: seat not in record.fighters, unknown)])

    def _give_up(self, offer: Offer) -> Order | None:
        """The skill that it will miss least."""
        skills = self.view.skills
        cost = {f"skill.{name}": place for place, name in enumerate(DEAREST_LAST, 1) if skills.get(name)}
        return offer.order(word=min(offer.form.words, key=lambda word: cost.get(word, 0))) if offer.form.words else None

    tactics = {
        **dict.fromkeys(BLOWS, _strike),
        **dict.fromkeys(("star_speak", "star_sight"), _inspect),
        **dict.fromkeys(("corrupt", "beguile"), _recruit),
        **dict.fromkeys(("disable", "forget"), _give_up),
        "declare_war": _declare_war,
        "heal": _heal,
        "search": _search,
        "vigil": Talker.dream,
        "wisdom": lambda self, offer: self.aim(offer, [self.seat]),
        "gather_herbs": lambda self, offer: offer.order() if self.record.wounded and not self.foe else None,
        "grow": lambda self, offer: offer.order(word="role.apprentice"),
        "birth": lambda self, offer: self.aim(offer, offer.targets()),
        "choose": lambda self, offer: self.aim(offer, self._prey()),
        "agree": Thinker.never,  # The gift is not worth being unmasked before the clans' fighters.
    }


MIND: Final = Mind(ForestRecord, Cat)
