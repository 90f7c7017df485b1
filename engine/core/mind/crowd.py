"""Which way the group is leaning."""

from collections.abc import Collection, Sequence
from typing import Final

import numpy as np

from moonwarden.engine.core.mind.record import Record

# What is added to a seat's suspicion in choosing whom to vote out.
BANDWAGON: Final = 0.12  # If every trusted voter wants it out. Split votes put nobody out.
PERSONS_LEAD: Final = 0.08  # For each trusted person who does.
# What is taken from it.
UNDISPUTED: Final = 0.25  # For a role with a skill that nobody else claims.
ELECTED: Final = 0.05  # For the sheriff: a mere hunch is no reason to undo an election.

WAVERING: Final = 0.03  # How far apart two scores must be for a voter's choice between them to be foreseen.


def pull(record: Record, chances: Sequence[float], voter: int) -> list[float]:
    """By seat: how much the others' calls and ballots draw a voter to it, less what a mistake there would cost."""
    drawn = [0.0] * (record.size + 1)
    voters = sum(1 - chances[seat] for seat in record.present if seat != voter) + 0.01
    for caller, target in record.calls.items():
        if caller != voter and caller in record.present:
            drawn[target] += (1 - chances[caller]) * (BANDWAGON / voters + PERSONS_LEAD * (caller in record.people))
    for seat, role in record.claims.items():
        if role not in record.plain_roles and len(record.claimants(role)) <= record.cast.get(role, 1):
            drawn[seat] -= UNDISPUTED * (1 - chances[seat])
    for sheriff in record.weights:
        drawn[sheriff] -= ELECTED
    return drawn


def expected_votes(record: Record, besides: Collection[int], fickle: bool = False) -> list[float]:
    """By seat. A person's word or an open ballot is taken as it is, and a talker is expected to reason as we do.

    With `fickle`, a talking computer's open ballot is not relied on, since it will look at that again.
    """
    worlds, chances = record.beliefs()
    votes = np.zeros(record.size + 1)
    lean = np.full(record.size + 1, -9.0)
    lean[record.present] = np.array(pull(record, chances, 0))[record.present]
    for voter in record.present:
        if voter in besides:
            continue
        settled = voter in record.voted and not (fickle and voter in record.spoke)
        if voter in record.calls and (voter in record.people or settled):
            votes[record.calls[voter]] += record.weights.get(voter, 1)
        elif voter in record.spoke or not record.voted:
            score = np.array(worlds.chances_if_friend(voter)) + lean
            score[voter] = -9
            odds = np.exp((score - score.max()) / WAVERING)
            votes += odds / odds.sum() * record.weights.get(voter, 1) * (1 if voter in record.spoke else 0.5)
    expected: list[float] = votes.tolist()
    return expected
