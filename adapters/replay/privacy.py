"""Keeps account ids out of the record, where a name or a message holds one."""

import re
import unicodedata
from typing import Any, Final

from moonwarden.adapters.text import catalogue
from moonwarden.engine.service.records import Match

_NUMBER: Final = re.compile(r"(@[!&]?)?(\d{4,})")
_SHORTEST_MENTION: Final = 5
_TELLING_PREFIX: Final = 10  # Digits. A long id used as a name is cut short, as all names are.
_NAME_FIELDS: Final = ("name", "old", "new")
_DRAWN_FIELDS: Final = ("seed", "seal")  # These hold an id's digits only by chance.


class Mask:
    def __init__(self, match: Match) -> None:
        own_ids = [(member.name, member.account.split(":", 2)[-1]) for member in match.members]
        self._ids = {id_ for _, id_ in own_ids} | {room.split(":", 2)[-1] for room in match.rooms}
        self._bare = {name for name, id_ in own_ids if id_[: max(len(name), _TELLING_PREFIX)] == name}
        self._nameless = catalogue().text("replay.nameless", match.setup.language)

    def name(self, name: str) -> str:
        return self._nameless if name in self._bare else self.text(name)

    def text(self, text: str) -> str:
        """A masked text keeps its length, so that the rules accept the order as they did."""
        return _NUMBER.sub(self._hide, text)

    def _hide(self, found: re.Match[str]) -> str:
        mention, digits = found[1] or "", found[2]
        known = unicodedata.normalize("NFKC", digits) in self._ids
        return mention + "•" * len(digits) if known or (mention and len(digits) >= _SHORTEST_MENTION) else found[0]

    def values(self, value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {key: self.values(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self.values(each, field) for each in value]
        if isinstance(value, str) and field not in _DRAWN_FIELDS:
            return self.name(value) if field in _NAME_FIELDS else self.text(value)
        return value
