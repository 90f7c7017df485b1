"""Blood Moon's part of the computer players: infection, the moons, and its own skills."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, TELL, Step, Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Phrasebook, Statement
from moonwarden.engine.core.mind.tactics import Tactician
from moonwarden.engine.core.mind.team import Mind
from moonwarden.engine.core.mind.thinker import as_order
from moonwarden.engine.core.mind.worlds import IMPOSSIBLE, Worlds
from moonwarden.engine.core.views import PublicView
from moonwarden.engine.games.bloodmoon.roles import ROLES
from moonwarden.engine.games.bloodmoon.state import WOLF

UNTURNABLE: Final = ("doctor", "hunter", "patient")  # Infection leaves none of them a living wolf for long.
TAKES: Final = 0.7  # That an infection finds no antibodies, at first. Vaccination lowers it night by night.
VACCINATION: Final = 0.85
WORTH_INFECTING: Final = 0.35  # At worse odds, the pack kills.
UNPREDICTABLE: Final = 0.3  # How far the pack strays from its best choice, which the doctor could guess.
AGENDAS: Final[dict[str, tuple[Step, ...]]] = {
    "election": (TELL, ACT, ACT),
    "day": (TELL, DISCUSS, ACT, TELL, TELL, ACT),
    "revote": (ACT, ACT),
    "early": (CONFER, ACT),
    "deep": (CONFER, ACT),
}


class MoonRecord(Record):
    recruits = True
    seer_bluff = 0.06
    bluff = 0.05

    def __init__(self, view: PublicView, phrasebook: Phrasebook, people: Collection[int]) -> None:
        self.cast = cast = Counter(view.board or list(view.rules.roles)[: view.size])
        self.foe_roles = frozenset(role.id for role in ROLES if role.side == WOLF and role.id in cast)
        self.plain_roles = frozenset(role for role in cast if not view.rules.roles[role])
        self.seers, self.savers = ("seer",) * ("seer" in cast), ("witch",) * ("witch" in cast)
        super().__init__(view, phrasebook, people)
        first_night = view.options["first_night_hunt"]
        self.hunt_from = 1 if first_night == "on" or (first_night == "auto" and view.size >= 14) else 2
        self.events: set[str] = set()  # Today's public ones.

    def agenda(self, view: PublicView) -> tuple[Step, ...]:
        return AGENDAS.get(view.stage, (ACT,))

    def takes(self) -> float:
        return TAKES * VACCINATION ** (self.day - 1) if "doctor" in self.cast else 1

    def _wake(self, values: Values) -> None:
        """A quiet night is most often an infection, for as long as a wolf father may be alive."""
        dead, self.events = list(values.get("seats", ())), set()
        if self.day >= self.hunt_from and "wolf_father" in self.cast:
            fathers = self.worlds.dealt[self.present].sum(0) * self.cast["wolf_father"] / self.foes_dealt
            takes = self.takes() * (0.3 if dead else 1)
            exposure = {seat: takes * (0.1 if self.claims.get(seat) in UNTURNABLE else 1) for seat in self.present}
            self.worlds.recruit(self.day, fathers.clip(max=1), exposure)
        self.die_at_night(dead)

    def _see_ballot(self, values: Values) -> None:
        order = as_order(values["order"])
        if order.text:
            self.listen(order.seat, self.phrasebook.read(order.text, order.seat))
        if self.stage != "election" and len(order.targets) == 1:
            self.calls[order.seat] = order.targets[0]
            self.voted.add(order.seat)

    def _count(self, values: Values) -> None:
        if "distrust" not in self.events or self.stage != "day":
            self.count_ballots(values["target"], values["voters"], exile=self.stage != "election")

    def _exile(self, values: Values) -> None:
        self.leave(values["seat"])
        self.calls = {}

    def _reveal(self, values: Values) -> None:
        self.show(values["seat"], values["role"])
        self.expose(values["seat"], values["faction"] == WOLF)

    def _clear(self, seat: int, role: str) -> None:
        self.show(seat, role)
        self.expose(seat, False)

    def _hear_howl(self, values: Values) -> None:
        self.worlds.settle_deal(values["seat"], False)
        self.expose(values["seat"], True)

    heeds = {
        **Record.heeds,
        **dict.fromkeys(("daybreak.deaths", "daybreak.peaceful"), _wake),
        **dict.fromkeys(("hunter.shot", "hunter.wrath"), lambda self, shot: self.leave(shot["target"])),
        "daybreak.card_shown": lambda self, card: self._clear(card["seat"], card["role"]),
        "moon.event": lambda self, moon: self.events.add(moon["event"]),
        "moon.howl": _hear_howl,
        "moon.miracle": lambda self, back: self.come_back(back["seat"]),
        "out.last_words": Record.hear_text,
        "vote.ballot": _see_ballot,
        "sheriff.elected": lambda self, won: self.pass_badge(won["seat"], won["weight"]),
        "sheriff.passed": lambda self, passed: self.pass_badge(passed["target"]),
        "vote.count": _count,
        "vote.exiled": _exile,
        "vote.tie_exiled": lambda self, out: (self.show(out["seat"], "scapegoat"), self._exile(out))[1],
        "vote.idiot": lambda self, spared: self._clear(spared["seat"], "idiot"),
        "vote.revealed": _reveal,
        "vote.culled": lambda self, culled: self.leave(*culled["seats"]),
        "vote.illness": lambda self, out: (self.show(out["seat"], "patient"), self.leave(out["seat"]))[1],
    }


class MoonPlayer(Tactician[MoonRecord]):
    seer_waits = True  # A known seer is the first to be infected.

    def __init__(self, seat: int, seed: str, record: MoonRecord) -> None:
        super().__init__(seat, seed, record)
        self._left_to_people: set[tuple[int, str]] = set()  # By night: the pack's slots that a person has filled.
        self.bitten: dict[int, float] = {}  # Those whom the pack has tried to infect, and the odds that it took.

    # What it hears

    def _count_on(self, order: Order) -> None:
        """Nobody is told whether an infection took."""
        for seat in order.targets if order.skill == "infect" else ():
            self.bitten.setdefault(seat, self.record.takes())

    def remember(self, order: Order) -> None:
        super().remember(order)
        self._count_on(order)

    def _hear_hunt(self, values: Values) -> None:
        self.hear_pack_order(values)
        self._count_on(order := as_order(values["order"]))
        if order.seat in self.record.people:
            self._left_to_people.add((self.record.dawns, self.hunts().get(order.skill, order.skill)))

    def _hear_claw(self, values: Values) -> None:
        """Only the pack can leave one, so it is believed."""
        said = self.record.phrasebook.read(values["text"], 0)
        for each in said:
            if each.kind == "ally":
                self.meet_pack([each.target])
            elif each.kind == "call":
                self.pack_call = self.record.day, each.target

    def confided(self, speaker: int, said: Statement) -> None:
        if not speaker and said.kind in ("accuse", "result") and said.name in ("", WOLF):
            self.hints[said.target] = 3 if said.kind == "result" else 1.2
        super().confided(speaker, said)

    def _recover(self, _: Values) -> None:
        """Cured, it keeps what it knows of the pack."""
        self.pack = []
        self.sides.pop(self.seat, None)

    def weigh_secrets(self, worlds: Worlds) -> None:
        super().weigh_secrets(worlds)
        if self.view.role in self.record.foe_roles:  # The pack knows whom it has bitten.
            for seat in self.others:
                if seat not in self.sides and seat not in self.record.exposed:
                    worlds.foe[seat] = self.bitten.get(seat, 0.02)

    heeds = {
        **Tactician.heeds,
        "pack.roll": lambda self, pack: self.meet_pack(pack["seats"]),
        "pack.ordered": _hear_hunt,
        "infected.cured": _recover,
        "result.medium": lambda self, heard: self.hear_victims(list(heard["seats"])),
        "result.divine_wolf": lambda self, seen: self.check(seen["target"], True),
        "result.divine_village": lambda self, seen: self.check(seen["target"], False),
        "result.sorcery": lambda self, seen: self.roles.update({seen["target"]: seen["role"]}),
        "result.letter": Tactician.hear_unsigned,
        "result.claw_mark": _hear_claw,
    }

    # What it does

    def role_values(self) -> Mapping[str, float]:
        return {"seer": 1.2, "doctor": 1.0, "witch": 0.8}

    def comes_out(self) -> bool:
        return False

    @property
    def exiling(self) -> bool:
        return self.record.stage != "election"

    def saves_with(self, skill: str) -> bool:
        return skill == "antidote"

    def hunts(self) -> Mapping[str, str]:
        return {"kill": "hunt", "infect": "hunt"}

    def _pack_holds(self, role: str) -> bool:
        """Of a pack of two, each knows the other's role."""
        return self.view.role == role or (role in self.record.cast and bool(self._partners()))

    def _partners(self) -> set[int]:
        """The packmates who can be relied on to send an order. A person may, and then theirs stands."""
        return set(self.pack).intersection(self.others) - self.record.people

    def tactic(self, offer: Offer) -> Order | None:
        return None if (self.record.dawns, offer.skill.slot) in self._left_to_people else super().tactic(offer)

    def _converts(self) -> list[int]:
        enmity, onlooker = self.enmity(), self.record.beliefs()[1]
        worth = self.worth({**dict.fromkeys(UNTURNABLE, -1.0), "seer": 0.5, "witch": 0.5})
        fresh = [seat for seat in self.others if seat not in self.bitten and seat not in self.pack]
        usual = sum(onlooker[seat] for seat in self.others) / max(len(self.others), 1) + IMPOSSIBLE

        def promise(seat: int) -> float:
            """The doctor has reached the most trusted first, and the most suspect will soon be voted out."""
            vaccinated = max(1 - onlooker[seat] / usual, 0) if "doctor" in self.record.cast else 0
            return (
                enmity[seat]
                * (1 + worth[seat])
                * (1 - vaccinated)
                * (1 - onlooker[seat])
                * (1 + UNPREDICTABLE * self.draw())
            )

        return self.ranked(promise, fresh)

    def propose(self) -> Statement | None:
        """An infection both takes a villager and adds a wolf, but it cannot touch some, and vaccines spread."""
        record, converts, enemies = self.record, self._converts(), self.enemies()
        if not enemies or record.day < record.hunt_from:
            return None
        known_threat = record.claims.get(enemies[0]) in ("seer", "doctor")
        infects = (
            converts
            and self._pack_holds("wolf_father")
            and record.takes() > WORTH_INFECTING
            and not known_threat
            and "backlash" not in record.events
        )
        if infects or (converts and not self._pack_holds("werewolf") and "backlash" not in record.events):
            return Statement("plan", converts[0], "skill.infect")
        return Statement("plan", enemies[0], "skill.kill")

    def _hunt(self, offer: Offer) -> Order | None:
        """The werewolf and the wolf father have one order between them. With no plan agreed, the father goes."""
        skill, alone = offer.skill.id, not self._partners()
        planned = self.plan[1] if self.plan else None
        if (
            not alone
            and self.view.role in self.record.foe_roles
            and (planned.name if planned else self._by_default()) != skill
        ):
            return None
        if skill == "infect" and "backlash" in self.record.events and not planned:  # A failure would kill it.
            return None
        choices = self._converts() if skill == "infect" else self.enemies()
        return self.aim(offer, [planned.target, *choices] if planned else choices)

    def _by_default(self) -> str:
        return "infect" if "wolf_father" in self.record.cast and "backlash" not in self.record.events else "kill"

    def _vote(self, offer: Offer) -> Order | None:
        if offer.form.least > 1:
            return self._vote_in_distrust(offer)
        return self.vote_out(offer) if self.exiling else self.elect(offer)

    def _vote_in_distrust(self, offer: Offer) -> Order | None:
        """惊人的不信任 puts out the most named, and all who are not named: one vote to exile, one to spare."""
        named = {seat for b in self.view.public.ballots if b.seat != self.seat for seat in b.targets}
        spared = sorted(self.trusted(), key=named.__contains__)
        return self.aim(offer, [*self.exile_choices()[:1], *spared])

    def elect(self, offer: Offer) -> Order | None:
        """With nothing known yet, it joins the crowd, since a tie leaves no sheriff."""
        votes = Counter(seat for ballot in self.view.public.ballots for seat in ballot.targets)
        face = self.face
        mates = [seat for seat in self.pack if seat in self.record.present]
        if mates and len(self.view.public.ballots) > len(self.others) / 2:
            own = Counter(seat for b in self.view.public.ballots if b.seat in mates for seat in b.targets)
            hopeful = max(mates, key=(votes - own).__getitem__)
            if (votes - own)[hopeful] + len(mates) > max(
                ((votes - own)[s] for s in self.others if s != hopeful), default=0
            ):
                return self.aim(offer, [hopeful], 1)
        return self.aim(offer, self.ranked(lambda seat: 0.012 * votes[seat] - face[seat]), 1)

    def _vaccinate(self, offer: Offer) -> Order | None:
        return None if self.foe else self.aim(offer, (seat for seat in self._protected() if seat != self.seat))

    def _protected(self) -> Iterator[int]:
        worth, suspicion = self.worth({"seer": 1, "witch": 0.5, "hunter": 0.3}), self.suspicion
        yield from self.ranked(lambda seat: (0.5 + worth[seat]) * (1 - suspicion[seat]))

    def _cure(self, offer: Offer) -> Order | None:
        worlds, suspicion = self._believe()
        dealt = worlds.chances(at_deal=True)
        return None if self.foe else self.aim(offer, self.ranked(lambda seat: suspicion[seat] - dealt[seat]))

    def _bake(self, offer: Offer) -> Order | None:
        """Draws the wolves away from a known seer."""
        ring = [seat for seat in self.view.public.ring if seat in self.record.present]
        seer = 0 if self.foe else self.known_seer()
        return self.aim(offer, [ring[ring.index(seer) - len(ring) // 2]]) if seer else None

    def _feed(self, offer: Offer) -> Order | None:
        enmity = self.enmity()
        return self.aim(offer, [seat for seat in self.enemies() if enmity[seat] > 0.5] or self.enemies()[:1])

    def _write_letter(self, offer: Offer) -> Order | None:
        """A seer's way to pass on a result without being known."""
        face, suspects = self.face, self.exile_choices()
        readers = [seat for seat in self.ranked(face.__getitem__)[::-1] if seat not in suspects[:1]]
        found = [seat for seat, foe in self.checks.items() if foe and seat in self.others and not self.foe]
        tips = [self.result(found[0], True)] if found else [Statement("accuse", seat) for seat in suspects[:1]]
        return self.aim(offer, readers, 1, tips) if tips else None

    def _claw(self, offer: Offer) -> Order | None:
        """Tells the converts who the pack is."""
        mates = [seat for seat in self.pack if seat in self.record.present]
        first = min((seat for seat in mates if seat not in self.record.people), default=0)
        return self.write(offer, [Statement("ally", seat) for seat in mates]) if first == self.seat else None

    tactics = {
        **dict.fromkeys(("wrath", "curse", "revenant"), Tactician.harm),
        **dict.fromkeys(("trap", "fog"), Tactician.protect),
        "badge": Tactician.elect,
        "rose": lambda self, offer: self.help(offer) if self.view.role == "florist" else None,
        **dict.fromkeys(("ward", "blessing"), Tactician.protect),
        **dict.fromkeys(("divine", "sorcery"), Tactician.inspect),
        **dict.fromkeys(("kill", "infect"), _hunt),
        "last_shot": Tactician.harm_at_last,
        "poison": Tactician.harm_if_sure,
        "antidote": Tactician.save,
        "last_words": Tactician.last_words,
        "vote": _vote,
        "vaccinate": _vaccinate,
        "cure": _cure,
        "swap": Tactician.divert,
        "bread": _bake,
        "mutton": _feed,
        "letter": _write_letter,
        "claw_mark": _claw,
    }

    def unprompted(self) -> Iterator[str]:
        if self.view.skills.get("last_words") and not any(order.skill == "last_words" for order in self.view.orders):
            yield "last_words"


MIND: Final = Mind(MoonRecord, MoonPlayer)
