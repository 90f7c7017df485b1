"""The site with 1,000 open pages over 50 games: a chat line to 60 pages, a tap's receipt, and a first load.

The floors are a bare FastAPI handler that makes one durable SQLite commit and then sends the frame back, or on to 60
sockets. The servers are processes of their own, reached over loopback, and are timed in turn.
"""

import asyncio
import json
import re
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import aiohttp
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from benchmarks import paced
from benchmarks.rows import Row, latency_rows
from moonwarden.adapters.commands.web import choose_only_reminders
from moonwarden.adapters.platforms import asgi
from moonwarden.adapters.platforms.web.site import from_page
from moonwarden.engine.service import access
from moonwarden.engine.service.work import UnitOfWork
from tests.adapters.platforms.web.pages import Browser, Page, printed_link
from tests.standins.process import BotProcess
from tests.ticking import Ticking

GAMES, PAGES, LARGEST = 50, 1000, 60
ROOMS_EACH = 15  # Under one opener's limit.
ROUNDS, TURN = 5, 50  # Messages to one server before the next, so that both meet the same machine.
SLOW = "每阶段=1小时"
_ids = count()


async def _serve_bare() -> None:
    app, database, listeners = FastAPI(), sqlite3.connect("floor.db", isolation_level=None), []
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE heard (text)")

    @app.websocket("/socket")
    async def echo(socket: WebSocket, listen: bool = False) -> None:
        await socket.accept()
        if listen:
            listeners.append(socket)
        with suppress(WebSocketDisconnect):
            while True:
                database.execute("INSERT INTO heard VALUES (?)", [frame := await socket.receive_text()])
                for each in listeners if listen else [socket]:
                    await each.send_text(frame)

    async with asgi.serving(app, "127.0.0.1", 0, "") as port:
        print(f"http://127.0.0.1:{port}", flush=True)
        await asyncio.Event().wait()


async def _trip(sender: Any, request: dict[str, Any], receivers: Sequence[Any], awaited: str) -> float:
    """Milliseconds until the last receiver has the text. The sender's answer is then read, untimed."""
    frame, answered = json.dumps({"id": str(next(_ids)), **request}, ensure_ascii=False), False
    start = perf_counter()
    await sender.send_str(frame)
    for socket in receivers:
        while awaited not in (text := await socket.receive_str()):
            assert '"ok":false' not in text, text
    elapsed = (perf_counter() - start) * 1000
    while text != frame and not answered:
        answered = '"answer"' in await sender.receive_str()
    return elapsed


async def _first_load(page: Page) -> float:
    """Kilobytes on the wire for the page, all that it loads, and its first frame."""
    browser = page.browser
    paths, total = [page.path, "/words/zh"], len(json.dumps(page.frames[0], ensure_ascii=False).encode())
    for path in paths:
        async with browser.client.get(path, auto_decompress=False) as response:
            total += len(await response.read()) + sum(len(name) + len(value) for name, value in response.raw_headers)
        named = re.findall(r'"(?:/static|\.)/([\w./]+)"', await (await browser.get(path)).text())
        paths += {f"/static/{name}" for name in named} - set(paths)
    return total / 1000


def _memory(process: BotProcess) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.process.pid}/status").read_text())[0]) / 1000


