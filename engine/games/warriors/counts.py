"""Counts the ballots that are due as a stage closes."""

from collections import Counter

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ballots import count_targets
from moonwarden.engine.games.warriors.state import WarriorsState


def _collect(state: WarriorsState, skill: str) -> list[Order]:
    """The ballots due now. Those of cats that fell in the night do not count."""
    ballots = [ballot for ballot in state.take_due(skill) if state.seat(ballot.seat).fate != "fallen"]
    for ballot in ballots:
        state.trace("trace.used", seat=ballot.seat, order=ballot)
    if ballots:
        votes = [[ballot.seat, list(ballot.targets) or [ballot.word]] for ballot in ballots]
        state.trace("trace.ballots", skill=skill, votes=votes)
    return ballots


def words(state: WarriorsState, skill: str) -> Counter[str]:
    return Counter(ballot.word for ballot in _collect(state, skill))


def seats(state: WarriorsState, skill: str) -> dict[int, float]:
    return count_targets(_collect(state, skill))
