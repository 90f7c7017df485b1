"""The dispatcher, the store and the delivery worker on a simulated clock, with a platform that tests can break."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import NamedTuple

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.delivery.worker import DeliveryWorker
from moonwarden.adapters.qq.transport import QQTransport
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Force
from moonwarden.engine.core.notices import line
from moonwarden.engine.service import deadlines, play
from moonwarden.engine.service.runner import Service

NOON = 1_900_036_800  # 2030-03-18, a Monday, in Shanghai.
RETRY_DELAYS = (0, 0, 3600)  # Retries come at once, and probes only when a test shortens the last.


class Sent(NamedTuple):
    at: int
    address: str
    text: str
    picture: bytes | None


class Platform:
    """QQ's limits. `fate` may raise for a send, after showing it or not."""

    platform, longest, idempotent = "qq", QQTransport.longest, False

    def __init__(self, bot):
        self.pace, self.tried, self.shown, self._bot = 0, [], [], bot
        self.fate = self.show

    def style(self, renderer, address):
        pass

    def instead_of_replay(self, match):
        return [line("delivery.replay")]

    def merges(self, message):
        return self.pace > 0

    def show(self, sent):
        self.shown.append(sent)

    async def send(self, part):
        self.tried.append(sent := Sent(self._bot.now, part.message.address, part.text, part.picture))
        self.fate(sent)


class Game:
    def __init__(self, bot, number):
        self.bot, self.number, self.room = bot, number, f"qq:group:{number}"
        self.director = self.user(0)

    def user(self, seat):
        return f"qq:user:{self.number * 1000 + seat}"

    @property
    def match(self):
        return self.bot.cache.match_in(self.room)

    @property
    def users(self):
        return [self.user(seat) for seat in range(1, len(self.match.names) + 1)]

    def holder(self, role):
        return self.user(next(seat.number for seat in self.match.director_view.seats if seat.role == role))

    async def act(self, action):
        await self.bot.service.run(lambda work: play.act(work, self.match, action))
        await self.bot.settle()

    async def until(self, stage):
        await self.act(Close())
        while self.match.state.stage != stage:
            await self.act(Close())

    async def direct(self, text):
        """The director's DM. Unpaced, it returns the answer."""
        return await self.bot.say(self.director, text)


class Ticking:
    """It opens unpaced, to set games up. After `restart(pace=1)` each simulated second is one turn."""

    def __init__(self, folder, delays):
        self.now, self.platform = NOON, Platform(self)
        self._folder, self._delays, self._keys, self._stack = folder, delays, itertools.count(), AsyncExitStack()

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, delays=RETRY_DELAYS):
        bot = cls(folder, delays)
        async with bot._stack:
            await bot.restart(pace=0)
            yield bot

    async def restart(self, pace):
        await self._stack.aclose()
        self.platform.pace = pace
        self.service = await self._stack.enter_async_context(Service.open(self._folder, lambda: self.now, False))
        self.cache, self.dispatcher = self.service.cache, Dispatcher(self.service)
        self.worker = DeliveryWorker(self.service, self.platform, self._delays, hooks=self.dispatcher.hooks)
        self.worker.throttle.chance.seed(1)
        self.worker.throttle.keep_time = lambda pace, connected: asyncio.sleep(0)
        await self._stack.enter_async_context(self.worker)
        self.worker.connected()
        await self.settle()
        self.forget()

    def forget(self):
        self.platform.tried.clear()
        self.platform.shown.clear()

    async def settle(self):
        """Until nothing more happens without a turn."""
        quiet = 0
        while quiet < 2:
            before = self.cache.last_message, len(self.platform.tried)
            await self.service.run(lambda work: None)
            unchanged = before == (self.cache.last_message, len(self.platform.tried))
            quiet = quiet + 1 if unchanged and self.worker.is_idle() else 0

    def write(self, account, text, room="", **more):
        self.worker.try_again(account)
        name = f"玩家{account.rpartition(':')[2]}"
        self.dispatcher.dispatch(Inbound(f"qq:{next(self._keys)}", account, name, text, room=room, **more))

    async def say(self, account, text, room="", **more):
        """Returns what its chat is shown before the next turn."""
        before = len(self.platform.shown)
        self.write(account, text, room, **more)
        await self.settle()
        return "\n".join(sent.text for sent in self.platform.shown[before:] if sent.address == (room or account))

    async def wait(self, seconds=1):
        """Let time pass, with its deadlines and turns."""
        throttle = self.worker.throttle
        for _ in range(seconds):
            self.now += 1
            for match in list(self.cache.matches.values()):
                if deadlines.is_due(self.cache, match, self.now):
                    await self.service.run(partial(deadlines.wake, match=match))
                    await self.settle()
            if self.platform.pace:
                throttle.tick()
                if not self.worker.is_idle():
                    await self.settle()

    async def beside(self, waiting, seconds):
        """Let time pass while something waits for turns, and then see it finish."""
        task = asyncio.create_task(waiting)
        for _ in range(seconds):
            await self.settle()
            await self.wait()
        await task

    async def jump(self, moment):
        self.now = moment - 1
        await self.wait()

    def heard(self, address, words="", since=0):
        return [s for s in self.platform.shown if s.address == address and words in s.text and s.at >= since]

    def by_chat(self):
        chats = defaultdict(list)
        for sent in self.platform.shown:
            chats[sent.address].append(sent)
        return chats

    async def lobby(self, settings, count, host_plays=False):
        game = Game(self, self.cache.last_match + 1)
        game.director = game.user(int(host_plays))
        await self.say(game.director, f"/创建 {settings}", game.room, admin=True)
        for seat in range(1, count + 1):
            self.write(game.user(seat), "/报名", game.room)
        await self.settle()
        return game

    async def start(self, game, seed="ticking"):
        """With a known seed, so that runs can be compared."""

        def deal(work):
            match = game.match
            players = match.signed_up()
            state = reducer.new_state(match.rules, seed, match.setup.options, match.setup.variants)
            match.rules.deal(state, len(players))
            play.begin(work, match, state, players, [player.name for player in players])

        await self.service.run(deal)
        await self.settle()

    async def deal(self, settings, count, host_plays=False, seed="ticking"):
        game = await self.lobby(settings, count, host_plays)
        await self.start(game, seed)
        return game

    async def blood_moon(self, settings="", host_plays=False):
        """Fourteen players, under endless eclipses."""
        game = await self.deal(f"血月 {settings}", 14, host_plays)
        await game.act(Force(("moon", "eclipse")))
        return game

    async def starclan(self, dead, settings="", seed="ticking"):
        """Sixty cats, of whom the first are dead. Returns the game and the members of StarClan."""
        game = await self.deal(f"猫武士 {settings}", 60, seed=seed)
        for seat in range(1, dead + 1):
            self.write(game.director, f"修正 {seat} 出局")
        await game.act(Close())
        channel = next(each for each in game.match.rules.channels(game.match.state) if each.id == "starclan")
        return game, [game.user(seat) for seat in channel.members]
