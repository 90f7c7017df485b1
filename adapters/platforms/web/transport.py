"""The platform itself: it hands each message to the open pages."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.delivery.transport import MessagePart
from moonwarden.adapters.delivery.worker import DeliveryWorker
from moonwarden.adapters.platforms.web.addresses import PLATFORM
from moonwarden.adapters.players.computers import Computers
from moonwarden.adapters.text import Renderer
from moonwarden.engine.service.records import OutboxMessage


class WebTransport:
    platform = PLATFORM
    longest = sys.maxsize
    pace = 0.0
    idempotent = True
    attaches = False

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher, self.service = dispatcher, dispatcher.service
        self.delivery = DeliveryWorker(dispatcher.service, self)
        self.computers = Computers(dispatcher)
        self.opening = asyncio.Lock()  # Two pages must not seat their players in one lobby.
        self.readers: list[Callable[[OutboxMessage], None]] = []

    def style(self, renderer: Renderer) -> None:
        """The page shows text as text."""

    def merges(self, message: OutboxMessage) -> bool:
        return False

    async def send(self, part: MessagePart) -> None:
        """It cannot fail: a page that opens later reads the archive."""
        for reader in self.readers:
            reader(part.message)

    @contextmanager
    def attended(self, reader: Callable[[OutboxMessage], None]) -> Iterator[None]:
        """With no page open the players cannot reach the bot, so the clock stops."""
        self.readers.append(reader)
        if len(self.readers) == 1:
            self.delivery.connected()
        try:
            yield
        finally:
            self.readers.remove(reader)
            if not self.readers:
                self.delivery.disconnected()
