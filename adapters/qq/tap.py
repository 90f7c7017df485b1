"""Listens in on one of nonebot's adapters, before nonebot logs an event or starts a task for it.

Past that point a secret order is in the host's log, and a later message may have overtaken an earlier one.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from nonebot.adapters import Bot

from moonwarden.adapters.qq.events import Event
from moonwarden.adapters.qq.gateway import Gateway
from moonwarden.adapters.qq.session import QQSession
from moonwarden.engine.service.runner import log_fault

log = logging.getLogger(__name__)

_Task = asyncio.Task[Any] | None


class Tap:
    """Only a WebSocket is believed. An adapter's HTTP routes may take events, and answers to calls, from anybody.

    An adapter connects a bot in the task that then reads that bot's socket, which is how an event's source is known.
    """

    def __init__(
        self,
        adapter: Any,
        session: QQSession,
        gateway_of: Callable[[Any, _Task], Gateway | None],
        read: Callable[[dict[str, Any]], Event | None],
    ) -> None:
        self._adapter, self._session, self._gateway_of, self._read = adapter, session, gateway_of, read
        self._sockets: dict[_Task, Gateway | None] = {}
        self._new: dict[_Task, Bot] = {}
        self.pass_on, adapter.json_to_event = adapter.json_to_event, self.on_data
        self._connect, adapter.bot_connect = adapter.bot_connect, self._on_connect
        self._disconnect, adapter.bot_disconnect = adapter.bot_disconnect, self._on_disconnect

    def on_data(self, data: Any) -> Any:
        self._admit(task := asyncio.current_task())
        if isinstance(data, dict) and (gateway := self._sockets.get(task)):
            try:
                if self._session.hear(gateway, self._read(data)):
                    return None
            except Exception as error:
                log_fault("A QQ event could not be read", error)
                if "message" in str(data.get("post_type") or data.get("event_type")):
                    return None  # nonebot would log it whole.
        return self.pass_on(data)

    def _on_connect(self, bot: Bot) -> None:
        self._connect(bot)
        task = asyncio.current_task()
        self._sockets[task], self._new[task] = None, bot
        # The adapter stores a bot's socket just after this call returns. A bot that came by HTTP gets none.
        asyncio.get_running_loop().call_soon(self._admit, task)

    def _admit(self, task: _Task) -> None:
        if not (bot := self._new.pop(task, None)):
            return
        if bot.self_id not in self._adapter.connections:
            self._sockets.pop(task, None)
            log.warning("A QQ account that is not connected by WebSocket is not used.")
        elif gateway := self._gateway_of(bot, task):
            self._sockets[task] = gateway
            self._session.connected(gateway)

    def _on_disconnect(self, bot: Bot) -> None:
        self._disconnect(bot)
        self._new.pop(task := asyncio.current_task(), None)
        if gateway := self._sockets.pop(task, None):
            self._session.disconnected(gateway)
