"""A loop that makes QQ's groups match the games, and tries again until they do."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Final

from moonwarden.adapters.qq.gateway import FAILURES, Gateway
from moonwarden.engine.service.runner import Service, log_fault
from moonwarden.engine.service.store import StoreError

PATROL: Final = 300.0  # Seconds between looks at what an event should have reported.

# Waits for one of the throttle's turns, since QQ's risk control counts these calls as it does sends.
Turn = Callable[[], Coroutine[None, None, None]]


class Keeper(ABC):
    def __init__(self, service: Service, gateway: Callable[[], Gateway], turn: Turn, retry_delay: float) -> None:
        self._service, self._gateway, self._turn, self._retry_delay = service, gateway, turn, retry_delay
        self._wanted = asyncio.Event()
        self._failed = False
        self._paying: asyncio.Task[None] | None = None

    @abstractmethod
    async def _step(self) -> bool:
        """Returns whether it has changed something, which costs a turn."""

    @abstractmethod
    def _forget(self) -> None:
        """Drop what was learnt from the gateway, so that it is asked again."""

    def look_again(self) -> None:
        self._forget()
        self._wanted.set()

    @property
    def _owes_turn(self) -> bool:
        """Meanwhile, no call is made but those that keep a secret."""
        return bool(self._paying and not self._paying.done())

    async def run(self) -> None:
        try:
            await self._keep()
        finally:
            if self._paying:
                self._paying.cancel()

    async def _keep(self) -> None:
        loop, backoff = asyncio.get_running_loop(), self._retry_delay
        patrol_at = loop.time() + PATROL
        while True:
            self._wanted.clear()
            self._failed = False
            if loop.time() >= patrol_at:
                patrol_at = loop.time() + PATROL
                self._forget()
            if await self._try(self._step()):
                if not self._owes_turn:
                    self._paying = asyncio.create_task(self._turn())
                    self._paying.add_done_callback(lambda _: self._wanted.set())
                continue
            wake_at = loop.time() + backoff if self._failed else patrol_at
            backoff = min(2 * backoff, PATROL) if self._failed else self._retry_delay
            with suppress(TimeoutError):
                async with asyncio.timeout_at(wake_at):
                    await self._wanted.wait()

    async def _try(self, work: Awaitable[bool | None]) -> bool:
        """One group's failure must not hold up the others."""
        try:
            return bool(await work)
        except Exception as error:
            if not isinstance(error, (StoreError, *FAILURES)):
                log_fault("A QQ group could not be kept", error)
            self._failed = True
            return False
