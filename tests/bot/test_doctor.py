"""`moonwarden doctor`, with Discord on loopback."""

import socket

import pytest
from discord import Permissions

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import web
from moonwarden.bot.doctor.examination import examine
from moonwarden.bot.settings import Settings
from moonwarden.engine.service.datafile import FILE_NAME
from moonwarden.engine.service.runner import Service
from tests.standins import discord_loopback, onebot, qq_official
from tests.standins.discord_api import TOKEN, Api
from tests.standins.discord_gateway import BOT_ROLE
from tests.standins.milky import MilkyGateway
from tests.standins.process import BotProcess, free_port


@pytest.fixture
async def api():
    async with Api() as running:
        yield running


async def report(folder, **settings):
    findings = await examine(Settings(_env_file=None, data_dir=folder, **{"discord_token": None, **settings}))
    return "\n".join(f"{verdict} {text}" for verdict, text in findings)


async def test_the_command_prints_the_invite_link_and_fails_on_a_fault(tmp_path, api):
    api.application["interactions_endpoint_url"] = "https://example.invalid"
    bot = BotProcess(tmp_path, discord_loopback.command(api.port), discord_token=TOKEN)
    assert await (await bot.spawn("doctor")).wait() == 1
    assert "FAULT Slash commands go elsewhere" in bot.log
    assert "client_id=42&scope=bot+applications.commands&permissions=52224\n" in bot.log
    assert TOKEN not in bot.log
    assert {method for method, _, _ in api.requests} == {"GET"}
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("held", "finding"),
    [
        (Permissions(send_messages=True), "FAULT In 月下村, the bot lacks: Embed Links, Attach Files."),
        (Permissions(52224), "note In 月下村, games work, but rooms=threads needs: Manage Threads, Create Private"),
        (Permissions(administrator=True), "ok In 月下村, the bot has every permission"),
    ],
)
async def test_missing_permissions_are_named(tmp_path, api, held, finding):
    api.roles[BOT_ROLE] = held.value
    assert finding in await report(tmp_path, discord_token=TOKEN)


async def test_a_bad_token_is_told_from_a_bad_network(tmp_path, api):
    assert "FAULT Discord refuses MOONWARDEN_DISCORD_TOKEN" in await report(tmp_path, discord_token="wrong")
    discord_loopback.point_at(free_port())
    assert "FAULT Discord cannot be reached" in await report(tmp_path, discord_token=TOKEN)


async def test_a_taken_port_is_a_fault_unless_the_bot_is_running(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        qq = {"qq_token": "short", "qq_port": taken.getsockname()[1]}
        async with Service.open(tmp_path):
            beside = await report(tmp_path, **qq)
        assert "FAULT Cannot listen" in await report(tmp_path, **qq)
    assert "FAULT" not in beside
    assert "is sound, and a bot is running on it" in beside
    assert "easy to guess" in beside


async def test_milky_is_asked_who_is_logged_in(tmp_path):
    async with MilkyGateway(onebot.Gateway(0)) as gateway:
        assert "ok Milky: logged in as" in await report(tmp_path, milky_url=gateway.url, milky_token=onebot.TOKEN)
        assert "FAULT Milky: the gateway refuses" in await report(tmp_path, milky_url=gateway.url, milky_token="no")
    assert "FAULT Milky: nothing answers" in await report(tmp_path, milky_url=gateway.url)


async def test_the_official_api_is_asked_for_a_token_and_a_gateway(tmp_path):
    async with qq_official.Official() as api:
        bot = {"qqbot_url": api.url, "qqbot_id": qq_official.APP_ID}
        good = await report(tmp_path, **bot, qqbot_secret=qq_official.SECRET)
        assert "FAULT Official QQ: the AppID or AppSecret" in await report(tmp_path, **bot, qqbot_secret="no")
    assert "Set MOONWARDEN_WEB_URL.\nnext Run `moonwarden`" in good


async def test_the_site_is_fetched_at_its_public_address(tmp_path):
    url = f"http://127.0.0.1:{free_port()}"
    async with Service.open(tmp_path) as service:
        assert f"FAULT {url} cannot be reached" in await report(tmp_path, web_url=url)
        async with web.serve(Dispatcher(service, web_url=url), 0, print_link=False):
            assert f"ok The site answers at {url}" in await report(tmp_path, web_url=url)


async def test_a_damaged_database_or_a_file_for_a_folder_is_a_fault(tmp_path):
    async with Service.open(tmp_path):
        pass
    database = tmp_path / FILE_NAME
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    assert "Restore it from a backup" in await report(tmp_path)
    assert "FAULT Cannot write in" in await report(database / "data")
