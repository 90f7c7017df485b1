"""What a seat can do now: the source of prompts, status screens, buttons and computer players' moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Final

from engine.core import guards
from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.ruleset import AnyRules
from engine.core.skills import AT_CLOSE, AT_ONCE, COMMON, UNPROMPTED, WRAPS, AnySkill, Form
from engine.core.table import OVER, AnyTable, Seat

SAMPLE_TEXT: Final = "……"


@dataclass(slots=True)
class Offer:
    rules: AnyRules
    table: AnyTable
    seat: Seat
    skill: AnySkill
    form: Form
    standing: bool = False
    via: str = ""

    def targets(self) -> Iterator[int]:
        """The seats that it may name, the user's own last."""
        if self.form.most:
            rules, table, seat, skill = self.rules, self.table, self.seat, self.skill
            for target in (*table.seats[: seat.number - 1], *table.seats[seat.number :], seat):
                if not guards.bar_target(rules, table, seat, skill, target, self.standing):
                    yield target.number

    def order(self, targets: tuple[int, ...] = (), word: str = "", text: str = "") -> Order:
        return Order(self.seat.number, self.skill.id, targets, word, text, self.standing, self.via)

    def example(self) -> Order | None:
        """A legal order, if there is one."""
        form = self.form
        targets = tuple(islice(self.targets(), max(form.least, 1)))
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


def _asked_for(table: AnyTable, skill: AnySkill) -> bool:
    if table.stage not in skill.stages or UNPROMPTED in skill.tags:
        return False
    if skill.asks is not None:
        return table.stage in skill.asks
    return callable(skill.resolves) or skill.resolves in (AT_ONCE, AT_CLOSE, table.stage)


def prompt(rules: AnyRules, table: AnyTable) -> None:
    """As a stage opens, ask each seat that can act."""
    asked = [skill for skill in rules.skills.values() if _asked_for(table, skill)]
    for seat in table.seats:
        if held := [skill for skill in asked if skill.id in seat.skills or COMMON in skill.tags]:
            ask(rules, table, seat, held)


def ask(rules: AnyRules, table: AnyTable, seat: Seat, skills: list[AnySkill]) -> None:
    """Tell a seat which of these skills it can use, with an example of each and the deadline."""
    offers = []
    for skill in skills:
        if WRAPS in skill.tags:
            offers += [each for each in menu(rules, table, seat) if each.via == skill.id and each.skill in skills]
        elif not guards.bar_use(rules, table, seat, skill):
            offers.append(offer(rules, table, seat, skill))
    if lines := offer_lines(offers):
        table.tell_lines(seat.number, [line("prompt", when=table.when, due=table.stage), *lines])


def unanswered(rules: AnyRules, table: AnyTable, seat: Seat) -> list[Offer]:
    """What the seat was asked for in this stage, and has sent no order for."""
    answered = {rules.skills[o.skill].place for o in table.orders if o.seat == seat.number and not o.standing}
    return [
        each
        for each in menu(rules, table, seat)
        if not each.standing and not each.via and _asked_for(table, each.skill) and each.skill.place not in answered
    ]
