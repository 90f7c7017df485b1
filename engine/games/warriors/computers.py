"""Warriors' part of the computer players. There is no vote: the clans find the Dark Forest by their blows.

Once a clan has declared war on the Dark Forest, its 战斗 lands on nobody else. So its fighters agree in public on
whom to strike, two to a cat, and a cat that lives through it is cleared for a while. The Dark Forest's answer is in
`computers_forest`.
"""

from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.team import Mind
from moonwarden.engine.core.mind.thinker import Thinker
from moonwarden.engine.games.warriors.computers_forest import BLOWS, Schemer
from moonwarden.engine.games.warriors.computers_record import ForestRecord
from moonwarden.engine.games.warriors.computers_talk import Talker
from moonwarden.engine.games.warriors.limits import UNHINDERED
from moonwarden.engine.games.warriors.state import CLANS, MORNING, NIGHT, ROGUE, SOL

SURE: Final = 0.6
HEALS_NEEDED: Final = 3  # 狮虎之战
SOLS_TARGETS: Final = ("thunder", "wind")
DEAREST_LAST: Final = ("star_speak", "declare_war", "wisdom", "prowess", "fight", "heal", "survive")
ANY_TIME: Final = ("declare_war", "wisdom", "fight", "prowess", "heal")


class Cat(Schemer):
    @property
    def feuding(self) -> bool:
        return self.record.victory == "clan_war" and not self.foe

    def orders(self, in_public: bool) -> list[Order]:
        """黑化 takes the whole night, so only ballots and answers go with it."""
        skills, day = self.view.skills, self.record.day
        self.acts += in_public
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

    def _strike(self, offer: Offer) -> Order | None:
        record, suspicion = self.record, self.suspicion
        if self.foe:
            return self.ambush(offer)
        if self.feuding and any((self.clan, clan) in record.wars for clan in CLANS):
            return self.aim(offer, self.prey())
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
        if self.foe:  # Its kin do not cry out.
            tended = self.named("heal", since=record.day - 2)
            calling += [seat for seat in self.scarred() if seat not in tended]
        friends = [seat for seat in calling if not self.feuding or record.clans.get(seat, own) == own]
        return self.aim(offer, [self.seat] * (self.view.status == "injured") + self.ranked(lambda _: 0, friends))

    def _inspect(self, offer: Offer) -> Order | None:
        suspicion = self.suspicion
        return self.aim(offer, self.ranked(suspicion.__getitem__, [s for s in self.others if s not in self.findings]))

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
        "corrupt": Schemer.corrupt,
        "beguile": Schemer.beguile,
        **dict.fromkeys(("disable", "forget"), _give_up),
        "declare_war": _declare_war,
        "heal": _heal,
        "search": _search,
        "vigil": Talker.dream,
        "wisdom": lambda self, offer: self.aim(offer, [self.seat]),
        "gather_herbs": lambda self, offer: offer.order() if self.record.wounded and not self.foe else None,
        "grow": lambda self, offer: offer.order(word="role.apprentice"),
        "birth": lambda self, offer: self.aim(offer, offer.targets()),
        "choose": lambda self, offer: self.aim(offer, self.prey()),
        "agree": Thinker.never,  # The gift is not worth being unmasked before the clans' fighters.
    }


MIND: Final = Mind(ForestRecord, Cat)
