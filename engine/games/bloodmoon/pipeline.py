"""What stands between an order and its effect: blocks, the swap, the fog, the trap and the ebb."""

from msgspec.structs import replace

from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.table import numbers
from engine.games.bloodmoon import pack, ring, wolves
from engine.games.bloodmoon.state import (
    NIGHT,
    NIGHTLY,
    ONCE_EACH,
    PER_TARGET,
    READS,
    TARGETED,
    VILLAGE,
    MoonSkill,
    Player,
    Village,
)


def by_night(table: Village, user: Player, skill: MoonSkill) -> bool:
    """The servant chooses at dusk, but his is a skill of the night."""
    return NIGHTLY in skill.tags and (skill.id == "ward" or skill.due(table, user) in NIGHT)


def rained_on(table: Village, user: Player) -> bool:
    """酸雨, which the village is told of."""
    return user.faction == VILLAGE and table.tonight("acid_rain")


def bar(table: Village, seat: Player, skill: MoonSkill) -> Line | None:
    barred = table.blood and rained_on(table, seat) and by_night(table, seat, skill)
    return line("why.acid_rain") if barred else None


def bar_target(table: Village, seat: Player, skill: MoonSkill, target: Player) -> Line | None:
    if seat.known_chosen and target.number in seat.known_chosen.get(skill.id, ()):
        return line("why.chosen_before", skill=skill.id, target=target.number)
    return ring.bar_range(table, seat, target.number) if TARGETED in skill.tags else None


def hears_results(table: Village, user: Player) -> bool:
    """大火."""
    return user.faction != VILLAGE or not table.tonight("fire")


def swapped(table: Village, number: int) -> int:
    """花切. It is its own inverse."""
    pair = table.night.swapped
    return sum(pair) - number if number in pair else number


def resolve(table: Village, skill: MoonSkill, order: Order) -> None:
    user = table.seat(order.seat)
    table.trace("trace.used", seat=user.number, order=order)
    if NIGHTLY in skill.tags and user.number in table.night.blocked:
        _fizzle(table, user, skill, "trace.blocked")
        return
    user.spend(skill.id)
    if order.via:
        user.spend(order.via)
        table.night.signers.append(user.number)
    for named in [(target,) for target in order.targets] if PER_TARGET in skill.tags else [order.targets]:
        if ONCE_EACH in skill.tags and not (named := _not_chosen_before(table, user, skill, named)):
            continue
        if skill.id == "kill":
            table.night.hunted += named
        reached = _aim(table, user, skill, named) if TARGETED in skill.tags else named
        if reached is None:
            _fizzle(table, user, skill, "trace.trapped")
        elif skill.effect:
            skill.effect(table, user, order if reached == order.targets else replace(order, targets=reached))


def _fizzle(table: Village, user: Player, skill: MoonSkill, why: str) -> None:
    table.trace(why, seat=user.number)
    if READS in skill.tags:
        table.tell(user.number, "result.nothing", skill=skill.id)


def _not_chosen_before(table: Village, user: Player, skill: MoonSkill, named: tuple[int, ...]) -> tuple[int, ...]:
    """A player who could not know of the earlier choice was not refused, and fails here in silence."""
    witnesses = pack.in_earshot(table, user.number) if skill.id == "infect" else []
    for number in (user.number, *witnesses):
        table.seat(number).known_chosen.setdefault(skill.id, []).extend(named)
    chosen = table.chosen.setdefault(skill.id, [])
    fresh = tuple(target for target in named if target not in chosen)
    if fresh != named:
        table.trace("trace.chosen_before", skill=skill.id)
    chosen += fresh
    return fresh


def _aim(table: Village, user: Player, skill: MoonSkill, named: tuple[int, ...]) -> tuple[int, ...] | None:
    """The players that a [指定] skill reaches; None if it falls into the trap."""
    night = table.night
    reached = tuple(swapped(table, target) for target in named) if night.swapped else named
    if reached != named:
        table.trace("trace.swapped", seats=reached)
    if table.event == "ebb" and by_night(table, user, skill):  # 退潮
        night.visits += [(user.number, target) for target in reached]
    if night.fogged and not user.in_pack:
        _ambush(table, user, reached)
    if sprung := [target for target in reached if target in table.traps]:  # 陷阱
        night.sprung += sprung
        night.fallen.append(user.number)
        return None
    return reached


def _ambush(table: Village, visitor: Player, reached: tuple[int, ...]) -> None:
    """大雾."""
    for target in reached:
        if target in table.night.fogged:
            table.night.fogged.remove(target)
            table.trace("trace.ambushed", seat=visitor.number, target=target)
            table.tell_each(numbers(pack.members(table)), "result.fog", target=target)
            wolves.maul(table, visitor, "kill")
