"""Joins nonebot's Milky adapter to the session: a host bot's own adapter, or one made for Moonwarden alone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from nonebot.adapters.milky import Adapter
from nonebot.adapters.milky.config import ClientInfo
from nonebot.config import Env
from nonebot.drivers import URL, aiohttp, combine_driver, none, websockets

from moonwarden.adapters.platforms.milky.events import read
from moonwarden.adapters.platforms.milky.gateway import MilkyGateway
from moonwarden.adapters.qq.host import start_nonebot
from moonwarden.adapters.qq.session import QQSession
from moonwarden.adapters.qq.tap import Tap

log = logging.getLogger(__name__)


def attach(adapter: Adapter, session: QQSession) -> None:
    Tap(adapter, session, lambda bot, _: MilkyGateway(bot), read)


def client_at(url: str, token: str | None) -> ClientInfo:
    address = URL(url)
    assert address.host and address.port
    return ClientInfo(
        host=address.host, port=address.port, access_token=token, secure=address.scheme in ("https", "wss")
    )


@asynccontextmanager
async def dial(session: QQSession, url: str, token: str | None) -> AsyncIterator[None]:
    """Keep a connection to the gateway at this address."""
    # aiohttp's WebSocket would hang up after 30 quiet seconds, and Milky has no heartbeat. This one sends pings.
    driver = combine_driver(none.Driver, websockets.Mixin, aiohttp.Mixin)(Env(), start_nonebot())
    adapter, client = Adapter(driver), client_at(url, token)
    attach(adapter, session)
    log.info("Dialling the Milky gateway at %s:%s", client.host, client.port)
    dialling = asyncio.create_task(adapter.ws_connect(client))
    try:
        yield
    finally:
        dialling.cancel()
        await asyncio.wait([dialling])
