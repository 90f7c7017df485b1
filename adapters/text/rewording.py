"""The catalogue in a platform's own terms, such as "on your page" where there are no DMs."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from moonwarden.adapters.text.entries import Catalogue, catalogue

Changes = tuple[tuple[str, str, str], ...]  # A language, a pattern and what replaces it.


@cache
def changes_under(table: str, **values: str) -> Changes:
    """Each entry of the table reads "PATTERN => WORDS". The values are keys of entries, and fill the words' blanks."""
    common = catalogue()
    return tuple(
        (language, pattern, words.format(**{name: common.text(key, language) for name, key in values.items()}))
        for entry in common.terms(table)
        for language, change in common.entries[entry].items()
        for pattern, _, words in [change.partition(" => ")]
    )


@lru_cache(maxsize=64)
def reworded(usual: Catalogue, changes: Changes, but: tuple[str, ...] = ()) -> Catalogue:
    """`but` are the beginnings of the keys to leave as they are."""
    entries = {key: dict(entry) for key, entry in usual.entries.items()}
    for language, pattern, words in changes:
        found = re.compile(pattern)
        for key, entry in entries.items():
            if found.search(entry[language]) and key not in usual.foreign and not key.startswith(but):
                entry[language] = found.sub(words, entry[language])
    return replace(usual, entries=entries)
