"""The order in which everything resolves, and which stage follows which."""

from collections.abc import Callable
from functools import cache
from typing import Final

from engine.core.ruleset import AnyRules
from engine.core.table import DRAW, OVER, numbers
from engine.games.bloodmoon import deaths, gifts, hunter, moons, ring, villagers, votes, witch
from engine.games.bloodmoon.state import FLEETING, TARGETED, Night, Village


def _collect_signers(table: Village) -> None:
    """魔鬼契约."""
    signers, table.night.signers = table.night.signers, []
    for number in signers:
        deaths.strike_down(table, table.seat(number), "pact")


def _announce_night(table: Village) -> None:
    dead = [seat for seat in table.seats if not seat.gone and not seat.alive]
    table.announce("daybreak.deaths" if dead else "daybreak.peaceful", seats=numbers(dead))
    if table.night.exiled:
        table.announce("daybreak.exiled", seats=table.night.exiled)
    for seat in dead:
        deaths.make_known(table, seat)
        if seat.number in table.night.loyal:
            table.announce("daybreak.card_shown", seat=seat.number, role=seat.role)


def _report_night(table: Village) -> None:
    night = table.night
    if night.fallen:  # 陷阱
        table.announce("daybreak.fallen", seats=sorted(set(night.fallen)))
        table.traps = [number for number in table.traps if number not in night.sprung]
    for role, faction in night.dreamt:  # 梦游者
        table.announce("daybreak.dream", role=role, faction=faction)
    for seat in table.living() if night.visits else ():  # 退潮
        if visitors := sorted({user for user, target in night.visits if target == seat.number}):
            table.tell(seat.number, "daybreak.ebb", seats=visitors)


def _illness(table: Village) -> None:
    """病发."""
    for seat in table.seats:
        if seat.ill and deaths.kill_openly(table, seat, "illness"):
            table.announce("vote.illness", seat=seat.number)


# A name resolves that skill's orders. A function is a step of the game's own.
RESOLUTION_ORDER: Final[dict[str, tuple[str | Callable[[Village], None], ...]]] = {
    "early": ("revenant", "letter", gifts.count_the_dead, "claw_mark", "fog", "swap", "vaccinate", "bread", "rose"),
    "deep": ("kill", "infect", "sorcery", "rose", witch.whisper),
    "dawn": ("antidote", "poison", witch.fall_deaf, "cure", "divine", "rose", deaths.settle_blows),
    "shot": (
        "last_shot",
        hunter.lower_gun,
        "rose",
        deaths.settle_blows,
        _collect_signers,
        _announce_night,
        "last_words",
        _report_night,
        ring.hurricane,
        deaths.check_victory,
    ),
    "election": (votes.elect,),
    "wrath": (hunter.vent_wrath, deaths.check_victory),
    "day": (),  # The count decides what opens next: see `_open_next`.
    "revote": (),
    "dusk": ("mutton", "trap", "last_shot", hunter.lower_gun, "ward", deaths.check_victory),
}


@cache
def _tagged(rules: AnyRules, tag: str) -> frozenset[str]:
    return frozenset(skill.id for skill in rules.skills.values() if tag in skill.tags)


def close_stage(rules: AnyRules, table: Village) -> None:
    votes.tear_unclaimed_badge(table)
    ordered = {order.skill for order in table.orders}
    for step in RESOLUTION_ORDER[table.stage]:
        if not isinstance(step, str):
            step(table)
        elif step in ordered:
            for order in table.take_due(step):
                rules.resolve(table, order)
    if table.stage != OVER:
        _open_next(rules, table)
    if table.stage != OVER and table.night.bread:
        villagers.smell_bread(table, _tagged(rules, TARGETED))


def _open_next(rules: AnyRules, table: Village) -> None:
    match table.stage:
        case "early":
            table.stage = "deep"
        case "deep":
            table.stage = "dawn"
            witch.save_whoever_is_attacked(rules, table)
        case "dawn":
            table.stage = "shot"
            hunter.take_aim(rules, table)
        case "shot":
            _daybreak(rules, table)
        case "election" | "wrath":
            table.stage = _daytime(table)
            if table.stage == "day" and votes.hidden(table):  # The event was announced hours ago.
                table.announce("why.hidden_vote")
        case "day" | "revote":
            if votes.hold_exile(table):
                table.stage = "revote"
            else:
                _dusk(rules, table)
        case "dusk":
            _nightfall(table)


def _daytime(table: Village) -> str:
    return "wrath" if table.holders("wrath") else "day"


def _daybreak(rules: AnyRules, table: Village) -> None:
    fleeting = _tagged(rules, FLEETING)
    for seat in table.seats:
        for skill in fleeting.intersection(seat.skills):
            del seat.skills[skill]
    table.barred, table.night = table.night.fed, Night()
    table.stage = "day"
    moons.draw(table)
    moons.at_daybreak(table)
    table.stage = "election" if table.day == 1 else _daytime(table)


def _dusk(rules: AnyRules, table: Village) -> None:
    _illness(table)
    table.stage = "dusk"
    moons.at_dusk(table)
    hunter.take_aim(rules, table)


def _nightfall(table: Village) -> None:
    if table.day >= int(table.options["day_limit"]):
        deaths.end(table, DRAW)
        return
    for seat in table.seats:
        seat.wronged = False
    table.day += 1
    table.stage = "early"
    moons.wake_the_dead(table)
