"""Blocks that put players out."""

from typing import Final

from moonwarden.engine.core.actions import Use
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import NOTHING, ONE, Form
from moonwarden.engine.core.state import NOBODY, OVER
from moonwarden.engine.games.classic import deaths, flow, sheriff
from moonwarden.engine.games.classic.powers import HARMS, Block, ClassicRules, Power
from moonwarden.engine.games.classic.state import ClassicState

CAUSES: Final = ("wolves", "strike", "poison", "exile", "shot", "blast", "duel", "dream", "charm", "heartbreak")
CAUSE_BY_HOUR: Final = {"night": "strike", "first_night": "strike", "witch": "poison", "day": "shot", "death": "shot"}
AT_MOST_ONE: Final = Form(0, 1)


def _why_not_hunt(power: Power) -> Line | None:
    alone = not power.rules.in_pack(power.seat)
    return line("why.pack_lives") if alone and power.rules.pack(power.state) else None


def count_hunt(rules: ClassicRules, state: ClassicState) -> None:
    """The most named is the victim, and a tie goes to the latest named."""
    votes: dict[int, int] = {}
    for order in [order for order in state.orders if order.skill == "kill"]:
        state.orders.remove(order)
        state.trace("trace.used", seat=order.seat, order=order)
        if order.seat in state.night.blocked:
            state.trace("trace.blocked", seat=order.seat)
        else:
            votes[order.targets[0]] = votes.pop(order.targets[0], 0) + 1
    if votes:
        state.night.victim = state.night.reached(max(reversed(votes), key=votes.__getitem__))
        state.night.blows.append((state.night.victim, "wolves", NOBODY))
        state.trace("trace.victim", seat=state.night.victim)


def _kill(power: Power, use: Use) -> None:
    rules, state, seat, ability = power
    target, cause = use.targets[0], CAUSE_BY_HOUR[ability.when]
    if ability.when not in ("day", "death"):
        state.night.blows.append((target, cause, seat.number))
        return
    state.announce("day.shot", seat=seat.number, skill=ability.id, target=target)
    if deaths.kill(rules, state, state.seat(target), cause, seat.number):
        state.announce("day.killed", seat=target)
    flow.give_last_words(state, flow.announce_day_deaths(rules, state, [target]))


def _duel(power: Power, use: Use) -> None:
    rules, state, knight, _ = power
    target = state.seat(use.targets[0])
    knight.shown = True
    state.announce(
        "duel.won" if target.wolf else "duel.lost", seat=knight.number, role=knight.role, target=target.number
    )
    if target.wolf:
        deaths.kill(rules, state, target, "duel", knight.number)
        flow.end_day(state, flow.announce_day_deaths(rules, state, [target.number]))
    else:
        deaths.kill(rules, state, knight, "lost_duel")
        flow.give_last_words(state, flow.announce_day_deaths(rules, state, [knight.number]))


def _explode(power: Power, use: Use) -> None:
    rules, state, wolf, _ = power
    named, overnight = [wolf.number, *use.targets], list(state.fallen)
    unannounced = [number for number in overnight if number not in named]
    state.announce("day.exploded", seat=wolf.number)
    deaths.kill(rules, state, wolf, "explode")
    wolf.cause = "explode"  # Even if he had died in the night, unannounced: he has given up his shot.
    for target in use.targets:
        wolf.shown = True
        state.announce("day.blasted", seat=wolf.number, role=wolf.role, target=target)
        deaths.kill(rules, state, state.seat(target), "blast", wolf.number)
    # During the election the night's dead are still to be announced, and must not pass for followers.
    state.fallen = [number for number in state.fallen if number not in unannounced]
    dead = flow.announce_day_deaths(rules, state, named)
    if not state.electing:
        flow.end_day(state, dead)
        return
    state.fallen = unannounced
    night_dead = flow.announce_night(rules, state, [number for number in overnight if number in named])
    if state.stage != OVER:
        sheriff.break_election(state)
        # After night 1 its dead have no last words, but the wolf's 过 must not cut short their time for a shot.
        theirs = night_dead if state.day == 1 or not night_dead else [NOBODY]
        state.stage, state.turns, state.candidates = "last_words", [*dead, *theirs], []


BLOCKS: Final = (
    Block(id="hunt", whens=("night",), form=ONE, tag=HARMS, why_not=_why_not_hunt),
    Block(
        id="kill",
        whens=("night", "first_night", "witch", "day", "death"),
        settings=("uses", "on_self", "twice_running", "must", "causes"),
        causes=CAUSES,
        form=ONE,
        tag=HARMS,
        effect=_kill,
    ),
    Block(id="duel", whens=("day",), settings=("uses",), form=ONE, tag=HARMS, effect=_duel),
    Block(
        id="explode",
        whens=("day",),
        form=AT_MOST_ONE,
        narrow=lambda power: AT_MOST_ONE if power.rules.held(power.seat, "blast") else NOTHING,
        effect=_explode,
    ),
    Block(id="blast"),  # Its holder's 自爆 may take a player along.
)
