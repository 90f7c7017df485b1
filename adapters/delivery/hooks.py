"""What the rest of the bot adds to delivery, which itself knows no lobby, picture or web page."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from moonwarden.adapters.text import Renderer
from moonwarden.engine.service.records import OutboxMessage
from moonwarden.engine.service.work import UnitOfWork


@dataclass(slots=True)
class Hooks:
    # Runs as a job once a sign-up's DM has been delivered (True) or given up on.
    on_signup: Callable[[UnitOfWork, OutboxMessage, bool], None]
    # A PNG to go in the same send as a message's text. If it raises, the text goes alone.
    illustrate: Callable[[OutboxMessage, Renderer], Awaitable[bytes | None]] | None = None
    # Each says whether a message reaches its recipient by another way. It then counts as delivered, and is not sent.
    carriers: list[Callable[[OutboxMessage], bool]] = field(default_factory=list)
