"""Opening a choice, and showing a cat how to use what it has just gained."""

from typing import Final

from engine.core import guards, menus, views
from engine.core.notices import Line, line
from engine.games import rules_of
from engine.games.warriors.skills import SKILLS, losable
from engine.games.warriors.state import Cat, Forest, stage_of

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


def ask(table: Forest, cat: Cat, kind: str, deadline: int = 0) -> None:
    cat.choices[kind] = deadline or table.deadline
    table.tell_lines(cat.number, [question(cat, kind), *offers(table, cat, *ANSWERS[kind])])


def question(cat: Cat, kind: str) -> Line:
    candidates = {"skills": losable(cat)} if kind in ("disable", "forget") else {}
    return line(f"ask.{kind}", due=stage_of(cat.choices[kind]), **candidates)


def offers(table: Forest, cat: Cat, *skills: str) -> list[Line]:
    """Examples of those that the cat can use now. Between stages there are none: the opening prompt follows."""
    if table.turning:
        return []
    rules = rules_of("warriors")
    usable = [SKILLS[name] for name in skills if not guards.bar_use(rules, table, cat, SKILLS[name])]
    return menus.offer_lines([menus.offer(rules, table, cat, skill) for skill in usable])


def explain(table: Forest, cat: Cat, *skills: str) -> None:
    table.tell_lines(cat.number, views.skill_lines(rules_of("warriors"), list(skills)))
