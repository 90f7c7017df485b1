"""Cuts folded text into known words, numbers, players' names, and what is left over."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from moonwarden.adapters.parser.folding import fold
from moonwarden.adapters.parser.lexicon import Index, Mark, Meaning, lexicon
from moonwarden.adapters.parser.numerals import number_pattern, value_of
from moonwarden.engine.core.ruleset import AnyRules

Names = Index[tuple[int, ...]]  # Several seats may share a name.

_NO_MEANING: Final = Meaning()
# Between figures, these make a range, a time or a fraction.
_STRAY: Final = re.compile(r"[a-z]+|(?<=[0-9])[~:=*](?=[0-9])|@[0-9]+")


@dataclass(slots=True)
class Token:
    mark: Mark
    text: str
    end: int
    spaced: bool  # A blank or the end of the message follows.
    meaning: Meaning
    seats: tuple[int, ...] = ()  # A number's value, if it has one; or those who bear a name.

    @property
    def start(self) -> int:
        return self.end - len(self.text)

    @property
    def bare(self) -> bool:
        """A number with no 号 or # to close it off."""
        return self.mark is Mark.NUMBER and self.text.isnumeric()


def scan(text: str, rules: AnyRules | None, names: Sequence[Names] = (), start: int = 0) -> list[Token]:
    """The longest match wins; then a name, then a word."""
    words, numbers = lexicon(rules), number_pattern()
    tokens: list[Token] = []
    while start < len(text):
        if text[start] == " ":
            start += 1
            continue
        mark, end, meaning = Mark.UNKNOWN, start, _NO_MEANING
        seats: tuple[int, ...] = ()
        if word := words.match(text, start):
            end, meaning = word
            mark = meaning.mark
        if (number := numbers.match(text, start)) and number.end() > end:
            value = value_of(number["figures"])
            mark, end, meaning, seats = Mark.NUMBER, number.end(), _NO_MEANING, () if value is None else (value,)
        if (stray := _STRAY.match(text, start)) and (end == start or not stray[0].isalpha()):
            mark, end, meaning = Mark.UNKNOWN, stray.end(), _NO_MEANING
        for index in names:
            if (name := index.match(text, start)) and name[0] >= end:
                mark, meaning, (end, seats) = Mark.NAME, _NO_MEANING, name
        end = max(end, start + 1)
        if mark is Mark.UNKNOWN and meaning is _NO_MEANING and tokens and _runs_on(tokens[-1]):
            start = tokens.pop().start
        tokens.append(Token(mark, text[start:end], end, text[end : end + 1] in " \n", meaning, seats))
        start = end
    return tokens


def _runs_on(token: Token) -> bool:
    return token.mark is Mark.UNKNOWN and token.meaning is _NO_MEANING and not token.spaced


@dataclass(frozen=True, slots=True)
class Roster:
    plain: Names
    confusable: Names  # Names such as 十三 or 谢谢, which also read as something else.
    folded: tuple[str, ...]


@lru_cache(maxsize=256)
def roster(rules: AnyRules | None, names: tuple[str, ...]) -> Roster:
    folded = tuple(fold(name) for name in names)
    plain: dict[str, tuple[int, ...]] = {}
    confusable: dict[str, tuple[int, ...]] = {}
    for name in filter(None, folded):
        seats = tuple(seat for seat, other in enumerate(folded, 1) if other == name)
        tokens = scan(name, rules)
        # A seat's number in figures means that seat, whoever has taken it for a name.
        if len(tokens) > 1 or not is_seat_number(tokens[0], len(names)):
            (plain if any(token.mark is Mark.UNKNOWN for token in tokens) else confusable)[name] = seats
            plain[f"@{name}"] = seats
    return Roster(Index(plain), Index(confusable), folded)


def is_seat_number(token: Token, count: int) -> bool:
    in_figures = token.mark is Mark.NUMBER and (token.text[0].isdigit() or token.text[0] == "#")
    return in_figures and bool(token.seats) and 1 <= token.seats[0] <= count
