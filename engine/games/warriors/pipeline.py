"""The one path of a skill that resolves on arrival: its cost, its effect, then the tasks that it completes."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from moonwarden.engine.core.actions import Order
from moonwarden.engine.games.warriors import afterlife, answers, combat, identity, limits, medicine, sight, sol, tasks
from moonwarden.engine.games.warriors.skills import SKILLS
from moonwarden.engine.games.warriors.state import Cat, WarriorsState

EFFECTS: Final[dict[str, Callable[[WarriorsState, Cat, Order], None]]] = {
    "declare_war": combat.declare_war,
    "fight": combat.strike,
    "prowess": combat.strike,
    "wisdom": combat.give_wisdom,
    "heal": medicine.heal,
    "star_speak": medicine.star_speak,
    "gather_herbs": medicine.gather_herbs,
    "star_sight": sight.watch,
    "beguile": sol.beguile,
    "vigil": afterlife.send_dream,
    "grow": answers.grow,
    "disable": answers.lose_skill,
    "forget": answers.lose_skill,
    "choose": answers.choose,
}


def resolve(state: WarriorsState, order: Order) -> None:
    cat = state.seat(order.seat)
    state.trace("trace.used", seat=cat.number, order=order)
    if not limits.UNHINDERED.isdisjoint(SKILLS[order.skill].tags):
        EFFECTS[order.skill](state, cat, order)
    else:
        _use(state, cat, order)
    tasks.settle(state)


def _use(state: WarriorsState, cat: Cat, order: Order) -> None:
    honed = order.skill == "fight" and cat.owns("fight") and cat.gifts > 0  # 智慧 makes it 善战.
    if order.skill == "fight" and not honed and not state.seat(order.targets[0]).alive:
        state.tell(cat.number, "you.refunded")
    else:
        _pay(state, cat, order.skill)
    if honed:
        state.trace("trace.honed")
    EFFECTS[order.skill](state, cat, replace(order, skill="prowess") if honed else order)


def _pay(state: WarriorsState, cat: Cat, skill: str) -> None:
    cat.used.append(skill)
    cat.acted = state.tick
    if skill == "fight":
        cat.gifts = max(cat.gifts - 1, 0)
        identity.lend_fights(cat)
    elif not (skill == "beguile" and "followers" in cat.choices):  # Sol's first two are free.
        cat.spend(skill)
