"""Whole games between computer players, on the bot's own rules."""

import secrets
from statistics import fmean
from time import process_time
from typing import TYPE_CHECKING, NamedTuple

from moonwarden.adapters.players.simulation.game import Game, Plan
from moonwarden.adapters.players.simulation.results import Results, interval
from moonwarden.engine.games import rules_of

if TYPE_CHECKING:  # The service brings in the database's libraries, which the command line need not wait for.
    from moonwarden.engine.service.records import Setup


class Rate(NamedTuple):
    share: float
    margin: float  # The true share is within this of `share`, with 95% confidence.


class WinRates(NamedTuple):
    games: int
    rates: dict[str, Rate]  # For each faction that took part, then "draw".
    days: float  # The mean length.


def win_rates(game: str, setup: "Setup", players: int, games: int = 1000, seconds: float = 10) -> WinRates:
    """Plays up to `games`, and starts no more after `seconds` of CPU time. Call it in a worker process."""
    plan = Plan(game, players, secrets.token_hex(8), setup.variants, setup.options, setup.cast)
    results, stop = Results(), process_time() + seconds
    for number in range(max(games, 1)):
        played = Game(plan, number)
        played.play()
        results.count(played)
        if process_time() > stop:
            break
    count, rates = results.finished(), {}
    for name, wins in results.wins(rules_of(game).factions).items():
        low, high = interval(wins, count)
        rates[name] = Rate(wins / count, max(wins / count - low, high - wins / count))
    return WinRates(count, rates, fmean(results.days.elements()))
