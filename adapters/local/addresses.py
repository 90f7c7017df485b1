"""The table's one room, and the accounts at it. A chair is one of the person's own accounts, numbered from 1."""

from typing import Final
from uuid import uuid4

from adapters.inbound import Inbound
from adapters.parser import Reading
from engine.service.records import Match
from engine.service.state import State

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


def saved_match(state: State) -> Match | None:
    """The room's match as last committed, so that nothing is shown or acted on that a crash could take back."""
    match = state.match_in(ROOM)
    image = state.images.get(match.id) if match else None
    return image.revive() if image else None
