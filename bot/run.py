"""Wires the service, the clock and the configured platforms, and runs them until a signal."""

import asyncio
import gc
import logging
import signal
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any

from adapters.desk import Desk
from bot.clock import Clock
from bot.settings import Settings
from engine.service import pace
from engine.service.runner import Service

log = logging.getLogger(__name__)


def _platforms(settings: Settings, desk: Desk) -> dict[str, AbstractAsyncContextManager[Any]]:
    """Each library is imported only if it is used."""
    platforms: dict[str, AbstractAsyncContextManager[Any]] = {}
    if settings.qq_token:
        from adapters import qq

        token = settings.qq_token.get_secret_value()
        platforms["qq"] = qq.serve(desk, settings.qq_host, settings.qq_port, token, settings.qq_pace)
    if settings.discord_token:
        from adapters import discord

        platforms["discord"] = discord.serve(desk, settings.discord_token.get_secret_value())
    if not platforms:
        from adapters import local

        platforms["local"] = local.serve(desk, settings.local_port)
    return platforms


def _set_up_logging(debug: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # The libraries stay at WARNING, since below it they print messages and tokens.
    for package in ("adapters", "bot", "engine"):
        logging.getLogger(package).setLevel(logging.DEBUG if debug else logging.INFO)


async def run(settings: Settings) -> None:
    _set_up_logging(settings.debug)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with Service.open(settings.data_dir) as service, AsyncExitStack() as stack:
        platforms = _platforms(settings, Desk(service, settings.operators))
        pace.start_offline(service.state, platforms)
        for platform in platforms.values():
            await stack.enter_async_context(platform)
        await stack.enter_async_context(Clock(service, list(platforms)).running())
        gc.freeze()
        gc.enable()
        log.info("Moonwarden is running on %s, with its data in %s.", " and ".join(platforms), settings.data_dir)
        await stop.wait()
