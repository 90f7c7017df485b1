"""What a page may send. `turn` is the one in the view that showed the button."""

from typing import Final, Literal

import msgspec
from msgspec import Struct

LONGEST_REQUEST: Final = 20_000  # Characters of JSON.


class _Request(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Open(_Request, frozen=True):
    """Begin a game."""

    game: str
    size: int
    seats: int  # How many the person takes. With none, they direct.
    variants: tuple[str, ...] = ()
    name: str = ""
    timezone: str = ""
    house_rules: str = ""  # As typed after 创建.


class Write(_Request, frozen=True):
    tab: str  # "group", "dm", or a channel.
    text: str


class Use(_Request, frozen=True):
    turn: int
    skill: str
    targets: tuple[int, ...] = ()
    word: str = ""
    text: str = ""
    standing: bool = False
    via: str = ""


class Withdraw(_Request, frozen=True):
    turn: int
    skill: str


class Pace(_Request, frozen=True):
    turn: int
    command: Literal["advance", "pause", "resume", "abort"]


PageRequest = Open | Write | Use | Withdraw | Pace
decode = msgspec.json.Decoder(PageRequest).decode
