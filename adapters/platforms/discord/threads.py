"""The private threads of every match that asks for them with `rooms=threads`."""

import asyncio
from collections.abc import Callable

from moonwarden.adapters.platforms.discord import addresses, markup
from moonwarden.adapters.platforms.discord.layout import is_settled
from moonwarden.adapters.platforms.discord.link import FAILURES, Link
from moonwarden.adapters.platforms.discord.reconciler import ThreadReconciler
from moonwarden.adapters.text import LineKind
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.runner import Service


class Threads:
    def __init__(self, link: Link, service: Service, retry_delay: float) -> None:
        self._link, self._service, self._retry_delay = link, service, retry_delay
        self._reconcilers: dict[int, ThreadReconciler] = {}

    def start(self) -> None:
        self._service.listeners.append(self._on_commit)
        for match in self._service.cache.matches.values():
            self._follow(match)

    async def stop(self) -> None:
        self._service.listeners.remove(self._on_commit)
        for reconciler in self._reconcilers.values():
            reconciler.task.cancel()
        await asyncio.gather(*(reconciler.task for reconciler in self._reconcilers.values()), return_exceptions=True)

    def _on_commit(self, changes: Changes) -> None:
        for id_ in changes.matches:
            self._follow(self._service.cache.matches[id_])

    def _follow(self, match: Match) -> None:
        if match.setup.threads and match.state and addresses.PLATFORM in match.platforms:
            if match.id not in self._reconcilers:
                self._reconcilers[match.id] = ThreadReconciler(self._link, self._service, match.id, self._retry_delay)
            self._reconcilers[match.id].follow()

    def inspect(self, account: str = "") -> None:
        """Permissions may have changed: anybody's, or this account's."""
        for reconciler in self._reconcilers.values():
            if not reconciler.task.done() and (not account or account in reconciler.cleared):
                reconciler.cleared = set()
                reconciler.wanted.set()

    def match_of(self, thread: int) -> int:
        return next(
            (id_ for id_, k in self._reconcilers.items() for room in k.layout.rooms if room.thread == thread), 0
        )

    async def carry(self, match: Match, message: OutboxMessage, nonce: Callable[..., str]) -> bool:
        """Post a chat message in its thread, once for all its recipients. Returns whether this one can read it."""
        reconciler = self._reconcilers.get(match.id)
        if not reconciler or message.audience <= PUBLIC or markup.kinds_in(message) != [LineKind.CHAT]:
            return False
        room = reconciler.layout.open_room(message.lines[0].values["channel"])
        if reconciler.layout.mode != "threads" or not room or message.address not in room.inside:
            return False
        async with reconciler.posting:
            if message.entry not in reconciler.posted:
                if message.entry <= room.since or not is_settled(room, match):
                    return False
                text = markup.renderer_of(self._service, "", match).render_lines(message.lines)
                if len(text) > markup.LONGEST_CONTENT:
                    return False
                try:
                    await self._link.get_partial_messageable(room.thread).send(
                        text, nonce=nonce("chat", match.id, message.entry, message.at), suppress_embeds=True
                    )
                except FAILURES:
                    return False
                reconciler.posted[message.entry] = room.thread
        return reconciler.posted[message.entry] == room.thread
