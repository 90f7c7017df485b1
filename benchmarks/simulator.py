"""Compare the simulator's commands per CPU-second with a peer's, in one run.

    uv run python benchmarks/simulator.py python peer.py ARGUMENT...

The arguments are the peer's command, which prints its own commands per CPU-second and nothing else.
"""

import json
import subprocess
import sys
from statistics import median

ROUNDS = 3  # The two take turns, so that a busy machine slows both.
SIMULATE = ["moonwarden", "simulate", "bloodmoon", "--players", "12", "--games", "2000", "--jobs", "1", "--json"]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def simulator_speed(seed: int) -> float:
    results = json.loads(output_of([*SIMULATE, "--seed", str(seed)]))
    return float(results["commands"] / results["cpu_seconds"])


def main(peer: list[str]) -> None:
    if not peer:
        sys.exit(__doc__)
    rounds = [(simulator_speed(seed), float(output_of(peer))) for seed in range(ROUNDS)]
    for ours, theirs in rounds:
        print(f"simulator {ours:9,.0f}   peer {theirs:9,.0f}   commands per CPU-second")
    print(f"median ratio {median(ours / theirs for ours, theirs in rounds):.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
