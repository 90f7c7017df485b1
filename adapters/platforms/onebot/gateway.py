"""The connection to QQ: events in, text out, and whether players can reach the bot."""

import asyncio
import logging
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

import msgspec
from nonebot.adapters.onebot.v11 import ActionFailed, ApiNotAvailable

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.delivery.transport import MessagePart, Offline, Rejected, Unknown
from moonwarden.adapters.delivery.worker import RETRY_DELAYS, DeliveryWorker
from moonwarden.adapters.platforms import asgi
from moonwarden.adapters.platforms.onebot.events import PLATFORM, Event, group, key_prefix, to_inbound, user
from moonwarden.adapters.platforms.onebot.link import Link
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service.records import OutboxMessage, platform_of
from moonwarden.engine.service.runner import log_fault
from moonwarden.engine.service.work import UnitOfWork

log = logging.getLogger(__name__)

MISSED_HEARTBEATS: Final = 3
REMEMBERED_REQUESTS: Final = 1000
HISTORY_COUNT: Final = 50  # For each chat.
HISTORY_TIMEOUT: Final = 5.0
HISTORY_AT_ONCE: Final = 8
UPLOAD_TIMEOUT: Final = 120.0
UNKNOWN_ACTION: Final = 1404
ACCOUNT_NOTE: Final = "qq:account"


class Unsupported(Rejected):
    """This gateway has no such action."""


