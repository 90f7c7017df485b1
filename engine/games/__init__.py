"""The rule sets: each folder here, and each package named by a "moonwarden.games" entry point.

A rule set's package exposes `RULES`, and keeps its wording in `text/*.toml`. A `computers.py` in it exposes `MIND`.
"""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from typing import Final

from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.validation import validate
from moonwarden.engine.games.editions import base_game, edition_of, edition_text

__all__ = ["GAMES", "base_game", "edition_text", "rules_of", "text_folder"]

_BUILT_IN: Final = {module.name: f"{__name__}.{module.name}" for module in iter_modules(__path__) if module.ispkg}
_PACKAGES: Final = _BUILT_IN | {
    point.name: point.module for point in entry_points(group="moonwarden.games") if point.name not in _BUILT_IN
}
GAMES: Final = tuple(_PACKAGES)


@cache
def rules_of(game: str) -> AnyRules:
    rules: AnyRules = import_module(_PACKAGES[base_game(game)]).RULES
    if edition := edition_of(game):
        rules = rules.edition(game, edition.roles)
    validate(rules)
    return rules


def text_folder(game: str) -> Path:
    spec = find_spec(_PACKAGES[base_game(game)])
    assert spec and spec.origin
    return Path(spec.origin).parent / "text"
