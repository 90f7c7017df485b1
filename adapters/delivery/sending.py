"""Sends one draft, part by part, and tries again in ever plainer words."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Final

from moonwarden.adapters.delivery.composing import Draft
from moonwarden.adapters.delivery.health import Health
from moonwarden.adapters.delivery.missed import is_worth_keeping
from moonwarden.adapters.delivery.queues import ChatQueue
from moonwarden.adapters.delivery.throttle import Throttle
from moonwarden.adapters.delivery.transport import MessagePart, Offline, Rejected, Transport, Unknown
from moonwarden.engine.service.records import Outcome
from moonwarden.engine.service.runner import Service
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

MOST_UNKNOWN: Final = 2  # Tries of the same words that may each have shown.


class Sender:
    def __init__(
        self, service: Service, transport: Transport, health: Health, throttle: Throttle, delays: tuple[float, ...]
    ) -> None:
        self._service, self._transport, self._health = service, transport, health
        self._throttle, self._delays = throttle, delays

    async def wait_turn(self, queue: ChatQueue) -> None:
        await (self._throttle.wait(queue) if self._transport.pace else self._health.connected.wait())

    async def send(self, draft: Draft, queue: ChatQueue, repeat: bool) -> Outcome:
        """It is "void" if any of its messages was undone meanwhile. Raises Held."""
        address, began = queue.address, int(self._service.clock())
        once = draft.first.kind == "signup" or draft.items[0].resent or address in self._service.cache.lost_rooms
        delays, unknown = deque(() if once else self._delays), 0
        if (mark := self._service.cache.notes.get(f"delivered:{address}")) in draft.bookmarks:
            del draft.parts[: draft.bookmarks.index(mark) + 1]
        while not any(item.message.outcome == "void" for item in draft.items):
            part = draft.parts[0]
            try:
                await self._hand_over(part, repeat and not self._transport.idempotent)
            except Offline:
                await asyncio.sleep(self._delays[0] / 10)
            except (Rejected, Unknown) as error:
                unknown += isinstance(error, Unknown)
                repeat = repeat or bool(unknown)
                if not self._health.connected.is_set():
                    unknown = min(unknown, 1)  # The link is at fault, so this try does not count.
                elif not await self._prepare_retry(draft, error, delays, unknown, began):
                    return "unknown" if repeat else "failed"
            else:
                self._health.delivered(address)
                if part.last:
                    return "sent"
                del draft.parts[0]
                repeat, unknown = False, 0
                await self._bookmark(address, draft.bookmarks[part.index])
            await self.wait_turn(queue)
        return "void"

    async def _prepare_retry(
        self, draft: Draft, error: Exception, delays: deque[float], unknown: int, began: int
    ) -> bool:
        """Returns whether there is to be one."""
        if draft.items[0].trial or (draft.items[0].resent and self._health.is_unreached(draft.first.address)):
            return False
        # Where repeats are dropped, a send that got no answer is repeated word for word.
        same_again = self._transport.idempotent and isinstance(error, Unknown)
        if same_again or draft.is_plainest():
            if any(is_worth_keeping(item.message) for item in draft.items):
                self._health.failed(draft.first.address, began)
            if not delays or (unknown >= MOST_UNKNOWN and not same_again):
                return False
        else:
            draft.simplify()
        await asyncio.sleep(delays.popleft() if delays else self._delays[0])
        return True

    async def _hand_over(self, part: MessagePart, repeat: bool) -> None:
        if repeat and not part.text.startswith(mark := part.renderer.render("delivery.maybe_repeat")):
            part.text = f"{mark}\n{part.text}"
        self._throttle.unanswered += 1
        try:
            await self._transport.send(part)
        finally:
            self._throttle.unanswered -= 1

    async def _bookmark(self, address: str, mark: str) -> None:
        with suppress(StoreError):
            await self._service.run(partial(UnitOfWork.note, key=f"delivered:{address}", value=mark))
