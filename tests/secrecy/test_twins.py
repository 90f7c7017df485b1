"""Secrecy, on random twin games. `LONG=1` plays 6,000 trials of each rule set; `-s` prints the counts."""

from collections import Counter

import pytest

from moonwarden.engine.games import GAMES, base_game
from tests.engine.games.classic.scenes import EVERY_BLOCK
from tests.sizes import size

from .twins import Trial

TRIALS = size(quick=36, full=6000)


@pytest.mark.long
@pytest.mark.parametrize("game", [EVERY_BLOCK.id if game == "classic" else game for game in GAMES], ids=base_game)
def test_a_hidden_difference_shows_to_those_entitled_to_it_and_to_nobody_else(game):
    """Classic casts are drawn from its own roles and from home-made ones of every block."""
    counts = sum((Trial(game, seed).play() for seed in range(TRIALS)), Counter())
    print(f"\n{game}, {TRIALS} trials:", ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())))
    kinds = [counts[f"twins by {kind}"] for kind in ("role", "order", "target", "event")]
    assert min(kinds) >= TRIALS // 6
    assert counts["steps"] > 10 * sum(kinds), "Twins that part at once prove nothing."
