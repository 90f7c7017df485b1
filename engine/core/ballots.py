"""Counting votes."""

from collections.abc import Iterable, Mapping

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.draws import Item, Lot


def count_targets(ballots: Iterable[Order], weights: Mapping[int, float] | None = None) -> dict[int, float]:
    """The votes for each seat named. A voter weighs 1 unless `weights` says otherwise."""
    votes: dict[int, float] = {}
    for ballot in ballots:
        weight = weights.get(ballot.seat, 1) if weights else 1
        for target in ballot.targets:
            votes[target] = votes.get(target, 0) + weight
    return votes


def leaders(votes: Mapping[Item, float]) -> list[Item]:
    """The items tied for the most votes; none if there are no votes."""
    most = max(votes.values(), default=0)
    return sorted([item for item, count in votes.items() if count == most]) if most > 0 else []


def ranked(votes: Mapping[Item, float], lot: Lot) -> list[Item]:
    """Most votes first, with ties broken by lot."""
    return sorted(lot.shuffled(votes), key=lambda item: -votes[item])
