"""The connection to QQ: events in, text out, and whether players can reach the bot."""

import asyncio
import logging
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

import msgspec
from nonebot.adapters.onebot.v11 import ActionFailed, ApiNotAvailable

from adapters import web
from adapters.background import Background
from adapters.catalogue import Voice
from adapters.delivery import RETRY_DELAYS, Courier
from adapters.desk import Desk
from adapters.qq.events import PLATFORM, Event, group, key_prefix, to_inbound, user
from adapters.qq.link import Link
from adapters.transport import Offline, Parcel, Rejected, Unknown
from engine.core.notices import PUBLIC, line
from engine.service.records import Letter, platform_of
from engine.service.runner import log_fault
from engine.service.work import Work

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


class Gateway:
    platform = PLATFORM
    longest = 800  # About two screens of a phone, and far below what QQ allows.
    idempotent = False
    attaches = True

    def __init__(self, desk: Desk, token: str, pace: float, retry_delays: tuple[float, ...]) -> None:
        self.pace = pace
        self.link = Link(token, self._on_event, self._on_change)
        self.courier = Courier(desk.service, self, retry_delays)
        self._desk, self._service = desk, desk.service
        self._self_id = ""  # The account in use: the last to connect.
        self._online = False
        self._held: list[Event] | None = None  # Live messages wait here while older ones are fetched.
        self._catching_up: asyncio.Task[None] | None = None
        self._watchdog: asyncio.TimerHandle | None = None
        self._friend_requests: dict[str, str | int] = {}
        self._background = Background()

    def style(self, voice: Voice) -> None:
        """A text segment needs no escaping."""

    def merges(self, letter: Letter) -> bool:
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

    async def send(self, parcel: Parcel) -> None:
        _, kind, id_ = parcel.letter.address.split(":")
        # Text segments, since a string is read as CQ code. No group_id on a DM, or a failed one lands in that group.
        message = [{"type": "text", "data": {"text": parcel.text}}]
        if kind == "group":
            await self._call("send_group_msg", group_id=int(id_), message=message)
            if parcel.file:
                await self._upload(parcel, int(id_), *parcel.file)
            return
        await self._befriend(parcel.letter.address)
        await self._call("send_private_msg", user_id=int(id_), message=message)

    async def _upload(self, parcel: Parcel, group_id: int, name: str, contents: bytes) -> None:
        """An extension, which not every gateway has."""
        try:
            file = f"base64://{b64encode(contents).decode()}"
            await self._call("upload_group_file", group_id=group_id, file=file, name=name, _timeout=UPLOAD_TIMEOUT)
        except (Offline, Rejected, Unknown):
            # In place, so that a retry repeats neither the text nor an upload that the gateway hung up on.
            parcel.text, parcel.file = parcel.voice.say("delivery.no_attachment", match=parcel.letter.match), None
            await self.send(parcel)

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
        self.courier.disconnected(since)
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
                if self._desk.awaits(account):
                    self._background.spawn(self._welcome(account))
            case "notice", "friend_add":
                self._background.spawn(self._welcome(account))
            case "notice", "friend_recall":
                self._desk.tell_players(account, line("qq.recalled"))
            case "notice", "group_decrease":
                self._desk.left_room(group(event.group_id or 0), account)
            case "notice", "bot_offline":
                self._set_online(False)

    def _hear(self, event: Event) -> None:
        if inbound := to_inbound(event):
            self.courier.try_again(inbound.account)
            self._desk.hear(inbound)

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
        if account in self._friend_requests and self._desk.awaits(account):
            with suppress(Offline, Rejected, Unknown):
                await self._call("set_friend_add_request", flag=self._friend_requests.pop(account), approve=True)

    async def _welcome(self, account: str) -> None:
        await self._befriend(account)
        self._desk.befriended(account)
        self.courier.try_again(account)

    async def _catch_up(self) -> None:
        """The gateway drops what arrives while it is disconnected, so ask it for each chat's newest messages."""
        state = self._service.state
        since = max(state.missed_since(PLATFORM, int(self._service.clock())), self._last_heard_by_another() + 1)
        chats = {
            address
            for match in state.matches.values()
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
        self.courier.connected()

    def _last_heard_by_another(self) -> int:
        """Each account has its own ids for a group's messages, so it would not know these as repeats."""
        own, heard = key_prefix(self._self_id), self._service.state.heard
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

    def _note_account(self, work: Work) -> None:
        """When a new account takes over, its players have to add it as a friend."""
        if work.state.notes.get(ACCOUNT_NOTE, self._self_id) != self._self_id:
            for match in work.state.matches.values():
                if match.phase != "ended" and PLATFORM in match.platforms:
                    work.mention(match, PUBLIC, line("qq.new_account", account=self._self_id))
        work.note(ACCOUNT_NOTE, self._self_id)

    async def close(self) -> None:
        self._set_online(False)
        await self._background.stop()


@asynccontextmanager
async def serve(
    desk: Desk, host: str, port: int, token: str, pace: float, retry_delays: tuple[float, ...] = RETRY_DELAYS
) -> AsyncIterator[int]:
    gateway = Gateway(desk, token, pace, retry_delays)
    async with gateway.courier, web.serving(gateway.link.web.asgi, host, port, "MOONWARDEN_QQ_PORT") as bound:
        log.info("Waiting for a QQ gateway at ws://%s:%s/onebot/v11/ws", host, bound)
        try:
            yield bound
        finally:
            await gateway.close()
