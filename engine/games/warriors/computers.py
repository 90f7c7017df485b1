"""Warriors' part of the computer players. There is no vote: the clans find the Dark Forest by their blows.

Once a clan has declared war on the Dark Forest, its 战斗 lands on nobody else. So its fighters agree in public on
whom to strike, two to a cat, and a cat that lives through it is cleared for a while.
"""

from collections.abc import Iterator
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.team import Mind
from moonwarden.engine.core.mind.thinker import Thinker
from moonwarden.engine.core.mind.worlds import Worlds
from moonwarden.engine.games.warriors.computers_record import BLOWS_TO_KILL, FIGHTERS, INCORRUPTIBLE, ForestRecord
from moonwarden.engine.games.warriors.limits import UNHINDERED
from moonwarden.engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, ROGUE, SOL

SURE: Final = 0.6
HEALS_NEEDED: Final = 3  # 狮虎之战
SOLS_TARGETS: Final = ("thunder", "wind")
# A recruit's worth. A turned warrior loses 战斗, while these keep a blow or will gain one.
RECRUITS: Final = {"deputy": 3, "elder": 3, "apprentice": 2, "kit": 2, "queen": 2, "medicine_apprentice": 1.5}
DEAREST_LAST: Final = ("star_speak", "declare_war", "wisdom", "prowess", "fight", "heal", "survive")
ANY_TIME: Final = ("declare_war", "wisdom", "fight", "prowess", "heal")


