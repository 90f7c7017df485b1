"""What a platform does for the delivery loop, and the ways in which a send can fail."""

from dataclasses import dataclass
from typing import Protocol

from moonwarden.adapters.text import Renderer
from moonwarden.engine.service.records import OutboxMessage


class Offline(Exception):
    """Nothing was sent, since there is no connection."""


class Rejected(Exception):
    """The platform says that it was not delivered."""


class Unknown(Exception):
    """No answer came. It may have been delivered, or not."""


@dataclass(slots=True)
class MessagePart:
    """One message on the platform: a letter, or a part of a long one."""

    message: OutboxMessage
    renderer: Renderer
    text: str
    index: int
    last: bool
    file: tuple[str, bytes] | None = None  # A name and contents, to send with the text.


class Transport(Protocol):
    platform: str
    longest: int  # Characters in one message.
    pace: float  # Seconds between sends.
    idempotent: bool  # Whether sending a parcel again cannot show it twice.
    attaches: bool  # Whether it sends the replay as a file.

    def style(self, renderer: Renderer) -> None:
        """Set the platform's escaping and its way of showing times."""

    def merges(self, message: OutboxMessage) -> bool:
        """Whether a letter may share a message with its neighbours in the recipient's queue."""

    async def send(self, part: MessagePart) -> None:
        """Or raise Offline, Rejected or Unknown."""
