"""Turns clauses into orders: picks the skill that slang or a bare answer means, from the speaker's own menu."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from moonwarden.adapters.parser.clauses import Clause
from moonwarden.adapters.parser.doubts import Choices, Suggestion
from moonwarden.adapters.parser.lexicon import VERBS, Mark, Meaning, family
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import line, refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import AT_ONCE, UNPROMPTED, AnySkill

_MOST_ORDERS: Final = 5


def to_orders(speaker: Speaker, clauses: list[Clause], text: str = "") -> tuple[Order | Withdraw, ...]:
    if len(clauses) > _MOST_ORDERS:
        raise refusal("parser.one_by_one")
    found = tuple(dict.fromkeys(action for clause in clauses for action in _actions(speaker, clause, text)))
    if len(clauses) > 1:
        if not all(map(speaker.fits, found)):
            raise refusal("parser.tangled")
        for first, second in combinations(found, 2):
            _refuse_conflict(speaker.rules, first, second)
    return found


def refuse_before_night(speaker: Speaker, orders: Sequence[Order | Withdraw]) -> None:
    """By day, `今晚打9` must not strike at once."""
    rules = speaker.rules
    if speaker.view.public.night:
        return
    for skill in (rules.skills[order.skill] for order in orders if isinstance(order, Order) and not order.standing):
        if (offer := speaker.offer(skill)) and offer.due == AT_ONCE:
            raise refusal("parser.not_yet", skill=skill.id)


def _refuse_conflict(rules: AnyRules, first: Order | Withdraw, second: Order | Withdraw) -> None:
    if isinstance(first, Order) and isinstance(second, Order):
        if rules.clash(first, second):
            raise refusal("parser.conflict", first=first, second=second)
    elif isinstance(first, Order) and second.skill in ("", first.skill, first.via, rules.skills[first.skill].slot):
        raise refusal("parser.retracted")
    elif isinstance(second, Order) and first.skill == rules.skills[second.skill].slot != second.skill:
        raise refusal("parser.tangled")  # 空刀，刀3


def _actions(speaker: Speaker, clause: Clause, text: str) -> list[Order | Withdraw]:
    number = speaker.number
    if clause.passes:
        if clause.filled or clause.withdraws or clause.standing:
            raise refusal("parser.tangled")
        return [Withdraw(number, speaker.rules.skills[clause.skills[0]].slot)]
    if not clause.skills:
        return [Withdraw(number) if clause.withdraws else _only(_answers(speaker, clause))]
    skills = speaker.meant(clause.skills, clause.named, clause.standing)
    if clause.withdraws:
        if len(skills) > 1:
            raise Suggestion([f"skill.{skill.id}" for skill in skills])
        return [Withdraw(number, clause.via or skills[0].id)]
    if clause.needs_target and not (clause.filled or text):
        raise refusal("parser.tangled")
    orders = [_order(speaker, clause, skill, text) for skill in skills]
    order = _only([each for each in orders if speaker.fits(each)] or orders) if len(orders) > 1 else orders[0]
    if clause.words and not order.word:
        raise refusal("why.no_word", skill=order.skill)
    _refuse_run_together(speaker, clause, order)
    return [order]


def _order(speaker: Speaker, clause: Clause, skill: AnySkill, text: str = "") -> Order:
    # A switch such as `生存 关` can only be a standing order.
    standing = clause.standing or bool(clause.words and skill.standing and not skill.stages)
    form = (skill.standing if standing else None) or skill.form
    targets: tuple[int, ...] = clause.seats
    word = ""
    if clause.words:
        kinds = {family(each) for each in form.words}
        known = [each for each in clause.words if each in form.words]
        word = next(iter(known or [each for each in clause.words if family(each) in kinds]), "")
    elif len(targets) == 1 and form.words and form.words[0].isdecimal() and clause.targets[0].mark is Mark.NUMBER:
        targets, word = (), str(clause.seats[0])
    return Order(speaker.number, skill.id, targets, word, text, standing, clause.via)


def _only(orders: list[Order]) -> Order:
    if not orders:
        raise refusal("parser.no_prompt")
    if len(orders) > 1:
        raise Choices(line("parser.which"), *(line("parser.choice", example=order) for order in orders))
    return orders[0]


def _refuse_run_together(speaker: Speaker, clause: Clause, order: Order) -> None:
    """`接种12` may be seats 1 and 2. The exact form, `接种 12`, is seat 12."""
    if len(order.targets) != 1 or (clause.named and clause.set_off):
        return
    figures = clause.targets[0].text
    if not (figures.isascii() and figures.isdigit()) or "0" in figures or not 1 < len(figures) == len(set(figures)):
        return
    if speaker.form(speaker.rules.skills[order.skill], order.standing).most > 1:
        raise refusal("parser.run_together", word=figures)


def lone_word(speaker: Speaker, meaning: Meaning) -> Order | None:
    """By itself, 战斗 may answer `禁用`, and "no" may be slang for a skill that is on offer."""
    rules = speaker.rules
    orders = _answers(speaker, Clause(words=meaning.words)) if meaning.words else []
    if not orders and meaning.mark in VERBS:
        return None
    for skill in (rules.skills[name] for name in meaning.skills):
        order = Order(speaker.number, skill.id)
        offered = speaker.offer(skill)
        if offered and speaker.fits(order):
            orders.append(order)
    return _only(orders) if orders else None


def _answers(speaker: Speaker, clause: Clause) -> list[Order]:
    """The open prompts that a bare number, name or word fits."""
    view = speaker.view

    def fitting(offers: list[menus.Offer]) -> list[Order]:
        orders = (_order(speaker, clause, offer.skill) for offer in offers if speaker.may_know(offer.skill))
        return [order for order in orders if bool(order.word) >= bool(clause.words) and speaker.fits(order)]

    closing = [
        offer
        for offer in speaker.offers
        if not (offer.standing or offer.via or UNPROMPTED in offer.skill.tags) and offer.due == view.public.stage
    ]
    asked = view.unanswered()
    orders = fitting(asked)
    # What resolves at once cannot be taken back, so it does not win over a change to an earlier answer.
    if all(offer.due == AT_ONCE for offer in asked if fitting([offer])):
        orders += fitting(closing)
    return list(dict.fromkeys(orders))
