"""The sheriff (警长): the election, the direction of the speeches, and the badge."""

from collections.abc import Callable
from functools import partial

from moonwarden.engine.core.actions import Use
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import ALOUD, ANSWER, COMMON, IN_GROUP, ONE, POSTHUMOUS, UNPROMPTED, tags
from moonwarden.engine.core.state import NOBODY
from moonwarden.engine.games.classic import flow, polls
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import DEPARTURES, ClassicSkill, ClassicState, Player


def all_answered(state: ClassicState) -> bool:
    return all(seat.number in state.stood or seat.number in state.sat_out for seat in state.present())


def _conclude(rules: ClassicRules, state: ClassicState, top: list[int]) -> None:
    if len(top) == 1:
        state.sheriff = top[0]
        state.announce("sheriff.elected", seat=top[0], weight=polls.SHERIFF_WEIGHT)
    else:
        state.announce("sheriff.none")
    flow.open_dawn(rules, state)


def close_candidacy(rules: ClassicRules, state: ClassicState) -> None:
    if len(state.candidates) < 2:
        _conclude(rules, state, state.candidates)
        return
    state.announce("sheriff.candidates", seats=list(state.candidates))
    first = state.candidates.index(state.lot("campaign").pick(state.candidates))
    flow.open_speeches(state, "campaign", state.candidates[first:] + state.candidates[:first])


def close_campaign(rules: ClassicRules, state: ClassicState, poll: str = "election") -> None:
    if len(state.candidates) < 2 or not polls.voters(state):
        _conclude(rules, state, state.candidates)
    else:
        state.stage = poll
        state.announce("sheriff.candidates", seats=list(state.candidates))


def elect(rules: ClassicRules, state: ClassicState) -> None:
    top = polls.count(rules, state)
    if not polls.open_runoff(state, top):
        _conclude(rules, state, top)


def break_election(state: ClassicState) -> None:
    """A 自爆 puts it off a day, and a second cancels it."""
    state.announce("sheriff.cancelled" if state.election_broken else "sheriff.put_off")
    state.electing, state.election_broken = not state.election_broken, True


def _why_not_answer(state: ClassicState, seat: Player) -> Line | None:
    if seat.number not in state.stood:
        return None
    return line("why.standing" if seat.number in state.candidates else "why.stood_down")


def _why_not_sit_out(state: ClassicState, seat: Player) -> Line | None:
    return line("why.sat_out") if seat.number in state.sat_out else _why_not_answer(state, seat)


def _stand(state: ClassicState, seat: Player, use: Use) -> None:
    state.stood.append(seat.number)
    state.candidates = sorted([*state.candidates, seat.number])
    state.announce("sheriff.stands", seat=seat.number)


def _stand_down(rules: ClassicRules, state: ClassicState, seat: Player, use: Use) -> None:
    state.candidates.remove(seat.number)
    state.turns = [number for number in state.turns if number != seat.number]
    state.announce("sheriff.stands_down", seat=seat.number)
    if state.stage != "candidacy" and len(state.candidates) < 2:
        _conclude(rules, state, state.candidates)


def _why_not_candidate(state: ClassicState, seat: Player) -> Line | None:
    return None if state.electing and seat.number in state.candidates else line("why.not_standing")


def _sheriff(state: ClassicState) -> int:
    return state.sheriff


def _why_not_sheriff(state: ClassicState, seat: Player) -> Line | None:
    return None if seat.number == state.sheriff else line("why.not_sheriff")


def _why_not_direct(state: ClassicState, seat: Player) -> Line | None:
    if not flow.by_turns(state):
        return line("why.no_turns")
    return _why_not_sheriff(state, seat) or (line("why.direction_picked") if state.direction else None)


def _direct(direction: int) -> Callable[[ClassicState, Player, Use], None]:
    def effect(state: ClassicState, seat: Player, use: Use) -> None:
        state.direction = direction
        state.announce("sheriff.directs", skill=use.skill)
        state.turns[1:] = [number for number in state.turns[1:] if number != NOBODY]

    return effect


def has_directed(state: ClassicState) -> bool:
    """Whether all that is left of the dawn is the time for a choice that is made. Day 1's dead have had their turns."""
    return bool(state.direction) and state.turns == [NOBODY] and (not state.departing or state.day == 1)


def _pass_badge(state: ClassicState, seat: Player, use: Use) -> None:
    state.sheriff = use.targets[0]
    state.announce("sheriff.passed", seat=seat.number, target=state.sheriff)
    flow.ask_direction(state)


def skills(rules: ClassicRules) -> tuple[ClassicSkill, ...]:
    public = partial(tags, COMMON, IN_GROUP)
    sheriffs = partial(ClassicSkill, officer=_sheriff)
    return (
        ClassicSkill(  # 上警
            id="stand", stages=("candidacy",), tags=public(ALOUD, UNPROMPTED), why_not=_why_not_answer, effect=_stand
        ),
        ClassicSkill(
            id="sit_out",  # 不上警
            stages=("candidacy",),
            tags=public(UNPROMPTED),
            why_not=_why_not_sit_out,
            effect=lambda state, seat, use: state.sat_out.append(seat.number),
        ),
        ClassicSkill(
            id="stand_down",  # 退水
            stages=("candidacy", "campaign", "runoff_speech"),
            tags=public(ALOUD, UNPROMPTED),
            why_not=_why_not_candidate,
            effect=partial(_stand_down, rules),
        ),
        *(
            sheriffs(id=name, stages=("dawn",), tags=public(ALOUD), why_not=_why_not_direct, effect=_direct(step))
            for name, step in (("clockwise", 1), ("anticlockwise", -1))  # 顺序, 逆序
        ),
        sheriffs(
            id="badge",  # 警徽
            stages=DEPARTURES,
            form=ONE,
            tags=public(ALOUD, POSTHUMOUS, ANSWER),
            why_not=_why_not_sheriff,
            effect=_pass_badge,
        ),
        sheriffs(
            id="tear_badge",  # 撕警徽
            stages=DEPARTURES,
            tags=public(ALOUD, POSTHUMOUS),
            why_not=_why_not_sheriff,
            effect=lambda state, seat, use: flow.tear_badge(state),
        ),
    )
