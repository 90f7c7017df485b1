"""No message key first shows itself to be missing in play."""

from pathlib import Path

import pytest

from moonwarden.adapters.text import catalogue
from moonwarden.engine.games import GAMES
from tests.adapters.text.keys import mistakes, uses

ROOT = Path(__file__).parents[3]


def books_for(path):
    """A game's code is worded by its own catalogue, and all other code by every game's."""
    return [catalogue(game) for game in [game for game in GAMES if game in path.parts] or GAMES]


@pytest.mark.parametrize("folder", ["engine", "adapters", "bot"])
def test_every_key_in_the_source_has_an_entry_and_a_value_for_each_field(folder):
    paths = [path.relative_to(ROOT) for path in sorted((ROOT / folder).rglob("*.py"))]
    found = {path: uses((ROOT / path).read_text(encoding="utf-8")) for path in paths}
    assert any(said for said, _ in found.values())
    assert [f"{path}:{each}" for path in paths for each in mistakes(found[path], books_for(path))] == []


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        ('state.announce("guard.saved")', "guard.saved has no entry"),
        ('state.tell(3, "why.same_twice", target=3)', "why.same_twice has no entry"),
        ('refusal("why.target_out", seat=3)', "why.target_out gets no value for target"),
        ('line("why.game_over" if over else "why.game_on")', "why.game_on has no entry"),
        ('def f():\n key = "why.spent"\n return Line(key, {})', "why.spent gets no value for skill"),
        ('state.trace(f"guard.{outcome}")', "no entry matches guard.*"),
        ('CAUSES = {"guard": "why.guarded"}', "why.guarded has no entry"),
        ('line("moon.banks", upstream=[], downstream=[])', "moon.banks has no entry"),  # It is one game's own.
    ],
)
def test_a_planted_mistake_is_found(source, mistake):
    found = mistakes(uses(source), books_for(Path("engine/core")))
    assert [each.partition(": ")[2] for each in found] == [mistake]
