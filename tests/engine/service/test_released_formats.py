"""Whatever a release stored opens whole in every later one.

Each fixture is a backup of one game, under way, from the release whose format is in its name. Never write one again:
add another beside it when the format changes.
"""

import shutil
from pathlib import Path

import pytest

from moonwarden.adapters.delivery.rendering import renderer_for
from moonwarden.engine.core.notices import LEDGER
from moonwarden.engine.games import GAMES
from moonwarden.engine.service import datafile
from tests.club import Club
from tests.standins.onebot import GROUP

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("*.db"))


def test_the_present_format_has_a_fixture_of_each_game():
    assert {f"{game}-{datafile.revisions()[-1]}.db" for game in GAMES} <= {path.name for path in FIXTURES}


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_a_stored_game_opens_reads_undoes_and_plays_to_its_end(tmp_path, fixture):
    shutil.copy(fixture, tmp_path / datafile.FILE_NAME)
    club = Club(tmp_path)
    await club.open()
    try:
        match = club.match()
        assert (match.phase, match.state.day, bool(match.state.orders)) == ("playing", 3, True)
        for message in await club.service.archive.story(match.id, range(LEDGER, len(match.names) + 1)):
            assert renderer_for(club.cache, message, club.now).render_lines(message.lines)
        await club.qq.asks(1001, "状态", "你是 1号 玩家1001")
        await club.undo()
        await club.until("over")
        await club.qq.hears(GROUP, "游戏结束")
        assert len(club.qq.files) == 1
    finally:
        await club.close()
