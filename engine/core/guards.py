"""Whether an order is legal. Refusals, menus and returned orders all come from these checks."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import Ruleset
from moonwarden.engine.core.skills import ANY_LIFE, COMMON, NAMES_DEAD, OTHERS, POSTHUMOUS, WRAPS, Form, Skill
from moonwarden.engine.core.state import S, T


def why_not_holder(seat: S, skill: Skill[T, S]) -> Line | None:
    left = seat.skills.get(skill.id)
    if left is None and COMMON not in skill.tags:
        return line("why.not_held", skill=skill.id)
    if left == 0:
        return line("why.spent", skill=skill.id)
    if seat.knows_out:
        return line("why.you_are_out", skill=skill.id)
    if seat.announced_out != (POSTHUMOUS in skill.tags) and ANY_LIFE not in skill.tags:
        return line("why.you_are_out" if seat.announced_out else "why.only_the_dead", skill=skill.id)
    return None


def why_not_use(rules: Ruleset[T, S], state: T, seat: S, skill: Skill[T, S]) -> Line | None:
    """Why the seat cannot send an order for this skill now, whatever its targets."""
    return (
        why_not_holder(seat, skill)
        or (None if state.stage in skill.stages else _out_of_hours(rules, state, skill))
        or (skill.why_not(state, seat) if skill.why_not else None)
        or rules.why_not(state, seat, skill)
    )


def _out_of_hours(rules: Ruleset[T, S], state: T, skill: Skill[T, S]) -> Line:
    if not skill.stages:
        return line("why.passive", skill=skill.id)
    now = rules.stage(state.stage)
    earlier = rules.stages[: rules.stages.index(now)]
    late = any(stage.id == skill.stages[-1] and stage.night == now.night for stage in earlier)
    return line("why.too_late" if late else "why.wrong_stage", skill=skill.id, stage=state.stage, stages=skill.stages)


def why_not_standing(seat: S, skill: Skill[T, S]) -> Line | None:
    return why_not_holder(seat, skill) or (None if skill.standing else line("why.no_standing", skill=skill.id))


def why_not_target(
    rules: Ruleset[T, S], state: T, seat: S, skill: Skill[T, S], target: S, standing: bool = False
) -> Line | None:
    if target.announced_out != (NAMES_DEAD in skill.tags):
        return line("why.target_out" if target.announced_out else "why.target_not_out", target=target.number)
    if target is seat and OTHERS in skill.tags:
        return line("why.not_yourself", skill=skill.id)
    if standing:  # Range limits are judged when it fires.
        return None
    return (skill.why_not_target(state, seat, target) if skill.why_not_target else None) or rules.why_not_target(
        state, seat, skill, target
    )


def form_of(state: T, seat: S, skill: Skill[T, S], standing: bool = False) -> Form:
    if standing and skill.standing:
        return skill.standing
    return skill.narrow(state, seat) if skill.narrow else skill.form


def why_not_form(state: T, form: Form, order: Order) -> Line | None:
    skill, count = order.skill, len(order.targets)
    for target in order.targets:
        if not 1 <= target <= len(state.seats):
            return line("why.no_such_seat", number=target, count=len(state.seats))
    if not form.least <= count <= form.most:
        key = "why.no_targets" if not form.most else "why.count" if form.least == form.most else "why.count_between"
        return line(key, skill=skill, least=form.least, most=min(form.most, len(state.seats)))
    if count > 1 and len(set(order.targets)) < count:
        return line("why.same_target", skill=skill)
    if order.word not in (form.words or ("",)):
        return line("why.word" if form.words else "why.no_word", skill=skill, words=form.words)
    if len(order.text) > form.text:
        return line("why.too_long" if form.text else "why.no_text", skill=skill, most=form.text, length=len(order.text))
    if form.text and not form.text_optional and not order.text:
        return line("why.text_missing", skill=skill)
    return None


def why_not_sender(rules: Ruleset[T, S], state: T, seat: S, skill: Skill[T, S], order: Order) -> Line | None:
    if order.standing:
        return why_not_standing(seat, skill) or (line("why.no_standing", skill=order.via) if order.via else None)
    if order.via:
        wrapper = rules.skills[order.via]
        if WRAPS not in wrapper.tags:
            return line("why.no_word", skill=wrapper.id)
        if why := why_not_use(rules, state, seat, wrapper) or (
            wrapper.why_not_order and wrapper.why_not_order(state, seat, order)
        ):
            return why
    return why_not_use(rules, state, seat, skill) or (
        line("why.wraps", skill=skill.id) if WRAPS in skill.tags else None
    )


def why_not_content(rules: Ruleset[T, S], state: T, seat: S, skill: Skill[T, S], order: Order) -> Line | None:
    for target in order.targets:
        if why := why_not_target(rules, state, seat, skill, state.seat(target), order.standing):
            return why
    return skill.why_not_order(state, seat, order) if skill.why_not_order and not order.standing else None
