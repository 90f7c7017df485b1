"""黑化"""

from typing import Final

from moonwarden.engine.core.notices import LEDGER, Line, line
from moonwarden.engine.games.warriors import identity, prompts, sight
from moonwarden.engine.games.warriors.state import DARK, MEDICINE_CATS, ROGUE, Cat, WarriorsState

ORDERS_A_NIGHT: Final = 3
_INCORRUPTIBLE: Final = ("leader", ROGUE, *MEDICINE_CATS)


def _resistance(cat: Cat) -> Line | None:
    """Why 黑化 fails on the cat, as the ledger words it."""
    if not cat.alive:
        return line("trace.target_dead", target=cat.number)
    if cat.faction == DARK:
        return line("trace.already", target=cat.number, faction=DARK)
    return line("trace.immune", target=cat.number, role=cat.role) if cat.role in _INCORRUPTIBLE else None


def corruptible(cat: Cat) -> bool:
    return not _resistance(cat)


def corrupt(state: WarriorsState) -> None:
    """The orders that count take effect together, so a sender cannot tell that another chose the same cat."""
    sent = [order for order in state.orders if order.skill == "corrupt" and state.seat(order.seat).alive]
    state.take_due("corrupt")
    resisted = {order.targets[0]: _resistance(state.seat(order.targets[0])) for order in sent}
    for place, order in enumerate(sent):
        sender, target = state.seat(order.seat), state.seat(order.targets[0])
        sender.rests = state.day + 1
        state.trace("trace.used", seat=order.seat, order=order)
        if why := line("trace.too_many", target=target.number) if place >= ORDERS_A_NIGHT else resisted[target.number]:
            state.tell_lines(LEDGER, [why])
            sight.report(state, sender, order.skill, order.targets, sight.NO_EFFECT)
            continue
        result = line("outcome.faction", target=target.number, faction=DARK)
        state.tell_lines(sender.number, [result])
        sight.report(state, sender, order.skill, order.targets, result)
        if target.faction != DARK:
            state.tell(target.number, "you.corrupted")
            identity.turn(state, target, DARK, "skill.corrupt")
            prompts.explain(state, target, "corrupt")
