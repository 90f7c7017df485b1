"""Reads the arguments of `moonwarden simulate`."""

import os
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from moonwarden.adapters.boards.casts import read_cast
from moonwarden.adapters.parser import find_term, fold
from moonwarden.adapters.players.simulation.game import EVERYBODY, Plan
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.games import GAMES, base_game, rules_of

MOST_GAMES: Final = 10_000_000
MOST_JOBS: Final = 256


@dataclass(frozen=True, slots=True)
class Wanted:
    """The arguments as typed."""

    game: str
    players: int | None
    variants: Sequence[str]
    options: Sequence[str]
    cast: str
    board: Path | None
    by_chance: Sequence[str]
    seed: str | None


def read_plan(wanted: Wanted) -> Plan:
    game = _identify(wanted.game, "ruleset", GAMES, "", f"moonwarden simulate {GAMES[0]} --players 12")
    plan = Plan(game, 0, secrets.token_hex(4) if wanted.seed is None else wanted.seed)
    if wanted.board:
        plan = _with_board(plan, wanted.board)
    rules = rules_of(plan.game)
    example = f"--variant {''.join(rules.variants[:1])}"
    named = {*plan.variants, *(_identify(w, "variant", rules.variants, rules.id, example) for w in wanted.variants)}
    variants = tuple(variant for variant in rules.variants if variant in named)
    options = {**plan.options, **dict(_read_option(rules, text) for text in wanted.options)}
    try:
        cast = read_cast(rules, wanted.cast) if wanted.cast else plan.cast
        if why := rules.why_not_cast(cast, options, variants):
            raise Refusal(why)
    except Refusal as refused:
        raise OperatorError(f"--cast: {_in_english(refused, rules.id)}") from None
    sizes = rules.seat_range(variants, cast)
    players = sizes[0] if cast and wanted.players is None else wanted.players
    if players is None or players not in sizes:
        span = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        raise OperatorError(
            f"this {'cast' if cast else 'game'} is for {span} players. For example: --players {sizes[0]}"
        )
    by_chance = tuple(dict.fromkeys(_read_side(rules, word) for word in wanted.by_chance))
    return replace(plan, players=players, variants=variants, options=options, cast=cast, by_chance=by_chance)


def _in_english(refused: Refusal, game: str) -> str:
    return Renderer(catalogue(game), "en").render_lines(refused.lines)


def _read_side(rules: AnyRules, word: str) -> str:
    if fold(word) in (EVERYBODY, "全部", "所有"):
        return EVERYBODY
    if key := find_term(f"{word}阵营", [f"faction.{name}" for name in rules.factions], rules.id):
        return key.partition(".")[2]
    return _identify(
        word, "faction", rules.factions, rules.id, f"--random {rules.factions[0]}, or --random {EVERYBODY}"
    )


def _with_board(plan: Plan, path: Path) -> Plan:
    from moonwarden.adapters.boards.files import MOST_BYTES, BoardRefusal, load_board

    try:
        with path.open("rb") as file:
            board = load_board(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise OperatorError(f"cannot read {path}: {error.strerror}") from None
    except BoardRefusal as refused:
        raise OperatorError(f"{path}: {_in_english(refused, refused.game)}") from None
    if base_game(board.game) != plan.game:
        raise OperatorError(f"{path} is a board for {base_game(board.game)}, not {plan.game}")
    setup = board.setup
    return Plan(
        board.game, 0, plan.seed, setup.variants, setup.options, setup.cast, (), setup.edition, str(path.resolve())
    )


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
        cause = _in_english(refused, rules.id).partition("For example")[0].strip()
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
