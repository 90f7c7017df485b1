"""The platform itself: it hands each letter to the open pages."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from adapters.catalogue import Voice
from adapters.delivery import Courier
from adapters.desk import Desk
from adapters.local.addresses import PLATFORM
from adapters.local.computers import Computers
from adapters.transport import Parcel
from engine.service.records import Letter


class Room:
    platform = PLATFORM
    longest = sys.maxsize
    pace = 0.0
    idempotent = True
    attaches = False

    def __init__(self, desk: Desk) -> None:
        self.desk, self.service = desk, desk.service
        self.courier = Courier(desk.service, self)
        self.computers = Computers(desk)
        self.opening = asyncio.Lock()  # Two pages must not seat their players in one lobby.
        self.readers: list[Callable[[Letter], None]] = []

    def style(self, voice: Voice) -> None:
        """The page shows text as text."""

    def merges(self, letter: Letter) -> bool:
        return False

    async def send(self, parcel: Parcel) -> None:
        """It cannot fail: a page that opens later reads the archive."""
        for reader in self.readers:
            reader(parcel.letter)

    @contextmanager
    def attended(self, reader: Callable[[Letter], None]) -> Iterator[None]:
        """With no page open the players cannot reach the bot, so the clock stops."""
        self.readers.append(reader)
        if len(self.readers) == 1:
            self.courier.connected()
        try:
            yield
        finally:
            self.readers.remove(reader)
            if not self.readers:
                self.courier.disconnected()
