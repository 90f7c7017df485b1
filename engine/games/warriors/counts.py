"""Taking a stage's ballots out of the box."""

from collections import Counter

from engine.core.actions import Order
from engine.games.warriors.state import Forest


def collect(table: Forest, skill: str) -> list[Order]:
    """The ballots due now. Those of cats that fell in the night do not count."""
    ballots = [ballot for ballot in table.take_due(skill) if table.seat(ballot.seat).fate != "fallen"]
    for ballot in ballots:
        table.trace("trace.used", seat=ballot.seat, order=ballot)
    if ballots:
        votes = [[ballot.seat, list(ballot.targets) or [ballot.word]] for ballot in ballots]
        table.trace("trace.ballots", skill=skill, votes=votes)
    return ballots


def count_words(ballots: list[Order]) -> Counter[str]:
    return Counter(ballot.word for ballot in ballots)
