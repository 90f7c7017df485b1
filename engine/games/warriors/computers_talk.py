"""What a computer cat learns, and what it says."""

from collections.abc import Iterator
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.thinker import Thinker
from moonwarden.engine.core.mind.worlds import Worlds
from moonwarden.engine.games.warriors.computers_record import BLOWS_TO_KILL, FIGHTERS, INCORRUPTIBLE, ForestRecord
from moonwarden.engine.games.warriors.state import CLANS, DARK, MORNING, ROGUE, SOL

DOUBT: Final = 1.0  # Added to a claimant's suspicion for each untested day. A test costs a true claimant nothing.
HOLDS_BACK: Final = 0.5  # The odds that a fighter saves its morning's blow, in case a person has a target for it.


class Talker(Thinker[ForestRecord]):
    def __init__(self, seat: int, seed: str, record: ForestRecord) -> None:
        super().__init__(seat, seed, record)
        self.clan = ""
        self.factions: dict[int, str] = {}  # As its own skills have shown them.
        self.findings: dict[int, str] = {}  # Those of them that are worth telling.
        self.urged = (0, 0)  # The day on which a person or a dream named a target, and that target.
        self.honed = False  # Its next 战斗 would wound anybody.
        self.hurt_on: set[int] = set()  # Days.
        self._told_the_dead = self._person_in_clan = False
        self._patient = self.draw() < HOLDS_BACK

    # What it hears

    def note(self, seat: int, faction: str) -> None:
        self.factions[seat] = faction
        self.learn(seat, faction == self.record.foes)
        if faction in (self.record.foes, ROGUE):
            self.findings[seat] = faction

    def _see(self, seen: Values) -> None:
        """One cat's faction, or that of Sol's new followers."""
        named = seen["target"]
        for seat in [named] if isinstance(named, int) else named:
            self.note(seat, seen["faction"])
            if role := seen.get("role"):
                self.roles[seat] = role

    def _watch(self, seen: Values) -> None:
        self.roles[seen["target"]] = seen["role"]
        if seen["role"] == ROGUE:
            self.note(seen["target"], ROGUE)

    def _meet(self, pair: Values) -> None:
        for seat in pair["seats"]:
            if pair["channel"] == "leaders":
                self.roles[seat] = "leader"
            else:
                self.note(seat, DARK)

    def _join(self, values: Values) -> None:
        self.clan, self._told_the_dead = values["clan"], False

    def _hone(self, _: Values) -> None:
        self.honed = True

    def hear_chat(self, values: Values) -> None:
        super().hear_chat(values)
        self._told_the_dead |= values["seat"] == self.seat
        self._person_in_clan |= values["channel"] == f"starclan_{self.clan}" and values["seat"] in self.record.people

    def confided(self, speaker: int, said: Statement) -> None:
        """The dead and a paired ally have no reason to lie to it."""
        if said.kind == "result" and said.term.startswith("faction.") and said.target != self.seat:
            self.note(said.target, said.name)
        elif said.kind in ("plan", "call", "accuse") and (not speaker or speaker in self.record.people):
            self.urged = self.record.day, said.target

    heeds = {
        **Thinker.heeds,
        **dict.fromkeys(("outcome.read", "outcome.faction", "you.heal", "you.heal_changed"), _see),
        **dict.fromkeys(("you.heal_rogue", "you.recollect"), lambda self, seen: self.note(seen["target"], ROGUE)),
        **dict.fromkeys(("status.clan", "you.reborn", "you.won_back"), _join),
        "chat": hear_chat,
        "outcome.seen": _watch,
        "you.paired": _meet,
        "you.honed": _hone,
        "you.injured": lambda self, _: self.hurt_on.add(self.record.day),
        "you.dream": Thinker.hear_unsigned,
        "you.dark_cat": lambda self, seen: self.note(seen["seat"], DARK),
        "you.herbs": lambda self, _: self.second_thoughts.add("heal"),
        "ask.disable": lambda self, _: self.decided.discard("disable"),
        "ask.claim": lambda self, _: self.decided.discard("birth"),
    }

    def remember(self, order: Order) -> None:
        super().remember(order)
        self.honed &= order.skill != "fight"

    def named(self, *skills: str, since: int = 0) -> list[int]:
        """Its targets from a day on, leaving out those of an earlier life."""
        born = self.record.born
        used = ((day, order) for (day, skill), order in self.used.items() if skill in skills and day >= since)
        return [seat for day, order in used for seat in order.targets if day >= born.get(seat, 0)]

    def new_stage(self) -> None:
        """What it knew of a cat that has been reborn is void."""
        super().new_stage()
        for seat, (_, day) in list(self.sides.items()):
            if day < self.record.born.get(seat, 0):
                for knowledge in (self.sides, self.factions, self.findings, self.roles):
                    knowledge.pop(seat, None)

    def mates(self) -> list[int]:
        return [seat for seat in self.others if self.factions.get(seat) == self.view.faction]

    def resisted(self) -> list[int]:
        """黑化 fails in silence on a leader, a medicine cat, a rogue, or a cat that is dark already."""
        tonight = self.named("corrupt", since=self.record.day)
        return [seat for seat in self.named("corrupt") if seat not in self.factions and seat not in tonight]

    def weigh_secrets(self, worlds: Worlds) -> None:
        for seat, role in self.roles.items():
            if role in INCORRUPTIBLE and self.record.foes == DARK:
                worlds.settle(seat, False)

    def role_odds(self) -> dict[str, list[float]]:
        cast = self.record.cast
        self.ruled_out = {seat: {role for role in cast if role not in FIGHTERS} for seat in self.record.fighters}
        for seat in self.record.idlers():
            self.ruled_out[seat] = {"leader", "warrior"}
        for seat in self.record.latecomers:
            self.ruled_out.setdefault(seat, set()).add("leader")
        for seat in self.resisted():
            self.ruled_out.setdefault(seat, set()).update(role for role in cast if role not in INCORRUPTIBLE)
        return super().role_odds()

    # What it says

    def speak(self, at_length: bool) -> Iterator[Statement]:
        record, seat = self.record, self.seat
        _, question = record.questions.get(seat, (0, None))
        # A foe bears its wounds in silence, since whoever healed it would learn its side.
        if self.view.status == "injured" and not self.foe and not record.has_said(seat, "wounded"):
            yield Statement("wounded")
            if record.victory == "clan_war" and seat not in record.clans and self.clan:
                yield Statement("claim", term=f"faction.{self.clan}")
        yield from (said for said in self._testament() if (seat, said.target) not in record.results)
        if question and question.kind != "ask":
            yield Statement("defend", seat)
        elif question and question.reason == "role":
            yield Statement("claim", term=f"faction.{self.clan or self.one_of(CLANS)}")
        elif question:
            yield self._opinion(question.other)
        if at_length and seat not in record.planned and (target := self.announced_blow()):
            yield Statement(
                "plan", target, "skill.fight", "finish" if record.blows(target) else "" if record.fighters else "first"
            )

    def _opinion(self, about: int) -> Statement:
        chances, mates = self.record.beliefs()[1] if self.foe else self.suspicion, self.mates() if self.foe else []
        ranked = self.ranked(chances.__getitem__, [seat for seat in self.others if seat not in mates])
        if about in self.others and about not in ranked[: len(ranked) // 3]:
            return Statement("defend", about, reason="withstood" if about in self.record.withstood else "feels_right")
        suspect = about if about in self.others else next(iter(ranked), 0)
        return Statement("accuse", suspect, reason="untested") if suspect else Statement("nothing")

    def announced_blow(self) -> int:
        record = self.record
        if record.victory == "clan_war" or not record.strikes_only_foes(self.clan):
            return 0
        if self.honed or (record.day, "fight") in self.used or not self.view.skills.get("fight"):
            return 0
        targets = self.sweep(self.suspicion)[:3]
        if record.people and record.stage == MORNING and targets and not record.blows(targets[0]) and self._patient:
            return 0
        return next((seat for seat in targets if not self.view.why_not(Order(self.seat, "fight", (seat,)))), 0)

    def sweep(self, chances: list[float]) -> list[int]:
        """Whom the clans should strike: first a cat that has had one blow, or that a person has asked for."""
        record = self.record
        open_ = [seat for seat in self.others if record.blows(seat) < BLOWS_TO_KILL or record.shown.get(seat) == SOL]
        asked = {target for caller, target in record.calls.items() if caller in record.people}
        asked |= {self.urged[1]} if self.urged[0] >= record.day - 1 else set()

        def urgency(seat: int) -> float:
            doubt = 0 if seat in self.roles else DOUBT * record.untested.get(seat, 0)
            return chances[seat] + doubt + 0.3 * record.blows(seat) + 0.3 * (seat in asked)

        return self.ranked(urgency, open_)

    def confer(self, channel: str) -> Iterator[Statement]:
        """What it found in life, once; and an answer to a person."""
        if news := [] if self._told_the_dead or channel == "starclan" else self._testament():
            yield from news
        elif self.spoken_to == channel:
            yield Statement("agree") if self.urged[0] == self.record.day else self._opinion(0)

    def _testament(self) -> list[Statement]:
        found = {} if self.foe else self.findings
        return [Statement("result", seat, f"faction.{side}") for seat, side in found.items() if seat in self.others]

    def dream(self, offer: Offer) -> Order | None:
        """魂守. One message serves the whole clan, so it is spent on news, and left to a person who is there."""
        texts = [order.text for (_, skill), order in self.used.items() if skill == "vigil"]
        sent = {said.target for text in texts for said in self.record.phrasebook.read(text, 0)}
        news = [said for said in self._testament() if said.target not in sent]
        if not news and not texts and not self.foe and self.others:
            news = [self._opinion(0)]
        return None if self._person_in_clan else self.write(offer, news[:3])
