"""日星的复仇: Sol and his followers. 牺牲 is in `combat`."""

from collections.abc import Sequence

from engine.core.actions import Order
from engine.core.notices import line
from engine.core.table import numbers
from engine.games.warriors import identity, prompts, sight
from engine.games.warriors.limits import FIRST_FOLLOWERS
from engine.games.warriors.state import SOL, Cat, Forest


def present_sol(table: Forest) -> None:
    for cat in table.holders(SOL):
        identity.reveal(table, cat)
        prompts.ask(table, cat, "followers", table.deadline + 1)


def beguile(table: Forest, cat: Cat, order: Order) -> None:
    _mark(table, cat, order.targets)


def beguile_by_lot(table: Forest, cat: Cat) -> None:
    others = [number for number in numbers(table.living()) if number != cat.number]
    _mark(table, cat, sorted(table.lot("followers").shuffled(others)[: FIRST_FOLLOWERS.most]))
    table.tell(cat.number, "status.followers", seats=cat.followers)


def _mark(table: Forest, cat: Cat, targets: Sequence[int]) -> None:
    """蛊惑"""
    cat.choices.pop("followers", None)
    cat.followers = sorted({*cat.followers, *targets})
    won = [target for target in map(table.seat, targets) if target.alive and target.faction != SOL]
    for follower in won:
        table.tell(follower.number, "you.follow")
        identity.turn(table, follower, SOL)
    result = line("outcome.faction", target=numbers(won), faction=SOL) if won else sight.NO_EFFECT
    sight.report(table, cat, "beguile", targets, result)


def has_won(table: Forest) -> bool:
    return bool(table.holders(SOL)) and table.lost_leader("thunder") and table.lost_leader("wind")
