"""Moonwarden as a program of its own: it owns the signals and the log, and is its own nonebot host."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.qq.session import QQSession
from moonwarden.bot import app
from moonwarden.bot.settings import Settings


@asynccontextmanager
async def _qq(dispatcher: Dispatcher, settings: Settings) -> AsyncIterator[None]:
    session = QQSession(dispatcher, settings.qq_pace, prefix=settings.prefix, account=int(settings.qq_account or 0))
    async with session, AsyncExitStack() as stack:
        if settings.qq_token:
            from moonwarden.adapters.platforms import onebot

            token = settings.qq_token.get_secret_value()
            await stack.enter_async_context(onebot.listen(session, settings.qq_host, settings.qq_port, token))
        if settings.milky_url:
            from moonwarden.adapters.platforms import milky

            secret = settings.milky_token and settings.milky_token.get_secret_value()
            await stack.enter_async_context(milky.dial(session, settings.milky_url, secret or None))
        yield


def _set_up_logging(debug: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # The libraries stay at WARNING, since below it they print messages and tokens.
    logging.getLogger("moonwarden").setLevel(logging.DEBUG if debug else logging.INFO)


async def run(settings: Settings) -> None:
    _set_up_logging(settings.debug)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with app.running(settings, {"qq": _qq} if settings.qq_token or settings.milky_url else {}):
        await stop.wait()
