"""Open choices: a cat's answer, or the lot when it gives none."""

from typing import Final

from engine.core.actions import Order
from engine.games.warriors import health, identity, rewards, rogues, sol
from engine.games.warriors.skills import losable
from engine.games.warriors.state import Cat, Forest

_LOSSES: Final = {"disable": health.disable, "forget": rogues.forget}
_PICKS: Final = {"expose": rewards.expose, "bond": rewards.bond}


def lose_skill(table: Forest, cat: Cat, order: Order) -> None:
    """禁用, 遗忘"""
    _LOSSES[order.skill](table, cat, order.word.removeprefix("skill."))


def grow(table: Forest, cat: Cat, order: Order) -> None:
    """成长"""
    identity.promote(table, cat, "grow", order.word.removeprefix("role."))


def choose(table: Forest, cat: Cat, order: Order) -> None:
    """选择 answers the oldest question first."""
    kind = next(kind for kind in cat.choices if kind in _PICKS)
    del cat.choices[kind]
    if cat.alive:
        _PICKS[kind](table, cat, table.seat(order.targets[0]))


def lapse(table: Forest) -> None:
    """The polls (consent, recall) have counts of their own."""
    for cat in table.seats:
        while cat.choices and (kind := next((k for k, due in cat.choices.items() if due <= table.tick), None)):
            del cat.choices[kind]
            if cat.alive and kind not in ("consent", "recall"):
                table.tell(cat.number, "you.lapsed")
                table.trace("trace.lapsed", seat=cat.number)
                _choose_by_lot(table, cat, kind)


def _choose_by_lot(table: Forest, cat: Cat, kind: str) -> None:
    if kind in _LOSSES:
        _LOSSES[kind](table, cat, table.lot(kind, cat.number).pick(losable(cat)))
    elif kind == "grow":
        identity.promote(table, cat, "grow", "apprentice")
    elif kind == "followers":
        sol.beguile_by_lot(table, cat)
    elif target := table.draw((other for other in table.living() if other is not cat), kind, cat.number):
        _PICKS[kind](table, cat, target)
