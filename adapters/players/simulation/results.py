"""What a run counts. Results add up to the same sum in whatever batches they were played."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import Final

from moonwarden.adapters.players.simulation.game import Game
from moonwarden.engine.core.actions import Close, Order, Say
from moonwarden.engine.core.state import DRAW

MOST_FAILURES_KEPT: Final = 20
_Z: Final = 1.96  # For 95% confidence.


@dataclass(frozen=True, slots=True)
class Failure:
    number: int
    error: str
    journal: list[Order | Say | Close]


@dataclass(slots=True)
class Results:
    games: int = 0
    commands: int = 0
    cpu_seconds: float = 0
    errors: int = 0
    failures: list[Failure] = field(default_factory=list)
    dealt: set[str] = field(default_factory=set)
    endings: Counter[tuple[str, frozenset[str]]] = field(default_factory=Counter)  # Victory condition and winners.
    days: Counter[int] = field(default_factory=Counter)

    def count(self, game: Game) -> None:
        # Seats that win alone are written "faction:seat", and count as their faction.
        winners = frozenset(name.partition(":")[0] for name in game.state.winners)
        self.endings[game.state.victory, winners] += 1
        self.days[game.state.day] += 1
        self.dealt |= game.dealt

    def add(self, later: "Results") -> None:
        self.games += later.games
        self.commands += later.commands
        self.cpu_seconds += later.cpu_seconds
        self.errors += later.errors
        self.failures = [*self.failures, *later.failures][:MOST_FAILURES_KEPT]
        self.dealt |= later.dealt
        self.endings += later.endings
        self.days += later.days

    def conditions(self) -> list[str]:
        return sorted({condition for condition, _ in self.endings if condition})

    def finished(self, condition: str | None = None) -> int:
        return sum(count for (drawn, _), count in self.endings.items() if condition in (None, drawn))

    def wins(self, factions: tuple[str, ...], condition: str | None = None) -> dict[str, int]:
        """For each faction that took part, then the draws. Several factions may win one game."""
        took_part = self.dealt.union(*(winners for _, winners in self.endings))
        endings = [(winners, count) for (drawn, winners), count in self.endings.items() if condition in (None, drawn)]
        names = [*(name for name in factions if name in took_part), DRAW]
        return {name: sum(count for winners, count in endings if name in winners) for name in names}


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound for rates near 0 and 1."""
    centre = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (centre - spread) / (games + _Z**2)), min(1, (centre + spread) / (games + _Z**2))
