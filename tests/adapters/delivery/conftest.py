import pytest

from tests.ticking import Ticking


@pytest.fixture
async def bot(tmp_path):
    async with Ticking.open(tmp_path) as opened:
        yield opened
