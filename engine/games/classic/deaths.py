"""Dying, what follows from it, and its announcement."""

from typing import Final

from moonwarden.engine.core.state import NOBODY
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import ClassicState, Player

UNSTOPPABLE: Final = ("dream", "heartbreak", "explode", "red_card", "amended")


def kill(rules: ClassicRules, state: ClassicState, seat: Player, cause: str, killer: int = NOBODY) -> bool:
    """Returns whether the seat died of it. It joins `state.fallen`, with whoever follows it out."""
    if died := _fall(rules, state, seat, cause, killer):
        _follow(rules, state, seat)
    return died


def _fall(rules: ClassicRules, state: ClassicState, seat: Player, cause: str, killer: int) -> bool:
    if not seat.alive or (cause not in UNSTOPPABLE and _is_spared(rules, state, seat, cause)):
        return False
    seat.status, seat.cause = "out", cause
    state.fallen.append(seat.number)
    if killer:
        state.trace("trace.out", seat=seat.number, cause=cause, killer=killer)
    else:
        state.trace("trace.out", seat=seat.number, cause=cause)
    return True


def _is_spared(rules: ClassicRules, state: ClassicState, seat: Player, cause: str) -> bool:
    if state.stage == "witch" and any(sleeper == seat.number for _, sleeper in state.night.dreams):
        state.trace("trace.asleep", seat=seat.number, cause=cause)
        return True
    return any(block.spares and block.spares(power, cause) for block, power in rules.powers(state, seat, "spares"))


def _follow(rules: ClassicRules, state: ClassicState, seat: Player) -> None:
    if seat.number in state.lovers:
        for lover in state.lovers:
            kill(rules, state, state.seat(lover), "heartbreak")  # 殉情
    for block, power in rules.powers(state, seat, "on_death"):
        if block.on_death:
            block.on_death(power)


def settle_night(rules: ClassicRules, state: ClassicState) -> None:
    """Every blow lands before anybody follows a victim out, and poison lands first, since it takes away a shot."""
    night = state.night
    blows, night.blows = sorted(night.blows, key=lambda blow: blow[1] != "poison"), []
    struck = [
        state.seat(target)
        for target, cause, killer in blows
        if _lands(state, target, cause) and _fall(rules, state, state.seat(target), cause, killer)
    ]
    for seat in struck:
        _follow(rules, state, seat)


def _lands(state: ClassicState, target: int, cause: str) -> bool:
    guarded, saved = (target, cause) in state.night.guards, cause == "wolves" and state.night.saved
    if guarded and saved and state.options["guard_and_save"] == "dies":  # 同守同救
        state.trace("trace.guarded_and_saved", seat=target)
        return True
    if guarded or saved:
        state.trace("trace.guarded" if guarded else "trace.saved", seat=target, cause=cause)
    return not (guarded or saved)


def make_known(state: ClassicState, numbers: list[int]) -> None:
    for number in numbers:
        state.seat(number).announced_out = True
    state.fallen = [number for number in state.fallen if number not in numbers]
    state.candidates = [number for number in state.candidates if number not in numbers]
