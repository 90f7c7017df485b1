"""A page without the browser: the table's socket, and everything that came over it."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import web
from moonwarden.engine.games import rules_of
from moonwarden.engine.service import deadlines
from moonwarden.engine.service.runner import Service

PATIENCE = 30


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


@asynccontextmanager
async def local_table(folder, clock=None):
    """In this process, with a clock that stands still. Yields the address and the service."""
    async with Service.open(folder, clock or Clock(), durable=False) as service:
        deadlines.start_offline(service.cache, ["local"])
        async with web.serve(Dispatcher(service), 0) as address:
            yield address, service


async def printed_address(bot, start=1):
    """The address that the real process printed at its first start, or a later one."""
    async with asyncio.timeout(PATIENCE):
        while len(found := re.findall(r"(http://\S+)\n", bot.log)) < start:
            assert bot.process.returncode is None, bot.log
            await asyncio.sleep(0.05)
    return found[start - 1]


def socket_address(address, chair=1, language="zh"):
    return address.replace("http", "ws", 1).replace("/?", f"/socket?chair={chair}&language={language}&")


def script_computers(monkeypatch, orders):
    """Computers send these orders, by stage, and no others. Returns the keys that each seat's computer has heard."""
    heard = {}

    class Scripted:
        def __init__(self, game, seat, seed):
            self.seat, self.acted_in, heard[seat] = seat, None, []

        def hear(self, key, values):
            heard[self.seat].append(key)

        def act(self, view):
            fresh, self.acted_in = self.acted_in != view.public.when, view.public.when
            return [order for order in orders.get(view.public.stage, ()) if fresh and order.seat == self.seat]

    monkeypatch.setattr("moonwarden.adapters.players.computers.computer_for", Scripted)
    return heard


def village(first):
    """Blood Moon's twelve, in their usual order after this one."""
    return sorted(list(rules_of("bloodmoon").roles)[:12], key=lambda role: role != first)


def fix_deal(monkeypatch, rules, roles):
    """The same seed and names each time, with chair 1 in seat 1, chair 2 in seat 2, and so on."""
    monkeypatch.setattr("moonwarden.engine.service.lobby.secrets.token_hex", lambda size: "5eed")
    monkeypatch.setattr("moonwarden.adapters.platforms.web.opening.random.shuffle", lambda accounts: None)
    monkeypatch.setattr("moonwarden.adapters.platforms.web.opening.random.sample", lambda names, k: names[:k])
    monkeypatch.setattr(type(rules), "deal", lambda self, state, count: self.cast(state, roles))


class Page:
    def __init__(self, address, **seat):
        self._connecting = connect(socket_address(address, **seat), proxy=None, max_size=None)
        self.frames, self.posts, self.view = [], [], None

    async def __aenter__(self):
        self.socket = await self._connecting
        await self.until(lambda: any(frame["type"] == "table" for frame in self.frames))
        return self

    async def __aexit__(self, *exc):
        await self.socket.close()

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not (found := holds()):
                self.frames.append(frame := json.loads(await self.socket.recv()))
                self.view = frame.get("view", self.view)
                self.posts = ([] if frame["type"] == "table" else self.posts) + frame.get("posts", [])
        return found

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def hears(self, text, since=0):
        return await self.until(lambda: next((post for post in self.posts[since:] if text in post["text"]), None))

    async def asks(self, answer, kind, **fields):
        since = len(self.posts)
        await self.send(kind, **fields)
        return await self.hears(answer, since)

    async def writes(self, tab, text, answer):
        return await self.asks(answer, "write", tab=tab, text=text)

    async def _next_turn(self, kind, **fields):
        turn = self.view and self.view["turn"]
        await self.send(kind, **fields)
        await self.until(lambda: self.view and (self.view["turn"] != turn or (kind == "pace" and self.view["over"])))

    async def open(self, game="bloodmoon", size=12, seats=1, **more):
        await self._next_turn("open", game=game, size=size, seats=seats, **more)

    async def advance(self, stages=1):
        for _ in range(stages):
            await self._next_turn("pace", turn=self.view["turn"], command="advance")
