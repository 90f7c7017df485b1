"""The bot in this process, on a real SQLite file, with Discord on loopback."""

from contextlib import AsyncExitStack

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import discord
from moonwarden.engine.core.actions import Force
from moonwarden.engine.service import outages, play
from moonwarden.engine.service.runner import Service
from tests.club import RETRY_DELAYS, eventually
from tests.standins.discord_api import TOKEN
from tests.standins.discord_gateway import CHANNEL, OWNER
from tests.standins.onebot import by_role


class Guild:
    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self._stack = AsyncExitStack()

    async def start(self, token=TOKEN, proxy=""):
        self.service = await self._stack.enter_async_context(Service.open(self.folder, durable=False))
        self.cache = self.service.cache
        outages.start_offline(self.cache, ["discord"])
        self.dispatcher = Dispatcher(self.service)
        await self._stack.enter_async_context(discord.serve(self.dispatcher, token, RETRY_DELAYS, proxy))

    async def open(self):
        await self.start()
        await self.online()

    async def online(self):
        await eventually(lambda: "discord" not in self.cache.down_since)

    async def close(self):
        await self._stack.aclose()

    async def quiet(self):
        """Wait until all that the dispatcher has heard is answered."""
        for _ in range(2):
            await self.service.run(lambda work: None)
            await eventually(lambda: not self.cache.outbox)

    @property
    def match(self):
        return self.cache.match_in(f"discord:channel:{CHANNEL}")

    async def act(self, action):
        await self.service.run(lambda work: play.act(work, self.match, action))
        await self.quiet()

    async def blood_moon(self, options="", moon="eclipse"):
        """Returns each role's card."""
        roles = by_role(await self.server.gather(14, "血月", options))
        await self.act(Force(("moon", moon)))
        return roles

    async def advance(self):
        await self.server.slash(OWNER, "advance")
        await self.quiet()

    async def undo(self):
        """The newest step."""
        await self.server.slash(OWNER, "undo")
        return await self.server.slash(OWNER, "undo", text="1")

    async def until(self, stage):
        await self.advance()
        while self.match.state.stage != stage:
            await self.advance()
