"""Turns an ability's record into a skill, and takes each use of one through blocks and swaps to its effect."""

from functools import partial
from typing import Final

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Order, Use
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import ANSWER, AT_CLOSE, AT_ONCE, OTHERS, POSTHUMOUS, UNPROMPTED, tags
from moonwarden.engine.games.classic.powers import ClassicRules, Power, holders
from moonwarden.engine.games.classic.records import Ability
from moonwarden.engine.games.classic.state import DEPARTURES, NIGHT, SPEECHES, ClassicSkill, ClassicState, Player

_STAGES: Final = {
    "night": ("night",),
    "first_night": ("night",),
    "witch": ("witch",),
    "day": ("speech", "runoff_speech"),
    "death": DEPARTURES,
    "always": (),
}
_TAGS: Final = {"day": (UNPROMPTED,), "death": (POSTHUMOUS, ANSWER)}


def skill_of(rules: ClassicRules, ability: Ability) -> ClassicSkill:
    block = rules.blocks[ability.id]
    stages = SPEECHES if block.id == "explode" else _STAGES[ability.when]
    narrow, complete = block.narrow, block.complete
    marks = [block.id, block.tag, *_TAGS.get(ability.when, ()), "" if ability.on_self else OTHERS]
    return ClassicSkill(
        id=ability.id,
        stages=stages,
        resolves=AT_CLOSE if stages and stages[0] in NIGHT else AT_ONCE,
        form=block.form,
        uses=ability.uses,
        tags=tags(*filter(None, marks)),
        slot=ability.slot,
        narrow=narrow and (lambda state, seat: narrow(Power(rules, state, seat, ability))),
        complete=complete and (lambda state, seat, order: complete(Power(rules, state, seat, ability), order)),
        why_not=partial(_why_not, rules, ability),
        why_not_target=partial(_why_not_target, rules, ability)
        if block.why_not_target or not ability.twice_running
        else None,
    )


def _why_not(rules: ClassicRules, ability: Ability, state: ClassicState, seat: Player) -> Line | None:
    match ability.when:
        case "first_night" if state.day > 1:
            return line("why.first_night_only", skill=ability.id)
        case "day" if state.electing and ability.block != "explode":
            return line("why.not_in_election", skill=ability.id)
        case "day" if ability.id in seat.named and seat.named[ability.id][0] == state.day:
            return line("why.once_a_day", skill=ability.id)
        case "death" if seat.number not in state.departing:
            return line("why.departed", skill=ability.id)
        case "death" if seat.cause not in ability.causes:
            return line("why.wrong_death", skill=ability.id)
    why_not = rules.blocks[ability.id].why_not
    return why_not(Power(rules, state, seat, ability)) if why_not else None


def _why_not_target(
    rules: ClassicRules, ability: Ability, state: ClassicState, seat: Player, target: Player
) -> Line | None:
    if not ability.twice_running and target.number in seat.named_last_night(ability.id, state.day):
        return line("why.twice_running", skill=ability.id, target=target.number)
    why_not_target = rules.blocks[ability.id].why_not_target
    return why_not_target(Power(rules, state, seat, ability), target) if why_not_target else None


def fill_by_lot(rules: ClassicRules, state: ClassicState) -> None:
    """For the abilities that must be used. The lot avoids last night's target, whom a second dream would kill."""
    for seat in holders(state, rules.compulsory):
        for offer in menus.unanswered(rules, state, seat):
            skill, earlier = offer.skill.id, seat.named_last_night(offer.skill.id, state.day)
            drawn = sorted(state.lot("must", seat.number, skill).shuffled(offer.targets()), key=earlier.__contains__)
            if skill in rules.compulsory and len(drawn) >= offer.form.least:
                order = Order(seat.number, skill, tuple(drawn[: offer.form.least]), due=state.stage)
                state.orders.append(order)
                state.tell(seat.number, "result.by_lot", order=order)


def resolve(rules: ClassicRules, state: ClassicState, order: Order) -> None:
    seat, ability = state.seat(order.seat), rules.abilities[order.skill]
    power, effect, reached = Power(rules, state, seat, ability), rules.blocks[order.skill].effect, order.targets
    seat.spend(order.skill)
    state.trace("trace.used", seat=seat.number, order=order)
    seat.named[order.skill] = (state.day, order.targets)
    if state.stage in NIGHT:
        if seat.number in state.night.blocked and ability.block != "block":  # Blocks are simultaneous.
            state.trace("trace.blocked", seat=seat.number)
            if ability.block == "inspect":
                power.learn(line("result.nothing", day=state.day, skill=ability.id))
            return
        if state.night.swaps and ability.block not in ("redirect", "save"):
            reached = tuple(map(state.night.reached, order.targets))
            if reached != order.targets:
                state.trace("trace.swapped", seats=reached)
    if effect:
        effect(power, Use.of(order, order.targets, reached))
