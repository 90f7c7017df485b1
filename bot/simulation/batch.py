"""Plays a run's games in batches, on several processes, under a progress bar."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import process_time
from traceback import format_exception_only
from typing import Final

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from moonwarden.adapters.players.simulation.game import Game, Plan
from moonwarden.adapters.players.simulation.results import Failure, Results

LARGEST_BATCH: Final = 100


def play_batch(plan: Plan, numbers: range) -> Results:
    results, start = Results(games=len(numbers)), process_time()
    for number in numbers:
        game = Game(plan, number)
        try:
            game.play()
        except Exception as error:  # Whatever it is, it is counted and saved, and the run goes on.
            results.errors += 1
            results.failures.append(Failure(number, "".join(format_exception_only(error)), game.journal))
        else:
            results.count(game)
        results.commands += game.commands
    results.cpu_seconds = process_time() - start
    return results


def _play_batches(plan: Plan, games: int, jobs: int) -> Iterator[Results]:
    size = max(1, min(LARGEST_BATCH, games // (10 * jobs)))
    batches = [range(1, games + 1)[start : start + size] for start in range(0, games, size)]
    if jobs == 1:
        yield from map(partial(play_batch, plan), batches)
        return
    # Ctrl-C is for the parent alone, which drops the batches that have not begun.
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(min(jobs, len(batches)), initializer=deaf)
    try:
        yield from pool.map(partial(play_batch, plan), batches)
    finally:
        pool.shutdown(cancel_futures=True)


def play_all(plan: Plan, games: int, jobs: int) -> Results:
    total = Results()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refreshing thread: it would be forked, and its time would be counted as play.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as progress:
        task = progress.add_task("Playing", total=games)
        for results in _play_batches(plan, games, jobs):
            total.add(results)
            progress.update(task, advance=results.games, refresh=True)
    return total
