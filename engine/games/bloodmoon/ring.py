"""The ring of seats (电梯楼), and the limits of range that are measured on it."""

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games.bloodmoon.state import WOLF, BloodMoonState, Player


def in_ring(state: BloodMoonState) -> list[int]:
    return [number for number in state.ring if not state.seat(number).announced_out]


def within(state: BloodMoonState, centre: int, steps: int) -> list[int]:
    """Those at most `steps` from the centre, in ring order, the centre included."""
    ring = [number for number in state.ring if number == centre or not state.seat(number).announced_out]
    at = ring.index(centre)
    near = dict.fromkeys(ring[(at + step) % len(ring)] for step in range(-steps, steps + 1))
    return [number for number in near if not state.seat(number).announced_out]


def bank(state: BloodMoonState, upstream: bool) -> list[int]:
    return [number for number in in_ring(state) if (number in state.night.upstream) == upstream]


def why_not_range(state: BloodMoonState, user: Player, target: int) -> Line | None:
    for limit, reach in _limits(state, user):
        if target not in reach:
            return line(f"why.range.{limit}", target=target, reach=reach)
    return None


def reach(state: BloodMoonState, user: Player) -> list[int] | None:
    """The seats within every limit that binds a player; None if there is no limit."""
    limits = _limits(state, user)
    return [number for number in in_ring(state) if all(number in near for _, near in limits)] if limits else None


def _limits(state: BloodMoonState, user: Player) -> list[tuple[str, list[int]]]:
    limits = []
    if state.tonight("blizzard"):  # 暴雪
        limits.append(("blizzard", within(state, user.number, 2)))
    elif state.tonight("flood"):  # 洪水
        limits.append(("flood", bank(state, user.number in state.night.upstream)))
    if user.faction == WOLF:
        if state.event == "high_tide":  # 涨潮
            limits.append(("high_tide", [n for n in within(state, user.number, 1) if n != user.number]))
        limits += [("bread", within(state, bread, 2)) for bread in state.night.breads]  # 芬芳
    return limits


def flood(state: BloodMoonState) -> None:
    """洪水: cut the ring into two arcs, equal or one apart."""
    present = in_ring(state)
    if not present:
        return
    start = state.ring.index(state.lot("flood").pick(present))
    turned = state.ring[start:] + state.ring[:start]
    first_downstream = [number for number in turned if number in present][len(present) // 2]
    state.night.upstream = turned[: turned.index(first_downstream)]
    state.announce("moon.banks", upstream=bank(state, True), downstream=bank(state, False))


def hurricane(state: BloodMoonState) -> None:
    """飓风."""
    if state.event == "hurricane":
        state.ring = state.lot("hurricane").shuffled(state.ring)
        state.announce("moon.new_ring", seats=in_ring(state))
