"""The session's calls, as Milky API calls."""

import json
from collections.abc import Sequence
from typing import Any, Final

from nonebot.adapters.milky import Bot
from nonebot.adapters.milky.exception import ActionFailed, UnsupportedApi

from moonwarden.adapters.delivery.transport import Offline, Rejected, Unknown
from moonwarden.adapters.platforms.milky import events
from moonwarden.adapters.qq.addresses import Chat
from moonwarden.adapters.qq.events import FriendRequest, JoinRequest, Message
from moonwarden.adapters.qq.gateway import OK_SIGN, GroupMember, Page, Unsupported, base64_uri

LONGEST_PAGE: Final = 30
MOST_REQUESTS: Final = 50
NOT_TRIED: Final = (-400, -404)  # Bad parameters, and no such friend or group. Any other failure may have been sent.


class MilkyGateway:
    def __init__(self, bot: Bot) -> None:
        self.account, self.id_space, self._bot = int(bot.self_id), f"milky-{bot.self_id}", bot

    async def _call(self, action: str, **params: Any) -> Any:
        adapter = self._bot.adapter
        if adapter.bots.get(self._bot.self_id) is not self._bot:
            raise Offline
        try:
            return await adapter.call_http(self._bot.info, action, params)
        except UnsupportedApi:
            raise Unsupported from None
        except ActionFailed as error:
            raise (Rejected if error.info.get("retcode") in NOT_TRIED else Unknown) from None
        except Exception:
            raise Unknown from None

    async def send(self, chat: Chat, text: str, picture: bytes | None, calls: Sequence[int]) -> None:
        message = [
            *([{"type": "image", "data": {"uri": base64_uri(picture), "sub_type": "normal"}}] if picture else []),
            {"type": "text", "data": {"text": f"{text}\n" if calls else text}},
            *({"type": "mention", "data": {"user_id": user}} for user in calls),
        ]
        if chat.is_group:
            await self._call("send_group_message", group_id=chat.number, message=message)
        else:
            await self._call("send_private_message", user_id=chat.number, message=message)

    async def mark(self, message: Message) -> None:
        which = {"group_id": message.chat.number, "message_seq": int(message.id)}
        await self._call("send_group_message_reaction", **which, reaction=OK_SIGN, reaction_type="face", is_add=True)

    async def upload(self, group: int, name: str, contents: bytes) -> None:
        file = {"file_uri": base64_uri(contents), "file_name": name, "parent_folder_id": "/"}
        await self._call("upload_group_file", group_id=group, **file)

    async def file_url(self, chat: Chat, ticket: str) -> str:
        if chat.is_group:
            found = await self._call("get_group_file_download_url", group_id=chat.number, **json.loads(ticket))
        else:
            found = await self._call("get_private_file_download_url", user_id=chat.number, **json.loads(ticket))
        return str(found["download_url"])

    async def history(self, chat: Chat, cursor: Any) -> Page:
        scene = "group" if chat.is_group else "friend"
        found = await self._call(
            "get_history_messages",
            message_scene=scene,
            peer_id=chat.number,
            start_message_seq=cursor,
            limit=LONGEST_PAGE,
        )
        messages = sorted(found["messages"], key=lambda each: each["message_seq"])
        return Page([events.message(each) for each in messages], found.get("next_message_seq"))

    async def nickname(self) -> str:
        return str((await self._call("get_login_info"))["nickname"])

    async def _pending(self, action: str, field: str) -> list[dict[str, Any]]:
        pages = [await self._call(action, limit=MOST_REQUESTS, is_filtered=filtered) for filtered in (False, True)]
        return [each for page in pages for each in page[field] if each.get("state") == "pending"]

    async def friend_requests(self) -> list[FriendRequest]:
        found = await self._pending("get_friend_requests", "requests")
        return [events.friend_request(each) for each in found if each["initiator_id"] != self.account]

    async def accept_friend(self, ticket: str) -> None:
        await self._call("accept_friend_request", **json.loads(ticket))

    async def members(self, group: int) -> list[GroupMember]:
        found = await self._call("get_group_member_list", group_id=group, no_cache=True)
        return [
            GroupMember(each["user_id"], each["card"] or each["nickname"], each["role"]) for each in found["members"]
        ]

    async def join_requests(self) -> list[JoinRequest]:
        found = await self._pending("get_group_notifications", "notifications")
        return [events.join_request(each, each["type"]) for each in found]

    async def answer_join(self, request: JoinRequest, approve: bool) -> None:
        action = "accept_group_request" if approve else "reject_group_request"
        await self._call(action, group_id=request.group, **json.loads(request.ticket))

    async def remove(self, group: int, user: int) -> None:
        await self._call("kick_group_member", group_id=group, user_id=user, reject_add_request=False)

    async def mute(self, group: int, user: int, seconds: int) -> None:
        await self._call("set_group_member_mute", group_id=group, user_id=user, duration=seconds)

    async def mute_all(self, group: int, muted: bool) -> None:
        await self._call("set_group_whole_mute", group_id=group, is_mute=muted)
