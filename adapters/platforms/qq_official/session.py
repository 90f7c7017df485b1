"""One official bot: its events on their way to the dispatcher, and its delivery worker."""

import asyncio
from contextlib import AsyncExitStack
from datetime import datetime
from functools import partial
from typing import Final, Self

from nonebot.adapters.qq import Bot, C2CMessageCreateEvent, Event, GroupMessageCreateEvent

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.delivery.worker import RETRY_DELAYS, DeliveryWorker
from moonwarden.adapters.parser import Request, Scene, read
from moonwarden.adapters.platforms.qq_official import addresses, events
from moonwarden.adapters.platforms.qq_official.budget import Budget
from moonwarden.adapters.platforms.qq_official.limits import Limits
from moonwarden.adapters.platforms.qq_official.reach import OfficialReach
from moonwarden.adapters.platforms.qq_official.transport import OfficialTransport
from moonwarden.engine.service.records import InboundRecord

PUSH_AGAIN: Final = 30.0  # Seconds after which a held message looks whether a quota has room.


class OfficialSession:
    def __init__(
        self,
        dispatcher: Dispatcher,
        limits: Limits,
        pace: float,
        retry_delays: tuple[float, ...] = RETRY_DELAYS,
        shared: bool = False,
    ) -> None:
        """A `shared` bot has other plugins, which keep the messages that are not Moonwarden's."""
        self._dispatcher, self._service, self._shared = dispatcher, dispatcher.service, shared
        self._budget = Budget(limits, self._service.clock)
        self._reach = OfficialReach(self._service.cache, dispatcher.web_url, limits.private_users)
        self._transport = OfficialTransport(self._service.cache, self._budget, self._reach, pace, self._hold)
        self._delivery = DeliveryWorker(self._service, self._transport, retry_delays, hooks=dispatcher.hooks)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._stack = AsyncExitStack()
        self._has_private_chat = bool(limits.private_users)

    async def __aenter__(self) -> Self:
        self._dispatcher.reaches[addresses.PLATFORM] = self._reach
        self._dispatcher.hooks.carriers.append(self._transport.is_left_to_page)
        await self._stack.enter_async_context(self._delivery)
        return self

    async def __aexit__(self, *exc: object) -> None:
        await self._stack.aclose()
        for timer in self._timers.values():
            timer.cancel()

    def serves(self, bot: Bot) -> bool:
        return self._transport.bot is bot

    def connected(self, bot: Bot) -> None:
        if not self._transport.bot:
            self._transport.bot = bot
            self._delivery.connected()

    def disconnected(self, bot: Bot) -> None:
        if self.serves(bot):
            self._transport.bot = None
            self._delivery.disconnected()

    def _hold(self, address: str) -> None:
        if timer := self._timers.get(address):
            timer.cancel()
        self._timers[address] = asyncio.get_running_loop().call_later(PUSH_AGAIN, self._delivery.try_again, address)

    def hear(self, event: Event) -> bool:
        """Call it in order of arrival. Returns whether the event is Moonwarden's alone."""
        if isinstance(event, GroupMessageCreateEvent) and not event.author.bot:
            self._budget.open_window(event.group_openid, event.id, _sent_at(event.timestamp), in_group=True)
            return self._pass_on(events.from_group(event))
        if isinstance(event, C2CMessageCreateEvent) and self._has_private_chat:
            private_id = event.author.user_openid
            self._budget.open_window(private_id, event.id, _sent_at(event.timestamp), in_group=False)
            inbound = events.from_private(event, self._reach.account_of(private_id))
            if not self._wants_code(inbound):
                return self._pass_on(inbound)
            cause = InboundRecord(inbound.key, int(self._service.clock()), addresses.user(private_id), "")
            self._service.run(partial(self._reach.greet, private_id), cause)
            self._delivery.try_again(cause.account)
            return True
        return False

    def _wants_code(self, inbound: Inbound) -> bool:
        """Somebody who is in no game has nothing else to ask, unless other plugins are listening."""
        if asks_to_pair(inbound.text):
            return True
        return not self._shared and not self._service.cache.matches_of(inbound.account)

    def _pass_on(self, inbound: Inbound) -> bool:
        awaited = not inbound.room and self._dispatcher.awaits(inbound.account)
        ours = not self._shared or awaited or self._dispatcher.claims(inbound)
        if inbound.account and (ours or not inbound.addressed):
            self._dispatcher.dispatch(inbound)
        self._delivery.try_again(inbound.room or inbound.account)
        return ours


def asks_to_pair(text: str) -> bool:
    reading = read(text, Scene())
    return isinstance(reading, Request) and reading.command == "pair" and not reading.text


def _sent_at(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()
