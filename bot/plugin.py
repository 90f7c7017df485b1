"""Moonwarden inside somebody's own nonebot bot, on that bot's driver and connection."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, Final

import nonebot
from nonebot.log import LoguruHandler
from nonebot.plugin import PluginMetadata
from nonebot.rule import TrieRule
from pydantic import BaseModel, create_model

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.parser import Request, Scene, read
from moonwarden.adapters.qq.session import QQSession
from moonwarden.bot import app
from moonwarden.bot.settings import PREFIX, Settings, checked

log = logging.getLogger(__name__)

FIELD_PREFIX: Final = PREFIX.lower()
# By the adapter's name, the package that joins it to the session.
PROTOCOLS: Final = {
    "OneBot V11": "moonwarden.adapters.platforms.onebot",
    "Milky": "moonwarden.adapters.platforms.milky",
}
OFFICIAL: Final = "QQ"  # The name of the official API's adapter.

# The values are checked at start-up, by `Settings`, so that a mistake gets the same message as it does standalone.
_FIELDS: Final[dict[str, Any]] = {FIELD_PREFIX + name: (Any, None) for name in Settings.model_fields}
Config: Final[type[BaseModel]] = create_model("Config", **_FIELDS)

METADATA: Final = PluginMetadata(
    name="守月人",
    description="主持狼人杀、血月和猫武士：发牌、收私聊指令、结算、计时、复盘。",
    usage="群里发送「/创建 狼人杀」开一局，「/报名」加入，「/开始」发牌。开局后私聊「帮助」。",
    type="application",
    config=Config,
    supported_adapters={"~qq", "~onebot.v11", "~milky"},
)


def _settings(data_dir: Callable[[], Path]) -> Settings:
    given = nonebot.get_driver().config.model_dump() | nonebot.get_plugin_config(Config).model_dump()
    values = {
        name.removeprefix(FIELD_PREFIX): _as_typed(value)
        for name, value in given.items()
        if name.startswith(FIELD_PREFIX) and value not in (None, "")
    }
    return checked(values if "data_dir" in values else values | {"data_dir": data_dir()})


def _as_typed(value: Any) -> str:
    """nonebot reads a value as JSON where it can, so a QQ number arrives as an integer."""
    return ",".join(map(str, value)) if isinstance(value, list | set | tuple) else str(value)


def _hosts_command(text: str) -> bool:
    return bool(TrieRule.prefix.longest_prefix(text))


def _warn_of_shared_commands(prefix: str) -> None:
    typed = (each for each in TrieRule.prefix if each.startswith(prefix))
    if shared := [each for each in typed if isinstance(read(each.removeprefix(prefix), Scene()), Request)]:
        log.warning("In groups, other plugins keep %s. @ the bot, or set %sPREFIX.", " ".join(shared), PREFIX)


@asynccontextmanager
async def _qq(dispatcher: Dispatcher, settings: Settings) -> AsyncIterator[None]:
    adapters = {name: each for name, each in nonebot.get_adapters().items() if name in PROTOCOLS}
    if not adapters:
        log.warning("Moonwarden hears nothing from QQ. Register one of these adapters: %s.", ", ".join(PROTOCOLS))
    _warn_of_shared_commands(settings.prefix)
    account = int(settings.qq_account or 0)
    async with QQSession(
        dispatcher, settings.qq_pace, prefix=settings.prefix, account=account, hosts_command=_hosts_command
    ) as session:
        for name, adapter in adapters.items():
            import_module(PROTOCOLS[name]).attach(adapter, session)
        yield


@asynccontextmanager
async def _official_qq(dispatcher: Dispatcher, settings: Settings) -> AsyncIterator[None]:
    from moonwarden.adapters.platforms.qq_official.connection import attach
    from moonwarden.adapters.platforms.qq_official.session import OfficialSession

    async with OfficialSession(dispatcher, settings.qqbot_limits, settings.qq_pace, shared=True) as session:
        attach(nonebot.get_adapter(OFFICIAL), session)
        yield


def install(data_dir: Callable[[], Path]) -> None:
    """Start and stop with the host. Nothing is read or opened before then."""
    driver, stack = nonebot.get_driver(), AsyncExitStack()

    @driver.on_startup
    async def start() -> None:
        settings = _settings(data_dir)
        own_log = logging.getLogger("moonwarden")
        own_log.addHandler(LoguruHandler())
        own_log.setLevel(logging.DEBUG if settings.debug else logging.INFO)
        own_log.propagate = False
        hosted: dict[str, app.Platform] = {"qqbot": _official_qq} if OFFICIAL in nonebot.get_adapters() else {}
        if not hosted or not PROTOCOLS.keys().isdisjoint(nonebot.get_adapters()):
            hosted["qq"] = _qq
        await stack.enter_async_context(app.running(settings, hosted))

    @driver.on_shutdown
    async def stop() -> None:
        await stack.aclose()
