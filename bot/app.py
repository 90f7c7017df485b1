"""The whole product, to run inside any program. Signals, logging and the event loop are that program's."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any

from moonwarden.adapters import parser
from moonwarden.adapters.cards.illustrator import Illustrator
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.players.computers import Computers
from moonwarden.adapters.players.model import LanguageModel
from moonwarden.bot.clock import Clock
from moonwarden.bot.settings import Settings
from moonwarden.engine.service import outages
from moonwarden.engine.service.runner import Service

log = logging.getLogger(__name__)

Platform = Callable[[Dispatcher, Settings], AbstractAsyncContextManager[Any]]


# Each platform's library is imported only if that platform is used.
def _discord(dispatcher: Dispatcher, settings: Settings) -> AbstractAsyncContextManager[Any]:
    from moonwarden.adapters.platforms import discord

    assert settings.discord_token
    return discord.serve(dispatcher, settings.discord_token.get_secret_value(), proxy=settings.discord_proxy)


def _web(alone: bool, dispatcher: Dispatcher, settings: Settings) -> AbstractAsyncContextManager[Any]:
    from moonwarden.adapters.platforms import web

    return web.serve(dispatcher, settings.local_port, settings.web_host, print_link=alone)


def _language_model(service: Service, settings: Settings) -> LanguageModel | None:
    key = settings.llm_key.get_secret_value() if settings.llm_key else ""
    return LanguageModel(service, settings.llm_url, key, settings.llm_model) if settings.llm_url else None


@asynccontextmanager
async def running(settings: Settings, hosted: Mapping[str, Platform]) -> AsyncIterator[Dispatcher]:
    """`hosted` are the platforms that run on nonebot, by name. The settings turn on the others."""
    platforms = dict(hosted)
    if settings.discord_token:
        platforms["discord"] = _discord
    if settings.web_url or not platforms:
        platforms["local"] = partial(_web, not platforms)
    async with Service.open(settings.data_dir) as service, AsyncExitStack() as stack:
        dispatcher = Dispatcher(service, settings.operators, settings.web_url)
        dispatcher.hooks.illustrate = Illustrator(service).illustrate
        outages.start_offline(service.cache, platforms)
        await stack.enter_async_context(Computers(dispatcher, _language_model(service, settings)).playing())
        for platform in platforms.values():
            await stack.enter_async_context(platform(dispatcher, settings))
        await stack.enter_async_context(Clock(service, list(platforms)).running())
        asyncio.get_running_loop().run_in_executor(None, parser.preload)  # Or the first homophone would stall it.
        log.info("Moonwarden is running on %s, with its data in %s.", " and ".join(platforms), settings.data_dir)
        yield dispatcher
