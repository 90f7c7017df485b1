"""The session's calls, as OneBot 11 actions."""

from collections.abc import Sequence
from typing import Any, Final

from nonebot.adapters.onebot.v11 import ActionFailed, Adapter, ApiNotAvailable, Bot

from moonwarden.adapters.delivery.transport import Offline, Rejected, Unknown
from moonwarden.adapters.platforms.onebot.events import read
from moonwarden.adapters.qq.addresses import Chat
from moonwarden.adapters.qq.events import FriendRequest, JoinRequest, Message
from moonwarden.adapters.qq.gateway import OK_SIGN, GroupMember, Page, Unsupported, base64_uri

SEND_TIMEOUT: Final = 15.0  # NapCat gives up on a text after 10 s.
PICTURE_TIMEOUT: Final = 30.0
UPLOAD_TIMEOUT = 120.0
FIRST_PAGE: Final = 50
BAD_REQUEST: Final = 1400
UNKNOWN_ACTION: Final = 1404
FILTERED: Final = "filtered:"  # Marks the ticket of a friend request that QQ took for spam.
# Without these, NapCat looks up every picture, forward and quote in a page, which is slow.
PLAIN_HISTORY: Final = {"disable_get_url": True, "parse_mult_msg": False, "quick_reply": True}


class OneBotGateway:
    def __init__(self, bot: Bot) -> None:
        self.account, self.id_space, self._bot = int(bot.self_id), bot.self_id, bot
        self._echoes: set[int] = set()  # Of the calls that await an answer.

    def awaits(self, echo: object) -> bool:
        return isinstance(echo, str) and echo.isdecimal() and int(echo) in self._echoes

    async def _call(self, action: str, **params: Any) -> Any:
        if self._bot.adapter.bots.get(self._bot.self_id) is not self._bot:
            raise Offline
        self._echoes.add(echo := Adapter._result_store.current_seq)
        try:
            # Not through `Bot.call_api`, whose hooks would show other plugins every role card.
            return await self._bot.adapter._call_api(self._bot, action, **params)
        except ApiNotAvailable:
            raise Offline from None
        except ActionFailed as error:
            if error.info.get("retcode") == UNKNOWN_ACTION:
                raise Unsupported from None
            # The error's wording proves nothing: gateways call a refusal a time-out, and a time-out may have arrived.
            raise (Rejected if error.info.get("retcode") == BAD_REQUEST else Unknown) from None
        except Exception:
            raise Unknown from None
        finally:
            self._echoes.discard(echo)

    async def send(self, chat: Chat, text: str, picture: bytes | None, calls: Sequence[int]) -> None:
        # Segments, since a string is read as CQ code.
        message = [
            *([{"type": "image", "data": {"file": base64_uri(picture)}}] if picture else []),
            {"type": "text", "data": {"text": f"{text}\n" if calls else text}},
            *({"type": "at", "data": {"qq": str(user)}} for user in calls),
        ]
        timeout = PICTURE_TIMEOUT if picture else SEND_TIMEOUT
        if chat.is_group:
            await self._call("send_group_msg", group_id=chat.number, message=message, _timeout=timeout)
        else:  # With a group_id, NapCat posts a DM that it cannot deliver in that group.
            await self._call("send_private_msg", user_id=chat.number, message=message, _timeout=timeout)

    async def mark(self, message: Message) -> None:
        await self._call("set_msg_emoji_like", message_id=message.id, emoji_id=OK_SIGN)

    async def upload(self, group: int, name: str, contents: bytes) -> None:
        await self._call(
            "upload_group_file", group_id=group, file=base64_uri(contents), name=name, _timeout=UPLOAD_TIMEOUT
        )

    async def file_url(self, chat: Chat, ticket: str) -> str:
        if chat.is_group:
            return str((await self._call("get_group_file_url", group_id=chat.number, file_id=ticket))["url"])
        return str((await self._call("get_private_file_url", user_id=chat.number, file_id=ticket))["url"])

    async def history(self, chat: Chat, cursor: Any) -> Page:
        """Gateways name the starting message differently, and some ignore it, so each page is also twice as long."""
        params = cursor or {"count": FIRST_PAGE}
        action, peer = ("get_group_msg_history", "group_id") if chat.is_group else ("get_friend_msg_history", "user_id")
        found = (await self._call(action, **{peer: chat.number}, **params, **PLAIN_HISTORY))["messages"]
        if not found:
            return Page([], None)
        oldest = min(found, key=lambda each: each["time"])
        start = {"message_id": oldest["message_id"], "message_seq": oldest.get("message_seq", oldest["message_id"])}
        messages = sorted((each for each in map(read, found) if isinstance(each, Message)), key=lambda each: each.time)
        return Page(messages, {**start, "reverseOrder": True, "count": 2 * params["count"]})

    async def nickname(self) -> str:
        return str((await self._call("get_login_info")).get("nickname", ""))

    async def friend_requests(self) -> list[FriendRequest]:
        """OneBot lists only the filtered ones, and only by an extension."""
        found = await self._call("get_doubt_friends_add_request", count=FIRST_PAGE)
        return [FriendRequest(int(each["uin"]), f"{FILTERED}{each['flag']}") for each in _listed(found)]

    async def accept_friend(self, ticket: str) -> None:
        action = "set_doubt_friends_add_request" if ticket.startswith(FILTERED) else "set_friend_add_request"
        await self._call(action, flag=ticket.removeprefix(FILTERED), approve=True)

    async def members(self, group: int) -> list[GroupMember]:
        return [
            GroupMember(
                int(each["user_id"]), each.get("card") or each.get("nickname") or "", each.get("role", "member")
            )
            for each in _listed(await self._call("get_group_member_list", group_id=group, no_cache=True))
        ]

    async def join_requests(self) -> list[JoinRequest]:
        found = await self._call("get_group_system_msg")
        return [
            JoinRequest(
                int(each["group_id"]), int(each.get("requester_uin") or each["invitor_uin"]), str(each["request_id"])
            )
            for each in found.get("join_requests") or ()
            if not each.get("checked")
        ]

    async def answer_join(self, request: JoinRequest, approve: bool) -> None:
        await self._call("set_group_add_request", flag=request.ticket, sub_type="add", approve=approve)

    async def remove(self, group: int, user: int) -> None:
        await self._call("set_group_kick", group_id=group, user_id=user, reject_add_request=False)

    async def mute(self, group: int, user: int, seconds: int) -> None:
        await self._call("set_group_ban", group_id=group, user_id=user, duration=seconds)

    async def mute_all(self, group: int, muted: bool) -> None:
        await self._call("set_group_whole_ban", group_id=group, enable=muted)


def _listed(found: Any) -> list[Any]:
    if not isinstance(found, list):
        raise Unsupported
    return found
