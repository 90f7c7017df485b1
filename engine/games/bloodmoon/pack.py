"""The wolves' channel (狼群), and what its members hear of each other's orders."""

from collections.abc import Sequence

from engine.core.actions import Order
from engine.core.ruleset import Channel
from engine.core.table import numbers
from engine.games.bloodmoon.state import Player, Village


def members(table: Village) -> list[Player]:
    return [seat for seat in table.seats if seat.in_pack and not seat.gone]


def roll(table: Village) -> list[int]:
    """The members as they themselves believe them to be."""
    return [seat.number for seat in table.seats if seat.joined_pack and not seat.gone]


def channels(table: Village) -> list[Channel]:
    pack = numbers(members(table))
    upstream = table.night.upstream
    split = table.tonight("flood") and len({number in upstream for number in roll(table)}) == 2
    rooms = [Channel("pack", pack, muted=split or table.tonight("fire"), of_living=True)]
    if split:
        rooms.append(Channel("pack_upstream", [n for n in pack if n in upstream], of_living=True))
        rooms.append(Channel("pack_downstream", [n for n in pack if n not in upstream], of_living=True))
    return rooms


def in_earshot(table: Village, number: int) -> list[int]:
    """The others with whom a seat can talk now. Orders reach no further, or they would be a way round the silence."""
    return [
        other
        for room in channels(table)
        if not room.muted and number in room.members
        for other in room.members
        if other != number
    ]


def admit(table: Village, newcomers: Sequence[Player]) -> None:
    for seat in newcomers:
        seat.in_pack = seat.joined_pack = True
    table.tell_each(numbers(members(table)), "pack.roll", seats=roll(table))


def tell_of_order(table: Village, order: Order, replaced: Sequence[Order]) -> None:
    table.tell_each(in_earshot(table, order.seat), "pack.ordered", seat=order.seat, order=order)
    for earlier in replaced:
        if earlier.seat == order.seat:
            continue
        if table.seat(earlier.seat).in_pack and table.seat(order.seat).in_pack:
            table.tell(earlier.seat, "pack.overruled_by", order=earlier, seat=order.seat)
            table.tell(order.seat, "pack.overrules_mate", seat=earlier.seat)
        else:
            table.tell(earlier.seat, "pack.overruled", order=earlier)
            table.tell(order.seat, "pack.overrules")
