"""Prints a run's results, as tables or as JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from moonwarden.adapters.players.simulation.game import Plan
from moonwarden.adapters.players.simulation.results import Results, interval
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.state import DRAW
from moonwarden.engine.games import base_game, rules_of


def _standings(plan: Plan, results: Results, condition: str | None = None) -> dict[str, Any]:
    games = results.finished(condition)
    wins = results.wins(rules_of(plan.game).factions, condition)
    intervals = {name: [round(end, 4) for end in interval(count, games)] for name, count in wins.items() if games}
    return {"finished": games, "wins": wins, "intervals": intervals}


def _length(results: Results) -> dict[str, float]:
    if not (days := list(results.days.elements())):
        return {}
    return {"mean": round(fmean(days), 2), "median": median(days), "least": min(days), "most": max(days)}


def print_json(plan: Plan, results: Results, saved: Sequence[Path]) -> None:
    summary = {
        "game": base_game(plan.game),
        "players": plan.players,
        "variants": plan.variants,
        "options": plan.options,
        "cast": plan.cast,
        "random": plan.by_chance,
        "seed": plan.seed,
        "games": results.games,
        "commands": results.commands,
        "cpu_seconds": round(results.cpu_seconds, 6),
        **_standings(plan, results),
        "days": _length(results),
        "conditions": {condition: _standings(plan, results, condition) for condition in results.conditions()},
        "errors": results.errors,
        "scripts": [str(path) for path in saved],
    }
    print(json.dumps(summary))


def _table(plan: Plan, title: str, standings: dict[str, Any]) -> Table:
    games = standings["finished"]
    figures = (Column(heading, justify="right") for heading in ("Games", "Rate", "95% interval"))
    table = Table("Winner", *figures, title=f"{title}: {games:,}", title_justify="left", box=box.SIMPLE_HEAD)
    for name, (low, high) in standings["intervals"].items():
        wins = standings["wins"][name]
        label = "Draw" if name == DRAW else catalogue(plan.game).text(f"faction.{name}", "en")
        table.add_row(label, f"{wins:,}", f"{wins / games:.1%}", f"{low:.1%} to {high:.1%}")
    return table


def print_tables(plan: Plan, results: Results, saved: Sequence[Path]) -> None:
    console, book = Console(markup=False, highlight=False, emoji=False, soft_wrap=True), catalogue(plan.game)
    setup = [f"{count} {book.text(f'role.{role}', 'en')}" for role, count in Counter(plan.cast).items()]
    setup += [*plan.variants, *(f"{name}={value}" for name, value in plan.options.items())]
    setup += [*(f"{side} by chance" for side in plan.by_chance), f"seed {plan.seed!a}"]
    console.print(", ".join([book.text(f"ruleset.{plan.game}", "en"), f"{plan.players} players", *setup]), end="\n\n")
    if length := _length(results):
        console.print(_table(plan, "Games finished", _standings(plan, results)))
        for condition in results.conditions():
            console.print(_table(plan, book.text(f"victory.{condition}", "en"), _standings(plan, results, condition)))
        console.print("Length in days: mean {mean:.1f}, median {median:g}, from {least} to {most}.".format(**length))
    console.print(f"{results.commands:,} commands in {results.cpu_seconds:.2f} CPU-seconds.")
    console.print("These figures measure the computer players, not people.")
    if results.errors:
        console.print(f"\nGames failed: {results.errors:,}. To see why, run `moonwarden rehearse` on:", style="red")
        console.print(*map(str, saved), sep="\n")
