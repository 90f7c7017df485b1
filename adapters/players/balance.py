"""Simulates a board in a process of its own, so that it takes no time from the games in play.

The process is this module. `multiprocessing` would import a host bot's own script again, or fork its threads.
"""

import asyncio
import subprocess
import sys
from threading import Lock
from typing import Final

import msgspec

from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.state import DRAW
from moonwarden.engine.service.records import Setup

GAMES: Final = 1000
CPU_SECONDS: Final = 10.0
_LONGEST_WAIT: Final = 120
_running: Final = Lock()  # One at a time, on a machine that also runs games.

_Question = tuple[str, Setup, int, int, float]
_Answer = tuple[int, dict[str, tuple[float, float]], float]


def is_busy() -> bool:
    return _running.locked()


async def balance_lines(game: str, setup: Setup, players: int) -> list[Line]:
    """The win rates and their margins. It refuses while another board is being played."""
    if not _running.acquire(blocking=False):
        raise refusal("balance.why.busy")
    try:
        games, rates, days = await asyncio.to_thread(_ask, (game, setup, players, GAMES, CPU_SECONDS))
    finally:
        _running.release()
    lines = [line("balance.heading", game=game, players=players, games=games)]
    for name, (share, margin) in rates.items():
        rate, margin = round(100 * share), max(round(100 * margin), 1)
        if name != DRAW:
            lines.append(line("balance.rate", faction=name, rate=rate, margin=margin))
        elif share:
            lines.append(line("balance.draws", rate=rate, margin=margin))
    return [*lines, line("balance.footer", days=round(days, 1))]


def _ask(question: _Question) -> _Answer:
    # -P: the working folder is the host's, and none of its files may stand in for a module.
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=msgspec.json.encode(question),
        capture_output=True,
        check=True,
        timeout=_LONGEST_WAIT,
    )
    return msgspec.json.decode(done.stdout, type=_Answer)


if __name__ == "__main__":
    from moonwarden.adapters.players.simulation import win_rates

    asked = msgspec.json.decode(sys.stdin.buffer.read(), type=_Question)
    sys.stdout.buffer.write(msgspec.json.encode(win_rates(*asked)))
