"""When each computer moves. Every wait is drawn, and none that the group can see depends on a secret."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Final

from moonwarden.engine.core.computer import ACT, DISCUSS, REACT, TELL, Step

# In seconds.
SHORTEST_STEP: Final = 6
LONGEST_STEP: Final = {True: 15, False: 300}  # At the quick pace, and at the daily one.
STEP_SHARE: Final = 0.08  # Of the stage.
REPLY: Final = (2.0, 6.0)


@dataclass(order=True, slots=True)
class Moment:
    at: float
    seat: int = field(compare=False)
    steps: tuple[Step, ...] = field(compare=False)


class Schedule:
    def __init__(self, patience: float) -> None:
        self.moments: list[Moment] = []  # The next one first.
        self._patience, self._chance = patience, Random()
        self._step = float(SHORTEST_STEP)
        self._talk: Step = TELL

    def open(self, now: float, seconds_left: float, quick: bool, agenda: Sequence[Step], seats: Iterable[int]) -> None:
        """Each step of the agenda has its own stretch of the stage, so that talk comes before ballots."""
        self.moments, self._talk = [], DISCUSS if DISCUSS in agenda else TELL
        usual = min(max(seconds_left * STEP_SHARE, SHORTEST_STEP), LONGEST_STEP[quick])
        self._step = max(min(usual, seconds_left / (len(agenda) + 1)), 0.01)
        for seat in seats:
            for place, step in enumerate(agenda):
                self._add(now, (place + self._chance.uniform(0.25, 1)) * self._step, seat, step)

    def take_turn(self, now: float, seat: int, steps: Sequence[Step]) -> None:
        """A speaker speaks and passes in one go."""
        self._add(now, self._reply_time(), seat, *steps)

    def answer(self, now: float, seats: Iterable[int]) -> None:
        for seat in seats:
            self._add(now, self._reply_time(), seat, TELL)

    def reconsider(self, now: float, seats: Iterable[int]) -> None:
        """A person has said or done something. Those that are through the agenda look again."""
        busy = {moment.seat for moment in self.moments if ACT in moment.steps}
        for seat in (seat for seat in seats if seat not in busy):
            self._add(now, self._chance.uniform(0.25, 1) * self._step, seat, self._talk)
            self._add(now, self._chance.uniform(1, 2) * self._step, seat, ACT)

    def react(self, now: float, seat: int) -> None:
        if not any(moment.seat == seat and REACT in moment.steps for moment in self.moments):
            self._add(now, self._reply_time(), seat, REACT)

    def _reply_time(self) -> float:
        return self._chance.uniform(*REPLY) * min(self._step / SHORTEST_STEP, 1)

    def _add(self, now: float, wait: float, seat: int, *steps: Step) -> None:
        # With no patience the waits shrink to nothing, and still keep their order.
        self.moments.append(Moment(now + wait * max(self._patience, 1e-6), seat, steps))
        self.moments.sort()
