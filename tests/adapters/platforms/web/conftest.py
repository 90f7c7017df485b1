import pytest

from tests.adapters.platforms.web.pages import local_table


@pytest.fixture
async def address(tmp_path):
    async with local_table(tmp_path) as (address, _):
        yield address
