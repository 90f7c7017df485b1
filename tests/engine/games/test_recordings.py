"""`verify` and undo play old journals again, so a rule set's version must rise when they would play out differently."""

import pytest

from moonwarden.engine.games import GAMES, rules_of
from tests.engine.games.recordings import digest, recorded

RECORDINGS = [pytest.param(game, each, id=f"{game}-{each.seed}") for game in GAMES for each in recorded(game)]


@pytest.mark.parametrize(("game", "recording"), RECORDINGS)
def test_a_journal_of_this_rules_version_tells_everybody_what_it_told_them_then(game, recording):
    assert digest(recording.notices(rules_of(game))) == recording.digest
