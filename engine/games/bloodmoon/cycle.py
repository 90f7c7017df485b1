"""The order in which everything resolves, and which stage follows which."""

from collections.abc import Collection
from functools import cache
from typing import Final

from moonwarden.engine.core.resolution import Step, counts
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import AT_CLOSE
from moonwarden.engine.core.state import DRAW, OVER, numbers
from moonwarden.engine.games.bloodmoon import deaths, gifts, hunter, moons, ring, villagers, votes, witch
from moonwarden.engine.games.bloodmoon.state import FLEETING, TARGETED, BloodMoonState, MoonSkill, Night


def _collect_signers(state: BloodMoonState) -> None:
    """魔鬼契约."""
    signers, state.night.signers = state.night.signers, []
    for number in signers:
        deaths.strike_down(state, state.seat(number), "pact")


def _announce_night(state: BloodMoonState) -> None:
    dead = [seat for seat in state.seats if not seat.announced_out and not seat.alive]
    state.announce("daybreak.deaths" if dead else "daybreak.peaceful", seats=numbers(dead))
    if state.night.exiled:
        state.announce("daybreak.exiled", seats=state.night.exiled)
    for seat in dead:
        deaths.make_known(state, seat)
    for number in sorted(set(state.night.loyal)):  # The card is shown even if the servant died instead.
        state.announce("daybreak.card_shown", seat=number, role=state.seat(number).role)


def _report_night(state: BloodMoonState) -> None:
    night = state.night
    if night.fallen:  # 陷阱
        state.announce("daybreak.fallen", seats=sorted(set(night.fallen)))
        state.traps = [number for number in state.traps if number not in night.sprung]
    for role, faction in night.dreamt:  # 梦游者
        state.announce("daybreak.dream", role=role, faction=faction)
    for seat in state.living() if night.visits else ():  # 退潮
        if visitors := sorted({user for user, target in night.visits if target == seat.number}):
            state.tell(seat.number, "daybreak.ebb", seats=visitors)


def _illness(state: BloodMoonState) -> None:
    """病发."""
    for seat in state.seats:
        if seat.ill and deaths.kill_openly(state, seat, "illness"):
            state.announce("vote.illness", seat=seat.number)


def _hold_exile(state: BloodMoonState) -> None:
    state.night.second_round = votes.hold_exile(state)


NEW_SKILLS: Final = "*"  # Where the skills that a role declares in place resolve, in the order of the roles.
RESOLUTION_ORDER: Final[dict[str, tuple[Step, ...]]] = {
    "early": (
        "revenant",
        villagers.take_up_held_wards,
        "letter",
        counts(gifts.count_the_dead, "blessing", "curse"),
        "claw_mark",
        "fog",
        "swap",
        "vaccinate",
        "bread",
        NEW_SKILLS,
        "rose",
    ),
    "deep": ("kill", "infect", "sorcery", NEW_SKILLS, "rose", witch.whisper),
    "dawn": ("antidote", "poison", witch.fall_deaf, "cure", "divine", NEW_SKILLS, "rose", deaths.settle_blows),
    "shot": (
        "last_shot",
        hunter.lower_gun,
        NEW_SKILLS,
        "rose",
        deaths.settle_blows,
        _collect_signers,
        _announce_night,
        "last_words",
        _report_night,
        ring.hurricane,
        deaths.check_victory,
    ),
    "election": (
        NEW_SKILLS,
        counts(votes.elect, "vote", "abstain"),
    ),
    "wrath": (NEW_SKILLS, counts(hunter.vent_wrath, "wrath"), deaths.check_victory),
    "day": (
        NEW_SKILLS,
        counts(_hold_exile, "vote", "abstain"),
    ),
    "revote": (
        NEW_SKILLS,
        counts(_hold_exile, "vote", "abstain"),
    ),
    "dusk": (
        "mutton",
        "trap",
        "last_shot",
        hunter.lower_gun,
        villagers.hold_wards,
        "ward",
        NEW_SKILLS,
        deaths.check_victory,
    ),
}


def resolution_order(new: Collection[MoonSkill]) -> dict[str, list[Step]]:
    order: dict[str, list[Step]] = {}
    for stage, steps in RESOLUTION_ORDER.items():
        due = [
            s.id
            for s in new
            if s.resolves == stage or (s.resolves == AT_CLOSE and stage in s.stages) or callable(s.resolves)
        ]
        order[stage] = [each for step in steps for each in (due if step == NEW_SKILLS else [step])]
    return order


@cache
def _tagged(rules: AnyRules, tag: str) -> frozenset[str]:
    return frozenset(skill.id for skill in rules.skills.values() if tag in skill.tags)


def close_stage(rules: AnyRules, state: BloodMoonState) -> None:
    votes.tear_unclaimed_badge(state)
    ordered = {order.skill for order in state.orders}
    for step in rules.resolution_order[state.stage]:
        if not isinstance(step, str):
            step(state)
        elif step in ordered:
            for order in state.take_due(step):
                rules.resolve(state, order)
    if state.stage != OVER:
        _open_next(rules, state)
    if state.stage != OVER and state.night.breads:
        villagers.smell_bread(state, _tagged(rules, TARGETED))


def _open_next(rules: AnyRules, state: BloodMoonState) -> None:
    match state.stage:
        case "early":
            state.stage = "deep"
        case "deep":
            state.stage = "dawn"
            witch.save_whoever_is_attacked(rules, state)
        case "dawn":
            state.stage = "shot"
            hunter.take_aim(rules, state)
        case "shot":
            _daybreak(rules, state)
        case "election" | "wrath":
            state.stage = _daytime(state)
            if state.stage == "day" and votes.hidden(state):  # The event was announced hours ago.
                state.announce("why.hidden_vote")
        case "day" | "revote":
            if state.night.second_round:
                state.stage = "revote"
            else:
                _dusk(rules, state)
        case "dusk":
            _nightfall(state)


def _daytime(state: BloodMoonState) -> str:
    return "wrath" if state.holders("wrath") else "day"


def _daybreak(rules: AnyRules, state: BloodMoonState) -> None:
    fleeting = _tagged(rules, FLEETING)
    for seat in state.seats:
        for skill in fleeting.intersection(seat.skills):
            del seat.skills[skill]
    state.barred, state.night = state.night.fed, Night()
    state.stage = "day"
    moons.draw(state)
    moons.at_daybreak(state)
    state.stage = "election" if state.day == 1 else _daytime(state)


def _dusk(rules: AnyRules, state: BloodMoonState) -> None:
    _illness(state)
    state.stage = "dusk"
    moons.at_dusk(state)
    hunter.take_aim(rules, state)


def _nightfall(state: BloodMoonState) -> None:
    if state.day >= int(state.options["day_limit"]):
        state.announce("ending.day_limit", day=state.day)
        deaths.end(state, DRAW)
        return
    for seat in state.seats:
        seat.wronged = False
    state.day += 1
    state.stage = "early"
    moons.wake_the_dead(state)
