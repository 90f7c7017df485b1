"""The site in this process, and browsers without a screen: their cookies, their sockets and every frame."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

import aiohttp

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import web
from moonwarden.adapters.platforms.web.accounts import TERMINAL
from moonwarden.adapters.players.computers import Computers
from moonwarden.engine.games import rules_of
from moonwarden.engine.service import access, outages
from moonwarden.engine.service.runner import Service
from tests.standins.process import free_port

PATIENCE = 30
_ids = count()


class Site:
    """Its clock stands still, and its computers play only if they are asked to."""

    now = 1_800_000_000

    def __init__(self, stack):
        self._stack = stack

    async def start(self, dispatcher, port=0, computers=False):
        self.dispatcher, self.service, self.cache = dispatcher, dispatcher.service, dispatcher.service.cache
        if computers:
            self.computers = await self._stack.enter_async_context(Computers(dispatcher, patience=0).playing())
        self.url = await self._stack.enter_async_context(web.serve(dispatcher, port, print_link=False))
        return self

    async def browser(self, **options):
        jar = aiohttp.CookieJar(unsafe=True)
        client = await self._stack.enter_async_context(aiohttp.ClientSession(self.url, cookie_jar=jar, **options))
        return Browser(client)

    async def opener_link(self):
        tokens = []
        await self.service.run(lambda work: tokens.append(access.issue_opener_ticket(work, TERMINAL, operator=True)))
        return access.opener_url(self.url, tokens[0])

    async def operator(self):
        browser = await self.browser()
        await browser.follow(await self.opener_link())
        return browser

    async def play(self, game="bloodmoon", size=12, **wanted):
        """The operator's page in a new room."""
        browser = await self.operator()
        return await browser.open(await browser.open_room(game, size, **wanted))

    async def settle(self, page):
        """Wait until the computers have moved, and the page shows it."""
        while True:
            await self.computers.finished()
            entries = self.cache.stored[int(page.path[3:].partition("-")[0])]
            await page.sync()
            await self.computers.finished()
            if self.cache.stored[entries.id] is entries:
                return

    async def guest(self, path, name):
        browser = await self.browser()
        assert await browser.post(f"{path}join", name=name) == (200, {})
        return await browser.open(path)

    async def tickets(self, user):
        """The link and the code that a QQ user is sent."""
        code = re.search(r"\w{4}-\w{4}", await self.qq.asks(user, "网页", "口令"))[0]
        return await self.qq.hears(user, "#seat="), code

    async def page_of(self, user):
        browser = await self.browser()
        return await browser.open(await browser.follow((await self.tickets(user))[0]))

    async def page_at(self, path, seat):
        """A page that has a session for this seat and no other."""
        match, tokens, browser = self.cache.matches[access.match_at(self.cache, path[3:-1])], [], await self.browser()
        await self.service.run(
            lambda work: tokens.extend(access.issue_tickets(work, match, match.holder(seat).account))
        )
        return await browser.open(await browser.follow(f"#seat={tokens[0]}"))

    async def onlooker(self, path):
        return await (await self.browser()).open(path)


@asynccontextmanager
async def running_site(folder, shared=False, computers=False, url="", key=""):
    site = Site(stack := AsyncExitStack())
    async with Service.open(folder, lambda: site.now, durable=False) as service:
        if key:
            await service.run(lambda work: work.note("web:key", key))
        outages.start_offline(service.cache, [access.PLATFORM])
        site.port = port = free_port() if shared or url else 0
        async with stack:
            dispatcher = Dispatcher(service, web_url=url or (f"http://127.0.0.1:{port}" if shared else ""))
            yield await site.start(dispatcher, port, computers)


@asynccontextmanager
async def beside(club):
    """The site of a bot that is also on QQ."""
    club.dispatcher.web_url = f"http://127.0.0.1:{free_port()}"
    async with AsyncExitStack() as stack:
        site = await Site(stack).start(club.dispatcher)
        site.qq = club.qq
        yield site


