"""Keeps each match's private threads as its layout says, for as long as no player can see into them."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final, cast

import discord
import msgspec

from moonwarden.adapters.platforms.discord import addresses, markup, permissions
from moonwarden.adapters.platforms.discord.layout import Layout, Room, guests, is_settled
from moonwarden.adapters.platforms.discord.link import FAILURES, Link, is_passing
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, Line, line
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import Done, Service, log_fault
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

PATROL: Final = 60.0  # Without a privileged intent, Discord does not say when a member is given a role.
WEEK: Final = 10080  # Minutes until an idle thread is archived. Writing in it opens it again.


class _NotYet(Exception):
    """There is no connection, or the server has not been loaded."""


class ThreadReconciler:
    """One match's threads. Whatever the group is told here depends on no secret."""

    def __init__(self, link: Link, service: Service, match: int, retry_delay: float) -> None:
        self._link, self._service, self._id, self._retry_delay = link, service, match, retry_delay
        self._key = f"discord:threads:{match}"
        self._saved = service.cache.notes.get(self._key) or "{}"
        self.layout = msgspec.json.decode(self._saved, type=Layout)
        self.cleared: set[str] = set()  # The players whose permissions have been found harmless.
        self.posted: dict[int, int] = {}  # Each chat message's thread, by journal entry.
        self._threads: dict[int, discord.Thread] = {}
        self.posting = asyncio.Lock()
        self.wanted = asyncio.Event()
        self.task = asyncio.create_task(self._keep())

    @property
    def _match(self) -> Match:
        return self._service.cache.matches[self._id]

    def follow(self) -> None:
        if self.layout.mode != "relay":
            relayed = set(self.layout.relayed)
            self.layout.follow(self._match)
            if msgspec.json.encode(self.layout).decode() != self._saved:
                self._save()
            if moved := self.layout.relayed - relayed:
                self._service.run(partial(self._tell_moved, moved))
            self.wanted.set()

    def _tell_moved(self, seats: set[int], work: UnitOfWork) -> None:
        match = self._match
        members = {seat for each in match.director_view.channels if each.of_living for seat in each.members}
        for seat in sorted(seats & members) if self.layout.mode == "threads" else ():
            work.mention(match, seat, line("discord.threads.moved"))

    def _save(self, audience: int = PUBLIC, *lines: Line) -> Done:
        self._saved = saved = msgspec.json.encode(self.layout).decode()

        def job(work: UnitOfWork) -> None:
            work.note(self._key, saved)
            if lines:
                work.mention(self._match, audience, *lines)

        return self._service.run(job)

    async def _keep(self) -> None:
        loop = asyncio.get_running_loop()
        next_patrol, wait = 0.0, self._retry_delay
        while True:
            self.wanted.clear()
            try:
                if await self._tend(patrol := loop.time() >= next_patrol):
                    return
                next_patrol, wait = loop.time() + PATROL if patrol else next_patrol, self._retry_delay
                wake_at = next_patrol
            except Exception as error:
                if not isinstance(error, (_NotYet, StoreError, *FAILURES)):
                    log_fault("A game's threads could not be kept", error)
                wake_at, wait = loop.time() + wait, min(2 * wait, PATROL)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(wake_at):
                    await self.wanted.wait()

    async def _tend(self, patrol: bool) -> bool:
        """Returns whether there is nothing more to do, ever."""
        layout = self.layout
        if self._id not in self._service.cache.matches:
            return True
        if not self._link.online:
            raise _NotYet
        playing = self._match.phase == "playing"
        if playing and layout.mode != "relay":
            await self._vet(patrol)
        if layout.mode != "threads":
            await self._demolish()
            return True
        for room in list(layout.rooms):
            if not is_settled(room, self._match):
                await self._settle(room)
            elif patrol and playing and room.thread and not room.retired:
                await self._count_heads(room)
        return not playing

    async def _vet(self, again: bool) -> None:
        players = {each.account for each in self._match.members if each.seat and not each.computer}
        if players <= self.cleared and not again:
            return
        self.cleared = cleared = set() if again else self.cleared
        if obstacle := await self._obstacle(players - cleared):
            told = "discord.threads.off" if self.layout.mode == "unchecked" else "discord.threads.ended"
            self.layout.mode = "relay"
            await self._save(PUBLIC, line(told, why=f"discord.obstacle.{obstacle}"))
            return
        cleared |= players  # Not `self.cleared`, which is replaced if a role changes meanwhile.
        if self.layout.mode == "unchecked":
            self.layout.mode = "threads"
            await self._save(PUBLIC, line("discord.threads.on"))

    async def _obstacle(self, players: set[str]) -> str:
        match = self._match
        if match.setup.aliases:
            return "aliases"
        if len(match.rooms) > 1:
            return "linked"
        parent = self._link.get_channel(addresses.id_of(match.rooms[0]))
        if not parent and any(guild.unavailable for guild in self._link.guilds):
            raise _NotYet
        if not isinstance(parent, discord.TextChannel) or parent.is_news():
            return "channel"
        if permissions.lacking(parent.permissions_for(parent.guild.me), permissions.TO_KEEP_THREADS):
            return "bot"
        for account in sorted(players):
            with suppress(discord.NotFound):  # One who has left the server sees nothing.
                member = await parent.guild.fetch_member(addresses.id_of(account))
                member.timed_out_until = None  # A time-out hides permissions only until it ends.
                held = parent.permissions_for(member)
                # The audit log shows when a thread is made or locked. Owners and administrators hold both.
                if held.manage_threads or member.guild_permissions.view_audit_log:
                    return "overseer"
                if permissions.lacking(held, permissions.TO_TALK_IN_THREADS):
                    return "player"
        return ""

    async def _settle(self, room: Room) -> None:
        """The lock and the removals come first, so that nobody who has lost a place meets a newcomer."""
        if not room.thread:
            name = markup.renderer_of(self._service, "", self._match).render(
                "discord.threads.name", channel=room.channel, day=room.day
            )
            parent = self._link.get_channel(addresses.id_of(self._match.rooms[0]))
            if not isinstance(parent, discord.TextChannel):
                raise _NotYet
            made = await parent.create_thread(
                name=name, auto_archive_duration=WEEK, type=discord.ChannelType.private_thread, invitable=False
            )
            room.thread, self._threads[made.id] = made.id, made
            await self._save()
        try:
            thread = await self._thread(room)
            silent = room.silent
            await thread.edit(archived=False, locked=silent or room.locked)
            for account in set(room.inside).difference(guests(room, self._match)):
                await self._move(room, account, inside=False)
            for account in guests(room, self._match):
                if account not in room.inside and (account in self.cleared or self._match.phase == "ended"):
                    await self._move(room, account, inside=True)
            if room.locked and not silent:
                await thread.edit(locked=False)
            room.locked = silent
        except discord.NotFound:
            self._forget(room)
        await self._save()

    async def _thread(self, room: Room) -> discord.Thread:
        if room.thread not in self._threads:
            self._threads[room.thread] = cast(discord.Thread, await self._link.fetch_channel(room.thread))
        return self._threads[room.thread]

    async def _move(self, room: Room, account: str, inside: bool) -> None:
        thread, user = await self._thread(room), discord.Object(addresses.id_of(account))
        if inside:
            with suppress(discord.NotFound, discord.Forbidden):  # They have left the server, or cannot see the channel.
                await thread.add_user(user)
        else:
            with suppress(discord.NotFound):
                await thread.remove_user(user)
        room.inside = [each for each in room.inside if each != account] + [account] * inside

    async def _count_heads(self, room: Room) -> None:
        """A moderator can bring anybody in, and a member can leave."""
        try:
            thread = await self._link.fetch_channel(room.thread)
        except discord.NotFound:
            self._forget(room)
            return
        if not isinstance(thread, discord.Thread):
            return
        # `member_count` is approximate, and a list of members takes a privileged intent, so each is asked after.
        for member in [
            member for member in self._match.members if not member.impartial and addresses.is_user(member.account)
        ]:
            try:
                await thread.fetch_member(addresses.id_of(member.account))
            except discord.NotFound:
                room.inside = [account for account in room.inside if account != member.account]
                continue
            if member.account not in room.inside:
                room.inside.append(member.account)
                await self._save(DIRECTOR, line("discord.threads.intruder", name=member.name, channel=room.channel))
        self.wanted.set()

    def _forget(self, room: Room) -> None:
        """A moderator has deleted its thread. A chat that is still open gets another."""
        room.thread, room.inside, room.locked = 0, [], False
        self.wanted.set()

    async def _demolish(self) -> None:
        """Whoever can see private threads could read even a locked one."""
        for room in [room for room in self.layout.rooms if room.thread]:
            try:
                await (await self._thread(room)).delete()
            except discord.HTTPException as error:
                if is_passing(error):
                    raise
                if error.status != 404:  # Without Manage Threads, its maker can still empty it.
                    with suppress(discord.Forbidden):
                        for account in list(room.inside):
                            await self._move(room, account, inside=False)
            room.thread = 0
            await self._save()
