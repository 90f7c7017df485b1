"""Moonwarden's real process beside a bare nonebot2 echo bot, both through the same OneBot stand-in."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from benchmarks.rows import Row, latency_rows
from benchmarks.seeding import queued_offers, seed, user_of
from moonwarden.adapters.text import catalogue
from moonwarden.engine.service.records import Match
from tests.standins.onebot import TOKEN, Gateway
from tests.standins.process import BotProcess, free_port

SAMPLES = 2000
RUSH = 1000
ROUNDS = 5
IDLE_SECONDS = 30


class Running(NamedTuple):
    gateway: Gateway
    process: psutil.Process
    start_up: float  # Seconds from launch to the first answer.


@asynccontextmanager
async def running(folder: Path, echo: bool = False) -> AsyncIterator[Running]:
    port = free_port()
    if echo:
        bot = BotProcess(folder, (sys.executable, Path(__file__).with_name("echo_bot.py"), str(port), TOKEN))
    else:
        bot = BotProcess(folder, data_dir=folder, qq_token=TOKEN, qq_port=port, qq_pace=0)
    gateway = Gateway(port)
    gateway.keeps_history = False
    launched = time.perf_counter()
    async with bot, gateway:
        await gateway.asks(1, "帮助")
        start_up, calls = time.perf_counter() - launched, -1
        while calls != len(gateway.calls):  # Each game's group is told of the outage.
            calls = len(gateway.calls)
            await asyncio.sleep(0.3)
        yield Running(gateway, psutil.Process(bot.process.pid), start_up)


@asynccontextmanager
async def both(*game: Any, games: int = 1) -> AsyncIterator[tuple[Running, Running, list[Match]]]:
    with TemporaryDirectory() as name:
        matches = await seed(Path(name), *game, games=games)
        async with running(Path(name), echo=True) as echo, running(Path(name)) as ours:
            yield ours, echo, matches


def orders_for(matches: list[Match]) -> list[tuple[int, str]]:
    """The senders and texts of every one-target order that can be sent again and again, shuffled."""
    orders = [
        (user_of(match.id, seat), f"{catalogue(match.game).text(f'skill.{offer.skill.id}', 'zh')} {target}")
        for match in matches
        for seat in range(1, len(match.names) + 1)
        for offer in queued_offers(match, seat)
        if offer.form.least == 1 and not offer.via and (offer.form.text_optional or not offer.form.text)
        for target in offer.targets()
    ]
    return random.Random(0).sample(orders, len(orders))


async def timed(work: Awaitable[Any]) -> float:
    start = time.perf_counter()
    await work
    return (time.perf_counter() - start) * 1000


async def latency(label: str, *game: Any) -> list[Row]:
    async with both(*game) as (ours, echo, matches):
        mine, floor = [], []
        orders = list(islice(cycle(orders_for(matches)), SAMPLES))
        # In turns of 100, so that both meet the same machine, and neither waits on the other's clearing up.
        for start in range(0, SAMPLES, 100):
            mine += [await timed(ours.gateway.asks(*order, "✅")) for order in orders[start : start + 100]]
            floor += [await timed(echo.gateway.asks(*order)) for order in orders[start : start + 100]]
    return latency_rows(f"QQ, {label}", mine, floor)


async def latencies() -> list[Row]:
    return [
        *await latency("Blood Moon, 14 players, day 1", "bloodmoon", 14, 1, "early"),
        *await latency("Blood Moon, 14 players, day 15", "bloodmoon", 14, 15, "early"),
        *await latency("Warriors, 60 players, day 1", "warriors", 60, 1, "night"),
        *await latency("Warriors, 60 players, day 15", "warriors", 60, 15, "night"),
    ]


async def _rush(gateway: Gateway, orders: list[tuple[int, str]], receipt: str) -> float:
    counted, receipts = len(gateway.calls), 0

    def all_answered() -> bool:
        nonlocal counted, receipts
        dms = [call for call in gateway.calls[counted:] if call["action"] == "send_private_msg"]
        receipts += sum(receipt in call["params"]["message"][-1]["data"]["text"] for call in dms)
        counted = len(gateway.calls)
        return receipts >= len(orders)

    async def send_all() -> None:
        for user, text in orders:
            await gateway.dm(user, text)
        await gateway.until(all_answered)

    return len(orders) / await timed(send_all()) * 1000


async def rush() -> list[Row]:
    async with both("bloodmoon", 14, 1, "early", games=50) as (ours, echo, matches):
        orders, mine, floor = orders_for(matches)[:RUSH], [], []
        for _ in range(ROUNDS):
            mine.append(await _rush(ours.gateway, orders, "✅"))
            await asyncio.sleep(0.3)
            floor.append(await _rush(echo.gateway, orders, ""))
    return [("1,000 orders at once over 50 games", statistics.median(mine), statistics.median(floor), "per s")]


async def crowd() -> list[Row]:
    async with both("bloodmoon", 14, 1, "early", games=1000) as (ours, echo, _):
        await asyncio.sleep(1)
        for each in (ours, echo):
            each.process.cpu_percent()
        await asyncio.sleep(IDLE_SECONDS)
        return [
            ("1,000 games, launch to first answer", ours.start_up, echo.start_up, "s"),
            ("1,000 games, memory", *(each.process.memory_info().rss / 2**20 for each in (ours, echo)), "MB"),
            ("1,000 games, idle", *(each.process.cpu_percent() for each in (ours, echo)), "% CPU"),
        ]