class Cat(Thinker[ForestRecord]):
    def __init__(self, seat: int, seed: str, record: ForestRecord) -> None:
        super().__init__(seat, seed, record)
        self.clan = ""
        self.factions: dict[int, str] = {}  # As its own skills have shown them.
        self.findings: dict[int, str] = {}  # Those of them that are worth telling.
        self.honed = False  # Its next 战斗 would wound anybody.
        self.told_the_dead = False

    # What it hears

    def _note(self, seat: int, faction: str) -> None:
        self.factions[seat] = faction
        self.learn(seat, faction == self.record.foes)
        if faction in (self.record.foes, ROGUE):
            self.findings[seat] = faction

    def _see(self, seen: Values) -> None:
        """One cat's faction, or that of Sol's new followers."""
        named = seen["target"]
        for seat in [named] if isinstance(named, int) else named:
            self._note(seat, seen["faction"])
            if role := seen.get("role"):
                self.roles[seat] = role

    def _watch(self, seen: Values) -> None:
        self.roles[seen["target"]] = seen["role"]
        if seen["role"] == ROGUE:
            self._note(seen["target"], ROGUE)

    def _meet(self, pair: Values) -> None:
        for seat in pair["seats"]:
            if pair["channel"] == "leaders":
                self.roles[seat] = "leader"
            else:
                self._note(seat, DARK)

    def _join(self, values: Values) -> None:
        self.clan, self.told_the_dead = values["clan"], False

    def _hone(self, _: Values) -> None:
        self.honed = True

    def hear_chat(self, values: Values) -> None:
        super().hear_chat(values)
        self.told_the_dead |= values["seat"] == self.seat

    def confided(self, speaker: int, said: Statement) -> None:
        """The dead and its paired ally have no reason to lie to it."""
        if said.kind == "result" and said.term.startswith("faction.") and said.target != self.seat:
            self._note(said.target, said.name)
        elif said.kind in ("plan", "call", "accuse") and (not speaker or speaker in self.record.people):
            self.urged = self.record.day, said.target

    urged = (0, 0)  # The day on which a person or a dream named a target, and that target.

    heeds = {
        **Thinker.heeds,
        **dict.fromkeys(("outcome.read", "outcome.faction", "you.heal", "you.heal_changed"), _see),
        **dict.fromkeys(("you.heal_rogue", "you.recollect"), lambda self, seen: self._note(seen["target"], ROGUE)),
        **dict.fromkeys(("status.clan", "you.reborn", "you.won_back"), _join),
        **dict.fromkeys(("you.corrupted", "you.follow", "you.exiled", "you.lent"), lambda self, _: None),
        "chat": hear_chat,
        "outcome.seen": _watch,
        "you.paired": _meet,
        "you.honed": _hone,
        "you.dream": Thinker.hear_unsigned,
        "you.dark_cat": lambda self, seen: self._note(seen["seat"], DARK),
        "you.herbs": lambda self, _: self.second_thoughts.add("heal"),
        "ask.disable": lambda self, _: self.decided.discard("disable"),
        "ask.claim": lambda self, _: self.decided.discard("birth"),
    }

    def remember(self, order: Order) -> None:
        super().remember(order)
        self.honed &= order.skill != "fight"

    def _named(self, skill: str, since: int = 0) -> list[int]:
        return [t for (day, used), order in self.used.items() if used == skill and day >= since for t in order.targets]

    def _resisted(self) -> list[int]:
        """黑化 fails in silence on a leader, a medicine cat, a rogue, or a cat that is dark already."""
        tonight = self._named("corrupt", self.record.day)
        return [seat for seat in self._named("corrupt") if seat not in self.factions and seat not in tonight]

    def weigh_secrets(self, worlds: Worlds) -> None:
        for seat, role in self.roles.items():
            if role in INCORRUPTIBLE and self.record.foes == DARK:
                worlds.settle(seat, False)

    def role_odds(self) -> dict[str, list[float]]:
        cast = self.record.cast
        self.ruled_out = {seat: {role for role in cast if role not in FIGHTERS} for seat in self.record.fighters}
        for seat in self._resisted():
            self.ruled_out.setdefault(seat, set()).update(role for role in cast if role not in INCORRUPTIBLE)
        return super().role_odds()

    # What it says

    @property
    def feuding(self) -> bool:
        return self.record.victory == "clan_war" and not self.foe

    def speak(self, at_length: bool) -> Iterator[Statement]:
        record, seat = self.record, self.seat
        _, question = record.questions.get(seat, (0, None))
        # The wounds of a foe come from the clans' blows, so to cry out would give it away.
        if (
            self.view.status == "injured"
            and not record.has_said(seat, "wounded")
            and not (self.foe and seat in record.struck)
        ):
            yield Statement("wounded")
        for target, faction in () if self.foe else self.findings.items():
            if target in self.others and (seat, target) not in record.results:
                yield Statement("result", target, f"faction.{faction}")
        if question and question.kind != "ask":
            yield Statement("defend", seat)
        elif question and question.reason == "role":
            yield Statement("claim", term=f"faction.{self.clan or self.one_of(CLANS)}")
        elif question:
            yield self._opinion(question.other)
        if at_length and seat not in record.planned and (target := self._announced_blow()):
            yield Statement("plan", target, "skill.fight", "finish" if record.blows(target) else "")

    def _opinion(self, about: int) -> Statement:
        chances = self.record.beliefs()[1] if self.foe else self.suspicion
        ranked = self.ranked(
            chances.__getitem__, [seat for seat in self.others if not self.foe or seat not in self.factions]
        )
        if about in self.others and about not in ranked[: len(ranked) // 3]:
            return Statement("defend", about, reason="withstood" if about in self.record.withstood else "feels_right")
        return Statement("accuse", about or ranked[0], reason="untested") if ranked else Statement("nothing")

    def _announced_blow(self) -> int:
        """A turned fighter goes on naming targets, its own kind first, so that fewer real blows reach them."""
        record = self.record
        if record.victory == "clan_war" or (self.clan, record.foes) not in record.wars or self.clan in record.bereft:
            return 0
        if self.foe:
            return next(iter(self._sweep(record.beliefs()[1])), 0) if self.seat in record.fighters else 0
        if self.honed or (record.day, "fight") in self.used or not self.view.skills.get("fight"):
            return 0
        return next(
            (s for s in self._sweep(self.suspicion) if not self.view.why_not(Order(self.seat, "fight", (s,)))), 0
        )

    def _sweep(self, chances: list[float]) -> list[int]:
        record = self.record
        open_ = [s for s in self.others if record.blows(s) < BLOWS_TO_KILL or record.shown.get(s) == SOL]
        asked = {target for caller, target in record.calls.items() if caller in record.people}
        asked |= {self.urged[1]} if self.urged[0] >= record.day - 1 else set()
        return self.ranked(lambda s: chances[s] + 0.3 * record.blows(s) + 0.3 * (s in asked), open_)

    def confer(self, channel: str) -> Iterator[Statement]:
        """What it found in life, once; and an answer to a person."""
        news = [] if self.told_the_dead or channel == "starclan" else self._testament()
        if news:
            self.told_the_dead = True
            yield from news
        elif self.spoken_to == channel:
            yield Statement("agree") if self.urged[0] == self.record.day else self._opinion(0)

    def _testament(self) -> list[Statement]:
        found = {} if self.foe else self.findings
        return [Statement("result", seat, f"faction.{side}") for seat, side in found.items() if seat in self.others]

    def _dream(self, offer: Offer) -> Order | None:
        """魂守. One message serves the whole clan, so it is spent only on news."""
        sent = {
            said.target
            for (_, skill), order in self.used.items()
            if skill == "vigil"
            for said in self.record.phrasebook.read(order.text, 0)
        }
        news = [said for said in self._testament() if said.target not in sent]
        if not news and not sent and not self.foe and self.others:
            news = [self._opinion(0)]
        return self.write(offer, news[:3])

    # What it does

    def orders(self, in_public: bool) -> list[Order]:
        """黑化 takes the whole night, so only ballots and answers go with it."""
        skills, day = self.view.skills, self.record.day
        if self.view.status != "out":
            self.second_thoughts |= {name for name in ANY_TIME if skills.get(name) and (day, name) not in self.used}
        orders = super().orders(in_public)
        if not any(order.skill == "corrupt" for order in orders):
            return orders
        return [o for o in orders if o.skill == "corrupt" or self.view.rules.skills[o.skill].tags & UNHINDERED]

    def _declare_war(self, offer: Offer) -> Order | None:
        record = self.record
        if self.foe:  # A dark leader turns its clan on the others. Sol's follower picks Sol's enemies.
            enemies = list(SOLS_TARGETS if record.foes == SOL else CLANS)
        else:
            enemies = [record.foes, *sorted(CLANS, key=lambda _: self.draw())] if self.feuding else [record.foes]
        words = (f"faction.{name}" for name in enemies if (self.clan, name) not in record.wars)
        return next((offer.order(word=word) for word in words if word in offer.form.words), None)

    def _prey(self) -> list[int]:
        """The leaders and medicine cats that the tasks call for. A wounded cat is a blow away from death."""
        record = self.record
        values = {"leader": 1.0} | dict.fromkeys(MEDICINE_CATS, 0.9 if self.foe and record.foes == DARK else -0.5)
        worth, begun = self.worth(values), self._named("fight", record.day - 2) + self._named("prowess", record.day - 2)
        own = self.view.faction
        strangers = [seat for seat in self.others if self.factions.get(seat, record.clans.get(seat)) != own]
        urged = self.urged[1] if self.urged[0] >= record.day - 1 else 0

        def score(seat: int) -> float:
            hurt = seat in record.wounded
            return (
                (0.2 + worth[seat]) * (1 + 2 * hurt + (0 < begun.count(seat) < 3))
                - 0.1 * (begun.count(seat) > 1 and not hurt)
                + (seat == urged)
            )

        return self.ranked(score, strangers)

    def _strike(self, offer: Offer) -> Order | None:
        record, suspicion = self.record, self.suspicion
        if self.foe or (self.feuding and any((self.clan, clan) in record.wars for clan in CLANS)):
            return self.aim(offer, self._prey())
        rogues = [seat for seat in self.others if ROGUE in (self.factions.get(seat), record.named.get(seat))]
        if offer.skill.id == "fight" and (planned := record.planned.get(self.seat)):
            return self.aim(offer, [planned, *self._sweep(suspicion)])
        if offer.skill.id == "fight" and record.stage != "night":  # It will name its target first.
            return self.aim(offer, rogues)
        harmless = offer.skill.id == "fight" and not self.honed and self.clan not in record.bereft
        suspects = [seat for seat in self._sweep(suspicion) if harmless or suspicion[seat] > SURE]
        return self.aim(offer, [*rogues, *suspects, *([] if harmless else self._volunteers())])

    def _volunteers(self) -> list[int]:
        """狮虎之战 needs three heals, so a deputy scratches a cat that can take it."""
        record = self.record
        if record.victory != "lion_tiger" or len(record.ever_wounded) >= HEALS_NEEDED or record.stage != "morning":
            return []
        return self.ranked(lambda _: 0, [s for s in record.fighters - record.ever_wounded if s in self.others])

    def _heal(self, offer: Offer) -> Order | None:
        record, suspicion, own = self.record, self.suspicion, self.view.faction
        calling = [seat for seat in record.wounded if seat in self.others]
        if self.foe:
            calling = [seat for seat in calling if suspicion[seat] > SURE]
        else:
            calling = [
                s for s in calling if suspicion[s] < SURE and not (self.feuding and record.clans.get(s, own) != own)
            ]
        tried = self._named("heal", record.day)
        calling = sorted((seat for seat in calling if seat not in tried), key=lambda _: self.draw())
        return self.aim(offer, [self.seat] * (self.view.status == "injured") + calling)

    def _inspect(self, offer: Offer) -> Order | None:
        suspicion = self.suspicion
        return self.aim(offer, self.ranked(suspicion.__getitem__, [s for s in self.others if s not in self.findings]))

    def _recruit(self, offer: Offer) -> Order | None:
        values = {**dict.fromkeys(self.record.cast, 1.0), **RECRUITS, **dict.fromkeys(INCORRUPTIBLE, 0)}
        worth = self.worth(values if offer.skill.id == "corrupt" else dict.fromkeys(FIGHTERS, 1))
        taken = {*self._named(offer.skill.id), *(s for s, side in self.factions.items() if side == self.view.faction)}
        # Recruiters cannot confer, so each strays from the best choice, or they would all name one cat.
        return self.aim(offer, self.ranked(lambda s: worth[s] * (0.5 + self.draw()), set(self.others) - taken))

    def _search(self, offer: Offer) -> Order | None:
        record = self.record
        rogues = [seat for seat in self.others if ROGUE in (self.factions.get(seat), record.named.get(seat))]
        unknown = [s for s in self.others if s not in record.not_rogues and s not in self.factions]
        return self.aim(offer, [*rogues, *self.ranked(lambda seat: seat not in record.fighters, unknown)])

    def _give_up(self, offer: Offer) -> Order | None:
        """The skill that it will miss least."""
        skills = self.view.skills
        cost = {f"skill.{name}": place for place, name in enumerate(DEAREST_LAST, 1) if skills.get(name)}
        return offer.order(word=min(offer.form.words, key=lambda word: cost.get(word, 0))) if offer.form.words else None

    tactics = {
        **dict.fromkeys(("fight", "prowess"), _strike),
        **dict.fromkeys(("star_speak", "star_sight"), _inspect),
        **dict.fromkeys(("corrupt", "beguile"), _recruit),
        **dict.fromkeys(("disable", "forget"), _give_up),
        "declare_war": _declare_war,
        "heal": _heal,
        "search": _search,
        "vigil": _dream,
        "wisdom": lambda self, offer: self.aim(offer, [self.seat]),
        "gather_herbs": lambda self, offer: offer.order() if self.record.wounded and not self.foe else None,
        "grow": lambda self, offer: offer.order(word="role.apprentice"),
        "birth": lambda self, offer: self.aim(offer, offer.targets()),
        "choose": lambda self, offer: self.aim(offer, self._prey()),
        "agree": Thinker.never,  # The gift is not worth being unmasked before the clans' fighters.
    }


MIND: Final = Mind(ForestRecord, Cat)
