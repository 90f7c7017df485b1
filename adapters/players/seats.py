"""Finds the seats that a text names, and puts one private-use character in the place of each."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final

from moonwarden.adapters.parser import fold

PHRASES: Final[dict[str, Any]] = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
SEATS: Final = "\ue001-\ue0ff"  # As a range in a character class.
_BASE: Final = 0xE000
_DIGITS: Final = "一二三四五六七八九"
_WORDS: Final = PHRASES["numbers"]
_NUMBER: Final = re.compile(
    rf"(?P<counted>{_WORDS['counts_before']})?(?P<before>{_WORDS['before']})?"
    rf"(?P<figures>(?<![a-z])[0-9]+|[{_DIGITS}十]+)(?: ?(?P<after>{_WORDS['after']}))?"
)
_COUNTS: Final = re.compile(_WORDS["counts_after"])
_ONE: Final = re.compile(_WORDS["one_before"])
_MISHEARD: Final = re.compile(_WORDS["misheard"])
_NOISE: Final = re.compile(rf"[{SEATS}]|{_WORDS['filler']}")
_JOINED: Final = re.compile(rf"(?<=[{SEATS}])(?:[、和与/&]| and |, and | )+(?=[{SEATS}])|(?<=[{SEATS}])[两三][张个]牌?")
_BLANKS: Final = re.compile(rf"(?<=[{SEATS}]) (?=[一-鿿])|(?<=[一-鿿]) (?=[{SEATS}])")
_TENS: Final = re.compile(f"([{_DIGITS}]?)十([{_DIGITS}]?)|([{_DIGITS}])")


def seats_in(marked: str) -> list[int]:
    return [ord(mark) - _BASE for mark in re.findall(f"[{SEATS}]", marked)]


@cache
def _names(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, int]]:
    """A name of one letter, or of figures, would be found everywhere."""
    bare = {re.sub(r"^\W+|\W+$", "", fold(name)): seat for seat, name in enumerate(names, 1)}
    seats = {name: seat for name, seat in bare.items() if len(name) > 1 and not name.isdecimal()}
    either = "|".join(map(re.escape, sorted(seats, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?:[0-9]+号 ?|#[0-9]+ )?@?🤖? ?(?<![a-z0-9])({either})(?![a-z0-9])"), seats


def _values(figures: str, size: int) -> list[int]:
    """三六九 and 369 are three seats, where there is no such seat."""
    if figures.isascii():
        whole = int(figures[:4])
        return [whole] if whole <= size or "0" in figures or len(set(figures)) < len(figures) else [*map(int, figures)]
    values = []
    for tens, units, digit in _TENS.findall(figures):
        number = _DIGITS.find(digit or units or "?") + 1
        if digit:
            values.append(number)
        elif tens and 10 * (_DIGITS.find(tens) + 1) > size:
            values += [_DIGITS.find(tens) + 1, 10 + number]
        else:
            values.append(10 * (_DIGITS.find(tens) + 1 if tens else 1) + number)
    return values


def mark_seats(text: str, names: Sequence[str]) -> str:
    """The folded text, with neighbouring seats run together as a list."""

    def number(found: re.Match[str]) -> str:
        figures, rest = found["figures"], found.end()
        if found["counted"] or (not found["after"] and _COUNTS.match(found.string, rest)):
            return found[0]
        if figures == "一" and not found["after"] and not (found["before"] and _ONE.match(found.string, rest)):
            return found[0]
        # In 三一定是狼, the last character belongs to the next word.
        tail = "一" if not found["after"] and len(figures) > 1 and figures[-1] == "一" and figures[-2] != "十" else ""
        seats = [value for value in _values(figures.removesuffix(tail), len(names)) if 0 < value <= len(names)]
        return "".join(chr(_BASE + seat) for seat in seats) + tail if seats else found[0]

    pattern, seats = _names(tuple(names))
    plain = _MISHEARD.sub("是", _NOISE.sub("", fold(text).replace("。", ".")))
    named = pattern.sub(lambda found: " " * (" " in found[0][:1]) + chr(_BASE + seats[found[1]]), plain)
    return _BLANKS.sub("", _JOINED.sub("", _NUMBER.sub(number, named)))
