"""Ballots, as the election and the exile both take and count them."""

from collections.abc import Mapping, Sequence
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ballots import count_targets, leaders
from moonwarden.engine.core.notices import PUBLIC, Line, line
from moonwarden.engine.core.skills import AT_CLOSE, BALLOT, COMMON, IN_GROUP, UNPROMPTED, Form, tags
from moonwarden.engine.games.classic import flow
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import VOTING, ClassicSkill, ClassicState, Player

SHERIFF_WEIGHT: Final = 1.5
LONGEST_REASON: Final = 200


def _why_not_voter(state: ClassicState, voter: Player) -> Line | None:
    if voter.voteless:
        return line("why.voteless")
    if state.electing:
        return line("why.you_stood") if voter.number in state.stood else None
    if state.marks and state.has_mark(voter.number, "no_vote"):
        return line("why.marked_voteless")
    return line("why.you_are_tied") if voter.number in state.candidates else None


def _why_not_candidate(state: ClassicState, voter: Player, target: Player) -> Line | None:
    if state.stage == "vote" or target.number in state.candidates:
        return None
    return line("why.no_candidate", seats=list(state.candidates))


def voters(state: ClassicState) -> list[int]:
    return [seat.number for seat in state.seats if not seat.announced_out and not _why_not_voter(state, seat)]


def all_voted(state: ClassicState) -> bool:
    return {order.seat for order in state.orders}.issuperset(voters(state))


def _weights(rules: ClassicRules, state: ClassicState, ballots: Sequence[Order]) -> dict[int, float]:
    weights = {state.sheriff: SHERIFF_WEIGHT}
    for ballot in ballots if "vote_weight" in rules.blocks_in_use else ():
        for ability in rules.held(state.seat(ballot.seat), "vote_weight"):
            weights[ballot.seat] = weights.get(ballot.seat, 1) * ability.amount
    return weights


def _tally_lines(state: ClassicState, ballots: Sequence[Order], votes: Mapping[int, float]) -> list[Line]:
    by_target: dict[int, list[int]] = {target: [] for target in sorted(votes, key=lambda n: (-votes[n], n))}
    for ballot in ballots:
        for target in ballot.targets:
            by_target[target].append(ballot.seat)
    lines = [line("vote.count", target=n, votes=votes[n], voters=seats) for n, seats in by_target.items()]
    if abstainers := [ballot.seat for ballot in ballots if not ballot.targets]:
        lines.append(line("vote.abstained", seats=abstainers))
    cast = {ballot.seat for ballot in ballots}
    absent = [seat for seat in state.seats if seat.number not in cast and not seat.announced_out]
    if silent := [seat.number for seat in absent if not _why_not_voter(state, seat)]:
        lines.append(line("vote.silent", seats=silent))
    return lines + [line("vote.reason", seat=ballot.seat, text=ballot.text) for ballot in ballots if ballot.text]


def count(rules: ClassicRules, state: ClassicState) -> list[int]:
    """Show the ballots, and return those with the most votes."""
    ballots = state.take_due("vote", "abstain")
    votes = count_targets(ballots, _weights(rules, state, ballots))
    cursed = []
    for mark in state.marked("votes") if votes and not state.electing else ():
        if state.seat(mark.seat).alive and (state.stage == "vote" or mark.seat in state.candidates):
            votes[mark.seat] = votes.get(mark.seat, 0) + mark.amount
            cursed.append(line("vote.marked", target=mark.seat, votes=mark.amount))
    state.last_tally = [line("vote.result", when=state.when), *_tally_lines(state, ballots, votes), *cursed]
    state.tell_lines(PUBLIC, state.last_tally)
    state.trace("trace.ballots", skill="vote", votes=[(ballot.seat, ballot.targets) for ballot in ballots])
    return leaders(votes)


def open_runoff(state: ClassicState, tied: list[int]) -> bool:
    """Returns whether a runoff (PK) follows the count: only after a first tie, and if somebody is left to vote."""
    if len(tied) < 2 or state.stage == "runoff":
        return False
    state.candidates = tied
    if not voters(state):
        return False
    state.announce("vote.runoff", seats=list(tied))
    flow.open_speeches(state, "runoff_speech", tied)
    return True


def _purpose(state: ClassicState, voter: Player) -> Line:
    return line("purpose.elect" if state.electing else "purpose.exile")


SKILLS: Final = (
    ClassicSkill(
        id="vote",  # 投票
        stages=VOTING,
        resolves=AT_CLOSE,
        form=Form(1, 1, text=LONGEST_REASON, text_optional=True),
        tags=tags(COMMON, IN_GROUP, BALLOT),
        purpose=_purpose,
        why_not=_why_not_voter,
        why_not_target=_why_not_candidate,
    ),
    ClassicSkill(
        id="abstain",  # 弃票
        stages=VOTING,
        resolves=AT_CLOSE,
        form=Form(text=LONGEST_REASON, text_optional=True),
        slot="vote",
        tags=tags(COMMON, IN_GROUP, BALLOT, UNPROMPTED),
        why_not=_why_not_voter,
    ),
)
