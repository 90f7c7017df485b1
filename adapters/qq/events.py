"""What happens on QQ, as every protocol reports it to the session."""

from typing import Literal

from msgspec import Struct

from moonwarden.adapters.qq.addresses import Chat


class Segment(Struct, frozen=True):
    kind: Literal["text", "at", "quote", "media"]
    text: str = ""  # Of an @ or a file, the name, if the gateway gives one.
    user: int = 0
    ticket: str = ""  # What the gateway needs to find a file.


class Message(Struct, frozen=True):
    id: str
    time: int
    chat: Chat
    user: int  # The bot's own number, if the gateway reports what the bot sent.
    segments: list[Segment]
    names: tuple[str, ...] = ()  # The group card, then the nickname.
    admin: bool = False
    title: str = ""


class Recalled(Struct, frozen=True):
    """A DM was taken back."""

    user: int


class FriendRequest(Struct, frozen=True):
    user: int
    ticket: str  # What the gateway needs to accept it.


class Befriended(Struct, frozen=True):
    user: int


class JoinRequest(Struct, frozen=True):
    group: int
    user: int
    ticket: str


class Joined(Struct, frozen=True):
    group: int
    user: int


class Left(Struct, frozen=True):
    group: int
    user: int


class AdminsChanged(Struct, frozen=True):
    group: int


class GroupNotice(Struct, frozen=True):
    """Anything else that happens in a group. In a lent one, it would show the host who is there."""

    group: int


class Heartbeat(Struct, frozen=True):
    interval: float  # Seconds to the next.
    online: bool


class Login(Struct, frozen=True):
    online: bool


GroupEvent = JoinRequest | Joined | Left | AdminsChanged | GroupNotice
Event = Message | Recalled | FriendRequest | Befriended | GroupEvent | Heartbeat | Login

# The segments that carry something which a command's text would lack. Both protocols use these names.
MEDIA = frozenset({"image", "record", "video", "file", "forward"})
EVERYONE = Segment("text", " @全体成员 ")
BLANK = Segment("text", " ")
