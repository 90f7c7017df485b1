"""One game between computer players."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Final

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Order
from moonwarden.engine.core.draws import seal
from moonwarden.engine.core.notices import PUBLIC, Notice, Refusal
from moonwarden.engine.core.state import OVER, AnyState, OptionValue
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.games import computer_for, rules_of

MOST_STAGES: Final = 5000  # Far above any day limit.
_CLOSE: Final = Close()


@dataclass(frozen=True, slots=True)
class Plan:
    """What every game of a run has in common."""

    game: str
    players: int
    seed: str
    variants: tuple[str, ...] = ()
    options: Mapping[str, OptionValue] = field(default_factory=dict)

    def seed_of(self, number: int) -> str:
        """Hexadecimal, so that a script can hold it whatever the run's seed is."""
        return seal(f"{self.seed!a}/{number}")[:16]


class Game:
    def __init__(self, plan: Plan, number: int) -> None:
        seed = plan.seed_of(number)
        self.rules = rules_of(plan.game)
        self.state: AnyState = reducer.new_state(self.rules, seed, plan.options, plan.variants)
        self.journal: list[Order | Close] = []  # All that was accepted, and last the action that failed, if one did.
        self.commands = 0
        self.dealt: set[str] = set()  # Factions.
        own_seed = seal(f"computers/{seed}")  # One way, so that no computer holds the game's seed.
        self._computers = {seat: computer_for(plan.game, seat, own_seed) for seat in range(1, plan.players + 1)}
        self._heeded = self._computers[1].heeds
        self._chance = Random(seed)
        self._woken: set[int] = set()  # The seats that have been told something, and not asked since.

    def play(self) -> None:
        self.rules.deal(self.state, len(self._computers))
        self.dealt = {seat.faction for seat in self.state.seats}
        self._deliver(reducer.start(self.rules, self.state))
        for _ in range(MOST_STAGES):
            while self._woken:
                self._ask_round()
            self.journal.append(_CLOSE)
            notices = reducer.apply(self.rules, self.state, _CLOSE)
            if self.state.stage == OVER:
                return
            self._deliver(notices)
        raise RuntimeError(f"the game has not ended after {MOST_STAGES} stages")

    def _ask_round(self) -> None:
        """In random order, since it matters who votes or strikes first."""
        draw = self._chance.random
        for seat in sorted(sorted(self._woken), key=lambda _: draw()):
            self._woken.discard(seat)
            for order in self._computers[seat].act(SeatView(self.rules, self.state, seat)):
                self._send(order)

    def _send(self, order: Order) -> None:
        self.journal.append(order)
        try:
            notices = reducer.apply(self.rules, self.state, order)
        except Refusal:
            self.journal.pop()
        else:
            self.commands += 1
            self._deliver(notices)

    def _deliver(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            to, key = notice.to, notice.key
            if to > PUBLIC:
                if key in self._heeded:
                    self._computers[to].hear(key, notice.values)
                if key != "receipt.queued":  # That one gives a seat nothing new to do.
                    self._woken.add(to)
            elif to == PUBLIC and key in self._heeded:
                for computer in self._computers.values():
                    computer.hear(key, notice.values)
