"""Reads the arguments of `moonwarden simulate`."""

import os
import secrets
from collections.abc import Collection, Sequence
from typing import Final

from moonwarden.adapters.parser import find_term, fold
from moonwarden.adapters.players.simulation.game import Plan
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.games import GAMES, rules_of

MOST_GAMES: Final = 10_000_000
MOST_JOBS: Final = 256


def read_plan(game: str, players: int, variants: Sequence[str], options: Sequence[str], seed: str | None) -> Plan:
    rules = rules_of(_identify(game, "ruleset", GAMES, "", f"moonwarden simulate {GAMES[0]} --players 12"))
    example = f"--variant {''.join(rules.variants[:1])}"
    named = {_identify(word, "variant", rules.variants, rules.id, example) for word in variants}
    chosen = tuple(variant for variant in rules.variants if variant in named)
    if players not in (sizes := rules.sizes(chosen)):
        raise OperatorError(f"this game is for {sizes[0]} to {sizes[-1]} players. For example: --players {sizes[0]}")
    values = dict(_read_option(rules, text) for text in options)
    return Plan(rules.id, players, secrets.token_hex(4) if seed is None else seed, chosen, values)


def _identify(word: str, kind: str, known: Collection[str], game: str, example: str) -> str:
    if key := find_term(word, [f"{kind}.{name}" for name in known], game):
        return key.partition(".")[2]
    if not known:
        raise OperatorError(f"{game} has no {kind}s. Leave out --{kind}")
    raise OperatorError(f"there is no {kind} “{word}”. Use one of: {', '.join(known)}. For example: {example}")


def _read_option(rules: AnyRules, text: str) -> tuple[str, OptionValue]:
    # These bring in the database's libraries, which a run with no options need not wait for.
    from moonwarden.adapters.commands.setup import SWITCH, choose, read_setup
    from moonwarden.engine.service.records import Setup

    usual = {name: f"--option {name}={option.default}".lower() for name, option in rules.options.items()}
    word, _, value = fold(text).partition("=")
    name = _identify(word, "option", rules.options, rules.id, next(iter(usual.values()), ""))
    try:
        if isinstance(rules.options[name].default, bool):  # In chat, any other word would be the next setting.
            value = choose(value or "on", SWITCH)
        setup = read_setup(rules, Setup(), f"{name}={value}") if value.strip() else Setup()
    except Refusal as refused:
        cause = Renderer(catalogue(rules.id), "en").render_lines(refused.lines).partition("For example")[0].strip()
        raise OperatorError(f"--option {text}: {cause} For example: {usual[name]}") from None
    if list(setup.options) != [name] or setup != Setup(options=setup.options):
        raise OperatorError(f"--option {text}: give one value. For example: {usual[name]}")
    return name, setup.options[name]


def read_games(games: int) -> int:
    if not 1 <= games <= MOST_GAMES:
        raise OperatorError(f"--games runs from 1 to {MOST_GAMES}. For example: --games 1000")
    return games


def read_jobs(jobs: int | None) -> int:
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise OperatorError(f"--jobs runs from 1 to {MOST_JOBS}. For example: --jobs 2")
    return jobs or os.cpu_count() or 1
