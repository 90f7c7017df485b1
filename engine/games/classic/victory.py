"""Who has won (胜利条件)."""

from collections.abc import Container

from moonwarden.engine.core.state import OVER
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import LOVERS, VILLAGE, WOLF, ClassicState


def _victors(rules: ClassicRules, state: ClassicState, still_in: Container[int] = ()) -> list[str]:
    """The sides whose condition is met, the wolves first. Those in `still_in` count as alive."""
    wolves = False
    groups: dict[bool, bool] = {}  # Whether any god is alive, and any plain villager, if the board has such.
    for seat in state.seats:
        alive = seat.status != "out" or seat.number in still_in
        if seat.wolf:
            wolves |= alive
        else:
            god = rules.records[seat.role].god
            groups[god] = alive or groups.get(god, False)
    lost = not any(groups.values()) or (state.options["wolves_win"] == "edge" and not all(groups.values()))
    return [WOLF] * lost + [VILLAGE] * (not wolves)


def _winner(rules: ClassicRules, state: ClassicState) -> str:
    if state.lovers and all(state.seat(n).alive and state.seat(n).faction == LOVERS for n in state.lovers):
        return LOVERS if all(seat.faction == LOVERS for seat in state.living()) else ""
    victors = _victors(rules, state)
    if len(victors) > 1 and state.stage != "witch":  # By day, the death that came first decides.
        for count in range(len(state.fallen)):
            if earlier := _victors(rules, state, state.fallen[count + 1 :]):
                return earlier[0]
    return victors[0] if victors else ""


def check(rules: ClassicRules, state: ClassicState) -> bool:
    """End the game if it is won. Call it before the deaths in `state.fallen` are announced."""
    if winner := _winner(rules, state):
        state.winners, state.stage = [winner], OVER
    return bool(winner)
