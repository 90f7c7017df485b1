"""OneBot 11 events, read from their raw JSON. Every field is optional, since gateways leave some out."""

from typing import Any, Final

from msgspec import Struct, field
from nonebot.adapters.onebot.v11 import Message

from moonwarden.adapters.commands.inbound import Inbound

PLATFORM: Final = "qq"
AUTO_REPLY: Final = "[自动回复]"  # Answering an away message would start a loop.


def user(id_: int | str) -> str:
    return f"{PLATFORM}:user:{id_}"


def group(id_: int | str) -> str:
    return f"{PLATFORM}:group:{id_}"


def key_prefix(self_id: int | str) -> str:
    return f"{PLATFORM}:{self_id}:"


class Sender(Struct):
    nickname: str | None = None
    card: str | None = None
    role: str | None = None


class Segment(Struct):
    type: str
    data: dict[str, Any] | None = None


class Event(Struct):
    post_type: str = "message"
    message_type: str = ""
    notice_type: str = ""
    request_type: str = ""
    time: int = 0
    self_id: int = 0
    user_id: int = 0
    group_id: int | None = None
    group_name: str | None = None
    message_id: int | str = 0
    message: list[Segment] | str = ""
    sender: Sender = field(default_factory=Sender)
    anonymous: Any = None
    flag: str | int = ""
    interval: int = 0  # Milliseconds to the next heartbeat.
    status: Any = None


def to_inbound(event: Event) -> Inbound | None:
    # A temporary chat carries a group_id too, so only the message type says where it was said.
    aloud = event.message_type == "group"
    if event.user_id == event.self_id or event.anonymous or not (aloud or event.message_type == "private"):
        return None
    segments = event.message
    if isinstance(segments, str):
        segments = [Segment(segment.type, segment.data) for segment in Message(segments)]
    parts: list[str] = []
    mentions, calls_bot, quotes = {}, False, False
    for segment in segments:
        data = segment.data or {}
        if segment.type == "text":
            parts.append(str(data.get("text", "")))
        elif segment.type == "at" and str(data.get("qq")) == str(event.self_id):
            calls_bot = True
        elif segment.type == "at":
            mention = f"@{str(data.get('name') or data.get('qq')).lstrip('@')}"
            mentions[mention] = user(data.get("qq", ""))
            parts.append(f" {mention} ")
        else:  # What a message quotes, shows or forwards is never an order.
            quotes = quotes or segment.type == "reply"
            parts.append(" ")
    text = "".join(parts).strip()
    if text.startswith(AUTO_REPLY):
        return None
    room = group(event.group_id or 0) if aloud else ""
    return Inbound(
        key=f"{key_prefix(event.self_id)}{room and event.group_id}:{event.user_id}:{event.message_id}:{event.time}",
        account=user(event.user_id),
        name=event.sender.card or event.sender.nickname or str(event.user_id),
        text=text,
        room=room,
        # QQ adds an @ to a quote by itself: someone who quotes an announcement is talking to the group.
        addressed=not aloud or text.startswith(("/", "／")) or (calls_bot and not quotes),
        admin=aloud and event.sender.role in ("owner", "admin"),
        title=event.group_name or "",
        mentions=mentions,
    )
