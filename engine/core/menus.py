"""What a seat can do now: the source of prompts, status screens, buttons and computer players' moves."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Final

from msgspec import Struct

from engine.core import guards
from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.ruleset import AnyRules
from engine.core.skills import AT_CLOSE, AT_ONCE, COMMON, UNPROMPTED, WRAPS, AnySkill, Form
from engine.core.table import OVER, AnyTable, Seat

SAMPLE_TEXT: Final = "……"


@cache
def _own_last(own: int, count: int) -> tuple[int, ...]:
    return (*range(1, own), *range(own + 1, count + 1), own)


class Offer(Struct):
    rules: AnyRules
    table: AnyTable
    seat: Seat
    skill: AnySkill
    form: Form
    standing: bool = False
    via: str = ""

    def allows(self, number: int) -> bool:
        target = self.table.seats[number - 1]
        return not guards.bar_target(self.rules, self.table, self.seat, self.skill, target, self.standing)

    def targets(self) -> Iterator[int]:
        """The seats that it may name, the user's own last."""
        return filter(self.allows, _own_last(self.seat.number, len(self.table.seats)) if self.form.most else ())

    def order(self, targets: tuple[int, ...] = (), word: str = "", text: str = "") -> Order:
        return Order(self.seat.number, self.skill.id, targets, word, text, self.standing, self.via)

    def example(self) -> Order | None:
        """A legal order, if there is one."""
        form = self.form
        targets = tuple(islice(self.targets(), form.least or 1))
        if len(targets) < form.least:
            return None
        text = SAMPLE_TEXT if form.text and not form.text_optional else ""
        return self.order(targets, form.words[0] if form.words else "", text)


def offer(
    rules: AnyRules, table: AnyTable, seat: Seat, skill: AnySkill, standing: bool = False, via: str = ""
) -> Offer:
    return Offer(rules, table, seat, skill, guards.form_of(table, seat, skill, standing), standing, via)


def menu(rules: AnyRules, table: AnyTable, seat: Seat) -> list[Offer]:
    """Every order that the seat could send now, those sent ahead and standing orders included."""
    if table.stage == OVER:
        return []
    held = [skill for skill in rules.skills.values() if skill.id in seat.skills or COMMON in skill.tags]
    usable = [s for s in held if table.stage in s.stages and not guards.bar_use(rules, table, seat, s)]
    plain = [offer(rules, table, seat, skill) for skill in usable if WRAPS not in skill.tags]
    wrapped = [
        offer(rules, table, seat, each.skill, via=wrapper.id)
        for wrapper in usable
        if WRAPS in wrapper.tags
        for each in plain
        if not guards.bar_sender(rules, table, Order(seat.number, each.skill.id, via=wrapper.id))
    ]
    standing = [offer(rules, table, seat, s, True) for s in held if s.standing and not guards.bar_standing(seat, s)]
    return [*plain, *wrapped, *standing]


def offer_lines(offers: list[Offer]) -> list[Line]:
    return [
        line("offer.standing" if each.standing else "offer.now", skill=each.via or each.skill.id, example=example)
        for each in offers
        if (example := each.example())
    ]


def _asked_for(stage: str, skill: AnySkill) -> bool:
    if stage not in skill.stages or UNPROMPTED in skill.tags:
        return False
    if skill.asks is not None:
        return stage in skill.asks
    return callable(skill.resolves) or skill.resolves in (AT_ONCE, AT_CLOSE, stage)


@cache
def _asked_in(rules: AnyRules, stage: str) -> dict[str, bool]:
    """The skills that a stage opens by asking for, and whether every seat has each."""
    return {skill.id: COMMON in skill.tags for skill in rules.skills.values() if _asked_for(stage, skill)}


def _asked_of(rules: AnyRules, table: AnyTable, seat: Seat) -> list[AnySkill]:
    """Those of them that the seat can use."""
    usable = []
    for name, common in _asked_in(rules, table.stage).items():
        if (common or seat.skills.get(name)) and not guards.bar_use(rules, table, seat, rules.skills[name]):
            usable.append(rules.skills[name])
    return usable


def prompt(rules: AnyRules, table: AnyTable) -> None:
    """As a stage opens, ask each seat that can act."""
    asked = _asked_in(rules, table.stage)
    everybody, held = any(asked.values()), asked.keys()
    for seat in table.seats:
        if (everybody or not held.isdisjoint(seat.skills)) and (usable := _asked_of(rules, table, seat)):
            _ask_for(rules, table, seat, usable)


def ask(rules: AnyRules, table: AnyTable, seat: Seat, skills: list[AnySkill]) -> None:
    """Tell a seat which of these skills it can use, with an example of each and the deadline."""
    _ask_for(rules, table, seat, [skill for skill in skills if not guards.bar_use(rules, table, seat, skill)])


def _ask_for(rules: AnyRules, table: AnyTable, seat: Seat, usable: list[AnySkill]) -> None:
    offers = []
    for skill in usable:
        if WRAPS in skill.tags:
            offers += [each for each in menu(rules, table, seat) if each.via == skill.id and each.skill in usable]
        else:
            offers.append(offer(rules, table, seat, skill))
    if lines := offer_lines(offers):
        table.tell(seat.number, "prompt", when=table.when, due=table.stage)
        table.tell_lines(seat.number, lines)


def unanswered(rules: AnyRules, table: AnyTable, seat: Seat) -> list[Offer]:
    """What the seat was asked for in this stage, and has sent no order for."""
    skills = _asked_of(rules, table, seat)
    for order in table.orders if skills else ():
        if order.seat == seat.number and not order.standing:
            skills = [skill for skill in skills if skill.place != rules.skills[order.skill].place]
    return [offer(rules, table, seat, skill) for skill in skills if WRAPS not in skill.tags]
