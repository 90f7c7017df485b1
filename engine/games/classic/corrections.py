"""A director's red cards and corrections."""

from moonwarden.engine.core.actions import Amend
from moonwarden.engine.core.state import OVER
from moonwarden.engine.games.classic import deaths, flow, screens, victory
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import LOVERS, WOLF, ClassicState, Player


def expel(rules: ClassicRules, state: ClassicState, seat: Player) -> None:
    """No last words and no shot, for the seat or for a lover who follows it."""
    earlier = list(state.fallen)
    deaths.kill(rules, state, seat, "red_card")
    if followers := [number for number in state.fallen if number not in earlier and number != seat.number]:
        state.announce("day.followed", seats=followers)
    victory.check(rules, state)
    _take_off(state, [seat.number, *followers])


def _take_off(state: ClassicState, numbers: list[int]) -> None:
    deaths.make_known(state, numbers)
    state.turns = [number for number in state.turns if number not in numbers]
    if state.sheriff in numbers and state.stage != OVER:
        flow.tear_badge(state)


def amend(rules: ClassicRules, state: ClassicState, seat: Player, amendment: Amend) -> None:
    """A correction sets off nothing: no lover follows, and victory waits for the next death or the night's end."""
    if amendment.field == "status" and seat.alive:
        seat.cause = ""
        state.fallen = [number for number in state.fallen if number != seat.number]
        state.departing = [number for number in state.departing if number != seat.number]
    elif amendment.field == "status" and seat.number not in state.departing:
        seat.cause = seat.cause or "amended"
        _take_off(state, [seat.number])
    elif amendment.field in ("role", "faction"):
        if amendment.field == "role" and seat.faction != LOVERS:
            seat.faction, seat.shown = rules.records[seat.role].side, False
        seat.wolf = rules.records[seat.role].side == WOLF if seat.faction == LOVERS else seat.faction == WOLF
        if seat.wolf:
            seat.skills.setdefault("kill", rules.skills["kill"].uses)
        else:
            seat.skills.pop("kill", None)
        for each in state.present() if rules.in_pack(seat) else [seat]:
            state.tell_lines(each.number, screens.pack_lines(rules, state, each)[:1])
