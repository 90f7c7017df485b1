"""What a platform does for the delivery loop, and the ways in which a send can fail."""

from dataclasses import dataclass, field
from typing import Protocol

from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.records import OutboxMessage


class Offline(Exception):
    """Nothing was sent, since there is no connection."""


class Held(Exception):
    """The platform takes nothing for this recipient until `DeliveryWorker.try_again`. It is no outage."""


class Rejected(Exception):
    """The platform says that it was not delivered."""


class Unknown(Exception):
    """No answer came. It may have been delivered, or not."""


@dataclass(slots=True)
class MessagePart:
    """One message on the platform: one or more outbox messages, or a part of a long one."""

    message: OutboxMessage  # The first of them.
    renderer: Renderer
    text: str
    index: int
    last: bool
    file: tuple[str, bytes] | None = None  # A name and contents, to send with the text.
    picture: bytes | None = None  # A PNG, for the same send as the text.
    lines: list[Line] = field(default_factory=list)  # All that the messages say. Only the last part has them.


class Transport(Protocol):
    platform: str
    longest: int  # Characters in one message.
    pace: float  # Seconds between sends.
    idempotent: bool  # Whether sending a part again cannot show it twice.

    def style(self, renderer: Renderer, address: str) -> None:
        """Set the platform's escaping, its terms and its way of showing times."""

    def instead_of_replay(self, match: int) -> list[Line]:
        """Where the replay is to be found. Empty if the platform sends it as a file."""

    def merges(self, message: OutboxMessage) -> bool:
        """Whether an outbox message may share a send with its neighbours in the recipient's queue."""

    async def send(self, part: MessagePart) -> None:
        """Or raise Offline, Held, Rejected or Unknown."""
