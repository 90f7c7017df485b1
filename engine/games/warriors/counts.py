"""Counts the ballots that are due as a stage closes."""

from collections import Counter

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ballots import count_targets
from moonwarden.engine.games.warriors.state import WarriorsState


def _collect(state: WarriorsState, skill: str) -> list[Order]:
    """The ballots due now. Under rules version 1 a cat could vote after it fell in the night, to no effect."""
    ballots = [ballot for ballot in state.take_due(skill) if state.seat(ballot.seat).fate != "fallen"]
    votes = [(ballot.seat, list(ballot.targets or [ballot.word])) for ballot in ballots]
    if votes:
        state.trace("trace.ballots", skill=skill, votes=votes)
    for choice, count in Counter(choice for _, choices in votes for choice in choices).most_common():
        voters = [voter for voter, choices in votes if choice in choices]
        key = "trace.count" if isinstance(choice, int) else "trace.count_word"
        state.trace(key, target=choice, votes=count, voters=voters)
    return ballots


def words(state: WarriorsState, skill: str) -> Counter[str]:
    return Counter(ballot.word for ballot in _collect(state, skill))


def seats(state: WarriorsState, skill: str) -> dict[int, float]:
    return count_targets(_collect(state, skill))