class _Crowd:
    def __init__(self, stack: AsyncExitStack, site: str) -> None:
        self._stack, self._site = stack, site

    async def browser(self) -> Browser:
        jar, connector = aiohttp.CookieJar(unsafe=True), aiohttp.TCPConnector(limit=0)
        client = aiohttp.ClientSession(self._site, cookie_jar=jar, connector=connector)
        return Browser(await self._stack.enter_async_context(client))

    async def table(self, opener: Browser, game: str, size: int) -> list[Page]:
        path = await opener.open_room(game, size, seats=size, rules=SLOW)
        tokens = next(each.value for each in opener.client.cookie_jar if each["path"] == path).split(".")
        pages = []
        for token in tokens:  # Each page holds one seat, as a player's does.
            browser = await self.browser()
            browser.client.headers["Cookie"] = f"moonwarden_seat={token}"
            pages.append(await browser.open(path))
        return pages

    async def gather(self, link: str) -> list[list[Page]]:
        """The first table is the largest, and the second is a Blood Moon."""
        await (operator := await self.browser()).follow(link)
        rest, others = PAGES - LARGEST - 14, GAMES - 2
        wanted = [("warriors", LARGEST), ("bloodmoon", 14)]
        wanted += [("warriors", rest // others + (number < rest % others)) for number in range(others)]
        tables = []
        for number, (game, size) in enumerate(wanted):
            if number % ROOMS_EACH == 0:
                invitation = (await operator.post("/api/invite"))[1]["url"]
                await (opener := await self.browser()).follow(invitation)
            tables.append(await self.table(opener, game, size))
        return tables


async def _warriors_day_on_pages(seed: int) -> int:
    """The paced benchmark's day, with every order given on a page and only reminders sent by DM."""
    with TemporaryDirectory() as folder:
        async with Ticking.open(Path(folder)) as bot:
            game, _ = await bot.starclan(20, seed=str(seed))

            def open_pages(work: UnitOfWork) -> None:
                for account in game.users:
                    access.open_session(work, game.match.id, account)
                    choose_only_reminders(work, account, only=True)

            await bot.service.run(open_pages)
            bot.write = lambda account, text, room="", reading=None: bot.dispatcher.dispatch(
                from_page(account, reading, game.match.id, text)
            )
            return await paced.play_a_day(game, Random(seed))


async def sends() -> list[Row]:
    on_pages = [await _warriors_day_on_pages(seed) for seed in paced.SEEDS]
    by_dm = [await paced.warriors_day(seed) for seed in paced.SEEDS]
    return [("A day of Warriors at 60, all on pages, beside all by DM", median(on_pages), median(by_dm), "sends")]


async def measure() -> list[Row]:
    return [*await _under_load(), *await sends()]


async def _under_load() -> list[Row]:
    with TemporaryDirectory() as site_folder, TemporaryDirectory() as bare_folder:
        bare = BotProcess(bare_folder, (sys.executable, "-m", "benchmarks.web"))
        bare.env["PYTHONPATH"] = str(Path(__file__).parents[1])
        async with BotProcess(site_folder) as bot, bare, AsyncExitStack() as stack:
            link, floor = await printed_link(bot), await _Crowd(stack, await printed_link(bare)).browser()
            empty = _memory(bot)
            crowd = _Crowd(stack, link.partition("/#")[0])
            largest, village, *others = await crowd.gather(link)
            assert len(largest) + len(village) + sum(map(len, others)) == PAGES
            while all(page.seat["silenced"] for page in largest):
                await largest[0].advance()
                await asyncio.gather(*(page.sync() for page in largest))
            seer = next(page for page in village if any(o["order"]["skill"] == "divine" for o in page.seat["offers"]))
            targets = cycle(seer.seat["offers"][0]["targets"])
            echo = await floor.client.ws_connect("/socket")
            listeners = [await floor.client.ws_connect("/socket?listen=true") for _ in range(LARGEST)]
            readers = [page.socket for page in largest]

            times: list[list[float]] = [[], [], [], []]
            for _ in range(ROUNDS):
                tap = {"type": "use", "turn": 1, "seat": seer.me["seat"], "skill": "divine"}
                for times_of, socket, awaited in ((times[0], seer.socket, "已记下"), (times[1], echo, "divine")):
                    for _ in range(TURN):
                        times_of.append(await _trip(socket, tap | {"targets": [next(targets)]}, [socket], awaited))
                for times_of, sockets in ((times[2], readers), (times[3], listeners)):
                    for sender in sockets[:TURN]:
                        said = {"type": "write", "tab": "group", "text": f"我是好人，第{next(_ids)}句"}
                        times_of.append(await _trip(sender, said, sockets, said["text"]))
                        await asyncio.sleep(0.01)
            return [
                *latency_rows(f"Web, {PAGES:,} pages open: a tap's receipt, beside an echo that commits", *times[:2]),
                *latency_rows(f"Web, {PAGES:,} pages open: a chat line on all of {LARGEST} pages", *times[2:]),
                (f"Web: memory with {PAGES:,} pages over {GAMES} games, beside none", _memory(bot), empty, "MB"),
                (f"Web: first load of one of {LARGEST} seats", await _first_load(await largest[0].reopen()), 0, "kB"),
            ]


if __name__ == "__main__":
    asyncio.run(_serve_bare())
