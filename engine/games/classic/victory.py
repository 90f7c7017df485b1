"""Who has won (胜利条件)."""

from collections.abc import Container, Iterable

from moonwarden.engine.core.state import OVER
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import LOVERS, VILLAGE, WOLF, ClassicState, Player


def _winner_if(rules: ClassicRules, state: ClassicState, still_in: Container[int] = ()) -> str:
    """The side that has won, if those in `still_in` count as alive."""
    living = [seat for seat in state.seats if seat.status != "out" or seat.number in still_in]
    if state.lovers and sum(seat.number in state.lovers and seat.faction == LOVERS for seat in living) == 2:
        return LOVERS if all(seat.faction == LOVERS for seat in living) else ""
    left = _groups(rules, living)
    lost = not left or (state.options["wolves_win"] == "edge" and left != _groups(rules, state.seats))
    if any(seat.wolf for seat in living):
        return WOLF if lost else ""
    return WOLF if lost and state.stage == "witch" else VILLAGE  # By night the wolves' kill came first.


def _groups(rules: ClassicRules, seats: Iterable[Player]) -> set[bool]:
    """True if there is a god among them, and False if there is a plain villager."""
    gods = rules.gods
    return {seat.role in gods for seat in seats if not seat.wolf}


def _winner(rules: ClassicRules, state: ClassicState) -> str:
    """A night's deaths count as one. By day each counts in its turn, except that the lovers die together."""
    for count in range(1, len(state.fallen)) if state.stage != "witch" else ():
        later = set(state.fallen[count:])
        if winner := _winner_if(rules, state, later if later.issuperset(state.lovers) else later - set(state.lovers)):
            return winner
    return _winner_if(rules, state)


def check(rules: ClassicRules, state: ClassicState) -> bool:
    """End the game if it is won. Call it before the deaths in `state.fallen` are announced."""
    if winner := _winner(rules, state):
        state.winners, state.stage = [winner], OVER
    return bool(winner)
