"""The one normalisation of what people type, and the way back to the text as typed."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from typing import Any, Final

_EMOJI_MARKS: Final = "\ufe0e\ufe0f\u20e3"  # Variation selectors and the keycap.
_BLANKS: Final = re.compile(r"\s{2,}|[^\S \n]")

# A mark that introduces text, and is not the eyes of a smiley.
_INTRODUCTION: Final = re.compile(r"^(?:[,，!！。]|[;；:：](?![-^']?(?:[()（）|/]|[DPpOo]\b))|\s+[:：，](?=\s+\w))")


@cache
def _simplifier() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


@lru_cache(maxsize=16384)
def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Cs") or character in _EMOJI_MARKS:
        return ""
    if category == "No" and (value := unicodedata.numeric(character)).is_integer():
        return f" {value:.0f} "  # NFKC alone would make twelve of ①②.
    plain = unicodedata.normalize("NFKC", character).casefold().replace("’", "'")
    return plain if plain.isascii() else str(_simplifier().convert(plain))


def fold(text: str) -> str:
    """Half-width, simplified and lower-case, with nothing invisible, and with single blanks between words only."""
    plain = text.lower() if text.isascii() else unicodedata.normalize("NFC", "".join(map(_fold_character, text)))
    return _BLANKS.sub(lambda blanks: "\n" if "\n" in blanks[0] else " ", plain.strip())


def typed_after(text: str, position: int) -> str:
    """What follows `position` of the folded text, as typed, less the punctuation mark that introduces it."""
    start = bisect_left(range(len(text)), position, key=lambda end: len(fold(text[:end])))
    while start < len(text) and not _fold_character(text[start]):
        start += 1
    rest = text[start:]
    return _INTRODUCTION.sub("", rest).strip()
