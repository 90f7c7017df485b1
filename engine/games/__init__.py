"""The rule sets. Each folder here is one, and exposes `RULES`; a `computer.py` in it exposes `COMPUTER`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from typing import Final

from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.validation import validate

GAMES: Final = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


@cache
def rules_of(game: str) -> AnyRules:
    rules: AnyRules = import_module(f"{__name__}.{game}").RULES
    validate(rules)
    return rules


def text_folder(game: str) -> Path:
    return Path(__file__).parent / game / "text"


@cache
def _computer_type(game: str) -> type[Computer]:
    module = f"{__name__}.{game}.computer"
    return import_module(module).COMPUTER if find_spec(module) else Computer


def computer_for(game: str, seat: int, seed: str) -> Computer:
    """A computer player. The same seed, told the same things, makes the same moves."""
    return _computer_type(game)(seat, seed)
