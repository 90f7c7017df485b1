"""Loads `common/*.toml`, and over it the game's own `text/*.toml`.

Any table with `zh` and `en` is an entry, keyed by its dotted path. `also` lists other words that players use for it,
and `kind` says what it is (see kinds.py).
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Final

from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.games import GAMES, edition_text, text_folder

LANGUAGES: Final = ("zh", "en")
COMMON: Final = Path(__file__).parent / "common"


@dataclass(slots=True, eq=False)
class Catalogue:
    entries: dict[str, dict[str, str]] = field(default_factory=dict)
    also: dict[str, list[str]] = field(default_factory=dict)
    kinds: dict[str, LineKind] = field(default_factory=dict)  # As declared, on an entry or on a table of them.
    ruled: set[str] = field(default_factory=set)  # The entries that the rules say, as opposed to the service.
    foreign: set[str] = field(default_factory=set)  # The entries that a board's author wrote, which are users' text.

    def kind(self, key: str) -> LineKind:
        while key and key not in self.kinds:
            key = key.rpartition(".")[0]
        return self.kinds.get(key, LineKind.PLAIN)

    def text(self, key: str, language: str) -> str:
        return self.entries[key][language]

    def terms(self, kind: str) -> list[str]:
        """The keys one level below `kind`, in the order written: "role.seer", "role.doctor", and so on."""
        return [key for key in self.entries if key.rpartition(".")[0] == kind]

    def spellings(self, key: str) -> list[str]:
        """Every word for a term: its name in each language, its identifier, and its slang."""
        return [*self.entries[key].values(), key.rpartition(".")[2], *self.also.get(key, ())]

    def _add(self, key: str, table: dict[str, Any]) -> None:
        if isinstance(table.get(LANGUAGES[0]), str):
            self.entries[key] = {language: table[language].strip("\n") for language in LANGUAGES}
        if isinstance(table.get("kind"), str):
            self.kinds[key] = LineKind(table["kind"])
        if "also" in table:
            self.also[key] = [*self.also.get(key, ()), *table["also"]]
        for name, child in table.items():
            if isinstance(child, dict):
                self._add(f"{key}.{name}" if key else name, child)


@cache
def catalogue(game: str = "") -> Catalogue:
    """A game's entries over the common ones; with no game, the common ones alone."""
    common = catalogue() if game else Catalogue()
    loaded = Catalogue(dict(common.entries), dict(common.also), dict(common.kinds), set(common.ruled))
    titles = [] if game else [path for each in GAMES for path in text_folder(each).glob("title.toml")]
    for path in sorted((text_folder(game) if game else COMMON).glob("*.toml")) + titles:
        known = set(loaded.entries)
        loaded._add("", tomllib.loads(path.read_text(encoding="utf-8")))
        if game or path.stem in ("core", "title"):
            loaded.ruled |= loaded.entries.keys() - known
    if game:
        own = dict(loaded.entries)
        loaded._add("", edition_text(game))
        loaded.foreign = {key for key, entry in loaded.entries.items() if entry is not own.get(key)}
    return loaded
