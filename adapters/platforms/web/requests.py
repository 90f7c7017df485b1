"""What a page may send over its socket. `turn` is the one in the view that showed the button."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from moonwarden.engine.core.actions import Order

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Request(Struct, frozen=True, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    id: Annotated[str, Meta(max_length=40)]  # Chosen by the page. A request that is sent again runs once.


class Write(Request, frozen=True):
    tab: str  # "group", "dm", or a secret chat.
    text: str


class Use(Request, frozen=True):
    turn: Count
    seat: Count  # One's own, or any for a director.
    skill: str
    targets: Annotated[tuple[Count, ...], Meta(max_length=200)] = ()
    word: str = ""
    text: str = ""
    standing: bool = False
    via: str = ""


class Withdraw(Request, frozen=True):
    turn: Count
    order: Order


class Command(Request, frozen=True):
    """Any chat command. The dispatcher decides who may use it."""

    command: str
    turn: Count = 0
    seat: Count = 0
    text: str = ""
    person: str = ""  # A member's handle, in place of a mention.


class Earlier(Request, frozen=True):
    tab: str
    before: Count


class Note(Request, frozen=True):
    seat: Count
    text: Annotated[str, Meta(max_length=300)]


class Reminders(Request, frozen=True):
    only: bool


class Deal(Request, frozen=True):
    """Fill the table with computers, and start."""

    size: Count


class Skip(Request, frozen=True):
    """Play on to the end, once only computers are left."""


class Board(Request, frozen=True):
    """What the board editor offers."""


class Configure(Request, frozen=True):
    """The board editor's changes, by catalogue key."""

    cast: dict[str, Count] | None = None
    options: dict[str, bool | float | str] = {}
    more: str = ""  # As typed after 设置.
    weigh_for: Count = 0  # Change nothing, and give the balance for about so many players.


class Upload(Request, frozen=True):
    """Play by a board file."""

    text: str


class Watch(Request, frozen=True):
    """A director opens a seat's menu. 0 closes it."""

    seat: Count


class Amendments(Request, frozen=True):
    seat: Count


class Steps(Request, frozen=True):
    """What can be undone."""


class Unreadable(Struct):
    id: str = ""


_Playing = Write | Use | Withdraw | Command | Earlier | Note | Reminders
_Hosting = Deal | Skip | Board | Configure | Upload | Watch | Amendments | Steps
decode = msgspec.json.Decoder(_Playing | _Hosting).decode
