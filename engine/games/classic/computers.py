"""Classic werewolf's part of the computer players. A role is played from its blocks, so a home-made one is too."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Final, cast

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, TELL, Computer, Step, Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Phrasebook, Statement
from moonwarden.engine.core.mind.tactics import WORTH_A_ONE_SHOT, Tactician
from moonwarden.engine.core.mind.team import Mind
from moonwarden.engine.core.mind.thinker import Tactic
from moonwarden.engine.core.mind.worlds import Worlds
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.core.views import PublicView
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import SPEECHES, VILLAGE, WOLF

MISHEARD: Final = 0.1  # That what a living bear's neighbours are and what was announced disagree.
DISGUISED: Final = 0.25  # What a clean check leaves of the odds, where a wolf can pass one.
STANDS: Final = {False: 0.25, True: 0.4}  # The odds of standing for sheriff with nothing to claim; for a wolf.
WORTH_A_DUEL: Final = 0.5
LOST_CAUSE: Final = 0.85


class VillageRecord(Record):
    def __init__(self, view: PublicView, phrasebook: Phrasebook, people: Collection[int]) -> None:
        self.rules, self.options = cast(ClassicRules, view.rules), view.options
        self.cast = Counter(view.board)
        self.foe_roles = frozenset(role for role in self.cast if self.rules.records[role].side == WOLF)
        self.plain_roles = frozenset(role for role in self.cast if not self.rules.roles[role]) - self.foe_roles
        self.seers, self.savers = self.holders("inspect") + self.holders("autopsy"), self.holders("save")
        super().__init__(view, phrasebook, people)
        self.electing = False
        self.sensed: list[tuple[list[int], bool]] = []  # At each dawn: who was in, and whether the bear growled.

    def holders(self, block: str, side: str = VILLAGE) -> tuple[str, ...]:
        """The dealt roles of a side that have a block."""
        records = (self.rules.records[role] for role in self.cast)
        return tuple(r.id for r in records if r.side == side and any(each.block == block for each in r.abilities))

    def agenda(self, view: PublicView) -> tuple[Step, ...]:
        if view.stage == "night":
            return CONFER, ACT
        if view.stage in SPEECHES:
            return TELL, DISCUSS, TELL, ACT
        if view.stage in ("dawn", "last_words"):  # A shot or a badge may call for another order.
            return (ACT, ACT) if self.options["speech"] == "turns" else (TELL, ACT, ACT)
        return (TELL, ACT) if self.questions.keys() - self.people and not view.night else (ACT,)

    def open_stage(self, values: Values) -> None:
        super().open_stage(values)
        self.electing |= self.stage == "candidacy"

    def _wake(self, values: Values) -> None:
        self.electing, self.calls = False, {}
        self.die_at_night(list(values.get("seats", ())))

    def _unmask(self, seat: int) -> None:
        self.expose(seat, True)
        self.leave(seat)

    def _see_shot(self, values: Values) -> None:
        roles = [role for role in self.cast if values["skill"] in self.rules.roles[role]]
        if len(roles) == 1:
            self.show(values["seat"], roles[0])

    def _see_duel(self, values: Values, won: bool) -> None:
        self.show(values["seat"], values["role"])
        self.expose(values["target"], won)
        self.leave(values["target"] if won else values["seat"])

    def weigh_standing(self, worlds: Worlds) -> None:
        super().weigh_standing(worlds)
        for seat in self.claimants(*self.holders("sense")):
            self.weigh_senses(worlds, seat)

    def weigh_senses(self, worlds: Worlds, bear: int) -> None:
        """What the growls say, in the worlds where this seat is the bear."""
        for ring, growled in self.sensed:
            if bear in ring:
                at = ring.index(bear)
                quiet = (1 - worlds.foe[ring[at - 1]]) * (1 - worlds.foe[ring[(at + 1) % len(ring)]])
                fits = (1 - quiet if growled else quiet) + MISHEARD
                worlds.weight *= fits + (0.5 - fits) * worlds.foe[bear]

    heeds = {
        **Record.heeds,
        **dict.fromkeys(("game.stage", "game.turns"), open_stage),
        **dict.fromkeys(("dawn.deaths", "dawn.peaceful"), _wake),
        **dict.fromkeys(("vote.exiled", "day.killed"), lambda self, out: self.leave(out["seat"])),
        **dict.fromkeys(("shown.survived", "shown.voteless"), lambda self, card: self.show(card["seat"], card["role"])),
        "sense.wolf": lambda self, _: self.sensed.append((self.present, True)),
        "sense.quiet": lambda self, _: self.sensed.append((self.present, False)),
        "sheriff.elected": lambda self, won: self.pass_badge(won["seat"], won["weight"]),
        "sheriff.passed": lambda self, passed: self.pass_badge(passed["target"]),
        "vote.count": lambda self, count: self.count_ballots(count["target"], count["voters"], not self.electing),
        "vote.reason": Record.hear_text,
        "day.shot": _see_shot,
        "day.exploded": lambda self, blast: self._unmask(blast["seat"]),
        "day.blasted": lambda self, blast: self.leave(blast["target"]),
        "day.followed": lambda self, out: self.leave(*out["seats"]),
        "duel.won": lambda self, duel: self._see_duel(duel, won=True),
        "duel.lost": lambda self, duel: self._see_duel(duel, won=False),
    }


class Villager(Tactician[VillageRecord]):
    """Any role, of either side."""

    @property
    def foe(self) -> bool:
        """A wolf in love is still a wolf to the seer."""
        return self.view.faction == WOLF or (self.view.faction != VILLAGE and self.view.role in self.record.foe_roles)

    @property
    def exiling(self) -> bool:
        return not self.record.electing

    # What it hears

    def _see_side(self, seen: Values) -> None:
        target, foe = seen["target"], seen["faction"] == WOLF
        self.check(target, foe)
        if not foe and self.record.holders("disguise", WOLF):
            del self.sides[target]
            self.hints[target] = DISGUISED

    def _see_role(self, seen: Values) -> None:
        self.roles[seen["target"]] = seen["role"]
        self.check(seen["target"], seen["role"] in self.record.foe_roles)

    def weigh_secrets(self, worlds: Worlds) -> None:
        super().weigh_secrets(worlds)
        if self.view.role in self.record.holders("sense") and self.seat not in self.record.claims:
            self.record.weigh_senses(worlds, self.seat)

    heeds = {
        **Tactician.heeds,
        "pack.members": lambda self, pack: self.meet_pack(pack["seats"]),
        "pack.ordered": Tactician.hear_pack_order,
        "witch.victim": lambda self, victim: self.hear_victims([victim["target"]]),
        "lovers.you": lambda self, lover: self.dear.add(lover["seat"]),
        "result.side": _see_side,
        "result.role": _see_role,
    }

    # What it says

    def comes_out(self) -> bool:
        return super().comes_out() or self.view.role in self.record.holders("sense")

    def confer(self, channel: str) -> Iterator[Statement]:
        if channel == "pack":
            yield from super().confer(channel)
        elif channel == "lovers" == self.spoken_to:
            yield Statement("claim", term=f"role.{self.view.role}")

    # What it does

    def role_values(self) -> Mapping[str, float]:
        """屠边 needs only the gods or only the villagers, so the wolves go for whichever are fewer."""
        record, values = self.record, dict(super().role_values())
        if not self.foe:
            return values
        for role in record.holders("kill"):  # A hunter takes a wolf with him.
            if any(ability.when == "death" for ability in record.rules.records[role].abilities):
                values[role] = 0.1
        if record.options["wolves_win"] != "edge":
            return values
        odds = self.role_odds()
        gods, plain = (sum(odds[r][s] for r in roles for s in record.present) for roles in (values, record.plain_roles))
        if plain < gods - 0.5:
            return {role: value / 2 for role, value in values.items()} | dict.fromkeys(
                record.plain_roles, 2 / max(plain, 0.5)
            )
        return {role: value + 1 / max(gods, 0.5) for role, value in values.items()}

    def saves_with(self, skill: str) -> bool:
        return skill in self.record.rules.abilities and self.record.rules.abilities[skill].block == "save"

    def hunts(self) -> Mapping[str, str]:
        return {"kill": self.record.rules.skills["kill"].slot}

    def unprompted(self) -> Iterator[str]:
        rules, public = self.record.rules, self.view.public
        if public.stage == "candidacy":
            yield from ("stand", "sit_out")
        elif public.stage in SPEECHES:
            abilities = (rules.abilities.get(skill) for skill in self.view.skills)
            yield from (rules.skills[each.id].slot for each in abilities if each and each.when == "day")

    def tactic(self, offer: Offer) -> Order | None:
        ability = self.record.rules.abilities.get(offer.skill.id)
        return self.by_block.get(ability.block, Computer.by_chance)(self, offer) if ability else super().tactic(offer)

    def _kill(self, offer: Offer) -> Order | None:
        ability = self.record.rules.abilities[offer.skill.id]
        if ability.when == "death":
            return self.harm_at_last(offer)
        return (
            self.harm(offer) if ability.must or (self.foe and ability.uses == UNLIMITED) else self.harm_if_sure(offer)
        )

    def _dream(self, offer: Offer) -> Order | None:
        """A second night running kills the sleeper, and so does the dreamer's own death: it dreams of suspects."""
        last, enmity = self.used.get((self.record.day - 1, offer.skill.id)), self.enmity()
        spared = [seat for seat in last.targets if enmity[seat] < WORTH_A_ONE_SHOT] if last else []
        return self.aim(offer, [seat for seat in self.enemies() if seat not in spared])

    def _explode(self, offer: Offer) -> Order | None:
        """A wolf who is lost anyway takes someone along, or ends the day before the seer can give his result."""
        record = self.record
        if record.beliefs()[1][self.seat] < LOST_CAUSE or not set(self.pack) & set(self.others) or record.electing:
            return None
        if offer.form.most:
            return self.aim(offer, self.enemies())
        waiting = set(self.view.public.turns) & set(record.claimants(*record.seers))
        return offer.order() if waiting - set(self.pack) else None

    def _stands(self) -> bool:
        seer = self.view.role in self.record.seers[:1] or self.bluffer == self.seat
        return seer or self.nerve[1] < STANDS[self.foe]

    def _direct(self, offer: Offer) -> Order | None:
        return offer.order() if (offer.skill.id == "clockwise") == (self.record.day % 2 == 1) else None

    by_block: Final[Mapping[str, Tactic]] = {
        **dict.fromkeys(("block", "mark", "charm"), Tactician.harm),
        "hunt": Tactician.hunt,
        "kill": _kill,
        "save": Tactician.save,
        "protect": Tactician.protect,
        "inspect": Tactician.inspect,
        "redirect": Tactician.divert,
        "dream": _dream,
        "duel": lambda self, offer: self.harm_above(offer, WORTH_A_DUEL),
        "explode": _explode,
    }
    tactics = {
        **dict.fromkeys(("clockwise", "anticlockwise"), _direct),
        "vote": lambda self, offer: self.vote_out(offer) if self.exiling else self.elect(offer),
        "stand": lambda self, offer: offer.order() if self._stands() else None,
        "sit_out": lambda self, offer: None if self._stands() else offer.order(),
        "badge": Tactician.elect,
        "tear_badge": Tactician.never,
    }


MIND: Final = Mind(VillageRecord, Villager)
