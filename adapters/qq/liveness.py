"""Whether the gateway in use really works. A connection may be dead, logged out or deaf while it stays open."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from moonwarden.adapters.delivery.transport import Offline, Rejected, Unknown
from moonwarden.adapters.qq import catchup, events, history
from moonwarden.adapters.qq.addresses import Chat
from moonwarden.adapters.qq.gateway import Gateway
from moonwarden.engine.service.runner import Service

log = logging.getLogger(__name__)

MISSED_HEARTBEATS: Final = 3
ANSWER_WITHIN = 5.0
IN_FLIGHT = 2.0  # Seconds by which a message's event may lag behind its place in the history.
PING_AFTER: Final = 40  # Seconds with no event. Heartbeats usually come every 30.
LOOK_AFTER: Final = 120  # Seconds with no message, before the groups' history is compared with what was heard.
LOOK_WHILE_DEAF: Final = 20
CLOSING: Final = 20  # Seconds before a deadline, from which a gateway that has been quiet for as long is tested.


class Liveness:
    def __init__(
        self, service: Service, came_back: Callable[[Gateway], None], went_away: Callable[[int], None]
    ) -> None:
        """`went_away` gets the last moment at which the gateway was known to work."""
        self._service, self._came_back, self._went_away = service, came_back, went_away
        self._gateway: Gateway | None = None
        self._online = self._silent = self._logged_out = self._beats_offline = self._deaf = False
        self._last_sign = self._last_message = self._last_look = 0
        self._checked: dict[int, int | None] = {}  # By match: the deadline before which its chats were looked at.
        self._newest = 0  # The time of the newest message seen, by QQ's clock.
        self._watchdog: asyncio.TimerHandle | None = None

    def _now(self) -> int:
        return int(self._service.clock())

    def follow(self, gateway: Gateway | None) -> None:
        self._gateway = None
        self._update()
        if self._watchdog:
            self._watchdog.cancel()
        self._gateway = gateway
        self._silent = self._logged_out = self._beats_offline = self._deaf = False
        self._last_message = self._last_look = self._newest = self._now()
        self._alive()

    def notice(self, event: events.Event) -> None:
        match event:
            case events.Message() if self._gateway and event.user != self._gateway.account:
                self._logged_out = self._beats_offline = False
                self._last_message = self._now()
                if self._deaf:  # What came since the last look has to be fetched first.
                    self._deaf = False
                    self._interrupt(self._last_look)
                self.has_seen(event)
            case events.Login(online):
                self._logged_out = not online
            case events.Heartbeat(interval, online):
                # Some gateways' heartbeats always say online. Only one that admitted the logout can end it.
                self._logged_out &= not (online and self._beats_offline)
                self._beats_offline = not online
                if self._watchdog:
                    self._watchdog.cancel()
                self._watchdog = asyncio.get_running_loop().call_later(MISSED_HEARTBEATS * interval, self._fall_silent)
        self._alive()

    def has_seen(self, message: events.Message) -> None:
        self._newest = max(self._newest, message.time)

    def _alive(self) -> None:
        self._silent = False
        self._update()
        if self._online:
            self._last_sign = self._now()

    def _fall_silent(self) -> None:
        self._silent = True
        self._update()

    def _interrupt(self, since: int) -> None:
        """Report an outage. The next sign of life ends it."""
        self._last_sign = since
        self._fall_silent()

    def _update(self) -> None:
        was_online = self._online
        self._online = bool(self._gateway) and not (self._silent or self._logged_out or self._beats_offline)
        if self._gateway and self._online and not was_online:
            self._came_back(self._gateway)
        elif was_online and not self._online:
            if self._gateway:
                log.warning("The QQ gateway is connected, but %s.", "silent" if self._silent else "logged out")
            self._went_away(self._last_sign)

    async def probe(self) -> None:
        matches, now = catchup.open_matches(self._service.cache), self._now()
        if not (gateway := self._gateway) or not matches:
            return
        closing = [each for each in matches if each.deadline and each.deadline <= now + CLOSING]
        if self._silent or now - self._last_sign >= (ANSWER_WITHIN if closing else PING_AFTER):
            await self._ping(gateway)
        if not self._online:
            return
        quiet = now - max(self._last_message, self._last_look)
        unchecked = [each for each in closing if self._checked.get(each.id) != each.deadline]
        if unchecked and now - self._last_message >= CLOSING:
            self._checked = {each.id: each.deadline for each in closing}
            await self._look(gateway, history.chats_of(unchecked))
        elif quiet >= (LOOK_WHILE_DEAF if self._deaf else LOOK_AFTER):
            await self._look(gateway, [each for each in history.chats_of(matches) if self._deaf or each.is_group])

    async def _ping(self, gateway: Gateway) -> None:
        before = self._last_sign
        try:
            with suppress(Rejected):  # A refusal is an answer too.
                await asyncio.wait_for(gateway.nickname(), ANSWER_WITHIN)
        except (Offline, Unknown, TimeoutError):
            if gateway is self._gateway and self._last_sign == before:
                self._fall_silent()
        else:
            if gateway is self._gateway:
                self._alive()

    async def _look(self, gateway: Gateway, chats: list[Chat]) -> None:
        """A message that is in the history, and never came as an event, shows that the gateway has gone deaf."""
        newest, self._last_look = self._newest, self._now()
        if not any(map(_is_written, await history.Fetch(gateway, chats, newest + 1).run())):
            return
        await asyncio.sleep(IN_FLIGHT)
        if self._newest != newest:
            return
        # The outage began with the first message missed in any chat. The last one heard may be hours older.
        missed = await history.Fetch(gateway, catchup.open_chats(self._service.cache), newest + 1).run()
        if gateway is self._gateway and self._online:
            if not self._deaf:
                log.warning("The QQ gateway reports no messages, so its history is polled. Restart the gateway.")
            self._deaf = self._newest == newest
            self._interrupt(min(missed[0].time, self._now()) if missed else self._last_message)
            self._alive()


def _is_written(message: events.Message) -> bool:
    """A history also holds QQ's own notices, and what is left of recalled messages. Those never come as messages."""
    return bool(message.user) and any(each.kind == "text" and each.text.strip() for each in message.segments)
