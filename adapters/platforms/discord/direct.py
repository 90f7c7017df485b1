"""Each user's DM channel, and how far it has been read."""

import asyncio
from datetime import UTC, datetime
from typing import Final

import discord

from moonwarden.adapters.platforms.discord import addresses
from moonwarden.adapters.platforms.discord.link import FAILURES, Link, is_passing
from moonwarden.engine.service.runner import Service
from moonwarden.engine.service.work import UnitOfWork

OPENING_TOO_FAST: Final = 40003
FETCHES_AT_ONCE: Final = 8
CURSOR_DELAY: Final = 5.0


class DirectChannels:
    def __init__(self, link: Link, service: Service, retry_delay: float) -> None:
        self._link, self._service, self._retry_delay = link, service, retry_delay
        self._opening = asyncio.Lock()
        self._unsaved: dict[str, str] = {}

    def _key(self, account: str) -> str:
        """Another application has other channels."""
        return f"discord:dm:{self._link.application_id}:{addresses.id_of(account)}"

    def _stored(self, account: str) -> tuple[int, int]:
        key = self._key(account)
        channel, cursor = (self._unsaved.get(key) or self._service.cache.notes.get(key) or "0 0").split()
        return int(channel), int(cursor)

    def mark_read(self, account: str, channel: int, message: int) -> None:
        """A cursor may lag, since the dispatcher skips a message that it has heard. A new channel is saved at once."""
        known, cursor = self._stored(account)
        if not self._unsaved and known:
            asyncio.get_running_loop().call_later(CURSOR_DELAY, self.save)
        self._unsaved[self._key(account)] = f"{channel} {max(message, cursor)}"
        if not known:
            self.save()

    def save(self) -> None:
        if self._unsaved:
            self._service.run(self._note)

    def _note(self, work: UnitOfWork) -> None:
        while self._unsaved:
            work.note(*self._unsaved.popitem())

    async def open(self, account: str) -> int:
        if channel := self._stored(account)[0]:
            return channel
        async with self._opening:  # One at a time: Discord blocks a bot that opens many at once.
            wait = self._retry_delay
            while True:
                try:
                    opened = await self._link.create_dm(discord.Object(addresses.id_of(account)))
                    break
                except discord.HTTPException as error:
                    if error.code != OPENING_TOO_FAST:
                        raise
                await asyncio.sleep(wait)
                wait = min(2 * wait, 30 * self._retry_delay)
        self.mark_read(account, opened.id, self._snowflake(self._service.clock()))  # Nothing older was for this game.
        return opened.id

    @staticmethod
    def _snowflake(moment: float) -> int:
        return discord.utils.time_snowflake(datetime.fromtimestamp(moment, UTC))

    async def missed(self) -> list[discord.Message]:
        """What the members of open matches have sent since their last message that was heard."""
        cache = self._service.cache
        since = cache.missed_since(addresses.PLATFORM, int(self._service.clock()))
        earliest = self._snowflake(since)
        accounts = {
            member.account
            for match in cache.matches.values()
            for member in match.members
            if match.phase != "ended" and addresses.is_user(member.account)
        }
        found: list[discord.Message] = []

        async def fetch() -> None:
            while accounts:
                channel, cursor = self._stored(accounts.pop())
                if channel:
                    found.extend(await self._history(channel, max(cursor, earliest)))

        await asyncio.gather(*(fetch() for _ in range(FETCHES_AT_ONCE)))
        return found

    async def _history(self, channel: int, after: int) -> list[discord.Message]:
        chat = self._link.get_partial_messageable(channel, type=discord.ChannelType.private)
        while True:
            try:
                return [message async for message in chat.history(after=discord.Object(after), limit=None)]
            except FAILURES as error:
                if not is_passing(error):
                    return []
            await asyncio.sleep(self._retry_delay)
