"""星之视者: Dovewing hears of every skill that a cat she watches uses or receives."""

from collections.abc import Sequence
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games.warriors.state import Cat, WarriorsState

WORKED: Final = line("outcome.worked")
NO_EFFECT: Final = line("outcome.none")


def report(state: WarriorsState, user: Cat, skill: str, targets: Sequence[int] = (), outcome: Line = WORKED) -> None:
    """Every use of a living cat's skill ends here, whether it was ordered or fired by itself."""
    state.trace("trace.outcome", seat=user.number, skill=skill, targets=list(targets))
    state.trace(outcome.key, **outcome.values)
    show(state, user, skill, targets, outcome)


def show(state: WarriorsState, user: Cat, skill: str, targets: Sequence[int], outcome: Line) -> None:
    """Tell the watchers alone, of a use that has its own line in the ledger."""
    heading = line("sight.on" if targets else "sight.alone", seat=user.number, skill=skill, targets=list(targets))
    for watcher in state.seats:
        watched = watcher.watching and not {user.number, *targets}.isdisjoint(watcher.watching)
        if watched and watcher.alive and not (watcher is user and skill == "star_sight"):
            state.tell_lines(watcher.number, [heading, outcome])


def watch(state: WarriorsState, cat: Cat, order: Order) -> None:
    target = state.seat(order.targets[0])
    if target.number not in cat.watching:
        cat.watching.append(target.number)
    seen = line("outcome.seen", target=target.number, role=target.role, clan=[target.clan] if target.clan else [])
    state.tell_lines(cat.number, [seen, line("you.watch", target=target.number)])
    report(state, cat, order.skill, order.targets, seen)
