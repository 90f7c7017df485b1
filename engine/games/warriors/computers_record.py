"""What every cat has heard: the wars, the announced blows, and the cries of the wounded."""

from collections.abc import Collection, Iterable
from typing import Final

import numpy as np

from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, TELL, Step, Values
from moonwarden.engine.core.mind import evidence
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Phrasebook, Statement
from moonwarden.engine.core.mind.worlds import Worlds
from moonwarden.engine.core.views import PublicView
from moonwarden.engine.games.warriors.dark_forest import ORDERS_A_NIGHT
from moonwarden.engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, ROGUE, SOL, rival_in

BLOWS_TO_KILL: Final = 2
INCORRUPTIBLE: Final = ("leader", ROGUE, *MEDICINE_CATS)
FIGHTERS: Final = ("leader", "warrior", "elder", "apprentice", "kit", "queen", "lionblaze")  # Sooner or later.
DRAWN: Final = ("warrior", "deputy", "apprentice", "medicine_apprentice", "elder", "queen", "kit")

# How much likelier each of these is for a foe.
SURVIVED: Final = (1, 0.7, 0.2)  # By the number of announced blows.
FELL_TO_BLOWS: Final = 10
HURT_BY_BLOWS: Final = 6
TWO_STORIES: Final = 5
CLAIMED_INCORRUPTIBLE: Final = 0.4

AGENDAS: Final[dict[str, tuple[Step, ...]]] = {
    "morning": (ACT, DISCUSS, ACT, TELL, ACT),
    "day": (CONFER, DISCUSS, ACT, TELL, ACT),
    "night": (CONFER, ACT, TELL, ACT),
}


