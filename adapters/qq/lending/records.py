"""What is stored about lent groups."""

from typing import Final

import msgspec
from msgspec import Struct

from moonwarden.adapters.secret_rooms import Housing
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.work import UnitOfWork

LOANS: Final = "qq:loans"
ROOMS: Final = "qq:rooms"


class Loan(Struct):
    lender: str
    vetted: bool = False  # The group was found to be a spare one. No other is ever used, or emptied.


class Room(Struct):
    """A group that has been given to a chat. It serves no other chat until that match has ended."""

    match: int
    channel: str
    invited: dict[int, int] = {}  # When each QQ number was told to apply.
    inside: set[int] = set()  # Of those.
    muted: bool | None = None  # As the bot last set it. None if that is not known.
    closed: bool = False


class Rooms(Struct):
    by_group: dict[int, Room] = {}
    housing: dict[int, Housing] = {}  # By match.
    complaints: dict[int, str] = {}  # By group: why its lender was last told that it is not used.


def loans(cache: Cache) -> dict[int, Loan]:
    return msgspec.json.decode(cache.notes.get(LOANS) or "{}", type=dict[int, Loan])


def set_loan(work: UnitOfWork, group: int, loan: Loan | None) -> None:
    kept = {key: each for key, each in (loans(work.cache) | {group: loan}).items() if each}
    work.note(LOANS, msgspec.json.encode(kept).decode() if kept else None)


def rooms(cache: Cache) -> Rooms:
    return msgspec.json.decode(cache.notes.get(ROOMS) or "{}", type=Rooms)
