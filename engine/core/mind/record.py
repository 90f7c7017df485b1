"""What everybody has heard, and what follows from it. It holds no secret, so a game's computers share one."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final

from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, Step, Values
from moonwarden.engine.core.mind import evidence
from moonwarden.engine.core.mind.statements import IN_PASSING, UNSOURCED, Phrasebook, Statement
from moonwarden.engine.core.mind.worlds import Floats, Likelihoods, Worlds
from moonwarden.engine.core.views import PublicView

TALKATIVE_TABLE: Final = 0.6  # Silence tells only once this share of the seats has spoken.


class Record:
    # A game sets these before it calls `__init__`.
    foes: str = "wolf"  # The hidden side.
    friends: str = "village"
    recruits: bool = False
    cast: Mapping[str, float] = {}
    foe_roles: frozenset[str] = frozenset()
    plain_roles: frozenset[str] = frozenset()
    seers: tuple[str, ...] = ()  # The roles that learn sides, the chief one first.
    savers: tuple[str, ...] = ()  # Those that hear of the night's victim, and can save them.
    seer_bluff: float = 0.18  # That a given foe claims to be the seer,
    bluff: float = 0.06  # and to have any other given role with a skill.

    def __init__(self, view: PublicView, phrasebook: Phrasebook, people: Collection[int]) -> None:
        self.size, self.phrasebook, self.people = view.size, phrasebook, frozenset(people)
        self.foes_dealt = round(sum(count for role, count in self.cast.items() if role in self.foe_roles)) or 1
        self.worlds = Worlds(self.size, self.foes_dealt, self.recruits)
        self.version = 0  # Counts changes, and so also orders them.
        self.day, self.stage = 1, ""
        self.dawns = 0  # Daybreaks so far.
        self.last_dead: list[int] = []  # Those of the last night.
        self.present = list(range(1, self.size + 1))
        self.claims: dict[int, str] = {}
        self.shown: dict[int, str] = {}  # Roles that the rules have made public.
        self.exposed: dict[int, tuple[bool, int]] = {}  # Likewise sides: whether a foe, and on which day.
        self.results: dict[tuple[int, int], bool] = {}  # By source and target: whether a foe was reported.
        self.saves: dict[int, int] = {}
        self.stances: dict[tuple[int, int], bool] = {}  # By speaker and target: whether the last word was hostile.
        self.ballots: list[tuple[int, int]] = []  # Voter and target, of past exile votes.
        self.calls: dict[int, int] = {}  # Whom each seat wants out today.
        self.weights: dict[int, float] = {}  # Of the ballots that do not count 1.
        self.voted: set[int] = set()  # Those whose call is an open ballot.
        self.spoke: dict[int, int] = {}  # The day on which each seat last spoke.
        self.today: set[tuple[int, str, int, str]] = set()  # Speaker, kind, target and term of today's statements.
        self.questions: dict[int, tuple[int, Statement]] = {}  # By the seat that owes an answer: who asked what.
        self._had_turns = False
        self._claimed_at: dict[str, int] = {}
        self._active_at: dict[int, int] = {}
        self._beliefs: tuple[int, Worlds, list[float]] | None = None

    def agenda(self, view: PublicView) -> tuple[Step, ...]:
        """The steps that every computer goes through in the open stage. It depends on no secret."""
        return (CONFER, ACT) if view.night else (DISCUSS, ACT)

    # Events

    def hear(self, key: str, values: Values) -> None:
        if heed := self.heeds.get(key):
            self.version += 1
            heed(self, values)

    def open_stage(self, values: Values) -> None:
        day, self.stage = values["when"]
        self.voted = set()
        self._had_turns |= len(values.get("seats", ())) > 2  # Last words go by turns even in free talk.
        if day != self.day:
            self.day, self.calls, self.today, self.questions = day, {}, set(), {}
            self.worlds.rescale()

    def hear_text(self, values: Values) -> None:
        self.listen(values["seat"], self.phrasebook.read(values["text"], values["seat"]))

    def leave(self, *seats: int) -> None:
        self.present = [seat for seat in self.present if seat not in seats]

    def come_back(self, seat: int) -> None:
        self.present = sorted({*self.present, seat})

    def die_at_night(self, seats: list[int]) -> None:
        """The foes' victim is seldom one of their own. Of several dead, any might be that victim."""
        self.dawns, self.last_dead = self.dawns + 1, seats
        if len(seats) == 1:
            self.worlds.weigh(seats[0], evidence.DIED_ALONE_AT_NIGHT)
        elif seats:
            self.worlds.weight *= 1 - (1 - evidence.DIED_ALONE_AT_NIGHT) * self.worlds.foe[seats].prod(0)
        self.leave(*seats)

    def expose(self, seat: int, foe: bool) -> None:
        self.worlds.settle(seat, foe)
        self.exposed[seat] = foe, self.day

    def show(self, seat: int, role: str) -> None:
        self.shown[seat] = role
        self._claim(seat, role)
        if self.foe_roles:
            self.worlds.settle_deal(seat, role in self.foe_roles)

    def pass_badge(self, seat: int, weight: float = 0) -> None:
        self.weights = {seat: weight or max(self.weights.values(), default=1)}

    def count_ballots(self, target: int, voters: Sequence[int], exile: bool) -> None:
        for voter in voters:
            self._active_at[voter] = self.version
            if voter != target:
                self._weigh_choice(voter, target, evidence.VOTED if exile else evidence.ELECTED, (len(voters) - 1) / 2)
                self.ballots += [(voter, target)] * exile

    heeds: ClassVar[Mapping[str, Callable[[Any, Values], None]]] = {
        "game.stage": open_stage,
        "game.turns": open_stage,
        "speech": hear_text,
        "game.red_card": lambda self, values: self.leave(values["seat"]),
        "amended.out": lambda self, values: self.leave(values["seat"]),
        "amended.back": lambda self, values: self.come_back(values["seat"]),
    }

    # Talk

    def listen(self, speaker: int, statements: Iterable[Statement]) -> None:
        """To repeat oneself in a day adds nothing."""
        self.version += 1
        self.spoke[speaker], self._active_at[speaker] = self.day, self.version
        self.questions.pop(speaker, None)
        for said in statements:
            if not (0 <= said.target <= self.size and said.other <= self.size):
                continue
            if said.kind == "ask":
                self.questions[said.target] = speaker, said
            elif said.kind == "call":
                self.calls[speaker] = said.target
            if (gist := (speaker, said.kind, said.target, said.term)) not in self.today:
                self.today.add(gist)
                self.take(speaker, said)

    def take(self, speaker: int, said: Statement) -> None:
        if said.kind == "claim" and said.term.startswith("role."):
            if speaker not in self.shown and said.name in self.cast.keys() - self.foe_roles:  # 我是狼 is never meant.
                self._claim(speaker, said.name)
        elif said.kind == "result" and said.term.startswith("faction."):
            self._take_result(speaker, said)
        elif said.kind == "saved":
            source = self._source(speaker, said, self.savers, said.target in self.saves.values())
            if source and source not in self.saves:
                self.saves[source] = said.target
                self._weigh(source, said.target, evidence.SAVED)
        elif said.kind == "used" and said.target in self.last_dead and self.claims.get(speaker) in self.savers:
            for victim in set(self.last_dead) - {
                said.target
            }:  # Her poison accounts for one, and the foes for the rest.
                self._weigh(speaker, victim, evidence.SAVED)
        elif said.kind in ("accuse", "call", "defend") and said.target not in (0, speaker):
            hostile = said.kind != "defend"
            if (gist := (speaker, "stance", said.target, str(hostile))) not in self.today:
                self.today.add(gist)
                before = sum(about == said.target and lean == hostile for (_, about), lean in self.stances.items())
                self.stances[speaker, said.target] = hostile
                self._weigh_choice(speaker, said.target, evidence.ACCUSED if hostile else evidence.DEFENDED, before)
            if hostile and speaker in self.people:
                self.questions.setdefault(said.target, (speaker, said))

    def _claim(self, seat: int, role: str) -> None:
        self.claims[seat] = role
        self._claimed_at.setdefault(role, self.version)

    def _source(self, speaker: int, said: Statement, roles: tuple[str, ...], old_news: bool) -> int:
        """Whose report a statement is, or 0 if nobody's. To give one is to claim a role that could."""
        source = said.other if said.other > 0 else speaker
        if said.other == IN_PASSING and (old_news or source not in self.claims):
            return 0
        if source != speaker and (old_news or source not in self.people or source not in self.spoke):
            return 0  # Hearsay counts only for words that may have been missed.
        # The first to bring a piece of news is its source, unless there are enough rivals for the role already.
        known = said.other == UNSOURCED and (old_news or len(self.claimants(*roles)) > len(roles))
        if source not in self.claims and roles and not known:
            self._claim(source, roles[0])
        return source if self.claims.get(source) in roles else 0

    def _take_result(self, speaker: int, said: Statement) -> None:
        foe = said.name == self.foes
        old_news = any(target == said.target and found == foe for (_, target), found in self.results.items())
        source = self._source(speaker, said, self.seers, old_news)
        if not source or source == said.target:
            return
        earlier = self.results.get((source, said.target))
        room = sum(by == source for by, _ in self.results) < self.day
        # Where sides can change, a second look may find a foe. Elsewhere, a second result is a slip of the tongue.
        if (earlier is None and (room or not said.other)) or (self.recruits and earlier is False and foe):
            self.results[source, said.target] = foe
            self._weigh(source, said.target, evidence.FOUND_FOE if foe else evidence.FOUND_FRIEND)

    def _weigh(self, speaker: int, target: int, likelihoods: Likelihoods) -> None:
        if speaker != target:
            self.worlds.weigh_pair(speaker, target, likelihoods)

    def _weigh_choice(self, chooser: int, target: int, likelihoods: Likelihoods, before: float) -> None:
        """Whom a seat picks is evidence, and that it picks somebody is none: so each side's odds are scaled to 1."""
        neither, only_target, only_chooser, both = likelihoods
        worth = 1 / (1 + evidence.HERDING * before)
        only_target = neither * (only_target / neither) ** (worth * (evidence.INSIGHT if chooser in self.people else 1))
        both = only_chooser * (both / only_chooser) ** worth
        as_friend, as_foe = self.foes_dealt / (self.size - 1), (self.foes_dealt - 1) / (self.size - 1)
        friend, foe = neither + (only_target - neither) * as_friend, only_chooser + (both - only_chooser) * as_foe
        self._weigh(chooser, target, (neither / friend, only_target / friend, only_chooser / foe, both / foe))

    def has_said(self, seat: int, kind: str, target: int = 0, term: str = "") -> bool:
        return (seat, kind, target, term) in self.today

    def claimants(self, *roles: str) -> list[int]:
        return [seat for seat, role in self.claims.items() if role in roles]

    # What follows

    def beliefs(self) -> tuple[Worlds, list[float]]:
        """An onlooker's: the worlds, which must be copied before they are changed, and each seat's chance of foe."""
        if not self._beliefs or self._beliefs[0] != self.version:
            worlds = self.worlds.copy()
            self.weigh_standing(worlds)
            self._beliefs = self.version, worlds, worlds.chances()
        return self._beliefs[1:]

    def weigh_standing(self, worlds: Worlds) -> None:
        """The evidence that is weighed afresh each time, since later events change what it is worth."""
        for role, count in Counter(self.claims.values()).items():
            if role not in self.foe_roles:
                lying = worlds.dealt[self.claimants(role)].sum(0).astype(int)
                worlds.weight *= self._claim_likelihoods(role, count)[lying]
        for seat in self.silent():
            worlds.weigh(seat, evidence.SILENT)
        worlds.some_foe_among(self.present)

    def silent(self) -> list[int]:
        quiet = [seat for seat in self.present if seat not in self.spoke]
        had_the_floor = self._had_turns or self.day > 1
        return quiet if had_the_floor and len(quiet) <= (1 - TALKATIVE_TABLE) * len(self.present) else []

    def _claim_likelihoods(self, role: str, claimants: int) -> Floats:
        """By the number of the claimants who were dealt a foe's role."""
        holders, friends = self.cast.get(role, 1), self.size - self.foes_dealt
        plain = role in self.plain_roles
        bluff = evidence.PLAIN_BLUFF if plain else self.seer_bluff if role in self.seers[:1] else self.bluff
        since = 0 if role in self.seers[:1] and not self.recruits else self._claimed_at[role]
        heard = {seat for seat, at in self._active_at.items() if at > since}
        if not self._had_turns:  # In free talk, a computer disputes a claim at once.
            heard.update(seat for seat in self.present if seat not in self.people)
        could_dispute = sum(self.claims.get(seat) != role for seat in heard)
        unheard = 1 if plain else 1 - evidence.COUNTER_CLAIM * could_dispute / max(self.size - claimants, 1)
        return evidence.of_claims(claimants, holders, friends, bluff, unheard, plain)
