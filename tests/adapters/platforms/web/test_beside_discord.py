"""A Discord game's seats, on their pages."""

from contextlib import AsyncExitStack

from moonwarden.adapters.commands.dispatcher import Dispatcher
from tests.adapters.platforms.discord.guild import Guild
from tests.adapters.platforms.web.pages import Site
from tests.standins.discord_server import Server, text_of
from tests.standins.process import free_port


async def test_the_link_survives_discords_markup_and_opens_the_same_seat(tmp_path, monkeypatch):
    dispatchers = []

    def with_site(service):
        dispatchers.append(Dispatcher(service, web_url=f"http://127.0.0.1:{free_port()}"))
        return dispatchers[0]

    monkeypatch.setattr("tests.adapters.platforms.discord.guild.Dispatcher", with_site)
    async with Server(second=0.002) as server, AsyncExitStack() as stack:
        await (guild := Guild(tmp_path, server)).open()
        stack.push_async_callback(guild.close)
        site = await Site(stack).start(dispatchers[0])
        seer = (await guild.blood_moon())["占卜师"]
        await server.asks(seer.user, "网页", "口令")
        link = text_of(await server.hears(seer.user, "seat="))
        assert link.startswith(f"{site.url}/#seat=")
        browser = await site.browser()
        page = await browser.open(await browser.follow(link))
        await page.use("divine", seer.seat % 14 + 1)
        await server.hears(seer.user, "已记下：占卜")
