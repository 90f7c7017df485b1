"""Seats a team of computer players. A game's `computers.py` exposes `MIND`; a game without one is played by chance."""

import sys
from collections.abc import Collection
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random

from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.mind.statements import Phrasebook
from moonwarden.engine.core.mind.team import Mind, Team
from moonwarden.engine.core.views import PublicView


@cache
def _mind_of(rules_module: str) -> Mind | None:
    module = f"{sys.modules[rules_module].__package__}.computers"
    return import_module(module).MIND if find_spec(module) else None


def team_for(
    view: PublicView, seats: Collection[int], seed: str, phrasebook: Phrasebook, by_chance: Collection[int] = ()
) -> Team:
    """The same seed, told the same things, makes the same moves. The seats `by_chance` neither think nor talk."""
    mind = _mind_of(type(view.rules).__module__) if len(by_chance) < len(seats) else None
    chance = Random(seed)
    if not mind:
        return Team({seat: Computer(seat, chance) for seat in seats})
    record = mind.record(view, phrasebook, [seat for seat in range(1, view.size + 1) if seat not in seats])
    players = {s: Computer(s, chance) if s in by_chance else mind.player(s, seed, record) for s in seats}
    return Team(players, record)
