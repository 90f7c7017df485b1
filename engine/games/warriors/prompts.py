"""Opening a choice, and showing a cat how to use what it has just gained."""

from typing import Final

from moonwarden.engine.core import guards, menus, screens
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.warriors.skills import SKILLS, losable
from moonwarden.engine.games.warriors.state import Cat, WarriorsState, stage_of

ANSWERS: Final = {
    "disable": ("disable",),
    "grow": ("grow",),
    "forget": ("forget",),
    "followers": ("beguile",),
    "consent": ("agree", "decline"),
    "expose": ("choose",),
    "bond": ("choose",),
    "recall": ("recall",),
}


def ask(state: WarriorsState, cat: Cat, kind: str, deadline: int = 0) -> None:
    cat.choices[kind] = deadline or state.deadline
    state.tell_lines(cat.number, [question(cat, kind), *offers(state, cat, *ANSWERS[kind])])


def question(cat: Cat, kind: str) -> Line:
    candidates = {"skills": losable(cat, kind)} if kind in ("disable", "forget") else {}
    return line(f"ask.{kind}", due=stage_of(cat.choices[kind]), **candidates)


def offers(state: WarriorsState, cat: Cat, *skills: str) -> list[Line]:
    """Examples of those that the cat can use now. Between stages there are none: the opening prompt follows."""
    if state.turning:
        return []
    rules = rules_of("warriors")
    usable = [SKILLS[name] for name in skills if not guards.why_not_use(rules, state, cat, SKILLS[name])]
    return menus.offer_lines([menus.Offer(rules, state, cat, skill) for skill in usable])


def explain(state: WarriorsState, cat: Cat, *skills: str) -> None:
    state.tell_lines(cat.number, screens.skill_lines(rules_of("warriors"), list(skills)))
