"""Says why a message was not understood, and what would be."""

import re
from collections.abc import Sequence

from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.parser.lexicon import Mark
from moonwarden.adapters.parser.message import Message, excerpt
from moonwarden.adapters.parser.reading import Unclear
from moonwarden.adapters.parser.terms import near_terms, nearest
from moonwarden.adapters.parser.tokens import Token
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import Line, Refusal, line, refusal


class Choices(Refusal):
    """Its lines already list what to send."""


class Suggestion(Refusal):
    """It asks whether one of some terms was meant."""

    def __init__(self, terms: Sequence[str], *lines: Line) -> None:
        super().__init__(*lines, line("parser.near_term", terms=terms))
        self.term = terms[0]


def refuse_non_orders(message: Message, tokens: list[Token]) -> None:
    """One questioning, reporting or unknown word is enough."""
    marks = {token.mark for token in tokens}
    about_skills = Mark.SKILL in marks or Mark.PASS in marks or Mark.WITHDRAW in marks
    if about_skills or Mark.UNKNOWN not in marks:
        for mark in (Mark.QUESTION, Mark.REPORT):
            if mark in marks:
                raise refusal(f"parser.{mark}")
    if Mark.UNKNOWN in marks:
        raise _unknown(message, tokens, about_skills)


def _unknown(message: Message, tokens: list[Token], about_skills: bool) -> Refusal:
    rules = message.scene.rules
    stray = next(token for token in tokens if token.mark is Mark.UNKNOWN)
    # The whole word as typed, since the 杀 of a mistyped 杀入 is known by itself.
    word = next(w[0] for w in re.finditer(r"[^\s,.:;!。]+|.", message.folded, re.DOTALL) if w.end() > stray.start)
    word = word.removeprefix("/")
    if stray.meaning.command:
        return refusal("parser.alone", term=f"command.{stray.meaning.command}")
    names = {seat: (name,) for seat, name in enumerate(message.roster.folded, 1)}
    unfinished = message.folded[stray.start :].partition(" ")[0]
    if message.scene.seat and (seats := nearest(unfinished, names) or nearest(stray.text, names)):
        return Refusal(line("parser.unknown", word=excerpt(unfinished)), line("parser.near_name", seats=seats))
    keys = [f"skill.{skill}" for skill in rules.skills] if rules else []
    keys += [word for skill in rules.skills.values() for word in skill.form.words if "." in word] if rules else []
    keys += [] if about_skills else [f"command.{command}" for command in COMMANDS]
    terms = near_terms(word.rstrip("0123456789号"), keys, rules.id if rules else "")
    unknown = line("parser.unknown", word=excerpt(word))
    return Suggestion(terms, unknown) if terms else Refusal(unknown)


def unclear(message: Message, cause: Refusal, skills: Sequence[str] = (), about: str = "") -> Unclear:
    """Ends the lines with an example of the term that they are `about`, or else with where to look."""
    scene = message.scene
    if isinstance(cause, Suggestion):
        about = cause.term
    if isinstance(cause, Choices):
        advice = []
    elif f"{about}.usage" in catalogue(scene.rules.id if scene.rules else "").entries:
        advice = [line("parser.example", usage=f"{about}.usage")]
    else:
        advice = [line("hint.status" if scene.seat else "parser.help")]
    return Unclear((*cause.lines, *advice), tuple(skills))
