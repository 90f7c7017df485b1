"""Probabilities over who is on the hidden side: the wolves, or the Dark Forest. Its members are called foes."""

from copy import copy
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# How likely something is if, of two seats, neither is a foe; only the second; only the first; both.
Likelihoods = tuple[float, float, float, float]

MOST_WORLDS: Final = 20_000  # Six foes among eighteen still fit. A larger deal is sampled.
IMPOSSIBLE: Final = 1e-9  # Never 0: a director's correction can make the impossible true.


@lru_cache(maxsize=16)
def _deals(size: int, foes: int) -> Floats:
    if comb(size, foes) <= MOST_WORLDS:
        chosen = np.array(list(combinations(range(1, size + 1), foes)), dtype=int)
    else:
        chosen = np.random.default_rng(0).random((MOST_WORLDS, size)).argsort()[:, :foes] + 1
    dealt = np.zeros((size + 1, len(chosen)))
    dealt[chosen.T, np.arange(len(chosen))] = 1
    dealt.flags.writeable = False
    return dealt


class Worlds:
    """A weight for each way in which the foes could have been dealt. Rows are seats, from 1; columns are worlds.

    Where the hidden side recruits, each world also holds every seat's probability of having been turned since.
    """

    def __init__(self, size: int, foes: int, recruits: bool) -> None:
        self.dealt = _deals(size, foes)
        self.foe = self.dealt.copy() if recruits else self.dealt
        self.weight: Floats = np.ones(self.dealt.shape[1])
        self._recruits = recruits
        self._after: dict[int, Floats] = {}  # `foe` as it was after each night.

    def copy(self) -> "Worlds":
        twin = copy(self)
        twin.weight = self.weight.copy()
        if self._recruits:
            twin.foe = self.foe.copy()
        return twin

    def weigh(self, seat: int, ratio: float) -> None:
        """Something has happened that is `ratio` times as likely if the seat is a foe."""
        likelihood = 1 + (ratio - 1) * self.foe[seat]
        self.weight *= likelihood
        if self._recruits:
            self.foe[seat] *= ratio / likelihood

    def weigh_pair(self, first: int, second: int, likelihoods: Likelihoods) -> None:
        neither, only_second, only_first, both = likelihoods
        a, b = self.foe[first], self.foe[second]
        if_friend, if_foe = neither + (only_second - neither) * b, only_first + (both - only_first) * b
        likelihood = if_friend + (if_foe - if_friend) * a
        self.weight *= likelihood
        if self._recruits:
            b *= (only_second + (both - only_second) * a) / likelihood
            a *= if_foe / likelihood

    def settle(self, seat: int, foe: bool, day: int | None = None) -> None:
        """The seat is known to be a foe, or none. With `day`, it was none then, and may have been turned since."""
        now = self.foe[seat]
        then = now if foe or day is None else np.minimum(self._after.get(day, self.foe)[seat], now)
        self.weight *= (now if foe else 1 - then) + IMPOSSIBLE
        if self._recruits:
            self.foe[seat] = 1 if foe else (now - then) / (1 - then + IMPOSSIBLE)

    def settle_deal(self, seat: int, foe: bool) -> None:
        self.weight *= (self.dealt[seat] if foe else 1 - self.dealt[seat]) + IMPOSSIBLE

    def some_foe_among(self, seats: list[int]) -> None:
        likelihood = 1 - (1 - self.foe[seats]).prod(0) + IMPOSSIBLE
        self.weight *= likelihood
        if self._recruits:
            self.foe[seats] = np.minimum(self.foe[seats] / likelihood, 1)

    def recruit(self, day: int, attempts: Floats, exposure: dict[int, float]) -> None:
        """A night has passed. `attempts` is by world; `exposure` is each living seat's chance of yielding to one."""
        seats = list(exposure)
        free = 1 - self.foe[seats]
        each = np.minimum(attempts / np.maximum(free.sum(0), 1), 1)
        self.foe[seats] += free * each * np.array(list(exposure.values()))[:, None]
        self._after[day] = self.foe.copy()

    def rescale(self) -> None:
        """Keeps a long game's weights from underflowing."""
        self.weight = self.weight / self.weight.max() + IMPOSSIBLE**4

    def chances(self, at_deal: bool = False) -> list[float]:
        """Each seat's probability of being a foe, by seat number."""
        return _mean(self.dealt if at_deal else self.foe, self.weight)

    def chances_if_friend(self, seat: int) -> list[float]:
        """As that seat would see them, if it is no foe and knows no secret."""
        chances = _mean(self.foe, self.weight * (1 - self.foe[seat] + IMPOSSIBLE))
        chances[seat] = 0
        return chances


def _mean(rows: Floats, weight: Floats) -> list[float]:
    means: list[float] = (np.einsum("sw,w->s", rows, weight) / weight.sum()).tolist()  # `@` would start BLAS's threads.
    return means