class ForestRecord(Record):
    recruits = True
    friends = CLANS[0]

    def __init__(self, view: PublicView, phrasebook: Phrasebook, people: Collection[int]) -> None:
        self.foes = rival_in(view.variants)
        fixed = dict.fromkeys(("leader", "medicine_cat", "warrior"), len(CLANS))
        share = max(view.size - sum(fixed.values()), 0.1) / len(DRAWN)  # The clans' list is drawn in secret.
        self.cast = {role: fixed.get(role, 0) + share * (role in DRAWN) for role in (*fixed, *DRAWN)}
        if view.board:  # A director's list is public.
            self.cast = {
                role: len(CLANS) * view.board.count(role) + 0.01 for role in {**self.cast, **dict.fromkeys(view.board)}
            }
        super().__init__(view, phrasebook, people)
        self.victory = ""
        self.wars: set[tuple[str, str]] = set()
        self.bereft: set[str] = set()  # Clans that have lost a leader, whose blows now land on everybody.
        self.clans: dict[int, str] = {}  # As claimed.
        self.named: dict[int, str] = {}  # The faction last reported for each cat.
        self.planned: dict[int, int] = {}  # Today's announced blows, by striker.
        self.fighters: set[int] = set()
        self.latecomers: set[int] = set()  # Computers that promised their first blow after day 1, as no leader does.
        self.hints: dict[tuple[int, int], bool] = {}  # The `stances` that nobody asked for.
        self.slain: list[bool] = []  # For each cat that fell after a hostile hint: whether it was a fighter.
        self.struck: dict[int, set[int]] = {}  # By target: who promised it a blow on an earlier day.
        self.withstood: set[int] = set()
        self.untested: dict[int, int] = {}  # Days since each self-styled leader or medicine cat withstood a test.
        self.wounded: set[int] = set()  # Those who have cried out today or last night.
        self.ever_wounded: set[int] = set()
        self.born: dict[int, int] = {}  # The day on which a cat came back, or changed sides in public.
        self.not_rogues: set[int] = set()

    def agenda(self, view: PublicView) -> tuple[Step, ...]:
        return AGENDAS[view.stage]

    def blows(self, target: int) -> int:
        return sum(named == target for named in self.planned.values())

    def strikes_only_foes(self, clan: str) -> bool:
        wars = {enemy for declarer, enemy in self.wars if declarer == clan}
        return wars == {self.foes} and clan not in self.bereft

    def idlers(self) -> list[int]:
        """The computers that have promised no blow, though the fighters have."""
        return [seat for seat in self.present if self.fighters and seat not in self.fighters | self.people]

    def open_stage(self, values: Values) -> None:
        if values["when"][0] != self.day:
            self._end_day()
        super().open_stage(values)

    def _end_day(self) -> None:
        targets = set(self.planned.values()).intersection(self.present)
        self.withstood = {seat for seat in targets if self.blows(seat) >= BLOWS_TO_KILL}
        believed = set(self.claimants(*INCORRUPTIBLE)) - self.withstood - self.shown.keys()
        self.untested = {seat: self.untested.get(seat, 0) + 1 for seat in believed}
        for seat in targets - self.exposed.keys():
            self.worlds.weigh(seat, SURVIVED[min(self.blows(seat), BLOWS_TO_KILL)])
        for striker, target in self.planned.items():
            self.struck.setdefault(target, set()).add(striker)
        self.planned = {}
        self.wounded = {seat for seat in self.wounded if self.has_said(seat, "wounded")}
        living = self.worlds.foe[self.present].sum(0)
        # Each dark cat recruits every other night. Sol has two followers from the start, and gains two more.
        attempts = (
            np.minimum(0.6 * living + 0.3, ORDERS_A_NIGHT)
            if self.foes == DARK
            else 0 * living + (2 if self.day == 1 else 0.3)
        )
        exposure = {
            s: 0.1 if self.claims.get(s) in INCORRUPTIBLE else 0.5 if s in self.fighters else 0.8 for s in self.present
        }
        self.worlds.recruit(self.day, attempts, exposure)

    def listen(self, speaker: int, statements: Iterable[Statement]) -> None:
        asked, before = speaker in self.questions, self.stances.copy()
        super().listen(speaker, statements)
        if not asked:
            self.hints |= {pair: hostile for pair, hostile in self.stances.items() if before.get(pair) != hostile}

    def take(self, speaker: int, said: Statement) -> None:
        target = said.target
        if said.kind == "wounded":
            self.wounded.add(speaker)
            self.ever_wounded.add(speaker)
            if self.blows(speaker):
                self.worlds.weigh(speaker, HURT_BY_BLOWS)
        elif said.kind in ("plan", "used") and said.name in ("fight", "prowess") and target not in (0, speaker):
            self.planned[speaker] = target
            if self.day > 1 and speaker not in self.fighters | self.people:
                self.latecomers.add(speaker)
            self.fighters.add(speaker)
        elif said.kind == "claim" and said.name in CLANS:
            self.clans[speaker] = said.name
        elif said.kind == "result" and said.term.startswith("faction.") and target not in (0, speaker):
            if (speaker, target) not in self.results or said.name != self.named[target]:
                self.claims.setdefault(speaker, "medicine_cat")
                self.results[speaker, target], self.named[target] = said.name == self.foes, said.name
                self._weigh(speaker, target, evidence.FOUND_FOE if said.name == self.foes else evidence.FOUND_FRIEND)
        else:
            super().take(speaker, said)

    def weigh_standing(self, worlds: Worlds) -> None:
        """The game goes on whether or not a foe lives, and nobody disputes a role that four cats hold."""
        for seat in self.claimants(*INCORRUPTIBLE):
            healer_that_fights = self.claims[seat] in MEDICINE_CATS and seat in self.fighters
            worlds.weigh(seat, TWO_STORIES if healer_that_fights else CLAIMED_INCORRUPTIBLE)

    def _fall(self, *seats: int) -> None:
        for seat in seats:
            if self.blows(seat):
                self.worlds.weigh(seat, FELL_TO_BLOWS)
            if any(hostile and target == seat for (_, target), hostile in self.hints.items()):
                self.slain.append(seat in self.fighters)
        self.leave(*seats)

    def _return(self, news: Values) -> None:
        self.come_back(seat := news["seat"])
        self.worlds.foe[seat], self.born[seat] = 0, self.day
        self.fighters.discard(seat)
        self.claims.pop(seat, None)
        self.struck.pop(seat, None)
        self.hints = {pair: hostile for pair, hostile in self.hints.items() if seat not in pair}
        self.stances = {pair: hostile for pair, hostile in self.stances.items() if seat not in pair}
        self.exposed.pop(seat, None)
        self.named.pop(seat, None)
        self.results = {pair: foe for pair, foe in self.results.items() if pair[1] != seat}

    def _reveal(self, news: Values) -> None:
        self.show(news["seat"], news["role"])
        if news["role"] == SOL:
            self.expose(news["seat"], True)

    def _hear_victory(self, news: Values) -> None:
        self.victory = news["victory"]

    heeds = {
        **Record.heeds,
        **dict.fromkeys(("news.back", "news.won_back"), _return),
        "game.stage": open_stage,
        "news.out": lambda self, news: self._fall(news["seat"]),
        "news.night_dead": lambda self, news: self._fall(*news["seats"]),
        "news.war": lambda self, news: self.wars.add((news["clan"], news["faction"])),
        "news.succession": lambda self, news: self.bereft.add(news["clan"]),
        "news.cleared": lambda self, news: self.not_rogues.add(news["seat"]),
        "news.revealed": _reveal,
        "news.unmasked": lambda self, news: self.expose(news["seat"], True),
        "news.victory": _hear_victory,
    }
