"""What a seat can do now: the source of prompts, status screens, buttons and computer players' moves."""

from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from typing import Final

from msgspec import Struct

from moonwarden.engine.core import guards
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import AT_CLOSE, AT_ONCE, COMMON, UNPROMPTED, WRAPS, AnySkill, Form
from moonwarden.engine.core.state import OVER, AnyState, Seat

SAMPLE_TEXT: Final = "……"
REMEMBERED_HANDS: Final = 8192


@cache
def _own_last(own: int, count: int) -> tuple[int, ...]:
    return (*range(1, own), *range(own + 1, count + 1), own)


class Offer(Struct):
    rules: AnyRules
    state: AnyState
    seat: Seat
    skill: AnySkill
    form: Form
    standing: bool = False
    via: str = ""

    def allows(self, number: int) -> bool:
        target = self.state.seats[number - 1]
        return not guards.why_not_target(self.rules, self.state, self.seat, self.skill, target, self.standing)

    def targets(self) -> Iterator[int]:
        """The seats that it may name, the user's own last."""
        return filter(self.allows, self._candidates())

    def _candidates(self) -> tuple[int, ...]:
        return _own_last(self.seat.number, len(self.state.seats)) if self.form.most else ()

    def order(self, targets: tuple[int, ...] = (), word: str = "", text: str = "") -> Order:
        return Order(self.seat.number, self.skill.id, targets, word, text, self.standing, self.via)

    def example(self) -> Order | None:
        """A legal order, if there is one."""
        form = self.form
        targets: tuple[int, ...] = ()
        for number in self._candidates():
            if self.allows(number):
                targets += (number,)
                if len(targets) >= form.least:
                    break
        if len(targets) < form.least:
            return None
        text = SAMPLE_TEXT if form.text and not form.text_optional else ""
        return self.order(targets, form.words[0] if form.words else "", text)


def offer(
    rules: AnyRules, state: AnyState, seat: Seat, skill: AnySkill, standing: bool = False, via: str = ""
) -> Offer:
    return Offer(rules, state, seat, skill, guards.form_of(state, seat, skill, standing), standing, via)


def menu(rules: AnyRules, state: AnyState, seat: Seat) -> list[Offer]:
    """Every order that the seat could send now, those sent ahead and standing orders included."""
    if state.stage == OVER:
        return []
    held = [skill for skill in rules.skills.values() if skill.id in seat.skills or COMMON in skill.tags]
    usable = [s for s in held if state.stage in s.stages and not guards.why_not_use(rules, state, seat, s)]
    plain = [offer(rules, state, seat, skill) for skill in usable if WRAPS not in skill.tags]
    wrapped = [each for s in usable if WRAPS in s.tags for each in _wrapped(rules, state, seat, s, usable)]
    standing = [offer(rules, state, seat, s, True) for s in held if s.standing and not guards.why_not_standing(seat, s)]
    return [*plain, *wrapped, *standing]


def _wrapped(
    rules: AnyRules, state: AnyState, seat: Seat, wrapper: AnySkill, skills: Sequence[AnySkill]
) -> list[Offer]:
    return [
        offer(rules, state, seat, skill, via=wrapper.id)
        for skill in skills
        if not guards.why_not_sender(rules, state, seat, skill, Order(seat.number, skill.id, via=wrapper.id))
    ]


def offer_lines(offers: list[Offer]) -> list[Line]:
    lines = []
    for each in offers:
        if example := each.example():
            key = "offer.standing" if each.standing else "offer.now"
            lines.append(Line(key, {"skill": each.via or each.skill.id, "example": example}))
    return lines


def _asked_for(stage: str, skill: AnySkill) -> bool:
    if stage not in skill.stages or UNPROMPTED in skill.tags:
        return False
    if skill.asks is not None:
        return stage in skill.asks
    return callable(skill.resolves) or skill.resolves in (AT_ONCE, AT_CLOSE, stage)


@cache
def _asked_in(rules: AnyRules, stage: str) -> tuple[AnySkill, ...]:
    """The skills that a stage opens by asking for."""
    return tuple(skill for skill in rules.skills.values() if _asked_for(stage, skill))


@lru_cache(maxsize=REMEMBERED_HANDS)
def _asked_of(rules: AnyRules, stage: str, *hand: str) -> tuple[AnySkill, ...]:
    """Those of them that a seat with these skills has."""
    return tuple(skill for skill in _asked_in(rules, stage) if skill.id in hand or COMMON in skill.tags)


def prompt(rules: AnyRules, state: AnyState) -> None:
    """As a stage opens, ask each seat that can act."""
    stage = state.stage
    for seat in state.seats:
        if skills := _asked_of(rules, stage, *seat.skills):
            ask(rules, state, seat, skills)


def ask(rules: AnyRules, state: AnyState, seat: Seat, skills: Sequence[AnySkill]) -> None:
    """Tell a seat which of these skills it can use, with an example of each and the deadline."""
    offers = []
    for skill in skills:
        if guards.why_not_use(rules, state, seat, skill):
            continue
        if WRAPS in skill.tags:
            offers += _wrapped(rules, state, seat, skill, skills)
        else:
            offers.append(offer(rules, state, seat, skill))
    if offers and (lines := offer_lines(offers)):
        state.tell(seat.number, "prompt", when=state.when, due=state.stage)
        state.tell_lines(seat.number, lines)


def unanswered(rules: AnyRules, state: AnyState, seat: Seat, besides: Container[str] = ()) -> list[Offer]:
    """What the seat was asked for in this stage, and has sent no order for. `besides` are slots to leave out."""
    offers = []
    for skill in _asked_of(rules, state.stage, *seat.skills):
        if skill.slot in besides or WRAPS in skill.tags or guards.why_not_use(rules, state, seat, skill):
            continue
        for order in state.orders:
            if order.seat == seat.number and not order.standing and rules.skills[order.skill].slot == skill.slot:
                break
        else:
            offers.append(offer(rules, state, seat, skill))
    return offers