async def printed_link(bot, start=1):
    """The link that the real process printed at its first start, or a later one."""
    async with asyncio.timeout(PATIENCE):
        while len(found := re.findall(r"(http://\S+)\n", bot.log)) < start:
            assert bot.process.returncode is None, bot.log
            await asyncio.sleep(0.05)
    return found[start - 1]


def village(first):
    """Blood Moon's twelve, in their usual order after this one."""
    return sorted(list(rules_of("bloodmoon").roles)[:12], key=lambda role: role != first)


def fix_deal(monkeypatch, game, roles):
    """The same seed and names each time, with the seats in the order of sign-up."""
    monkeypatch.setattr("moonwarden.engine.service.lobby.secrets", type("Fixed", (), {"token_hex": lambda _: "5eed"}))
    monkeypatch.setattr("random.sample", lambda names, k: names[:k])
    monkeypatch.setattr(type(rules_of(game)), "deal", lambda self, state, count: self.cast(state, roles))


class Browser:
    def __init__(self, client):
        self.client = client

    async def post(self, path, **body):
        async with self.client.post(path, json=body) as response:
            return response.status, await response.json()

    async def get(self, path, **headers):
        async with self.client.get(path, headers=headers) as response:
            await response.read()
            return response

    async def home(self):
        return await (await self.get("/api/home")).json()

    async def follow(self, link):
        status, answer = await self.post("/api/enter", token=link.partition("=")[2])
        assert status == 200, answer
        return answer["url"]

    async def open_room(self, game="bloodmoon", size=12, **wanted):
        status, answer = await self.post("/api/rooms", game=game, size=size, **wanted)
        assert status == 200, answer
        return answer["url"]

    async def connect(self, path, **query):
        return Page(self, path, await self.client.ws_connect(f"{path}socket", params=query, max_msg_size=0))

    async def open(self, path, **query):
        page = await self.connect(path, **query)
        await page.until(lambda: page.frames)
        return page


class Page:
    def __init__(self, browser, path, socket):
        self.browser, self.path, self.socket = browser, path, socket
        self.frames, self.posts = [], []

    async def _read(self):
        message = await self.socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            return False
        self.frames.append(frame := json.loads(message.data))
        self.posts = ([] if frame["type"] == "start" else self.posts) + frame.get("posts", [])
        if frame["type"] in ("start", "view"):
            vars(self).update({name: part for name, part in frame.items() if name != "posts"})
        return True

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not (found := holds()):
                assert await self._read(), f"Closed with {self.socket.close_code}"
        return found

    async def closes(self):
        async with asyncio.timeout(PATIENCE):
            while await self._read():
                pass
        return self.socket.close_code

    async def reopen(self, **query):
        await self.socket.close()
        return await self.browser.open(self.path, **query)

    async def ask(self, kind, **fields):
        request, since = {"type": kind, "id": str(next(_ids)), **fields}, len(self.frames)
        await self.socket.send_json(request)
        return await self.until(lambda: next((f for f in self.frames[since:] if f.get("id") == request["id"]), None))

    async def sync(self):
        """An answer comes after all that was due before it."""
        await self.ask("nothing")

    async def does(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["ok"], answer
        return answer

    async def refused(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert not answer["ok"]
        return answer["text"]["zh"]

    async def command(self, name, **fields):
        return await self.does("command", command=name, **fields)

    async def use(self, skill, *targets, **fields):
        fields = {"seat": self.me["seat"], **fields}
        return await self.does("use", turn=self.table["turn"], skill=skill, targets=targets, **fields)

    async def hears(self, text):
        return await self.until(lambda: next((post for post in self.posts if text in post.get("text", "")), None))

    async def advance(self, stages=1):
        for _ in range(stages):
            turn = self.table["turn"]
            await self.command("advance", turn=turn)
            await self.until(lambda turn=turn: self.table["turn"] != turn or self.table["phase"] == "ended")