class OneBotTransport:
    platform = PLATFORM
    longest = 800  # About two screens of a phone, and far below what QQ allows.
    idempotent = False
    attaches = True

    def __init__(self, dispatcher: Dispatcher, token: str, pace: float, retry_delays: tuple[float, ...]) -> None:
        self.pace = pace
        self.link = Link(token, self._on_event, self._on_change)
        self.delivery = DeliveryWorker(dispatcher.service, self, retry_delays)
        self._dispatcher, self._service = dispatcher, dispatcher.service
        self._self_id = ""  # The account in use: the last to connect.
        self._online = False
        self._held: list[Event] | None = None  # Live messages wait here while older ones are fetched.
        self._catching_up: asyncio.Task[None] | None = None
        self._watchdog: asyncio.TimerHandle | None = None
        self._friend_requests: dict[str, str | int] = {}
        self._background = Background()

    def style(self, renderer: Renderer) -> None:
        """A text segment needs no escaping."""

    def merges(self, outgoing: OutboxMessage) -> bool:
        return self.pace > 0

    async def _call(self, action: str, **params: Any) -> Any:
        if not (bot := self.link.bots.get(self._self_id)):
            raise Offline
        try:
            return await bot.call_api(action, **params)
        except ApiNotAvailable:
            raise Offline from None
        except ActionFailed as error:
            if error.info.get("retcode") == UNKNOWN_ACTION:
                raise Unsupported from None
            # NapCat reports its own time-out like any other failure.
            raise (Unknown if "timeout" in str(error.info).lower() else Rejected) from None
        except Exception:
            raise Unknown from None

    async def send(self, part: MessagePart) -> None:
        _, kind, id_ = part.message.address.split(":")
        # Text segments, since a string is read as CQ code. No group_id on a DM, or a failed one lands in that group.
        message = [{"type": "text", "data": {"text": part.text}}]
        if kind == "group":
            await self._call("send_group_msg", group_id=int(id_), message=message)
            if part.file:
                await self._upload(part, int(id_), *part.file)
            return
        await self._befriend(part.message.address)
        await self._call("send_private_msg", user_id=int(id_), message=message)

    async def _upload(self, part: MessagePart, group_id: int, name: str, contents: bytes) -> None:
        """An extension, which not every gateway has."""
        try:
            file = f"base64://{b64encode(contents).decode()}"
            await self._call("upload_group_file", group_id=group_id, file=file, name=name, _timeout=UPLOAD_TIMEOUT)
        except (Offline, Rejected, Unknown):
            # In place, so that a retry repeats neither the text nor an upload that the gateway hung up on.
            part.text, part.file = part.renderer.render("delivery.no_attachment", match=part.message.match), None
            await self.send(part)

    def _on_change(self, self_id: str, connected: bool) -> None:
        log.info("The QQ gateway of %s %s.", self_id, "connected" if connected else "disconnected")
        if connected or self_id == self._self_id:
            self._set_online(False)
            self._self_id = self_id if connected else next(iter(self.link.bots), "")
            self._set_online(bool(self._self_id))

    def _set_online(self, online: bool, since: int | None = None) -> None:
        if online == self._online:
            return
        self._online = online
        if online:
            self._held = self._held or []
            self._catching_up = self._background.spawn(self._catch_up())
            return
        self.delivery.disconnected(since)
        for timer in (self._catching_up, self._watchdog):
            if timer:
                timer.cancel()

    def _on_event(self, raw: dict[str, Any]) -> None:
        try:
            event = msgspec.convert(raw, Event, strict=False)
            if str(event.self_id) == self._self_id:
                self._dispatch(event)
        except Exception as error:
            log_fault("A QQ event could not be read", error)

    def _dispatch(self, event: Event) -> None:
        account = user(event.user_id)
        match event.post_type, event.notice_type or event.request_type:
            case "message", _:
                self._set_online(True)
                if self._held is None:
                    self._hear(event)
                else:
                    self._held.append(event)
            case "meta_event", _ if event.interval:
                self._heartbeat(event)
            case "request", "friend":
                self._friend_requests[account] = event.flag
                if len(self._friend_requests) > REMEMBERED_REQUESTS:
                    del self._friend_requests[next(iter(self._friend_requests))]
                if self._dispatcher.awaits(account):
                    self._background.spawn(self._welcome(account))
            case "notice", "friend_add":
                self._background.spawn(self._welcome(account))
            case "notice", "friend_recall":
                self._dispatcher.tell_players(account, line("qq.recalled"))
            case "notice", "group_decrease":
                self._dispatcher.left_room(group(event.group_id or 0), account)
            case "notice", "bot_offline":
                self._set_online(False)

    def _hear(self, event: Event) -> None:
        if inbound := to_inbound(event):
            self.delivery.try_again(inbound.account)
            self._dispatcher.dispatch(inbound)

    def _heartbeat(self, event: Event) -> None:
        self._set_online(not (isinstance(event.status, dict) and event.status.get("online") is False))
        if self._watchdog:
            self._watchdog.cancel()
        silence = MISSED_HEARTBEATS * event.interval / 1000
        self._watchdog = asyncio.get_running_loop().call_later(
            silence, self._set_online, False, int(self._service.clock())
        )

    async def _befriend(self, account: str) -> None:
        """A request that came before its sender signed up is accepted when there is something to tell them."""
        if account in self._friend_requests and self._dispatcher.awaits(account):
            with suppress(Offline, Rejected, Unknown):
                await self._call("set_friend_add_request", flag=self._friend_requests.pop(account), approve=True)

    async def _welcome(self, account: str) -> None:
        await self._befriend(account)
        self._dispatcher.befriended(account)
        self.delivery.try_again(account)

    async def _catch_up(self) -> None:
        """The gateway drops what arrives while it is disconnected, so ask it for each chat's newest messages."""
        cache = self._service.cache
        since = max(cache.missed_since(PLATFORM, int(self._service.clock())), self._last_heard_by_another() + 1)
        chats = {
            address
            for match in cache.matches.values()
            if match.phase != "ended"
            for address in (*match.rooms, *(member.account for member in match.members))
            if address.startswith(f"{PLATFORM}:")
        }
        missed: list[Event] = []
        await asyncio.gather(*(self._fetch(chats, missed) for _ in range(HISTORY_AT_ONCE)))
        held, self._held = self._held or [], None
        # A history holds the bot's own messages too.
        missed = [event for event in missed if event.time >= since and event.post_type == "message"]
        for event in (*sorted(missed, key=lambda each: each.time), *held):
            event.self_id = int(self._self_id)
            self._hear(event)
        self._service.run(self._note_account)
        self.delivery.connected()

    def _last_heard_by_another(self) -> int:
        """Each account has its own ids for a group's messages, so it would not know these as repeats."""
        own, heard = key_prefix(self._self_id), self._service.cache.heard
        return max(
            (at for key, at in heard.items() if platform_of(key) == PLATFORM and not key.startswith(own)), default=0
        )

    async def _fetch(self, chats: set[str], into: list[Event]) -> None:
        while chats:
            _, kind, id_ = chats.pop().split(":")
            action = "get_group_msg_history" if kind == "group" else "get_friend_msg_history"
            try:
                found = await self._call(
                    action, count=HISTORY_COUNT, _timeout=HISTORY_TIMEOUT, **{f"{kind}_id": int(id_)}
                )
                into += msgspec.convert(found["messages"], list[Event], strict=False)
            except (Unsupported, Offline, Unknown, KeyError, TypeError):  # This gateway keeps none.
                chats.clear()
            except (Rejected, msgspec.ValidationError):  # An empty history fails too.
                continue

    def _note_account(self, work: UnitOfWork) -> None:
        """When a new account takes over, its players have to add it as a friend."""
        if work.cache.notes.get(ACCOUNT_NOTE, self._self_id) != self._self_id:
            for match in work.cache.matches.values():
                if match.phase != "ended" and PLATFORM in match.platforms:
                    work.mention(match, PUBLIC, line("qq.new_account", account=self._self_id))
        work.note(ACCOUNT_NOTE, self._self_id)

    async def close(self) -> None:
        self._set_online(False)
        await self._background.stop()


@asynccontextmanager
async def serve(
    dispatcher: Dispatcher,
    host: str,
    port: int,
    token: str,
    pace: float,
    retry_delays: tuple[float, ...] = RETRY_DELAYS,
) -> AsyncIterator[int]:
    gateway = OneBotTransport(dispatcher, token, pace, retry_delays)
    async with gateway.delivery, asgi.serving(gateway.link.web.asgi, host, port, "MOONWARDEN_QQ_PORT") as bound:
        log.info("Waiting for a QQ gateway at ws://%s:%s/onebot/v11/ws", host, bound)
        try:
            yield bound
        finally:
            await gateway.close()
