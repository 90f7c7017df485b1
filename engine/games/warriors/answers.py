"""Open choices: a cat's answer, or the lot when it gives none."""

from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.games.warriors import health, identity, rewards, rogues, sol
from moonwarden.engine.games.warriors.skills import losable
from moonwarden.engine.games.warriors.state import Cat, WarriorsState

_LOSSES: Final = {"disable": health.disable, "forget": rogues.forget}
_PICKS: Final = {"expose": rewards.expose, "bond": rewards.bond}


def lose_skill(state: WarriorsState, cat: Cat, order: Order) -> None:
    """禁用, 遗忘"""
    _LOSSES[order.skill](state, cat, order.word.removeprefix("skill."))


def grow(state: WarriorsState, cat: Cat, order: Order) -> None:
    """成长"""
    identity.promote(state, cat, "grow", order.word.removeprefix("role."))


def choose(state: WarriorsState, cat: Cat, order: Order) -> None:
    """选择 answers the oldest question first."""
    kind = next(kind for kind in cat.choices if kind in _PICKS)
    del cat.choices[kind]
    _PICKS[kind](state, cat, state.seat(order.targets[0]))


def lapse(state: WarriorsState) -> None:
    """The polls (consent, recall) have counts of their own."""
    for cat in state.seats:
        while cat.choices and (kind := next((k for k, due in cat.choices.items() if due <= state.tick), None)):
            del cat.choices[kind]
            if cat.alive and kind not in ("consent", "recall"):
                state.tell(cat.number, "you.lapsed")
                state.trace("trace.lapsed", seat=cat.number)
                _choose_by_lot(state, cat, kind)


def _choose_by_lot(state: WarriorsState, cat: Cat, kind: str) -> None:
    if kind in _LOSSES:
        _LOSSES[kind](state, cat, state.lot(kind, cat.number).pick(losable(cat, kind)))
    elif kind == "grow":
        identity.promote(state, cat, "grow", "apprentice")
    elif kind == "followers":
        sol.beguile_by_lot(state, cat)
    elif target := state.draw((other for other in state.living() if other is not cat), kind, cat.number):
        _PICKS[kind](state, cat, target)
