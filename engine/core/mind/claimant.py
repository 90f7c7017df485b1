"""What a player says about itself: true claims and results, or a foe's cover story."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final, TypeVar

from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.thinker import Thinker

R = TypeVar("R", bound=Record)

# A foe's odds,
COUNTER_CLAIMS: Final = 0.95  # of disputing the seer's claim;
CLAIMS_FIRST: Final = 0.35  # of claiming to be the seer before anybody has;
FRAMES: Final = 0.4  # that an invented result names an innocent as a foe;
CLEARS_A_MATE: Final = 0.1  # and that it clears a packmate.
FLUSHES: Final = 0.2  # What it is worth to a foe to draw out the holder of a role that matters.
MOST_SUSPECT: Final = 2  # So many of the most suspect feel that they must explain themselves.
DOOMED: Final = 0.45  # Suspected this much, a foe needs a better story than a plain role.


class Claimant(Thinker[R]):
    seer_waits = False  # Whether a seer keeps quiet until he has found a foe.

    def __init__(self, seat: int, seed: str, record: R) -> None:
        super().__init__(seat, seed, record)
        self.pack: list[int] = []  # The foes whom it knows as its own side, itself included.
        self.checks: dict[int, bool] = {}  # Its own results.
        self.rescued = 0
        self.bluffer = 0  # The packmate who has said that they will claim to be the seer.
        self.nerve = [self.draw() for _ in range(2)]  # Drawn once, so that being asked again is no second chance.

    def check(self, target: int, foe: bool) -> None:
        self.checks[target] = foe
        self.learn(target, foe)

    def meet_pack(self, seats: Iterable[int]) -> None:
        self.pack = sorted({*self.pack, *seats, self.seat})
        for seat in self.pack:
            self.learn(seat, True)

    @property
    def threatened(self) -> bool:
        record = self.record
        chances = record.beliefs()[1]
        own = chances[self.seat]
        worse = sum(chances[seat] > own - 0.01 for seat in self.others)
        return (worse < MOST_SUSPECT and own > 0.3) or sum(target == self.seat for target in record.calls.values()) >= 2

    def news(self) -> Iterator[Statement]:
        """The claims and reports that it has yet to make."""
        record, role = self.record, self.view.role
        claimed = record.claims.get(self.seat)
        if not claimed and (claimed := self._cover() if role in record.foe_roles else self._own_claim()):
            yield Statement("claim", term=f"role.{claimed}")
        if claimed in record.seers:
            yield from self._invented_results() if self.foe or claimed != role else self._results()
        elif claimed == role and self.rescued and self.seat not in record.saves:
            yield Statement("saved", self.rescued)
        if claimed == role and role in record.savers and len(record.last_dead) > 1:
            for (day, skill), order in self.used.items():
                victim = next((seat for seat in order.targets if seat in record.last_dead), 0)
                if day == record.day and victim and not record.has_said(self.seat, "used", victim, f"skill.{skill}"):
                    yield Statement("used", victim, f"skill.{skill}")

    def _pressed(self) -> bool:
        """A person's question is reason enough from the second day."""
        _, question = self.record.questions.get(self.seat, (0, None))
        asked = bool(question and question.reason == "role" and self.record.day > 1)
        return asked or self.threatened or self.seat not in self.record.present

    def _own_claim(self) -> str:
        record, role = self.record, self.view.role
        disputed = role not in record.plain_roles and len(record.claimants(role)) >= record.cast.get(role, 1)
        if role in record.seers and self.checks and (not self.seer_waits or any(self.checks.values())):
            return role
        return role if (disputed and not self.foe) or self._pressed() or self.comes_out() else ""

    def role_values(self) -> Mapping[str, float]:
        """How much each role matters to the village."""
        record = self.record
        skilled = dict.fromkeys(record.cast.keys() - record.plain_roles - record.foe_roles, 0.4)
        return skilled | dict.fromkeys(record.savers, 0.8) | dict.fromkeys(record.seers, 1.0)

    def cover_values(self) -> Mapping[str, float]:
        """What a false claim to each role gains if it is disputed: the pack at least learns who holds the role."""
        return self.role_values()

    def comes_out(self) -> bool:
        """Whether it claims its role unasked."""
        return bool(self.rescued)

    def _results(self) -> Iterator[Statement]:
        for target, foe in self.checks.items():
            if self.record.results.get((self.seat, target)) != foe:
                yield self.result(target, foe)

    def result(self, target: int, foe: bool) -> Statement:
        return Statement("result", target, f"faction.{self.record.foes if foe else self.record.friends}")

    # A foe's story

    def _cover(self) -> str:
        """The role that a foe claims, if it claims one now."""
        record = self.record
        seer = next(iter(record.seers), "")
        rivals = record.claimants(seer)
        left_to_mate = record.day == 1 and self.bluffer in self.others and self.bluffer not in record.spoke
        if seer and self.seat in record.present and not set(rivals) & set(self.pack) and not left_to_mate:
            accused = any(record.results.get((rival, self.seat)) for rival in rivals)
            early = record.day <= 2 and not self.seer_waits
            odds = 1 if self.bluffer == self.seat else COUNTER_CLAIMS if rivals else CLAIMS_FIRST
            if (early or accused) and self.nerve[0] < odds:
                return seer
        return self._safest_cover() if self._pressed() and self.seat in record.present else ""

    def _safest_cover(self) -> str:
        """A plain role while that will do, or else the role whose holder is least likely to be there to dispute it."""
        record, odds = self.record, self.role_odds()
        unclaimed = [r for r in record.cast if r not in record.foe_roles and len(record.claimants(r)) < record.cast[r]]
        plain = [role for role in unclaimed if role in record.plain_roles]
        if plain and record.beliefs()[1][self.seat] < DOOMED:
            return plain[0]
        worth = self.cover_values()

        def risk(role: str) -> float:
            return sum(odds[role][seat] for seat in self.others) - FLUSHES * worth.get(role, 0) + 0.05 * self.draw()

        return min(unclaimed, key=risk, default=min(record.plain_roles, default=""))

    def _invented_results(self) -> Iterator[Statement]:
        """One for each night. It never contradicts itself or the rules, nor names more foes than were dealt."""
        record, chances = self.record, self.record.beliefs()[1]
        told = {target: foe for (source, target), foe in record.results.items() if source == self.seat}
        rivals = [seat for seat in record.claimants(*record.seers) if seat != self.seat]
        for _ in range(len(told), record.day):
            open_ = [s for s in self.others if s not in told and s not in rivals and s not in record.exposed]
            mates = [seat for seat in open_ if self.suspicion[seat] > 0.5]
            strangers = [seat for seat in open_ if seat not in mates]
            skilled = {seat for seat, role in record.claims.items() if role not in record.plain_roles}
            marks = [seat for seat in strangers if seat not in record.saves.values() and seat not in skilled]
            most = record.foes_dealt + (record.day // 3 if record.recruits else 0)
            draw, room = self.draw(), sum(told.values()) + len(rivals) < most
            if marks and room and draw < FRAMES:
                target, foe = self.ranked(chances.__getitem__, marks)[0], True
            elif open_:
                target, foe = self.one_of(mates if mates and draw > 1 - CLEARS_A_MATE else strangers or open_), False
            else:
                return
            told[target] = foe
            yield self.result(target, foe)
