"""What everybody has heard in Blood Moon, and how far infection may have spread."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import exp
from typing import Final

from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, TELL, Step, Values
from moonwarden.engine.core.mind.crowd import WAVERING
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.roles import role_odds
from moonwarden.engine.core.mind.statements import Phrasebook, Statement
from moonwarden.engine.core.mind.thinker import as_order
from moonwarden.engine.core.mind.worlds import IMPOSSIBLE
from moonwarden.engine.core.views import PublicView
from moonwarden.engine.games.bloodmoon.roles import ROLES
from moonwarden.engine.games.bloodmoon.state import WOLF

UNTURNABLE: Final = ("doctor", "hunter", "patient")  # Infection leaves none of them a living wolf for long.
TAKES: Final = 0.7  # That an infection finds no antibodies, at first. Vaccination lowers it night by night.
VACCINATION: Final = 0.85
DOSES: Final = 2
URGENCY: Final = {"seer": 1, "witch": 0.5, "hunter": 0.3}  # What a role adds to its need of a vaccine.
AGENDAS: Final[dict[str, tuple[Step, ...]]] = {
    "election": (TELL, ACT, ACT),
    "day": (TELL, DISCUSS, ACT, TELL, TELL, ACT),
    "revote": (ACT, ACT),
    "early": (CONFER, ACT),
    "deep": (CONFER, ACT),
}


def need_of_vaccine(roles: Mapping[str, Sequence[float]], suspicion: Sequence[float], seat: int) -> float:
    urgency = sum(value * roles[role][seat] for role, value in URGENCY.items() if role in roles)
    return (0.5 + urgency) * (1 - suspicion[seat])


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
        self.backings: list[tuple[int, int, int]] = []  # On which day who spoke up for whom.
        self.vaccinated = [0.0] * (view.size + 1)  # Each seat's odds, as of the last daybreak.

    def agenda(self, view: PublicView) -> tuple[Step, ...]:
        return AGENDAS.get(view.stage, (ACT,))

    def takes(self) -> float:
        return TAKES * VACCINATION ** (self.day - 1) if "doctor" in self.cast else 1

    def vaccinated_by_dawn(self) -> list[float]:
        """Each seat's odds once tonight's doses are given, by a doctor who knows what the group knows."""
        if "doctor" not in self.cast:
            return self.vaccinated
        worlds, chances = self.beliefs()
        odds, roles = self.vaccinated.copy(), role_odds(self, worlds.chances(at_deal=True), self.shown, {})
        alive = min(sum(roles["doctor"][seat] for seat in self.present), 1)
        appeal = {seat: exp(need_of_vaccine(roles, chances, seat) / WAVERING) for seat in self.present}
        for _ in range(DOSES):
            pull = {seat: (1 - odds[seat]) * appeal[seat] for seat in appeal}
            total = sum(pull.values()) + IMPOSSIBLE
            for seat in pull:
                odds[seat] = min(odds[seat] + alive * pull[seat] / total, 1)
        return odds

    def take(self, speaker: int, said: Statement) -> None:
        super().take(speaker, said)
        if said.kind == "defend" and said.target not in (0, speaker):
            self.backings.append((self.day, speaker, said.target))

    def _wake(self, values: Values) -> None:
        """A quiet night is most often an infection, for as long as a wolf father may be alive."""
        self.vaccinated = self.vaccinated_by_dawn()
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
