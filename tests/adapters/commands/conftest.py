import pytest

from moonwarden.engine.core.actions import Force
from moonwarden.engine.service import play
from tests.hall import Hall


@pytest.fixture
async def hall(tmp_path):
    async with Hall.open(tmp_path) as hall:
        yield hall


@pytest.fixture
async def night(hall):
    """The first night of a Blood Moon game of 14, under endless eclipses, with a waiting list."""
    await hall.deal("血月 快速", 14)
    await hall.run(play.act, Force(("moon", "eclipse")))
    await hall.direct("推进")
    return hall
