"""The web's own rooms and accounts.

Whoever may open rooms has a first chair, "local:user:<owner>1", and as many more as the seats that they take. The
terminal's owner is the empty string.
"""

import secrets
from typing import Final

from moonwarden.engine.service.access import PLATFORM
from moonwarden.engine.service.records import Match, Member

TERMINAL: Final = f"{PLATFORM}:user:1"


def new_room() -> str:
    return f"{PLATFORM}:room:{secrets.token_hex(6)}"


def new_guest() -> str:
    return f"{PLATFORM}:user:guest.{secrets.token_hex(8)}"


def chair(opener: str, number: int) -> str:
    return f"{opener.removesuffix('1')}{number}"


def chairs_in(match: Match, opener: str) -> list[Member]:
    """The first chair comes first."""
    return [member for number in range(1, len(match.members) + 2) if (member := match.member(chair(opener, number)))]


def is_web_room(match: Match) -> bool:
    return match.platforms == {PLATFORM}
