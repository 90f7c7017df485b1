"""黑化"""

from typing import Final

from moonwarden.engine.core.notices import line
from moonwarden.engine.games.warriors import identity, prompts, sight
from moonwarden.engine.games.warriors.state import DARK, MEDICINE_CATS, ROGUE, Cat, WarriorsState

ORDERS_A_NIGHT: Final = 3
_INCORRUPTIBLE: Final = ("leader", ROGUE, *MEDICINE_CATS)


def corruptible(cat: Cat) -> bool:
    return cat.alive and cat.role not in _INCORRUPTIBLE and cat.faction != DARK


def corrupt(state: WarriorsState) -> None:
    """The orders that count take effect together, so a sender cannot tell that another chose the same cat."""
    sent = [order for order in state.orders if order.skill == "corrupt" and state.seat(order.seat).alive]
    state.take_due("corrupt")
    open_to_it = {order.targets[0] for order in sent if corruptible(state.seat(order.targets[0]))}
    for place, order in enumerate(sent):
        sender, target = state.seat(order.seat), state.seat(order.targets[0])
        sender.rests = state.day + 1
        state.trace("trace.used", seat=order.seat, order=order)
        if place >= ORDERS_A_NIGHT or target.number not in open_to_it:
            state.trace("trace.too_many" if place >= ORDERS_A_NIGHT else "trace.incorruptible", target=target.number)
            sight.report(state, sender, order.skill, order.targets, sight.NO_EFFECT)
            continue
        result = line("outcome.faction", target=target.number, faction=DARK)
        state.tell_lines(sender.number, [result])
        sight.report(state, sender, order.skill, order.targets, result)
        if target.faction != DARK:
            state.tell(target.number, "you.corrupted")
            prompts.explain(state, target, "corrupt")
            identity.turn(state, target, DARK)
