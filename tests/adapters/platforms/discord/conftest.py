import secrets

import pytest

from tests.adapters.platforms.discord.guild import Guild
from tests.standins.discord_server import Server


@pytest.fixture
async def server():
    async with Server(second=0.002) as running:
        yield running


@pytest.fixture
async def guild(tmp_path, server, monkeypatch):
    monkeypatch.setattr(secrets, "token_hex", lambda size: "5e" * size)  # Every run gets the same deal.
    opened = Guild(tmp_path, server)
    await opened.open()
    yield opened
    await opened.close()
