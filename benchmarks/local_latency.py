"""From a typed order to its receipt at the local table, beside a bare FastAPI handler that echoes the same frame.

A receipt waits for the disk, so a second handler echoes only after one durable SQLite commit.
The servers are processes of their own, reached over WebSockets on loopback, and are timed in turn.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import suppress
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.rows import Row, latency_rows
from moonwarden.adapters.platforms import asgi
from tests.adapters.platforms.web.pages import Page, printed_address, socket_address
from tests.standins.process import BotProcess

SEATS = 14
WARM_UP, ORDERS = 50, 500  # Together, under the desk's rate limit.
TURN = 50  # Messages to one server before the next, so that all meet the same machine.


async def _serve_bare() -> None:
    app, database = FastAPI(), sqlite3.connect("floor.db", isolation_level=None)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE heard (text)")

    @app.websocket("/socket")
    async def echo(socket: WebSocket, durable: bool = False) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            while True:
                frame = await socket.receive_json()
                if durable:
                    database.execute("INSERT INTO heard VALUES (?)", [frame["text"]])
                await socket.send_json(frame)

    async with asgi.serving(app, "127.0.0.1", 0, "") as port:
        print(f"http://127.0.0.1:{port}/?", flush=True)
        await asyncio.Event().wait()


async def _seers_chair(address: str) -> int:
    async with Page(address) as host:
        await host.open(size=SEATS, seats=SEATS, house_rules="每阶段=1小时")
    for chair in range(1, SEATS + 1):
        async with Page(address, chair=chair) as page:
            if any(offer["order"]["skill"] == "divine" for offer in page.view["offers"]):
                return chair
    raise LookupError("No seat can divine.")


async def _round_trip(socket: ClientConnection, frame: str, awaited: str) -> float:
    start = perf_counter()
    await socket.send(frame)
    while awaited not in str(await socket.recv()):
        pass
    return (perf_counter() - start) * 1000


async def measure() -> list[Row]:
    with TemporaryDirectory() as table_folder, TemporaryDirectory() as bare_folder:
        bare = BotProcess(bare_folder, (sys.executable, "-m", "benchmarks.local_latency"))
        bare.env["PYTHONPATH"] = str(Path(__file__).parents[1])
        async with BotProcess(table_folder) as state, bare:
            address, bare_address = await printed_address(state), socket_address(await printed_address(bare))
            chair = await _seers_chair(address)
            async with (
                Page(address, chair=chair) as seer,
                connect(bare_address, proxy=None) as echo,
                connect(f"{bare_address}durable=true", proxy=None) as durable,
            ):
                sockets = {"local": seer.socket, "bare": echo, "bare_durable": durable}
                targets = seer.view["offers"][0]["targets"]
                times: dict[str, list[float]] = {name: [] for name in sockets}
                for _, (name, socket) in product(range((WARM_UP + ORDERS) // TURN), sockets.items()):
                    for target in islice(cycle(targets), TURN):
                        frame = json.dumps({"type": "write", "tab": "dm", "text": f"占卜 {target}"})
                        awaited = f"已记下：占卜 → {target}号" if name == "local" else "write"
                        times[name].append(await _round_trip(socket, frame, awaited))
    ours, bare_times, durable_times = (each[WARM_UP:] for each in times.values())
    return [
        *latency_rows("Local table", ours, bare_times),
        *latency_rows("Local table, beside an echo that commits", ours, durable_times),
    ]


if __name__ == "__main__":
    asyncio.run(_serve_bare())
