"""The rule sets. Each folder here is one, and exposes `RULES`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from engine.core.ruleset import AnyRules

GAMES: Final = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


@cache
def rules_of(game: str) -> AnyRules:
    rules: AnyRules = import_module(f"{__name__}.{game}").RULES
    return rules
