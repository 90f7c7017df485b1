"""An edition is a game with a director's own roles or wording. Its id is the game's, then "+" and a hash of it.

Building or decoding an edition makes its id known to the process, so whatever holds a match's setup can look up
its rules and text by id, as for any other game. An id always stands for the same content.
"""

from hashlib import blake2b
from typing import Any, Final

import msgspec

_KNOWN: Final[dict[str, "Edition"]] = {}


class Edition(msgspec.Struct, frozen=True):
    game: str
    title: dict[str, str]  # By language.
    roles: tuple[dict[str, Any], ...] = ()  # Records for `Ruleset.edition`.
    text: dict[str, Any] = {}  # Catalogue entries, in the shape of the catalogue's files.

    def __post_init__(self) -> None:
        _KNOWN[self.id] = self

    @property
    def id(self) -> str:
        return f"{self.game}+{blake2b(msgspec.json.encode(self, order='sorted'), digest_size=8).hexdigest()}"


def base_game(game: str) -> str:
    return game.partition("+")[0]


def edition_of(game: str) -> Edition | None:
    return _KNOWN[game] if game != base_game(game) else None


def edition_text(game: str) -> dict[str, Any]:
    """The entries that go over the base game's catalogue."""
    edition = edition_of(game)
    return {**edition.text, "ruleset": {game: edition.title}} if edition else {}
