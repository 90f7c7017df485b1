"""The connection to Discord: events in arrival order, and whether players can reach the bot."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

import discord

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Answer, Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.delivery.worker import RETRY_DELAYS, DeliveryWorker
from moonwarden.adapters.parser import Request
from moonwarden.adapters.platforms.discord import addresses
from moonwarden.adapters.platforms.discord.interactions import Interactions
from moonwarden.adapters.platforms.discord.link import FAILURES, Link, is_passing
from moonwarden.adapters.platforms.discord.messages import board_file, to_inbound
from moonwarden.adapters.platforms.discord.threads import Threads
from moonwarden.adapters.platforms.discord.transport import DiscordTransport
from moonwarden.adapters.platforms.discord.tree import Tree
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service.records import platform_of
from moonwarden.engine.service.runner import log_fault

log = logging.getLogger(__name__)

FIRST_LOGIN: Final = 5.0  # Seconds that the other platforms wait to learn whether the token is good.


class Gateway(Link):
    def __init__(self, dispatcher: Dispatcher, token: str, retry_delays: tuple[float, ...], proxy: str = "") -> None:
        super().__init__(proxy)
        self._dispatcher = dispatcher
        self.tree = Tree(self)
        self.threads = Threads(self, dispatcher.service, retry_delays[0])
        self._transport = DiscordTransport(self, dispatcher.service, token, self.threads, retry_delays[0])
        self.delivery = DeliveryWorker(dispatcher.service, self._transport, retry_delays, hooks=dispatcher.hooks)
        self._interactions = Interactions(dispatcher, self._transport.replies, self._hear, self._unfit_room)
        # Live events wait here, with their snowflakes, until the DMs that the last session missed have been fetched.
        self._held: list[tuple[int, Inbound, int, asyncio.Future[Answer]]] | None = []
        self._catching_up: asyncio.Task[None] | None = None
        self.background = Background()

    async def declare_commands(self) -> None:
        try:
            await self.tree.declare()
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            log.error("Discord refused the slash commands, so only DMs and buttons work: %s", error.text)

    async def on_connect(self) -> None:
        """A new session, which replays nothing."""
        log.info("Connected to Discord as %s.", self.user)
        self.go_offline()
        self._held = self._held or []
        await self.on_resumed()

    async def on_resumed(self) -> None:
        if self._held is None:
            self._go_online()
        elif not self._catching_up:
            self._catching_up = self.background.spawn(self._catch_up())

    async def on_disconnect(self) -> None:
        self.go_offline()

    def _go_online(self) -> None:
        self.online = True
        self.delivery.connected()
        self.threads.inspect()

    def go_offline(self) -> None:
        self.online = False
        self._transport.direct.save()
        self.delivery.disconnected()
        # Not cancelled: discord.py would keep every request waiting, if it was sleeping out a global rate limit.
        self._catching_up = None

    async def _catch_up(self) -> None:
        try:
            missed = await self._transport.direct.missed()
        except Exception as error:
            log_fault("The DMs sent meanwhile could not be fetched", error)
            missed = []
        if self._catching_up is not asyncio.current_task():
            return
        for message in missed:
            await self.on_message(message)
        held, self._held = self._held or [], None
        for snowflake, inbound, dm, heard in sorted(held, key=lambda each: each[0]):
            self._hand_over(snowflake, inbound, dm, heard)
        self._go_online()

    def _hear(self, snowflake: int, inbound: Inbound, dm: int = 0) -> asyncio.Future[Answer]:
        heard: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        if self._held is None:
            self._hand_over(snowflake, inbound, dm, heard)
        else:
            self._held.append((snowflake, inbound, dm, heard))
        return heard

    def _hand_over(self, snowflake: int, inbound: Inbound, dm: int, heard: asyncio.Future[Answer]) -> None:
        if inbound.addressed:
            self.delivery.try_again(inbound.account)
        answer = self._dispatcher.dispatch(inbound)
        if dm and answer.done:
            self._transport.direct.mark_read(inbound.account, dm, snowflake)
        if not heard.cancelled():
            heard.set_result(answer)

    def _unfit_room(self, inbound: Inbound) -> Line | None:
        """No game may be set up in a channel that would never hear of it."""
        match = self._dispatcher.service.cache.match_in(inbound.room)
        if not inbound.room or (match and match.phase != "ended") or not (lacking := self.lacking_in(inbound.room)):
            return None
        return line("discord.cannot_post", lacking=lacking)

    async def on_message(self, message: discord.Message) -> None:
        if self.user and (inbound := to_inbound(message, self.user.id)):
            in_dm = not inbound.room
            # An order in a secret thread is a private one.
            if inbound.addressed and not in_dm and (match := self.threads.match_of(message.channel.id)):
                inbound.room, inbound.match = "", match
            if inbound.addressed and (unfit := self._unfit_room(inbound)):
                self._dispatcher.service.send_unsaved(inbound.account, unfit)
                return
            if inbound.addressed and (board := board_file(message)):
                try:
                    inbound.attachment, inbound.reading = await board.read(), Request("board")
                except FAILURES:
                    sorry = line("qq.no_file", name=board.filename)
                    self._dispatcher.service.send_unsaved(inbound.room or inbound.account, sorry)
                    return
            self._hear(message.id, inbound, message.channel.id if in_dm else 0)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id is None and event.message.edited_at and not event.message.author.bot:
            self._dispatcher.tell_players(addresses.user(event.message.author.id), line("discord.edited"))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.permissions.manage_threads:
            self.threads.inspect(addresses.user(interaction.user.id))
        await self._interactions.handle(interaction)

    async def _on_permissions(self, *changed: object) -> None:
        self.threads.inspect()
        self._check_rooms()

    on_guild_available = on_guild_update = on_guild_role_update = on_guild_role_delete = _on_permissions
    on_guild_channel_update = on_guild_channel_delete = on_member_update = _on_permissions
    on_guild_join = on_guild_remove = on_ready = _on_permissions

    def _check_rooms(self) -> None:
        """A channel in which the bot can no longer post stops the clock of its own game alone."""
        cache = self._dispatcher.service.cache
        playing = (match for match in cache.matches.values() if match.phase == "playing" and self.is_ready())
        for room in (room for match in playing for room in match.rooms if platform_of(room) == addresses.PLATFORM):
            if not self.lacking_in(room):
                if room in cache.lost_rooms:
                    self.delivery.room_back(room)
            else:
                self.delivery.room_lost(room)


def _report(running: asyncio.Task[None]) -> None:
    if not running.cancelled():
        log.error("%s Until then, the clocks of Discord's games are stopped.", running.exception())


@asynccontextmanager
async def serve(
    dispatcher: Dispatcher, token: str, retry_delays: tuple[float, ...] = RETRY_DELAYS, proxy: str = ""
) -> AsyncIterator[None]:
    gateway = Gateway(dispatcher, token, retry_delays, proxy)
    async with gateway.delivery:
        running = gateway.background.spawn(gateway.keep_up(token, gateway.declare_commands, retry_delays[0]))
        tried = asyncio.create_task(gateway.tried.wait())
        gateway.threads.start()
        try:
            await asyncio.wait((running, tried), timeout=FIRST_LOGIN, return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            running.add_done_callback(_report)
            yield
        finally:
            await gateway.threads.stop()
            gateway.go_offline()
            tried.cancel()
            await gateway.background.stop()
            await gateway.release()
