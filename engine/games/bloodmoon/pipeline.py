"""What stands between an order and its effect: blocks, the swap, the fog, the trap and the ebb."""

from moonwarden.engine.core.actions import Order, Use
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.bloodmoon import pack, ring, wolves
from moonwarden.engine.games.bloodmoon.state import (
    NIGHT,
    NIGHTLY,
    ONCE_EACH,
    PER_TARGET,
    READS,
    TARGETED,
    VILLAGE,
    BloodMoonState,
    MoonSkill,
    Player,
)


def by_night(state: BloodMoonState, user: Player, skill: MoonSkill) -> bool:
    """The servant chooses at dusk, but his is a skill of the night."""
    return NIGHTLY in skill.tags and (skill.id == "ward" or skill.due(state, user) in NIGHT)


def rained_on(state: BloodMoonState, user: Player) -> bool:
    """酸雨, which the village is told of."""
    return user.faction == VILLAGE and state.tonight("acid_rain")


def why_not(state: BloodMoonState, seat: Player, skill: MoonSkill) -> Line | None:
    barred = state.blood and rained_on(state, seat) and by_night(state, seat, skill)
    return line("why.acid_rain") if barred else None


def why_not_target(state: BloodMoonState, seat: Player, skill: MoonSkill, target: Player) -> Line | None:
    if seat.known_chosen and target.number in seat.known_chosen.get(skill.id, ()):
        return line("why.chosen_before", skill=skill.id, target=target.number)
    return ring.why_not_range(state, seat, target.number) if TARGETED in skill.tags else None


def hears_results(state: BloodMoonState, user: Player) -> bool:
    """大火."""
    return user.faction != VILLAGE or not state.tonight("fire")


def swapped(state: BloodMoonState, number: int) -> int:
    """The seat that a skill aimed at `number` reaches, after each 花切 in turn."""
    for pair in state.night.swaps:
        number = sum(pair) - number if number in pair else number
    return number


def resolve(state: BloodMoonState, skill: MoonSkill, order: Order) -> None:
    user = state.seat(order.seat)
    state.trace("trace.used", seat=user.number, order=order)
    if NIGHTLY in skill.tags and user.number in state.night.blocked:
        _fizzle(state, user, skill, "trace.haunted" if user.number in state.night.haunted else "trace.cursed")
        return
    user.spend(skill.id)
    if order.via:
        user.spend(order.via)
        state.night.signers.append(user.number)
    for named in [(target,) for target in order.targets] if PER_TARGET in skill.tags else [order.targets]:
        if ONCE_EACH in skill.tags and not (named := _not_chosen_before(state, user, skill, named)):
            continue
        if skill.id == "kill":
            state.night.hunted += named
        reached = _aim(state, user, skill, named) if TARGETED in skill.tags else named
        if reached is None:
            _fizzle(state, user, skill, "trace.trapped")
        elif skill.effect:
            skill.effect(state, user, Use.of(order, named, reached))


def _fizzle(state: BloodMoonState, user: Player, skill: MoonSkill, why: str) -> None:
    state.trace(why, seat=user.number)
    if READS in skill.tags:
        state.tell(user.number, "result.nothing", skill=skill.id)


def _not_chosen_before(
    state: BloodMoonState, user: Player, skill: MoonSkill, named: tuple[int, ...]
) -> tuple[int, ...]:
    """A player who could not know of the earlier choice was not refused, and fails here in silence."""
    witnesses = pack.in_earshot(state, user.number) if skill.id == "infect" else []
    for number in (user.number, *witnesses):
        state.seat(number).known_chosen.setdefault(skill.id, []).extend(named)
    chosen = state.chosen.setdefault(skill.id, [])
    fresh = tuple(target for target in named if target not in chosen)
    if fresh != named:
        state.trace("trace.named_before", skill=skill.id, seats=[n for n in named if n not in fresh])
    chosen += fresh
    return fresh


def _aim(state: BloodMoonState, user: Player, skill: MoonSkill, named: tuple[int, ...]) -> tuple[int, ...] | None:
    """The players that a [指定] skill reaches; None if it falls into the trap."""
    night = state.night
    reached = tuple(swapped(state, target) for target in named) if night.swapped else named
    if reached != named:
        state.trace("trace.swapped", seats=reached)
    if state.event == "ebb" and by_night(state, user, skill):  # 退潮
        night.visits += [(user.number, target) for target in reached]
    if night.fogged and not user.in_pack:
        _ambush(state, user, reached)
    if sprung := [target for target in reached if target in state.traps]:  # 陷阱
        night.sprung += sprung
        night.fallen.append(user.number)
        return None
    return reached


def _ambush(state: BloodMoonState, visitor: Player, reached: tuple[int, ...]) -> None:
    """大雾."""
    for target in reached:
        if target in state.night.fogged:
            state.night.fogged.remove(target)
            state.trace("trace.ambushed", seat=visitor.number, target=target)
            state.tell_each(numbers(pack.members(state)), "result.fog", target=target)
            wolves.maul(state, visitor, "fog")
