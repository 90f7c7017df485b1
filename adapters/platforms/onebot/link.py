"""nonebot's OneBot adapter, reduced to a guarded WebSocket that hands over events in arrival order."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import nonebot
from nonebot.adapters import Bot
from nonebot.adapters.onebot.v11 import Adapter
from nonebot.adapters.onebot.v11.config import Config
from nonebot.config import Env
from nonebot.drivers import HTTPServerSetup
from nonebot.drivers.fastapi import Driver

log = logging.getLogger(__name__)

API_TIMEOUT = 15.0  # NapCat gives up on a send after 10 s.


class Link(Adapter):
    def __init__(
        self, token: str, on_event: Callable[[dict[str, Any]], None], on_change: Callable[[str, bool], None]
    ) -> None:
        # nonebot's own log prints what players send. Only its warnings are kept, without their tracebacks.
        nonebot.logger.remove()
        nonebot.logger.add(lambda message: log.warning("%s", message.record["message"]), level="WARNING")
        nonebot.init(_env_file=(os.devnull,), driver="~fastapi", api_timeout=API_TIMEOUT)
        self.web = Driver(Env(), nonebot.get_driver().config)
        self._on_event, self._on_change = on_event, on_change
        super().__init__(self.web)
        self.onebot_config = Config(onebot_v11_access_token=token)

    def setup_http_server(self, setup: HTTPServerSetup) -> None:
        """The token does not guard the HTTP routes, so there are none."""

    def json_to_event(self, json_data: Any) -> None:  # type: ignore[override]
        """The only place that sees arrival order: past it, nonebot runs a task for each event."""
        if isinstance(json_data, dict) and "post_type" in json_data:
            self._on_event(json_data)
        else:
            with suppress(asyncio.InvalidStateError):  # An answer that came twice.
                super().json_to_event(json_data)

    def bot_connect(self, bot: Bot) -> None:
        super().bot_connect(bot)
        self._on_change(bot.self_id, True)

    def bot_disconnect(self, bot: Bot) -> None:
        super().bot_disconnect(bot)
        self._on_change(bot.self_id, False)
