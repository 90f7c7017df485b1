"""Joins nonebot's OneBot adapter to the session: a host bot's own adapter, or one made for Moonwarden alone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from typing import Any, Final

from nonebot.adapters.onebot.v11 import Adapter, Bot
from nonebot.adapters.onebot.v11.config import Config
from nonebot.config import Env
from nonebot.drivers import HTTPServerSetup
from nonebot.drivers.fastapi import Driver

from moonwarden.adapters.platforms import asgi
from moonwarden.adapters.platforms.onebot.events import read
from moonwarden.adapters.platforms.onebot.gateway import OneBotGateway
from moonwarden.adapters.qq.host import start_nonebot
from moonwarden.adapters.qq.session import QQSession
from moonwarden.adapters.qq.tap import Tap

log = logging.getLogger(__name__)

PROXY_HEADERS: Final = ("forwarded", "x-forwarded-for", "x-real-ip")


class _OneBotTap(Tap):
    def on_data(self, data: Any) -> Any:
        if not isinstance(data, dict) or "post_type" in data:
            return super().on_data(data)
        # The answer to a call. The adapter takes it from anybody, and a forged one could pass for a chat's history.
        task = asyncio.current_task()
        asked = (each for each in self._sockets.values() if isinstance(each, OneBotGateway))
        caller = next((each for each in asked if each.awaits(data.get("echo"))), None)
        if task in self._sockets and caller in (None, self._sockets[task]):
            with suppress(asyncio.InvalidStateError):  # An answer that came twice.
                self.pass_on(data)
        return None


def _is_local(adapter: Adapter, bot: Bot) -> bool:
    """HOST alone does not tell: `nonebot.run(host=...)` overrides it, and a proxy brings strangers to loopback."""
    socket = adapter.connections[bot.self_id]
    scope = getattr(getattr(socket, "websocket", None), "scope", {})
    proxied = any(name.lower() in PROXY_HEADERS for name in socket.request.headers)
    peer = ip_address(scope["client"][0]) if scope.get("client") and not proxied else None
    return bool(adapter.config.host.is_loopback and peer and peer.is_loopback)


def attach(adapter: Adapter, session: QQSession) -> None:
    def gateway_of(bot: Bot, reader: asyncio.Task[Any] | None) -> OneBotGateway | None:
        dialled = reader in adapter.tasks  # The host chose whom to dial.
        if dialled or adapter.onebot_config.onebot_access_token or _is_local(adapter, bot):
            return OneBotGateway(bot) if bot.self_id.isdecimal() else None
        log.error("QQ account %s is not used: anybody could pose as it. Set ONEBOT_ACCESS_TOKEN.", bot.self_id)
        return None

    _OneBotTap(adapter, session, gateway_of, read)


class _SocketOnly(Adapter):
    def setup_http_server(self, setup: HTTPServerSetup) -> None:
        """The token does not guard the HTTP routes, so there are none."""


@asynccontextmanager
async def listen(session: QQSession, host: str, port: int, token: str) -> AsyncIterator[int]:
    """Wait for a gateway to dial in. Yields the port."""
    driver = Driver(Env(), start_nonebot())
    adapter = _SocketOnly(driver)
    adapter.onebot_config = Config(onebot_v11_access_token=token)
    attach(adapter, session)
    async with asgi.serving(driver.asgi, host, port, "MOONWARDEN_QQ_PORT") as bound:
        log.info("Waiting for a QQ gateway at ws://%s:%s/onebot/v11/ws", host, bound)
        yield bound
