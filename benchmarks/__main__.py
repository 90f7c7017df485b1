"""Prints each figure beside its floor."""

import asyncio
from argparse import REMAINDER, ArgumentParser
from functools import partial

from benchmarks import discord_latency, growth, onebot, paced, pictures, simulator, web


async def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help="the benchmarks to run; by default, all")
    parser.add_argument("--peer", nargs=REMAINDER, default=[], help="a command that prints a peer simulator's speed")
    arguments = parser.parse_args()
    benchmarks = {
        "paced": paced.measure,
        "qq": onebot.latencies,
        "discord": discord_latency.measure,
        "web": web.measure,
        "rush": onebot.rush,
        "crowd": onebot.crowd,
        "growth": growth.measure,
        "pictures": pictures.measure,
        "simulator": partial(simulator.measure, arguments.peer),
    }
    if unknown := set(arguments.names) - benchmarks.keys():
        parser.error(f"There is no benchmark {unknown.pop()}. They are: {', '.join(benchmarks)}.")
    print("| Work | Moonwarden | Floor | Ratio |\n|---|--:|--:|--:|")
    for name in arguments.names or benchmarks:
        for what, ours, floor, unit in await benchmarks[name]():
            ratio = f"{ours / floor:.2f}" if floor else "n/a"
            print(f"| {what} | {ours:,.2f} {unit} | {floor:,.2f} {unit} | {ratio} |", flush=True)


asyncio.run(main())
