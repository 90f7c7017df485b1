"""Recognises the questions that the bot can answer, by the catalogue's "question.<topic>" patterns."""

import re
from functools import cache
from itertools import chain, takewhile
from typing import Final

from moonwarden.adapters.parser.lexicon import ASKING, LIGHT, Index, Mark
from moonwarden.adapters.parser.message import Message
from moonwarden.adapters.parser.reading import Question
from moonwarden.adapters.parser.terms import spellings_of
from moonwarden.adapters.text import catalogue, rulebook

_LONGEST_QUESTION: Final = 60
RULE: Final = "rule"  # Any other question that names an entry of the rulebook.


@cache
def _patterns(game: str) -> list[tuple[str, re.Pattern[str]]]:
    """In the catalogue's order, the more particular first."""
    lists = catalogue(game).also.items()
    return [(key.partition(".")[2], re.compile("|".join(each))) for key, each in lists if key.startswith("question.")]


@cache
def _entries(game: str) -> Index[tuple[str, ...]]:
    keys: dict[str, tuple[str, ...]] = {}
    for key in chain(*rulebook.chapters(game).values(), catalogue(game).terms("jargon")):
        for spelling in spellings_of(key, game):
            keys[spelling] = (*keys.get(spelling, ()), key)
    return Index(keys)


def _terms_in(folded: str, game: str) -> tuple[str, ...]:
    """One character alone is too often part of another word."""
    found, start = [], 0
    while start < len(folded):
        end, keys = _entries(game).match(folded, start) or (start + 1, ())
        found += [(end - start, key) for key in keys]
        start = end
    return tuple(key for length, key in found if length > 1)


def find_question(message: Message, beside_guess: bool) -> Question | None:
    """A message that could also be an order is a question only if its last sentence asks something."""
    folded, game = message.folded.lstrip("/、"), message.scene.rules.id if message.scene.rules else ""
    if not game or not 0 < len(folded) <= _LONGEST_QUESTION:
        return None
    tokens, terms = message.with_names(), _terms_in(folded, game)
    marks = [token.mark for token in tokens]
    verbs = (
        token.meaning for token in tokens if token.mark is Mark.SKILL and token.meaning.everyday is not Mark.REPORT
    )
    slang = [
        f"skill.{skill}" for verb in verbs for skill in verb.skills if skill not in verb.loose or len(verb.skills) == 1
    ]
    terms = tuple(dict.fromkeys([*terms, *(key for key in slang if f"{key}.about" in catalogue(game).entries)]))
    while marks and marks[-1] in LIGHT:
        marks.pop()
    last = set(takewhile(lambda mark: mark is not Mark.PAUSE, reversed(marks)))
    if beside_guess and (last.isdisjoint({*ASKING, Mark.OF}) or Mark.IF in last):
        return None
    named = (token for token in tokens if token.mark is Mark.NAME or token.text[0].isdigit() or not token.bare)
    seats = tuple(seat for token in named for seat in token.seats if 0 < seat <= len(message.scene.names))
    if topic := next((topic for topic, pattern in _patterns(game) if pattern.search(folded)), ""):
        return Question(topic, terms, seats, folded) if topic != RULE or terms else None
    # `能毒3吗` is better answered by a proposal.
    asks = Mark.INQUIRY in marks or (Mark.QUESTION in marks and not seats)
    return Question(RULE, terms, seats, folded) if asks and terms else None
