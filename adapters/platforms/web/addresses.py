"""The table's one room, and the accounts at it. A chair is one of the person's own accounts, numbered from 1."""

from typing import Final
from uuid import uuid4

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Reading
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match

PLATFORM: Final = "local"
ROOM: Final = "local:room:table"
HOST: Final = 1  # The chair that opens each game. Without a seat, it is the director's.


def person(chair: int) -> str:
    return f"local:user:{chair}"


def computer(match: int, number: int) -> str:
    """New for each match, so that quick games in a row do not add up to the desk's rate limit."""
    return f"local:user:computer-{match}-{number}"


def chair_of(account: str) -> int:
    """0 for a computer."""
    id_ = account.rpartition(":")[2]
    return int(id_) if id_.isdecimal() else 0


def message(account: str, text: str = "", reading: Reading | None = None, room: str = "", match: int = 0) -> Inbound:
    return Inbound(f"{PLATFORM}:{uuid4().hex}", account, "", text, room, match=match, reading=reading)


def saved_match(cache: Cache) -> Match | None:
    """The room's match as last committed, so that nothing is shown or acted on that a crash could take back."""
    match = cache.match_in(ROOM)
    stored = cache.stored.get(match.id) if match else None
    return stored.revive() if stored else None
