"""Going out: protections, the announcement, what the dead still hold, and victory."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.state import DRAW, OVER, UNLIMITED
from moonwarden.engine.games.bloodmoon.state import NIGHT, WOLF, BloodMoonState, Player


def remove(state: BloodMoonState, seat: Player, cause: str) -> None:
    """Put a player out, past every protection. Nobody is told until `make_known`."""
    if not seat.alive:
        return
    seat.status = "out"
    seat.shot_owed = bool(seat.skills.get("last_shot"))
    seat.fell_as_wolf |= seat.faction == WOLF
    if cause == "kill":
        state.slain.append(seat.number)
    state.trace("trace.out", seat=seat.number, cause=cause)


def _endures(state: BloodMoonState, seat: Player) -> bool:
    """坚韧."""
    if "toughness" not in seat.skills or seat.scarred:
        return False
    seat.scarred = True
    state.trace("trace.endured", seat=seat.number)
    return True


def strike_down(state: BloodMoonState, seat: Player, cause: str) -> bool:
    """A death that only 坚韧 can stop. Returns whether it happened."""
    if not seat.alive or _endures(state, seat):
        return False
    remove(state, seat, cause)
    return True


def settle_blows(state: BloodMoonState) -> None:
    """Each of the night's deaths meets the antidote, then 坚韧, then the servant."""
    night = state.night
    blows, night.blows = night.blows, []
    for number, cause in blows:
        victim = state.seat(number)
        if not victim.alive or _saved(state, number) or _endures(state, victim):
            continue
        servant = next((servant for servant, ward in night.wards if ward == number), None)
        if servant is None:
            remove(state, victim, cause)
            continue
        night.wards = [pair for pair in night.wards if pair[0] != servant]
        state.trace("trace.warded", seat=servant, target=number)
        if not _saved(state, servant):
            strike_down(state, state.seat(servant), cause)


def _saved(state: BloodMoonState, number: int) -> bool:
    if number in state.night.saved:
        state.trace("trace.saved", seat=number)
    return number in state.night.saved


def make_known(state: BloodMoonState, seat: Player) -> None:
    """Mark a death as announced, and give the player what the dead hold."""
    seat.announced_out, seat.ill = True, False  # 状态 shows the illness, so it cannot end any earlier.
    if state.stage in NIGHT:
        state.tell(seat.number, "out.by_night")
    else:
        seat.skills["last_words"] = UNLIMITED
        state.tell(seat.number, "out.by_wrath" if seat.number == state.night.wrath_victim else "out.by_day")
    if seat.number == state.sheriff:
        seat.skills["badge"] = 1


def kill_openly(state: BloodMoonState, seat: Player, cause: str) -> bool:
    if fell := strike_down(state, seat, cause):
        make_known(state, seat)
    return fell


def publish_last_words(state: BloodMoonState, seat: Player, order: Order) -> None:
    """遗言."""
    del seat.skills["last_words"]
    state.announce("out.last_words", seat=seat.number, text=order.text)


def end(state: BloodMoonState, winner: str) -> None:
    for order in sorted((o for o in state.orders if o.skill == "last_words"), key=lambda o: o.seat):
        publish_last_words(state, state.seat(order.seat), order)
    state.winners, state.stage = [winner], OVER


def check_victory(state: BloodMoonState) -> None:
    """Victory waits for an owed shot, and for tonight's deaths that are not yet settled."""
    sides = {seat.faction for seat in state.living()}
    if len(sides) > 1 or any(seat.shot_owed for seat in state.seats):
        return
    doomed = [*(number for number, _ in state.night.blows), *state.night.signers] if state.stage in NIGHT else []
    if not any(state.seat(number).alive for number in doomed):
        end(state, sides.pop() if sides else DRAW)
