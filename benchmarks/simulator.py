"""The simulator's speed beside a peer's, and what the thinking players cost."""

import asyncio
import json
from statistics import median
from time import process_time

from benchmarks.rows import Row
from moonwarden.adapters.players.simulation.game import Game, Plan
from moonwarden.engine.core.mind.thinker import Thinker
from tests.standins.process import MOONWARDEN

ROUNDS = 5  # The two take turns, so that a busy machine slows both.
BY_CHANCE = ["classic", "--players", "12", "--cast", "狼人3 预言家 守卫 平民7", "--random", "all", "--games", "2000"]
THINKING = ["bloodmoon", "--players", "14", "--games", "1000"]  # The slowest game of up to 14.


async def _output_of(*command: str) -> bytes:
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    output, _ = await process.communicate()
    if process.returncode:
        raise RuntimeError(f"{command[0]} exited with {process.returncode}")
    return output


async def _simulate(*arguments: str) -> dict[str, float]:
    results: dict[str, float] = json.loads(await _output_of(str(MOONWARDEN), "simulate", *arguments, "--json"))
    return results


def _slowest_decision() -> float:
    """In milliseconds of CPU, over three games of Warriors at 60."""
    move, times = Thinker.move, []

    def timed(*arguments):
        start = process_time()
        moves = move(*arguments)
        times.append(process_time() - start)
        return moves

    Thinker.move = timed
    try:
        for number in range(3):
            Game(Plan("warriors", 60, "benchmark"), number).play()
    finally:
        Thinker.move = move
    return 1000 * max(times)


async def measure(peer: list[str]) -> list[Row]:
    """`peer` is a command that prints its own commands per CPU-second, and nothing else."""
    ours, theirs = [], []
    for seed in range(ROUNDS):
        results = await _simulate(*BY_CHANCE, "--jobs", "1", "--seed", str(seed))
        ours.append(results["commands"] / results["cpu_seconds"])
        theirs.append(float(await _output_of(*peer)) if peer else 0)
    thinking = await _simulate(*THINKING, "--jobs", "2", "--seed", "benchmark")
    return [
        ("Simulator, commands", median(ours), median(theirs), "per CPU-s"),
        ("1,000 games of 14 thinking players", thinking["cpu_seconds"], 0, "CPU-s"),
        ("The slowest decision at 60 seats", _slowest_decision(), 0, "ms"),
    ]
