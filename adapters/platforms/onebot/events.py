"""OneBot 11 events, read from their raw JSON. Every field is optional, since gateways leave some out."""

from typing import Any

import msgspec
from msgspec import Struct, field
from nonebot.adapters.onebot.v11 import Message as CQMessage

from moonwarden.adapters.qq import events
from moonwarden.adapters.qq.addresses import Chat


class _Sender(Struct):
    nickname: str | None = None
    card: str | None = None
    role: str | None = None


class _Segment(Struct):
    type: str
    data: dict[str, Any] | None = None


class _Event(Struct):
    post_type: str = "message"
    message_type: str = ""
    notice_type: str = ""
    request_type: str = ""
    sub_type: str | None = None
    time: int = 0
    user_id: int = 0
    target_id: int | None = None  # The recipient of a DM that the bot sent.
    group_id: int | None = None
    group_name: str | None = None
    message_id: int | str = 0
    message: list[_Segment] | str = ""
    sender: _Sender = field(default_factory=_Sender)
    anonymous: Any = None
    flag: str | int = ""
    interval: int = 0  # Milliseconds to the next heartbeat.
    status: Any = None


def read(data: dict[str, Any]) -> events.Event | None:
    event = msgspec.convert(data, _Event, strict=False)
    user, group = event.user_id, event.group_id or 0
    match event.post_type, event.notice_type or event.request_type:
        case "message" | "message_sent", _ if event.message_type in ("group", "private"):
            return _message(event)
        case "meta_event", _ if event.interval:
            offline = isinstance(event.status, dict) and event.status.get("online") is False
            return events.Heartbeat(event.interval / 1000, not offline)
        case "request", "friend":
            return events.FriendRequest(user, str(event.flag))
        case "request", "group" if event.sub_type == "add":
            return events.JoinRequest(group, user, str(event.flag))
        case "notice", "friend_add":
            return events.Befriended(user)
        case "notice", "friend_recall":
            return events.Recalled(user)
        case "notice", "group_increase":
            return events.Joined(group, user)
        case "notice", "group_decrease":
            return events.Left(group, user)
        case "notice", "group_admin":
            return events.AdminsChanged(group)
        case "notice", "bot_offline" | "bot_online":
            return events.Login(event.notice_type == "bot_online")
    return events.GroupNotice(group) if group else None


def _message(event: _Event) -> events.Message:
    # A temporary chat carries a group_id too, so only the message type says where it was said.
    if event.message_type == "group":
        chat = Chat(event.group_id or 0, True)
    else:
        chat = Chat((event.post_type == "message_sent" and event.target_id) or event.user_id, False)
    segments = CQMessage(event.message) if isinstance(event.message, str) else event.message
    return events.Message(
        id=str(event.message_id),
        time=event.time,
        chat=chat,
        user=event.user_id,
        segments=[] if event.anonymous else [_segment(each.type, each.data or {}) for each in segments],
        names=(event.sender.card or "", event.sender.nickname or ""),
        admin=event.sender.role in ("owner", "admin"),
        title=event.group_name or "",
    )


def _segment(kind: str, data: dict[str, Any]) -> events.Segment:
    match kind:
        case "text":
            return events.Segment("text", str(data.get("text", "")))
        case "at" if str(data.get("qq")).isdecimal() and int(data["qq"]):
            return events.Segment("at", str(data.get("name") or ""), int(data["qq"]))
        case "at":
            return events.EVERYONE
        case "file":
            name = str(data.get("name") or data.get("file") or "")
            return events.Segment("media", name, ticket=str(data.get("file_id") or ""))
        case "reply":
            return events.Segment("quote")
    return events.Segment("media") if kind in events.MEDIA else events.BLANK
