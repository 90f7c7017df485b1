"""Looking up the catalogue's terms by any of their spellings."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Final, TypeVar

from moonwarden.adapters.parser.folding import fold, typed_after
from moonwarden.adapters.text import catalogue

Found = TypeVar("Found")

_LONGEST_TERM: Final = 40
_MOST_SUGGESTIONS: Final = 3
_TERM_END: Final = re.compile(r"[\s:]|$")


def variants(spellings: Iterable[str]) -> list[str]:
    """Folded, and with the words of an English name apart, joined or hyphenated."""
    folded = [fold(spelling) or spelling for spelling in spellings]
    joined = [re.sub("(?<=[a-z])[ _-](?=[a-z])", joint, each) for each in folded for joint in (" ", "", "-", "_")]
    return list(dict.fromkeys(joined))


@cache
def spellings_of(key: str, game: str) -> list[str]:
    return [key] if key.isdecimal() else variants(catalogue(game).spellings(key))


def find_term(text: str, keys: Iterable[str], game: str = "") -> str | None:
    """The first of `keys` that the text spells. One key's own name goes before another's slang."""
    folded, entries = fold(text), catalogue(game).entries
    found = [key for key in keys if folded in spellings_of(key, game)]
    return min(found, key=lambda key: folded not in map(fold, entries.get(key, {}).values()), default=None)


def split_term(text: str, keys: Iterable[str], game: str = "", shortest: bool = False) -> tuple[str | None, str]:
    """The longest term, or the shortest, that opens the text and ends at a blank or colon, and the rest as typed."""
    folded, keys = fold(text), list(keys)
    ends = [found.start() for found in _TERM_END.finditer(folded[: _LONGEST_TERM + 1])]
    for end in ends if shortest else reversed(ends):
        if key := find_term(folded[:end], keys, game):
            return key, typed_after(text, end)
    return None, text.strip()


def near_terms(text: str, keys: Iterable[str], game: str = "") -> list[str]:
    """The few keys that the text nearly spells, best first."""
    return nearest(fold(text), {key: spellings_of(key, game) for key in keys})


def nearest(folded: str, candidates: Mapping[Found, Iterable[str]]) -> list[Found]:
    if not 0 < len(folded) <= _LONGEST_TERM:
        return []
    from rapidfuzz.fuzz import ratio

    # One wrong character is half of most Chinese words.
    least = 70 if folded.isascii() else 50
    scores = {found: max((ratio(folded, each) for each in words), default=0) for found, words in candidates.items()}
    best = max(least, max(scores.values(), default=0) - 10)
    ranked = sorted(scores, key=lambda found: -scores[found])
    return list(islice((found for found in ranked if scores[found] >= best), _MOST_SUGGESTIONS))
