"""From a DM to its receipt on Discord, beside a bare discord.py echo.

Each bot is a process of its own, on the same loopback stand-in with its rate limits lifted. They take turns.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import discord

from benchmarks.rows import Row, latency_rows
from tests.standins import discord_loopback
from tests.standins.discord_api import TOKEN
from tests.standins.discord_server import Server, text_of
from tests.standins.onebot import by_role
from tests.standins.process import BotProcess

WARM_UP = 30
ROUNDS = 500


def echo(port: int) -> None:
    discord_loopback.point_at(port)
    client = discord.Client(intents=discord.Intents(guilds=True, dm_messages=True))

    @client.event
    async def on_message(message: discord.Message) -> None:
        await message.channel.send(message.content, allowed_mentions=discord.AllowedMentions.none())

    client.run(TOKEN, log_handler=None)


async def round_trip(server: Server, user: int, text: str, expected: str) -> float:
    chat = server.messages[server.dm_channel(user)]
    chat.clear()
    start = time.perf_counter()
    await server.dm(user, text)
    await server.until(lambda: len(chat) > 1)
    elapsed = time.perf_counter() - start
    if expected not in text_of(chat[1]):
        raise RuntimeError(f"{text!r} was answered with {text_of(chat[1])!r}")
    await asyncio.sleep(0.03)  # Each message finds its bot idle, as a player's does.
    return elapsed * 1000


async def measure() -> list[Row]:
    """Milliseconds. Moonwarden's include reading the order, the rules, and a durable commit."""
    with tempfile.TemporaryDirectory() as folder:
        async with Server(second=0) as ours, Server(second=0) as bare:
            bot = BotProcess(folder, discord_loopback.command(ours.port), discord_token=TOKEN)
            baseline = BotProcess(folder, (sys.executable, "-m", "benchmarks.discord_latency", str(bare.port)))
            baseline.env["PYTHONPATH"] = str(Path(__file__).parents[1])
            async with bot, baseline:
                for server in (ours, bare):
                    await server.until(lambda server=server: server.identified)
                roles = by_role(await ours.gather(14))
                witch = roles["女巫"].user
                await ours.asks(witch, "状态", "📋")
                samples = []
                for count in range(WARM_UP + ROUNDS):
                    order = f"毒药 {roles['狼人' if count % 2 else '父狼'].seat}"
                    samples.append(
                        (await round_trip(ours, witch, order, "已记下"), await round_trip(bare, witch, order, order))
                    )
    return latency_rows("Discord", *zip(*samples[WARM_UP:], strict=True))


if __name__ == "__main__":
    echo(int(sys.argv[1]))
