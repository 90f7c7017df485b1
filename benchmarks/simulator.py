"""The simulator's commands per CPU-second, beside those of a peer."""

import asyncio
import json
from statistics import median

from benchmarks.rows import Row
from tests.standins.process import MOONWARDEN

ROUNDS = 5  # The two take turns, so that a busy machine slows both.
SIMULATE = ["simulate", "bloodmoon", "--players", "12", "--games", "2000", "--jobs", "1", "--json"]


async def _output_of(*command: str) -> bytes:
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    output, _ = await process.communicate()
    if process.returncode:
        raise RuntimeError(f"{command[0]} exited with {process.returncode}")
    return output


async def measure(peer: list[str]) -> list[Row]:
    """`peer` is a command that prints its own commands per CPU-second, and nothing else."""
    ours, theirs = [], []
    for seed in range(ROUNDS):
        results = json.loads(await _output_of(str(MOONWARDEN), *SIMULATE, "--seed", str(seed)))
        ours.append(results["commands"] / results["cpu_seconds"])
        theirs.append(float(await _output_of(*peer)) if peer else 0)
    return [("Simulator, commands", median(ours), median(theirs), "per CPU-s")]
