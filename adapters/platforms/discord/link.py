"""discord.py's client, with no privileged intent, kept connected for as long as the token is good."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import Any, Final

import aiohttp
import discord

from moonwarden.adapters.platforms.discord import addresses, permissions
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.service.runner import log_fault

log = logging.getLogger(__name__)

NETWORK_ERRORS: Final = (OSError, aiohttp.ClientError)
FAILURES: Final = (discord.HTTPException, *NETWORK_ERRORS)
LONGEST_WAIT: Final = 120  # A day of these stays under Discord's 1,000 new sessions.
BAD_TOKEN: Final = (
    "Discord refuses MOONWARDEN_DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token, "
    "and copy the new one."
)


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work a little later."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


class _LastingConnector(aiohttp.TCPConnector):
    """discord.py closes its connector with each failed session, and then uses it for the next."""

    async def close(self, *, abort_ssl: bool = False) -> None:
        return

    async def close_for_good(self) -> None:
        await super().close()


class Link(discord.Client):
    def __init__(self, proxy: str = "") -> None:
        # Its warnings name the routes that were rate limited, and so who got a DM or joined a thread.
        logging.getLogger("discord").setLevel(logging.ERROR)
        self._connector = _LastingConnector(limit=0)
        super().__init__(
            connector=self._connector,
            proxy=proxy or None,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.2,
        )
        self.online = False
        self.tried = asyncio.Event()  # The first login has worked, or failed for want of a network.

    def lacking_in(self, room: str) -> list[str]:
        """The permissions without which the bot cannot post in a channel. One that it cannot see lacks them all."""
        channel = self.get_channel(addresses.id_of(room))
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return permissions.lacking(discord.Permissions.none(), permissions.TO_POST)
        needed = permissions.TO_POST_IN_THREAD if isinstance(channel, discord.Thread) else permissions.TO_POST
        return permissions.lacking(channel.permissions_for(channel.guild.me), needed)

    async def release(self) -> None:
        await self._connector.close_for_good()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_fault(f"Discord's {event_method} failed", error)

    async def sign_in(self, token: str) -> None:
        if not token.isascii() or not token.strip().isprintable():
            raise OperatorError(BAD_TOKEN)
        try:
            await self.login(token)
        except discord.LoginFailure:
            raise OperatorError(BAD_TOKEN) from None

    async def keep_up(self, token: str, prepare: Callable[[], Awaitable[None]], wait: float) -> None:
        """discord.py resumes a session by itself, but gives up if the first login or connection fails."""
        while True:
            try:
                async with self:
                    await self.sign_in(token)
                    self.tried.set()
                    await prepare()
                    await self.connect()
            except OperatorError:
                raise
            except Exception as error:
                log.warning("Discord cannot be reached (%s). Trying again in %g s.", type(error).__name__, wait)
            self.tried.set()
            self.clear()
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)
