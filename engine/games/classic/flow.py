"""Opening each part of the day, and seeing off those who are announced out."""

from collections.abc import Sequence

from moonwarden.engine.core.state import DRAW, NOBODY, OVER, numbers
from moonwarden.engine.games.classic import deaths, victory
from moonwarden.engine.games.classic.powers import ClassicRules, Power
from moonwarden.engine.games.classic.state import ClassicState, Night


def by_turns(state: ClassicState) -> bool:
    return state.options["speech"] == "turns"


def open_night(rules: ClassicRules, state: ClassicState) -> None:
    if state.day >= int(state.options["day_limit"]):
        state.winners, state.stage = [DRAW], OVER
        return
    state.day += 1
    state.stage, state.turns, state.candidates, state.direction = "night", [], [], 0
    state.earlier_dreams, state.night = state.night.dreams, Night()
    state.marks = [mark for mark in state.marks if mark.until >= state.day]
    for block, power in rules.hooked(state, "at_nightfall"):
        if block.at_nightfall and power.seat.alive:
            block.at_nightfall(power)
    state.exiled = NOBODY


def open_witching(rules: ClassicRules, state: ClassicState) -> None:
    state.stage = "witch"
    for block, power in rules.hooked(state, "at_witching"):
        if block.at_witching and power.seat.alive:
            block.at_witching(power)


def end_night(rules: ClassicRules, state: ClassicState) -> None:
    if victory.check(rules, state):
        announce_night(rules, state)
    elif state.electing:
        state.stage, state.stood, state.sat_out = "candidacy", [], []
    else:
        open_dawn(rules, state)


def announce_night(rules: ClassicRules, state: ClassicState, gone: Sequence[int] = ()) -> list[int]:
    """Returns the night's dead, less those who have `gone` since in a 自爆, and are only named again."""
    dead, named = sorted(state.fallen), sorted([*state.fallen, *gone])
    state.announce("dawn.breaks")
    state.announce("dawn.deaths" if named else "dawn.peaceful", seats=named)
    _depart(state, dead)
    state.lone_victim = dead[0] if len(dead) == 1 else NOBODY
    if state.stage != OVER:
        _morning_news(rules, state)
    return dead


def _depart(state: ClassicState, dead: list[int]) -> None:
    deaths.make_known(state, dead)
    state.departing += dead
    if state.sheriff in dead and state.stage != OVER:
        state.announce("sheriff.to_pass", seat=state.sheriff)


def _morning_news(rules: ClassicRules, state: ClassicState) -> None:
    holders: dict[str, list[Power]] = {}
    for _, power in rules.hooked(state, "at_dawn"):
        holders.setdefault(power.ability.id, []).append(power)
    for skill in sorted(holders):  # Not in the holders' order, which would show where they sit.
        if at_dawn := rules.blocks[skill].at_dawn:
            at_dawn(holders[skill])
    for kind, key in (("silence", "dawn.silenced"), ("no_vote", "dawn.voteless")):
        if seats := sorted({mark.seat for mark in state.marked(kind) if not state.seat(mark.seat).announced_out}):
            state.announce(key, seats=seats)


def open_dawn(rules: ClassicRules, state: ClassicState) -> None:
    state.stage, state.electing, state.candidates = "dawn", False, []
    dead = announce_night(rules, state)
    state.turns = list(dead) if state.day == 1 else []
    # A turn with no speaker is the time for a shot, whoever died, and for the sheriff's choice of direction.
    shooting = bool(dead) and state.day > 1 and _board_has_a_gun(rules, state)
    if shooting:
        state.announce("dawn.waiting")
    if shooting or (state.sheriff in dead and state.day > 1) or (state.sheriff and by_turns(state)):
        state.turns.append(NOBODY)
    ask_direction(state)


def _board_has_a_gun(rules: ClassicRules, state: ClassicState) -> bool:
    """By the public board, never by who is alive."""
    return not rules.armed_roles.isdisjoint(state.board)


def ask_direction(state: ClassicState) -> None:
    open_ = state.stage == "dawn" and by_turns(state) and not state.direction
    if open_ and state.sheriff and not state.seat(state.sheriff).announced_out:
        state.announce("sheriff.to_direct", seat=state.sheriff)


def open_speeches(state: ClassicState, stage: str, speakers: Sequence[int]) -> None:
    silenced = {mark.seat for mark in state.marked("silence")} if not state.electing else ()
    state.stage = stage
    state.turns = [number for number in speakers if number not in silenced] if by_turns(state) else []


def speaking_order(state: ClassicState) -> list[int]:
    present = numbers(state.present())
    direction = state.direction or (1 if state.sheriff or state.lot("direction").percent() < 50 else -1)
    first = state.lone_victim + direction if state.lone_victim else state.lot("first speaker").pick(present)
    return sorted(present, key=lambda n: (n == state.sheriff, (n - first) * direction % len(state.seats)))


def announce_day_deaths(rules: ClassicRules, state: ClassicState, named: Sequence[int]) -> list[int]:
    """After a death by day, whose own announcement has `named` its victims. Returns all who went out."""
    dead = list(state.fallen)
    if followers := sorted(number for number in dead if number not in named):
        state.announce("day.followed", seats=followers)
    victory.check(rules, state)
    _depart(state, dead)
    return [*(number for number in named if number in dead), *followers]


def give_last_words(state: ClassicState, dead: Sequence[int]) -> None:
    """Within the open stage: the dead speak next, and then the stage goes on."""
    if state.stage == OVER or (not state.turns and state.stage != "dawn"):  # In free talk they speak at once.
        return
    current, waiting = state.speaker, [number for number in state.turns[1:] if number not in dead]
    ahead = [number for number in waiting if number in state.departing]
    rest = [number for number in waiting if number not in state.departing]
    state.turns = [current, *ahead, *(number for number in dead if number != current), *rest]


def end_day(state: ClassicState, dead: Sequence[int]) -> None:
    """Last words, then night. Whoever was still waiting for theirs keeps them."""
    if state.stage != OVER:
        waiting = [n for n in state.departing if n not in dead and (n in state.turns or not by_turns(state))]
        state.stage, state.turns, state.candidates = "last_words", [*waiting, *dead], []


def see_off(state: ClassicState) -> None:
    """The stage closes on those who were announced out in it."""
    state.departing = []
    if state.sheriff and state.seat(state.sheriff).announced_out:
        tear_badge(state)


def tear_badge(state: ClassicState) -> None:
    state.sheriff = NOBODY
    state.announce("sheriff.torn")
