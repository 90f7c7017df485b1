"""Taking a stage's ballots out of the box."""

from collections import Counter

from engine.core.actions import Order
from engine.core.ballots import count_targets
from engine.games.warriors.state import Forest


def _collect(table: Forest, skill: str) -> list[Order]:
    """The ballots due now. Those of cats that fell in the night do not count."""
    ballots = [ballot for ballot in table.take_due(skill) if table.seat(ballot.seat).fate != "fallen"]
    for ballot in ballots:
        table.trace("trace.used", seat=ballot.seat, order=ballot)
    if ballots:
        votes = [[ballot.seat, list(ballot.targets) or [ballot.word]] for ballot in ballots]
        table.trace("trace.ballots", skill=skill, votes=votes)
    return ballots


def words(table: Forest, skill: str) -> Counter[str]:
    return Counter(ballot.word for ballot in _collect(table, skill))


def seats(table: Forest, skill: str) -> dict[int, float]:
    return count_targets(_collect(table, skill))
