"""Milky events, read from their raw JSON. The adapter's models refuse a message with a segment that is new to them."""

import json
from typing import Any

from moonwarden.adapters.qq import events
from moonwarden.adapters.qq.addresses import Chat


def read(event: dict[str, Any]) -> events.Event | None:
    data = event.get("data") or {}
    match event.get("event_type"):
        case "message_receive":
            return message(data)
        case "message_recall" if data["message_scene"] != "group":
            return events.Recalled(data["sender_id"])
        case "message_recall":
            return events.GroupNotice(data["peer_id"])
        case "friend_request":
            return friend_request(data)
        case "group_join_request" | "group_invited_join_request" as kind:
            return join_request(data, kind.removeprefix("group_"))
        case "group_member_increase":
            return events.Joined(data["group_id"], data["user_id"])
        case "group_member_decrease":
            return events.Left(data["group_id"], data["user_id"])
        case "group_admin_change":
            return events.AdminsChanged(data["group_id"])
        case "bot_offline":
            return events.Login(online=False)
    return events.GroupNotice(data["group_id"]) if "group_id" in data else None


def friend_request(data: dict[str, Any]) -> events.FriendRequest:
    """A ticket holds the parameters of the call that answers it."""
    ticket = {"initiator_uid": data["initiator_uid"], "is_filtered": data.get("is_filtered", False)}
    return events.FriendRequest(data["initiator_id"], json.dumps(ticket))


def join_request(data: dict[str, Any], kind: str) -> events.JoinRequest:
    ticket = {
        "notification_seq": data["notification_seq"],
        "notification_type": kind,
        "is_filtered": data.get("is_filtered", False),
    }
    return events.JoinRequest(data["group_id"], data.get("target_user_id") or data["initiator_id"], json.dumps(ticket))


def message(data: dict[str, Any]) -> events.Message:
    sender = data.get("group_member") or data.get("friend") or {}
    chat = Chat(data["peer_id"], data["message_scene"] == "group")
    return events.Message(
        id=str(data["message_seq"]),
        time=data["time"],
        chat=chat,
        user=data["sender_id"],
        segments=[_segment(each["type"], each.get("data") or {}) for each in data["segments"]],
        names=(sender.get("card") or "", sender.get("nickname") or ""),
        admin=sender.get("role") in ("owner", "admin"),
        title=(chat.is_group and (data.get("group") or {}).get("group_name")) or "",
    )


def _segment(kind: str, data: dict[str, Any]) -> events.Segment:
    match kind:
        case "text":
            return events.Segment("text", data["text"])
        case "mention":
            return events.Segment("at", data.get("name") or "", data["user_id"])
        case "mention_all":
            return events.EVERYONE
        case "reply":
            return events.Segment("quote")
        case "file":
            ticket = {key: data[key] for key in ("file_id", "file_hash") if data.get(key)}
            return events.Segment("media", data["file_name"], ticket=json.dumps(ticket))
    return events.Segment("media") if kind in events.MEDIA else events.BLANK
