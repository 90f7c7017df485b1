"""What a seat can do now: the source of prompts, status screens, buttons and computer players' moves."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Final

from moonwarden.engine.core import guards
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import ANY_LIFE, COMMON, IN_GROUP, POSTHUMOUS, WRAPS, AnySkill
from moonwarden.engine.core.state import NOBODY, OVER, AnyState, Seat

SAMPLE_TEXT: Final = "……"


class Offer:
    """One order that a seat could send. It is part of the seat's view, and shows nothing more of the state."""

    __slots__ = ("_rules", "_seat", "_state", "form", "skill", "standing", "via")

    def __init__(
        self, rules: AnyRules, state: AnyState, seat: Seat, skill: AnySkill, standing: bool = False, via: str = ""
    ) -> None:
        self._rules, self._state, self._seat = rules, state, seat
        self.skill, self.standing, self.via = skill, standing, via
        self.form = guards.form_of(state, seat, skill, standing)

    @property
    def due(self) -> str:
        """The stage whose close would resolve it, or AT_ONCE."""
        return self.skill.due(self._state, self._seat)

    def allows(self, number: int) -> bool:
        target = self._state.seats[number - 1]
        return not guards.why_not_target(self._rules, self._state, self._seat, self.skill, target, self.standing)

    def targets(self) -> Iterator[int]:
        """The seats that it may name, the user's own last."""
        own, count = self._seat.number, len(self._state.seats)
        return filter(self.allows, chain(range(1, own), range(own + 1, count + 1), [own]) if self.form.most else ())

    def order(self, targets: tuple[int, ...] = (), word: str = "", text: str = "") -> Order:
        return Order(self._seat.number, self.skill.id, targets, word, text, self.standing, self.via)

    def unwrapped(self) -> "Offer":
        """The same use, as it would be written after its wrapping skill."""
        return Offer(self._rules, self._state, self._seat, self.skill, self.standing)

    def example(self) -> Order | None:
        """A legal order, if there is one."""
        form = self.form
        targets = tuple(islice(self.targets(), max(form.least, 1)))
        if len(targets) < form.least:
            return None
        text = SAMPLE_TEXT if form.text and not form.text_optional else ""
        return self.order(targets, form.words[0] if form.words else "", text)

    def pattern(self) -> Order | None:
        """An example with a blank for each seat, since a real one would read as advice."""
        if not (example := self.example()):
            return None
        implied = self.skill.complete and not self.form.least
        return self.order(() if implied else (NOBODY,) * len(example.targets), example.word, example.text)

    @property
    def purpose(self) -> Line | None:
        """What it does now, where the skill's `brief` would not say."""
        return self.skill.purpose(self._state, self._seat) if self.skill.purpose and not self.standing else None


def menu(rules: AnyRules, state: AnyState, seat: Seat) -> list[Offer]:
    """Every order that the seat could send now, those sent ahead and standing orders included."""
    if state.stage == OVER:
        return []
    held = _held(seat, rules.skills.values())
    usable = [s for s in held if state.stage in s.stages and not guards.why_not_use(rules, state, seat, s)]
    plain = [Offer(rules, state, seat, skill) for skill in usable if WRAPS not in skill.tags]
    wrapped = [each for s in usable if WRAPS in s.tags for each in _wrapped(rules, state, seat, s, usable)]
    standing = [Offer(rules, state, seat, s, True) for s in held if s.standing and not guards.why_not_standing(seat, s)]
    return [*plain, *wrapped, *standing]


def _wrapped(
    rules: AnyRules, state: AnyState, seat: Seat, wrapper: AnySkill, skills: Sequence[AnySkill]
) -> list[Offer]:
    return [
        Offer(rules, state, seat, skill, via=wrapper.id)
        for skill in skills
        if not guards.why_not_sender(rules, state, seat, skill, Order(seat.number, skill.id, via=wrapper.id))
    ]


def offer_lines(offers: list[Offer]) -> list[Line]:
    lines = []
    for each in offers:
        if example := each.pattern():
            purpose = each.purpose
            key = "offer.standing" if each.standing else "offer.named" if purpose else "offer.now"
            lines.append(Line(key, {"skill": each.via or each.skill.id, "example": example}))
            lines += [purpose] if purpose else []
    return lines


