"""Keyed draws: each is a function of the seed and a label, so no draw can shift or re-roll another."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b, sha256
from typing import TypeVar

Item = TypeVar("Item", int, str)


def seal(seed: str) -> str:
    """The hash that is published at the deal."""
    return sha256(seed.encode()).hexdigest()


class Lot:
    """Each candidate is ranked by its own hash, so removing one leaves the order of the others alone."""

    __slots__ = ("_label",)

    def __init__(self, seed: str, *label: str | int) -> None:
        self._label = "\0".join(map(str, (seed, *label, "")))

    def _rank(self, item: str | int) -> bytes:
        return blake2b(f"{self._label}{item}".encode(), digest_size=8).digest()

    def pick(self, items: Iterable[Item]) -> Item:
        return min(items, key=self._rank)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """Equal items get equal ranks, so to shuffle a list with duplicates, shuffle its positions."""
        return sorted(items, key=self._rank)

    def percent(self) -> int:
        """A whole number from 0 to 99."""
        return int.from_bytes(self._rank("")) % 100

    def weighted(self, weights: Mapping[Item, int]) -> Item:
        tickets = [item for item, weight in weights.items() for _ in range(weight)]
        return tickets[int.from_bytes(self._rank("")) % len(tickets)]
