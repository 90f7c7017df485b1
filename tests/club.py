"""The bot in this process, on a real SQLite file, with a QQ gateway on loopback and a clock that tests move."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from functools import partial

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import onebot
from moonwarden.adapters.qq.session import QQSession
from moonwarden.engine.core.actions import Force
from moonwarden.engine.service import deadlines, outages, play
from moonwarden.engine.service.runner import Service
from tests.standins.onebot import DIRECTOR, GROUP, PATIENCE, TOKEN, Gateway, by_role

OPERATOR = 777
RETRY_DELAYS = (0.01, 0.02, 0.03)


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        for _ in iter(lambda: bool(condition()), True):
            await asyncio.sleep(0.002)


class Club:
    def __init__(self, folder):
        self.folder, self.now = folder, int(time.time())
        self.qq = Gateway(0, clock=lambda: self.now)
        self._stack = AsyncExitStack()

    async def open(self, send_pace=0, retry_delays=RETRY_DELAYS):
        self.service = await self._stack.enter_async_context(Service.open(self.folder, lambda: self.now))
        self.cache = self.service.cache
        outages.start_offline(self.cache, ["qq"])
        self.dispatcher = Dispatcher(self.service, [str(OPERATOR)])
        self.session = await self._stack.enter_async_context(QQSession(self.dispatcher, send_pace, retry_delays))
        self.qq.port = await self._stack.enter_async_context(onebot.listen(self.session, "127.0.0.1", 0, TOKEN))
        await self.connect()

    async def connect(self):
        await self.qq.connect()
        await eventually(lambda: "qq" not in self.cache.down_since)

    async def disconnect(self):
        await self.qq.disconnect()
        await eventually(lambda: "qq" in self.cache.down_since)

    async def close(self):
        await self.qq.disconnect()
        await self._stack.aclose()

    async def quiet(self):
        """Wait until all that was sent so far has been handled and answered."""
        await self.qq.asks(OPERATOR, "帮助", "📖")
        await eventually(lambda: not self.cache.outbox)
        await self.service.run(lambda work: None)
        await eventually(lambda: not self.cache.outbox)

    def match(self, group=GROUP):
        return self.cache.match_in(f"qq:group:{group}")

    async def force(self, words, group=GROUP):
        await self.service.run(lambda work: play.act(work, self.match(group), Force(tuple(words.split()))))

    async def blood_moon(self, settings="", count=14, **where):
        """A game under endless eclipses. Returns each role's card."""
        roles = by_role(await self.qq.gather(count, f"/创建 血月 {settings}", **where))
        await self.force("moon eclipse", where.get("group", GROUP))
        await self.quiet()
        return roles

    async def wake(self):
        for id_ in list(self.cache.matches):
            await self.service.run(partial(lambda id_, work: deadlines.wake(work, self.cache.matches[id_]), id_))

    async def until(self, stage, group=GROUP):
        """Let deadlines pass until a stage opens."""
        opened = self.match(group).stage_entry
        while self.match(group).stage_entry == opened or self.match(group).state.stage != stage:
            self.now = self.match(group).deadline
            await self.wake()
            if self.match(group).phase == "ended":
                break
        await self.quiet()

    async def direct(self, message, answer="已办"):
        reply = await self.qq.asks(DIRECTOR, message, answer)
        await self.quiet()
        return reply

    async def undo(self, what=""):
        """Confirm the first step on the director's list that mentions `what`."""
        listed = await self.direct("撤销", "要撤销哪一步")
        place = re.search(rf"^(\d+) · .*{what}", listed, re.MULTILINE)[1]
        return await self.direct(f"撤销 {place}", "已撤销")

    async def unheard_by(self, chats, doing):
        """Whether these chats get no message while something is done."""
        await self.quiet()
        before = [len(self.qq.inbox[chat]) for chat in chats]
        await doing
        await self.quiet()
        return before == [len(self.qq.inbox[chat]) for chat in chats]
