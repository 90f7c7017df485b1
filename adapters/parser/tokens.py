"""Cuts folded text into known words, numbers, players' names, and what is left over."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from moonwarden.adapters.parser.lexicon import Index, Mark, Meaning, lexicon
from moonwarden.adapters.parser.numerals import number_pattern, value_of
from moonwarden.engine.core.ruleset import AnyRules

NO_MEANING: Final = Meaning()
# Figures that are no seat: the +1 of agreement, a time, a sum.
_STRAY: Final = re.compile(r"[a-z]+|^[-+] ?[0-9]+|[0-9]+[:=*][0-9]+|@[0-9]+")


class Sense(NamedTuple):
    """What a spelling stands for at this table only: a player's name, or a word that sounds like one."""

    seats: tuple[int, ...] = ()  # Several seats may share a name.
    doubt: int = 0
    verb: Meaning | None = None


@dataclass(slots=True)
class Token:
    mark: Mark
    text: str
    end: int
    spaced: bool  # A blank or the end of the message follows.
    meaning: Meaning
    seats: tuple[int, ...] = ()  # A number's value, if it has one; or those who bear a name.
    doubt: int = 0

    @property
    def start(self) -> int:
        return self.end - len(self.text)

    @property
    def bare(self) -> bool:
        """A number with no 号 or # to close it off."""
        return self.mark is Mark.NUMBER and self.text.isnumeric()


def scan(text: str, rules: AnyRules | None, senses: Sequence[Index[Sense]] = (), start: int = 0) -> list[Token]:
    """The longest match wins; then a sure name, then a word."""
    words, numbers = lexicon(rules), number_pattern()
    tokens: list[Token] = []
    while start < len(text):
        if text[start] == " ":
            start += 1
            continue
        mark, end, meaning, doubt = Mark.UNKNOWN, start, NO_MEANING, 0
        seats: tuple[int, ...] = ()
        if word := words.match(text, start):
            end, meaning = word
            mark = meaning.mark
        if (number := numbers.match(text, start)) and number.end() > end:
            value = value_of(number["figures"])
            mark, end, meaning, seats = Mark.NUMBER, number.end(), NO_MEANING, () if value is None else (value,)
        if (stray := _STRAY.match(text, start)) and (end == start or not stray[0].isalpha()):
            mark, end, meaning, seats = Mark.UNKNOWN, stray.end(), NO_MEANING, ()
        for index in senses:
            found = index.match(text, start)
            if found and (found[0] > end or (found[0] == end and (not found[1].doubt or mark is Mark.UNKNOWN))):
                end, (seats, doubt, verb) = found
                mark, meaning = (Mark.SKILL, verb) if verb else (Mark.NAME, NO_MEANING)
        end = max(end, start + 1)
        if mark is Mark.UNKNOWN and meaning is NO_MEANING and tokens and _runs_on(tokens[-1]):
            start = tokens.pop().start
        tokens.append(Token(mark, text[start:end], end, text[end : end + 1] in " \n", meaning, seats, doubt))
        start = end
    return tokens


def _runs_on(token: Token) -> bool:
    return token.mark is Mark.UNKNOWN and token.meaning is NO_MEANING and not token.spaced


def is_seat_number(token: Token, count: int) -> bool:
    in_figures = token.mark is Mark.NUMBER and (token.text[0].isdigit() or token.text[0] == "#")
    return in_figures and bool(token.seats) and 1 <= token.seats[0] <= count
