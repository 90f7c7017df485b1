import pytest

from tests.adapters.discord.guild import Guild
from tests.standins.discord_server import Server


@pytest.fixture
async def server():
    async with Server(second=0.002) as running:
        yield running


@pytest.fixture
async def guild(tmp_path, server):
    opened = Guild(tmp_path, server)
    await opened.open()
    yield opened
    await opened.close()
