"""The dispatcher and the store with no platform: each call returns what it sent to whom, in words."""

import itertools
import re
from collections import defaultdict
from contextlib import asynccontextmanager

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.delivery.rendering import labelled, renderer_for
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core import menus
from moonwarden.engine.service import lobby
from moonwarden.engine.service.runner import Service

ROOM, DIRECTOR = "test:room:1", "test:user:0"
WAITING = 6
CHATTER = ("状态", "记录", "记录 公开", "撤回", "群聊 嗨", "申诉 不服", "票型", "座位", "帮助", "嗯？")
CHATTER += ("{}", "投票 {}", "杀人 {}", "战斗 {}", "发言 嗨")


class Hall:
    def __init__(self):
        self.now, self._keys = 1_900_000_000, itertools.count()

    @classmethod
    @asynccontextmanager
    async def open(cls, folder):
        hall = cls()
        async with Service.open(folder, clock=lambda: hall.now, durable=False) as hall.service:
            hall.cache, hall.dispatcher = hall.service.cache, Dispatcher(hall.service)
            yield hall

    @property
    def match(self):
        return self.cache.match_in(ROOM)

    async def _sent(self, done):
        texts = defaultdict(list)
        for message in await done:
            texts[message.address].append(
                renderer_for(self.cache, message, self.now).render_lines(labelled(self.cache, message))
            )
            self.service.settle(message, "sent")
        return texts

    async def send(self, account, text, name="", **where):
        done = self.dispatcher.dispatch(Inbound(str(next(self._keys)), account, name or account, text, **where)).done
        return await self._sent(done) if done else defaultdict(list)

    async def direct(self, text):
        """What the director is answered."""
        return "\n".join((await self.send(DIRECTOR, text))[DIRECTOR])

    async def undo(self, what=""):
        """Confirm the first step on the director's list that mentions `what`."""
        place = re.search(rf"^(\d+) · .*{what}", await self.direct("撤销"), re.MULTILINE)[1]
        return await self.send(DIRECTOR, f"撤销 {place}")

    def seat_of(self, role):
        return next(seat.number for seat in self.match.director_view.seats if seat.role == role)

    async def plays(self, seat, text):
        account = self.match.holder(seat).account
        return "\n".join((await self.send(account, text))[account])

    async def until(self, stage):
        await self.direct("推进")
        while self.match.state.stage != stage:
            await self.direct("推进")

    async def run(self, step, *arguments):
        """Run one of the service's own steps on the match."""
        return await self._sent(self.service.run(lambda work: step(work, self.match, *arguments)))

    async def deal(self, settings, count, director_plays=False):
        """A game of `count` players, with a waiting list."""
        await self.send(DIRECTOR, f"/create {settings}", room=ROOM, admin=True)
        for place in range(count + WAITING):
            if place == count:
                await self.send(DIRECTOR, "/start", room=ROOM)
            await self.send(account := f"test:user:{place + (not director_plays)}", "/join", room=ROOM)
            await self.run(lobby.confirm, account, True)

    def something_to_send(self, seat, chance):
        """Mostly an example from the seat's menu."""
        match = self.match
        offers = menus.menu(match.rules, match.state, match.state.seat(seat))
        if offers and chance.random() < 0.7 and (example := chance.choice(offers).example()):
            return Renderer(catalogue(match.game)).render("hint.example", example=example).partition("：")[2]
        return chance.choice(CHATTER).format(chance.randint(0, len(match.names) + 1))
