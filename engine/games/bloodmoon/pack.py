"""The wolves' channel (狼群), and what its members hear of each other's orders."""

from collections.abc import Collection, Sequence

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ruleset import Channel
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.bloodmoon.state import BloodMoonState, Player


def members(state: BloodMoonState) -> list[Player]:
    return [seat for seat in state.seats if seat.in_pack and not seat.announced_out]


def roster(state: BloodMoonState) -> list[int]:
    """The pack as its members know it. It includes the cured, since the pack is not told of a cure."""
    return [seat.number for seat in state.seats if seat.joined_pack and not seat.announced_out]


def channels(state: BloodMoonState) -> list[Channel]:
    pack = numbers(members(state))
    upstream = state.night.upstream
    split = state.tonight("flood") and len({number in upstream for number in roster(state)}) == 2
    rooms = [Channel("pack", pack, muted=split or state.tonight("fire"), of_living=True)]
    if split:
        rooms.append(Channel("pack_upstream", [n for n in pack if n in upstream], of_living=True))
        rooms.append(Channel("pack_downstream", [n for n in pack if n not in upstream], of_living=True))
    return rooms


def in_earshot(state: BloodMoonState, number: int) -> list[int]:
    """The others with whom a seat can talk now. Orders reach no further, or they would be a way round the silence."""
    return [
        other
        for room in channels(state)
        if not room.muted and number in room.members
        for other in room.members
        if other != number
    ]


def admit(state: BloodMoonState, newcomers: Sequence[Player]) -> None:
    for seat in newcomers:
        seat.in_pack = seat.joined_pack = True
    state.tell_each(numbers(members(state)), "pack.roll", seats=roster(state))


def tell_of_order(state: BloodMoonState, order: Order, slot: str, replaced: Sequence[Order]) -> None:
    told = {*in_earshot(state, order.seat), *(earlier.seat for earlier in replaced)} - {order.seat}
    covered = {*state.night.covered, *((number, slot) for number in told)} - {(order.seat, slot)}
    state.night.covered = sorted(covered)
    state.tell_each(in_earshot(state, order.seat), "pack.ordered", seat=order.seat, order=order)
    for earlier in replaced:
        if earlier.seat == order.seat:
            continue
        if state.seat(earlier.seat).in_pack and state.seat(order.seat).in_pack:
            state.tell(earlier.seat, "pack.overruled_by", order=earlier, seat=order.seat)
            state.tell(order.seat, "pack.overrules_mate", seat=earlier.seat)
        else:
            state.tell(earlier.seat, "pack.overruled", order=earlier)
            state.tell(order.seat, "pack.overrules")


def mates_order(state: BloodMoonState, wolf: Player, slot: str, skills: Collection[str]) -> Order | None:
    """The packmate's order that a wolf has been told of, and that his own would replace."""
    mates = in_earshot(state, wolf.number) if (wolf.number, slot) in state.night.covered else []
    return next((o for o in state.orders if o.seat in mates and o.skill in skills and not o.via), None)


def tell_of_withdrawal(state: BloodMoonState, order: Order, slot: str) -> None:
    told = in_earshot(state, order.seat)
    state.night.covered = sorted({*state.night.covered} - {(number, slot) for number in told})
    state.tell_each(told, "pack.withdrawn", seat=order.seat, order=order)
