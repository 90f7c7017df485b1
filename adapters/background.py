"""Tasks that nobody awaits. The event loop holds them only weakly, so they are kept here until they end."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Final

from moonwarden.engine.service.runner import log_fault

RESTART_DELAY: Final = 1.0


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def keep(self, work: Callable[[], Coroutine[Any, Any, None]]) -> asyncio.Task[None]:
        """Spawn a loop, and start it again whenever it raises."""
        return self.spawn(_restarting(work))

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_fault("A background task failed", error)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _restarting(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    while True:
        try:
            return await work()
        except Exception as error:
            log_fault("A background task failed, and starts again", error)
        await asyncio.sleep(RESTART_DELAY)