def _held(seat: Seat, skills: Iterable[AnySkill]) -> list[AnySkill]:
    return [skill for skill in skills if skill.id in seat.skills or COMMON in skill.tags]


@cache
def _asked(rules: AnyRules, stage: str, out: bool) -> list[AnySkill]:
    """The skills that a stage asks for, of the living or of those announced out."""
    asked = [skill for skill in rules.skills.values() if stage in skill.asked_in]
    return [skill for skill in asked if (POSTHUMOUS in skill.tags) == out or ANY_LIFE in skill.tags]


def prompt(rules: AnyRules, state: AnyState, seats: Iterable[Seat]) -> None:
    """As a stage or a turn opens, ask each of these seats that can act."""
    in_group = not rules.why_not_in_group(state)  # Then the stage's announcement has asked for those skills.
    for seat in seats:
        held = _held(seat, _asked(rules, state.stage, seat.announced_out))
        if skills := [skill for skill in held if not (in_group and IN_GROUP in skill.tags)]:
            ask(rules, state, seat, skills)


def ask(rules: AnyRules, state: AnyState, seat: Seat, skills: Sequence[AnySkill]) -> None:
    """Tell a seat which of these skills it can use and by when, what it has already sent, and what is barred."""
    offers: list[Offer] = []
    bars: list[Line] = []
    for skill in skills:
        if why := guards.why_not_use(rules, state, seat, skill):
            if why.key in rules.explained_bars and why not in bars:
                bars += [line("offer.barred", skill=skill.id), why]
        elif WRAPS in skill.tags:
            offers += _wrapped(rules, state, seat, skill, skills)
        else:
            offers.append(Offer(rules, state, seat, skill))
    if offers and (lines := offer_lines(offers)):
        state.tell(seat.number, "prompt", when=state.when, due=state.stage)
        state.tell_lines(seat.number, lines)
        slots = {offer.skill.slot for offer in offers}
        given = [o for o in state.orders if o.seat == seat.number and rules.skills[o.skill].slot in slots]
        state.tell_lines(seat.number, [line("offer.given", order=order) for order in given])
    state.tell_lines(seat.number, bars)


def unanswered(rules: AnyRules, state: AnyState, seat: Seat, besides: Container[str] = ()) -> list[Offer]:
    """What the seat was asked for in this stage, and has sent no order for. `besides` are slots to leave out."""
    offers = []
    for skill in _asked(rules, state.stage, seat.announced_out):
        if (skill.id not in seat.skills and COMMON not in skill.tags) or skill.slot in besides or WRAPS in skill.tags:
            continue
        if guards.why_not_use(rules, state, seat, skill) or rules.covered(state, seat, skill):
            continue
        for order in state.orders:
            if order.seat == seat.number and not order.standing and rules.skills[order.skill].slot == skill.slot:
                break
        else:
            offers.append(Offer(rules, state, seat, skill))
    return offers


def awaited(rules: AnyRules, state: AnyState, among: Iterable[Seat]) -> list[int]:
    """The seats that hold a skill which this stage asks for, or its office. No other has anything `unanswered`."""
    holders, officers = _asked_of(rules, state.stage)
    called, seats = [], []
    for officer in officers:
        called.append(officer(state))
    for seat in among:
        names = holders[seat.announced_out]
        if names is None or not names.isdisjoint(seat.skills) or seat.number in called:
            seats.append(seat.number)
    return seats


@cache
def _asked_of(rules: AnyRules, stage: str) -> tuple[list[frozenset[str] | None], set[Callable[[AnyState], int]]]:
    """The skills asked of the living and of those announced out (None if one is everybody's), and the offices asked."""
    both = [_asked(rules, stage, out) for out in (False, True)]
    holders = [
        None if any(COMMON in s.tags and not s.officer for s in asked) else frozenset(s.id for s in asked)
        for asked in both
    ]
    return holders, {skill.officer for asked in both for skill in asked if skill.officer}
