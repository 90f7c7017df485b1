"""What a protocol does for the session. Each call may raise Offline, Rejected or Unknown."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple, Protocol

from moonwarden.adapters.delivery.transport import Offline, Rejected, Unknown
from moonwarden.adapters.qq.addresses import Chat
from moonwarden.adapters.qq.events import FriendRequest, JoinRequest, Message

FAILURES: Final = (Offline, Rejected, Unknown)
OK_SIGN: Final = "124"  # Among QQ's own emoji.


def base64_uri(contents: bytes) -> str:
    """A path would not work for a gateway in another container."""
    return f"base64://{b64encode(contents).decode()}"


class Unsupported(Rejected):
    """This gateway has no such action."""


class Page(NamedTuple):
    messages: list[Message]  # Oldest first.
    earlier: Any  # The cursor for the page before this one. None if there is none.


class GroupMember(NamedTuple):
    user: int
    name: str
    role: Literal["owner", "admin", "member"]


class Gateway(Protocol):
    """One account, over one connection."""

    account: int
    id_space: str  # Gateways that give one message different ids have different spaces.

    async def send(self, chat: Chat, text: str, picture: bytes | None, calls: Sequence[int]) -> None:
        """`calls` are the users to @."""

    async def mark(self, message: Message) -> None:
        """Put an OK sign under a group's message. It is a receipt that takes no message."""

    async def upload(self, group: int, name: str, contents: bytes) -> None: ...

    async def file_url(self, chat: Chat, ticket: str) -> str: ...

    async def history(self, chat: Chat, cursor: Any) -> Page:
        """The newest page, if the cursor is None."""

    async def nickname(self) -> str:
        """The account's own. It is also the cheapest call that shows whether the gateway answers."""

    async def friend_requests(self) -> list[FriendRequest]:
        """The pending ones, as far as the gateway lists them."""

    async def accept_friend(self, ticket: str) -> None: ...

    async def members(self, group: int) -> list[GroupMember]: ...

    async def join_requests(self) -> list[JoinRequest]: ...

    async def answer_join(self, request: JoinRequest, approve: bool) -> None: ...

    async def remove(self, group: int, user: int) -> None: ...

    async def mute(self, group: int, user: int, seconds: int) -> None:
        """0 seconds lifts it."""

    async def mute_all(self, group: int, muted: bool) -> None: ...
