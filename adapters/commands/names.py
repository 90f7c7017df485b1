"""People's names, made fit to stand in the bot's own sentences."""

import unicodedata
from typing import Final

from moonwarden.engine.service.lobby import COMPUTER_MARK

LONGEST_NAME: Final = 20
# Letters and symbols that draw nothing: the Hangul fillers, the Braille blank and the musical null.
_BLANKS: Final = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800\U0001d159"), " ")


def visible_name(name: str) -> str:
    """One short line, which can pass neither for the bot's words nor for a computer. Empty if nothing would show."""
    spaced = " ".join(name.translate(_BLANKS).split())
    drawn = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    name = drawn.lstrip(f"{COMPUTER_MARK} \ufe0f")[:LONGEST_NAME].strip()
    return name if any(unicodedata.category(char)[0] not in "MZ" for char in name) else ""


def shown_name(name: str, address: str) -> str:
    """An invisible name gives way to the account's or the group's number."""
    return visible_name(name) or address.rpartition(":")[2][:LONGEST_NAME]
