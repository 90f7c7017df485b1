"""Wires the service, the clock and the configured platforms, and runs them until a signal."""

import asyncio
import logging
import signal
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.bot.clock import Clock
from moonwarden.bot.settings import Settings
from moonwarden.engine.service import deadlines
from moonwarden.engine.service.runner import Service

log = logging.getLogger(__name__)


def _platforms(settings: Settings, dispatcher: Dispatcher) -> dict[str, AbstractAsyncContextManager[Any]]:
    """Each library is imported only if it is used."""
    platforms: dict[str, AbstractAsyncContextManager[Any]] = {}
    if settings.qq_token:
        from moonwarden.adapters.platforms import onebot

        token = settings.qq_token.get_secret_value()
        platforms["qq"] = onebot.serve(dispatcher, settings.qq_host, settings.qq_port, token, settings.qq_pace)
    if settings.discord_token:
        from moonwarden.adapters.platforms import discord

        platforms["discord"] = discord.serve(dispatcher, settings.discord_token.get_secret_value())
    if not platforms:
        from moonwarden.adapters.platforms import web

        platforms["local"] = web.serve(dispatcher, settings.local_port)
    return platforms


def _set_up_logging(debug: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # The libraries stay at WARNING, since below it they print messages and tokens.
    logging.getLogger("moonwarden").setLevel(logging.DEBUG if debug else logging.INFO)


async def run(settings: Settings) -> None:
    _set_up_logging(settings.debug)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with Service.open(settings.data_dir) as service, AsyncExitStack() as stack:
        platforms = _platforms(settings, Dispatcher(service, settings.operators))
        deadlines.start_offline(service.cache, platforms)
        for platform in platforms.values():
            await stack.enter_async_context(platform)
        await stack.enter_async_context(Clock(service, list(platforms)).running())
        log.info("Moonwarden is running on %s, with its data in %s.", " and ".join(platforms), settings.data_dir)
        await stop.wait()
