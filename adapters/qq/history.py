"""Fetches what the chats said while the bot was not listening. Gateways keep no events for a bot that is away."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Final

from moonwarden.adapters.qq.addresses import Chat, chat_at
from moonwarden.adapters.qq.events import Message
from moonwarden.adapters.qq.gateway import FAILURES, Gateway, Page, Unsupported
from moonwarden.adapters.qq.reading import split_key
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import log_fault

PATIENCE: tuple[float, ...] = (5.0, 15.0)  # Seconds for each try at one page.
LONGEST_FETCH = 40.0  # Seconds for all chats together, since live messages wait meanwhile.
MOST_MESSAGES: Final = 3000  # From one chat.
AT_ONCE: Final = 8


def chats_of(matches: Iterable[Match]) -> list[Chat]:
    addresses = (each for match in matches for each in (*match.rooms, *(member.account for member in match.members)))
    return sorted(set(filter(None, map(chat_at, addresses))), key=lambda chat: not chat.is_group)


class Fetch:
    """The messages of some chats since a moment. A chat that fails costs the others nothing."""

    def __init__(self, gateway: Gateway, chats: Iterable[Chat], since: int) -> None:
        self._gateway, self._since = gateway, since
        self._found: dict[Chat, list[Message]] = {chat: [] for chat in chats}
        self.incomplete = set(self._found)

    async def run(self) -> list[Message]:
        """Other people's messages, oldest first."""
        waiting = iter(self._found)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_FETCH):
                await asyncio.gather(*(self._work(waiting) for _ in range(AT_ONCE)))
        found = (each for messages in self._found.values() for each in messages)
        wanted = (each for each in found if each.time >= self._since and each.user != self._gateway.account)
        return sorted(wanted, key=lambda each: each.time)

    async def _work(self, waiting: Iterator[Chat]) -> None:
        for chat in waiting:
            try:
                await self._read_back(chat)
            except Unsupported:
                return
            except (*FAILURES, TimeoutError):
                continue
            except Exception as error:
                log_fault("A QQ chat's history could not be read", error)

    async def _read_back(self, chat: Chat) -> None:
        found, cursor = self._found[chat], None
        while len(found) < MOST_MESSAGES:
            page = await self._page(chat, cursor)
            known = {(each.id, each.time) for each in found}
            older = [each for each in page.messages if (each.id, each.time) not in known]
            found[:0], cursor = older, page.earlier
            if not older or cursor is None or older[0].time < self._since:
                self.incomplete.remove(chat)
                return

    async def _page(self, chat: Chat, cursor: Any) -> Page:
        for seconds in PATIENCE[:-1]:
            with suppress(*FAILURES, TimeoutError):
                return await asyncio.wait_for(self._gateway.history(chat, cursor), seconds)
        return await asyncio.wait_for(self._gateway.history(chat, cursor), PATIENCE[-1])


def unheard_by_others(cache: Cache, id_space: str, messages: list[Message]) -> list[Message]:
    """Another gateway or account had other ids for the same messages, so the dispatcher would not know a repeat."""
    keys = filter(None, map(split_key, cache.heard))
    others = {(key.time, key.group, key.user) for key in keys if key.id_space != id_space}
    last = max((time for time, _, _ in others), default=0)
    return [
        each
        for each in messages
        if each.time >= last and (each.time, each.chat.number * each.chat.is_group, str(each.user)) not in others
    ]
