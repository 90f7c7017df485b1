"""Joins nonebot's QQ adapter to the session: a host bot's own adapter, or one made for Moonwarden alone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Final

from nonebot.adapters.qq import Adapter, Bot
from nonebot.adapters.qq.config import BotInfo, Config, Intents
from nonebot.adapters.qq.models import Dispatch
from nonebot.config import Env
from nonebot.drivers import aiohttp, combine_driver, none, websockets

from moonwarden.adapters.platforms.qq_official.session import OfficialSession
from moonwarden.adapters.qq.host import start_nonebot
from moonwarden.engine.service.runner import log_fault

log = logging.getLogger(__name__)

LOGIN_AGAIN: Final = 15.0
_NO_GUILDS: Final = dict.fromkeys(Intents.model_fields, False)


def attach(adapter: Any, session: OfficialSession) -> None:
    """Hear each event before nonebot logs it or starts a task for it, which keeps secrets and the order of arrival."""
    if not adapter.qq_config.qq_verify_webhook:
        log.error("The official QQ bot is not used: with QQ_VERIFY_WEBHOOK off, anybody could pose as a player.")
        return
    pass_on, connect, disconnect = adapter.dispatch_event, adapter.bot_connect, adapter.bot_disconnect

    def on_event(bot: Bot, payload: Dispatch) -> None:
        try:
            ours = session.serves(bot) and session.hear(adapter.payload_to_event(payload))
        except Exception as error:
            log_fault("An official QQ event could not be read", error)
            return  # nonebot would log it whole.
        if not ours:
            pass_on(bot, payload)

    def on_connect(bot: Bot) -> None:
        connect(bot)
        session.connected(bot)

    def on_disconnect(bot: Bot) -> None:
        disconnect(bot)
        session.disconnected(bot)

    adapter.dispatch_event, adapter.bot_connect, adapter.bot_disconnect = on_event, on_connect, on_disconnect


def own_adapter(api_url: str, app_id: str, secret: str) -> tuple[Adapter, BotInfo]:
    driver = combine_driver(none.Driver, websockets.Mixin, aiohttp.Mixin)(Env(), start_nonebot())
    adapter, base = Adapter(driver), api_url.rstrip("/")
    adapter.qq_config = Config.model_validate({"qq_api_base": base, "qq_auth_base": f"{base}/app/getAppAccessToken"})
    intents = Intents.model_validate(_NO_GUILDS | {"c2c_group_at_messages": True})
    return adapter, BotInfo(id=app_id, secret=secret, shard=(0, 1), intent=intents)


@asynccontextmanager
async def dial(session: OfficialSession, api_url: str, app_id: str, secret: str) -> AsyncIterator[None]:
    adapter, info = own_adapter(api_url, app_id, secret)
    attach(adapter, session)

    async def log_in() -> None:
        """The adapter reconnects by itself, but gives up if its first request fails."""
        await adapter.run_bot_websocket(info)
        while not adapter.tasks:
            log.warning("The official QQ bot cannot log in. `moonwarden doctor` says why.")
            await asyncio.sleep(LOGIN_AGAIN)
            await adapter.run_bot_websocket(info)

    logging_in = asyncio.create_task(log_in())
    try:
        yield
    finally:
        logging_in.cancel()
        await adapter.shutdown()
