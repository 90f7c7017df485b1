"""The ring of seats (电梯楼), and the limits of range that are measured on it."""

from engine.core.notices import Line, line
from engine.games.bloodmoon.state import WOLF, Player, Village


def in_ring(table: Village) -> list[int]:
    return [number for number in table.ring if not table.seat(number).gone]


def within(table: Village, centre: int, steps: int) -> list[int]:
    """Those at most `steps` from the centre, in ring order, the centre included."""
    ring = [number for number in table.ring if number == centre or not table.seat(number).gone]
    at = ring.index(centre)
    near = dict.fromkeys(ring[(at + step) % len(ring)] for step in range(-steps, steps + 1))
    return [number for number in near if not table.seat(number).gone]


def bank(table: Village, upstream: bool) -> list[int]:
    return [number for number in in_ring(table) if (number in table.night.upstream) == upstream]


def bar_range(table: Village, user: Player, target: int) -> Line | None:
    for limit, reach in _limits(table, user):
        if target not in reach:
            return line(f"why.range.{limit}", target=target, reach=reach)
    return None


def _limits(table: Village, user: Player) -> list[tuple[str, list[int]]]:
    limits = []
    if table.tonight("blizzard"):  # 暴雪
        limits.append(("blizzard", within(table, user.number, 2)))
    elif table.tonight("flood"):  # 洪水
        limits.append(("flood", bank(table, user.number in table.night.upstream)))
    if user.faction == WOLF:
        if table.event == "high_tide":  # 涨潮
            limits.append(("high_tide", [n for n in within(table, user.number, 1) if n != user.number]))
        if table.night.bread:  # 芬芳
            limits.append(("bread", within(table, table.night.bread, 2)))
    return limits


def flood(table: Village) -> None:
    """洪水: cut the ring into two arcs, equal or one apart."""
    present = in_ring(table)
    if not present:
        return
    start = table.ring.index(table.lot("flood").pick(present))
    turned = table.ring[start:] + table.ring[:start]
    first_downstream = [number for number in turned if number in present][len(present) // 2]
    table.night.upstream = turned[: turned.index(first_downstream)]
    table.announce("moon.banks", upstream=bank(table, True), downstream=bank(table, False))


def hurricane(table: Village) -> None:
    """飓风."""
    if table.event == "hurricane":
        table.ring = table.lot("hurricane").shuffled(table.ring)
        table.announce("moon.new_ring", seats=in_ring(table))
