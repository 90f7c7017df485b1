"""The private threads of every match that asks for them with `rooms=threads`."""

import asyncio
from collections.abc import Callable

from adapters.discord import addresses, markup
from adapters.discord.keeper import Keeper
from adapters.discord.layout import is_settled
from adapters.discord.link import FAILURES, Link
from engine.core.notices import PUBLIC
from engine.service.changes import Changes
from engine.service.records import Letter, Match
from engine.service.runner import Service


class Threads:
    def __init__(self, link: Link, service: Service, retry_delay: float) -> None:
        self._link, self._service, self._retry_delay = link, service, retry_delay
        self._keepers: dict[int, Keeper] = {}

    def start(self) -> None:
        self._service.listeners.append(self._on_commit)
        for match in self._service.state.matches.values():
            self._follow(match)

    async def stop(self) -> None:
        self._service.listeners.remove(self._on_commit)
        for keeper in self._keepers.values():
            keeper.task.cancel()
        await asyncio.gather(*(keeper.task for keeper in self._keepers.values()), return_exceptions=True)

    def _on_commit(self, changes: Changes) -> None:
        for id_ in changes.matches:
            self._follow(self._service.state.matches[id_])

    def _follow(self, match: Match) -> None:
        if match.setup.threads and match.table and addresses.PLATFORM in match.platforms:
            if match.id not in self._keepers:
                self._keepers[match.id] = Keeper(self._link, self._service, match.id, self._retry_delay)
            self._keepers[match.id].follow()

    def inspect(self, account: str = "") -> None:
        """Permissions may have changed: anybody's, or this account's."""
        for keeper in self._keepers.values():
            if not keeper.task.done() and (not account or account in keeper.cleared):
                keeper.cleared = set()
                keeper.wanted.set()

    def match_of(self, thread: int) -> int:
        return next((id_ for id_, k in self._keepers.items() for room in k.layout.rooms if room.thread == thread), 0)

    async def carry(self, match: Match, letter: Letter, nonce: Callable[..., str]) -> bool:
        """Post a chat message in its thread, once for all its recipients. Returns whether this one can read it."""
        keeper = self._keepers.get(match.id)
        if not keeper or letter.audience <= PUBLIC or [each.key for each in letter.lines] != ["chat"]:
            return False
        room = keeper.layout.open_room(letter.lines[0].values["channel"])
        if keeper.layout.mode != "threads" or not room or letter.address not in room.inside:
            return False
        async with keeper.posting:
            if letter.entry not in keeper.posted:
                if letter.entry <= room.since or not is_settled(room, match):
                    return False
                text = markup.voice_of(self._service, "", match).read(letter.lines)
                if len(text) > markup.LONGEST_CONTENT:
                    return False
                try:
                    await self._link.get_partial_messageable(room.thread).send(
                        text, nonce=nonce("chat", match.id, letter.entry, letter.at), suppress_embeds=True
                    )
                except FAILURES:
                    return False
                keeper.posted[letter.entry] = room.thread
        return keeper.posted[letter.entry] == room.thread
