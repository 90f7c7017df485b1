"""Prints each figure beside its floor. Name some benchmarks to run only those."""

import asyncio
import sys

from benchmarks import discord_latency, local_latency, onebot

BENCHMARKS = {
    "qq": onebot.latencies,
    "discord": discord_latency.measure,
    "local": local_latency.measure,
    "rush": onebot.rush,
    "crowd": onebot.crowd,
    "growth": onebot.growth,
}


async def main(names: list[str]) -> None:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {unknown.pop()}. They are: {', '.join(BENCHMARKS)}.")
    print("| Work | Moonwarden | Floor | Ratio |\n|---|--:|--:|--:|")
    for name in names or BENCHMARKS:
        for what, ours, floor, unit in await BENCHMARKS[name]():
            ratio = f"{ours / floor:.2f}" if floor else "n/a"
            print(f"| {what} | {ours:,.2f} {unit} | {floor:,.2f} {unit} | {ratio} |", flush=True)


asyncio.run(main(sys.argv[1:]))
