"""`verify` and undo play old journals again, so a rule set's version must rise when they would play out differently."""

import pytest

from moonwarden.engine.games import GAMES
from tests.engine.games.recordings import digest, recorded


@pytest.mark.parametrize("game", GAMES)
def test_a_journal_of_this_rules_version_tells_everybody_what_it_told_them_then(game):
    for recording in recorded(game):
        assert digest(recording.notices(game)) == recording.digest, recording.seed
