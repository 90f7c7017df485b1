"""The director's red card and corrections, carried through to the state that only Blood Moon has."""

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Amend
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.games.bloodmoon import deaths, hunter, moons, pack
from moonwarden.engine.games.bloodmoon.state import WOLF, BloodMoonState, Player


def expel(rules: AnyRules, state: BloodMoonState, seat: Player) -> None:
    deaths.remove(state, seat, "red_card")
    _take_off(rules, state, seat)
    deaths.check_victory(state)


def _take_off(rules: AnyRules, state: BloodMoonState, seat: Player) -> None:
    hunter.disarm(seat)
    night = state.night
    state.slain = [number for number in state.slain if number != seat.number]
    night.wards = [pair for pair in night.wards if pair[0] != seat.number]
    for order in [order for order in night.held if seat.number in (order.seat, *order.targets)]:
        night.held.remove(order)
        state.trace("trace.ward_lapses", seat=order.seat, order=order, target=seat.number)
    # No skill may reach a player who is announced out.
    night.swapped = tuple(number for pair in night.swaps if seat.number not in pair for number in pair)
    deaths.make_known(state, seat)
    if state.stage == "early":
        moons.wake_the_dead(state)
    menus.ask(rules, state, seat, [rules.skills[skill] for skill in ("badge", "blessing", "curse")])


def amended(rules: AnyRules, state: BloodMoonState, seat: Player, amendment: Amend, side: str) -> None:
    """`side` is that of the seat's role."""
    if amendment.field == "status" and seat.alive:
        seat.ill &= not seat.fell_as_wolf  # A death ends the illness, announced or not.
        seat.fell_as_wolf = False
        moons.come_back(state, seat, "cause.amended")
        hunter.rearm(seat)
    elif amendment.field == "status":
        seat.fell_as_wolf = seat.faction == WOLF
        state.trace("trace.out", seat=seat.number, cause="amended")
        _take_off(rules, state, seat)
    elif (amendment.field, amendment.value) == ("grant", "last_shot") and not seat.alive:
        seat.shot_owed, seat.aiming = True, state.stage in ("shot", "dusk")
        menus.ask(rules, state, seat, [rules.skills["last_shot"]])
    elif amendment.field in ("role", "faction"):
        _take_sides(state, seat, amendment, side)


def _take_sides(state: BloodMoonState, seat: Player, amendment: Amend, side: str) -> None:
    """A corrected role brings its side, as the deal would have. A convert given another village role stays one."""
    turned = amendment.field == "role" and seat.faction != side and not seat.converted
    if turned:
        seat.faction, seat.joined_pack = side, False
        state.tell(seat.number, "amended.faction", value=side)
    if turned or amendment.field == "faction":
        state.tell(seat.number, "status.goal", faction=seat.faction)
        state.trace("trace.turned", seat=seat.number, faction=seat.faction, why="cause.amended")
    seat.converted = seat.faction == WOLF != side
    if seat.faction != WOLF:
        seat.in_pack = seat.ill = False
    elif side == WOLF and not seat.in_pack:
        pack.admit(state, [seat])
