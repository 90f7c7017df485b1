"""日星的复仇: Sol and his followers. 牺牲 is in `combat`."""

from collections.abc import Sequence

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.warriors import identity, prompts, sight
from moonwarden.engine.games.warriors.limits import FIRST_FOLLOWERS
from moonwarden.engine.games.warriors.state import SOL, Cat, WarriorsState


def present_sol(state: WarriorsState) -> None:
    for cat in state.holders(SOL):
        identity.reveal(state, cat)
        prompts.ask(state, cat, "followers", state.deadline + 1)


def beguile(state: WarriorsState, cat: Cat, order: Order) -> None:
    _mark(state, cat, order.targets)


def beguile_by_lot(state: WarriorsState, cat: Cat) -> None:
    others = [number for number in numbers(state.living()) if number != cat.number]
    _mark(state, cat, sorted(state.lot("followers").shuffled(others)[: FIRST_FOLLOWERS.most]))
    state.tell(cat.number, "status.followers", seats=cat.followers)


def _mark(state: WarriorsState, cat: Cat, targets: Sequence[int]) -> None:
    """蛊惑"""
    cat.choices.pop("followers", None)
    cat.followers = sorted({*cat.followers, *targets})
    won = [target for target in map(state.seat, targets) if target.alive and target.faction != SOL]
    for target in map(state.seat, targets):
        if target not in won:
            state.trace("trace.already" if target.alive else "trace.target_dead", target=target.number, faction=SOL)
    for follower in won:
        state.tell(follower.number, "you.follow")
        identity.turn(state, follower, SOL, "skill.beguile")
    result = line("outcome.faction", target=numbers(won), faction=SOL) if won else sight.NO_EFFECT
    sight.report(state, cat, "beguile", targets, result)


def has_won(state: WarriorsState) -> bool:
    return bool(state.holders(SOL)) and state.lost_leader("thunder") and state.lost_leader("wind")
