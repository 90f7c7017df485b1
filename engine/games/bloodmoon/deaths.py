"""Going out: protections, the announcement, what the dead still hold, and victory."""

from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.state import DRAW, OVER, UNLIMITED
from moonwarden.engine.games.bloodmoon.state import NIGHT, WOLF, BloodMoonState, Blow, Player

KILL_EFFECT: Final = ("kill", "mushroom", "fog")  # The causes whose victims a miracle can bring back.


def remove(state: BloodMoonState, seat: Player, cause: str, killer: int = 0) -> None:
    """Put a player out, past every protection. Nobody is told until `make_known`."""
    if not seat.alive:
        return
    seat.status = "out"
    seat.shot_owed = bool(seat.skills.get("last_shot"))
    seat.fell_as_wolf |= seat.faction == WOLF
    state.trace("trace.out", seat=seat.number, cause=cause)
    if killer:
        state.trace("trace.killer", seat=killer)


def _survives(state: BloodMoonState, seat: Player) -> bool:
    """Whether a death misses the player, who is already out or has 坚韧."""
    if not seat.alive:
        state.trace("trace.already_out", seat=seat.number)
        return True
    if "toughness" not in seat.skills or seat.scarred:
        return False
    seat.scarred = True
    state.trace("trace.endured", seat=seat.number)
    return True


def strike_down(state: BloodMoonState, seat: Player, cause: str, killer: int = 0) -> bool:
    """A death that only 坚韧 can stop. Returns whether it happened."""
    if _survives(state, seat):
        return False
    remove(state, seat, cause, killer)
    return True


def settle_blows(state: BloodMoonState) -> None:
    """Each of the night's deaths meets the antidote, then 坚韧, then the servant."""
    blows, state.night.blows = state.night.blows, []
    for blow in blows:
        if not _saved(state, blow.victim):
            fall(state, blow)


def fall(state: BloodMoonState, blow: Blow) -> None:
    """A death of the night meets 坚韧, then the servant. 忠诚 and 反噬 come here before any antidote is poured."""
    night, victim, cause = state.night, state.seat(blow.victim), blow.cause
    if _survives(state, victim):
        return
    if servant := next((servant for servant, ward in night.wards if ward == victim.number), None):
        night.wards = [pair for pair in night.wards if pair[0] != servant]
        state.trace("trace.warded", seat=servant, target=victim.number)
        victim, cause = state.seat(servant), "ward"
        if _saved(state, servant) or _survives(state, victim):
            return
    remove(state, victim, cause, blow.killer)
    if blow.cause in KILL_EFFECT:
        state.slain.append(victim.number)


def _saved(state: BloodMoonState, number: int) -> bool:
    if saved := number in state.night.saved and state.seat(number).alive:
        state.trace("trace.saved", seat=number)
    return saved


def make_known(state: BloodMoonState, seat: Player) -> None:
    """Mark a death as announced, and give the player what the dead hold."""
    seat.announced_out, seat.ill = True, False  # 状态 shows the illness, so it cannot end any earlier.
    if state.stage not in NIGHT:
        seat.skills["last_words"] = UNLIMITED
        state.tell(seat.number, "out.by_wrath" if seat.number in state.night.wrath_victims else "out.by_day")
    if state.options.get("graveyard"):
        state.tell(seat.number, "out.graveyard")
    if seat.number == state.sheriff:
        seat.skills["badge"] = 1


def kill_openly(state: BloodMoonState, seat: Player, cause: str, killer: int = 0) -> bool:
    if fell := strike_down(state, seat, cause, killer):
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
    doomed = [*(blow.victim for blow in state.night.blows), *state.night.signers] if state.stage in NIGHT else []
    if not any(state.seat(number).alive for number in doomed):
        end(state, sides.pop() if sides else DRAW)
