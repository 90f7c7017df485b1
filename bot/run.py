"""Moonwarden as a program of its own: it owns the signals and the log, and is its own nonebot host."""

import asyncio
import logging
import os
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.qq.session import QQSession
from moonwarden.bot import app
from moonwarden.bot.settings import Settings
from moonwarden.engine.errors import OperatorError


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


@asynccontextmanager
async def _official_qq(dispatcher: Dispatcher, settings: Settings) -> AsyncIterator[None]:
    from moonwarden.adapters.platforms.qq_official.connection import dial
    from moonwarden.adapters.platforms.qq_official.session import OfficialSession

    if not settings.qqbot_secret:
        raise OperatorError("MOONWARDEN_QQBOT_ID is set. Set MOONWARDEN_QQBOT_SECRET to the bot's AppSecret too.")
    async with (
        OfficialSession(dispatcher, settings.qqbot_limits, settings.qq_pace) as session,
        dial(session, settings.qqbot_url, settings.qqbot_id, settings.qqbot_secret.get_secret_value()),
    ):
        yield


def _set_up_logging(debug: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # The libraries stay at WARNING, since below it they print messages and tokens.
    logging.getLogger("moonwarden").setLevel(logging.DEBUG if debug else logging.INFO)


async def run(settings: Settings) -> None:
    _set_up_logging(settings.debug)
    # The parser looks up single characters, and the dictionary of phrases would take 40 MB.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    hosted: dict[str, app.Platform] = {"qq": _qq} if settings.qq_token or settings.milky_url else {}
    if settings.qqbot_id:
        hosted["qqbot"] = _official_qq
    async with app.running(settings, hosted):
        await stop.wait()
