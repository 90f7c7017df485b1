import pytest

from tests.adapters.platforms.web.pages import beside, running_site


@pytest.fixture
async def site(tmp_path):
    async with running_site(tmp_path, shared=True) as site:
        yield site


@pytest.fixture
async def qq_site(club):
    async with beside(club) as site:
        yield site
