"""黑化"""

from typing import Final

from engine.core.notices import line
from engine.games.warriors import identity, prompts, sight
from engine.games.warriors.state import DARK, MEDICINE_CATS, ROGUE, Cat, Forest

ORDERS_A_NIGHT: Final = 3
_INCORRUPTIBLE: Final = ("leader", ROGUE, *MEDICINE_CATS)


def corruptible(cat: Cat) -> bool:
    return cat.alive and cat.role not in _INCORRUPTIBLE and cat.faction != DARK


def corrupt(table: Forest) -> None:
    """The orders that count take effect together, so a sender cannot tell that another chose the same cat."""
    sent = [order for order in table.orders if order.skill == "corrupt" and table.seat(order.seat).alive]
    table.take_due("corrupt")
    open_to_it = {order.targets[0] for order in sent if corruptible(table.seat(order.targets[0]))}
    for place, order in enumerate(sent):
        sender, target = table.seat(order.seat), table.seat(order.targets[0])
        sender.rests = table.day + 1
        table.trace("trace.used", seat=order.seat, order=order)
        if place >= ORDERS_A_NIGHT or target.number not in open_to_it:
            table.trace("trace.too_many" if place >= ORDERS_A_NIGHT else "trace.incorruptible", target=target.number)
            sight.report(table, sender, order.skill, order.targets, sight.NO_EFFECT)
            continue
        result = line("outcome.faction", target=target.number, faction=DARK)
        table.tell_lines(sender.number, [result])
        sight.report(table, sender, order.skill, order.targets, result)
        if target.faction != DARK:
            table.tell(target.number, "you.corrupted")
            prompts.explain(table, target, "corrupt")
            identity.turn(table, target, DARK)
