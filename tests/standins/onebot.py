"""A OneBot 11 gateway that behaves as the real ones do, with the people of its groups."""

import asyncio
import itertools
import json
import re
import time
from base64 import b64decode
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.standins.waiting import PATIENCE, until

TOKEN = "a-long-gateway-secret"
GROUP = 900_001
DIRECTOR = 1000
LARGEST_FRAME = 50 * 2**20
# How each gateway words a failed send. The words are the same whether QQ refused the message or it did arrive.
WORDINGS = {"NapCat": "Timeout: NTEvent sendMsg", "LLBot": "invoke timed out", "Lagrange": ""}


class Failed(Exception):
    def __init__(self, message="", retcode=1200):
        self.message, self.retcode = message, retcode


class Gateway:
    def __init__(self, port, self_id=42, token=TOKEN, clock=time.time):
        self.port, self.self_id, self.token, self.clock = port, self_id, token, clock
        self.inbox = defaultdict(list)  # The texts that each user or group has been sent.
        self.calls = []
        self.headers = {}  # What a proxy adds.
        self.history = defaultdict(list)  # The events of each chat, sent or dropped.
        self.strangers = set()  # Sends to these fail.
        self.timing_out = set()  # Sends to these arrive, and are reported as timed out.
        self.unanswered = lambda text: False  # Such a send arrives, and its answer never comes.
        self.refuses_links = False
        self.refuses_pictures = False
        self.wording = WORDINGS["NapCat"]
        self.keeps_history = True
        self.deaf = False  # It answers calls and keeps its history, but reports no message.
        self.files = {}  # None for a gateway that cannot upload.
        self.file_urls = {}  # By file id.
        self.pictures = defaultdict(list)
        self.members = defaultdict(lambda: {DIRECTOR: "owner", self.self_id: "member"})  # Each group's roles.
        self.muted = defaultdict(set)  # In each group: users, or "all".
        self.applicants = {}  # The group and user of each pending request to join, by its number.
        self.filtered = set()  # Users whose friend requests QQ took for spam, and never reported.
        self.log = defaultdict(list)  # Each chat's history as QQ has it, with the bot's own messages.
        self.marked = []  # The ids of the messages under which the bot has put an emoji.
        self.failing = set()  # Actions that fail.
        self.watchers = []  # Other gateways on the same account.
        self.patience = PATIENCE
        self._read = defaultdict(int)
        self._ids = itertools.count(1)
        self._arrived = asyncio.Event()
        self._socket = self._reader = None

    async def connect(self):
        headers = {
            "X-Self-ID": str(self.self_id),
            "X-Client-Role": "Universal",
            "Authorization": f"Bearer {self.token}",
            **self.headers,
        }
        async with asyncio.timeout(PATIENCE):
            while not self._socket:
                try:
                    url = f"ws://127.0.0.1:{self.port}/onebot/v11/ws"
                    self._socket = await connect(
                        url, additional_headers=headers, proxy=None, compression=None, max_size=LARGEST_FRAME
                    )
                except OSError:
                    await asyncio.sleep(0.02)
        self._reader = asyncio.create_task(self._answer(self._socket))
        await self.emit(post_type="meta_event", meta_event_type="lifecycle", sub_type="connect")

    async def dialled(self, socket):
        """The handler of a forward WebSocket, where it is the bot that dials."""
        self._socket = socket
        await self.emit(post_type="meta_event", meta_event_type="lifecycle", sub_type="connect")
        await self._answer(socket)

    async def disconnect(self):
        if socket := self._socket:
            self._socket = None
            await socket.close()
            await self._reader

    async def __aenter__(self):
        await self.connect()
        return self

    async def __aexit__(self, *exc):
        await self.disconnect()

    async def _answer(self, socket):
        try:
            async for frame in socket:
                call = json.loads(frame)
                answer = await self.perform(call)
                if not self.unanswered(json.dumps(call, ensure_ascii=False)):
                    await socket.send(json.dumps({**answer, "echo": call["echo"]}))
                self.answered()
        except ConnectionClosed:
            pass

    def answered(self):
        self._arrived.set()

    async def perform(self, call):
        self.calls.append(call)
        params = {name: value for name, value in call["params"].items() if name != "_timeout"}
        try:
            if not (action := getattr(self, f"_do_{call['action']}", None)):
                raise Failed(retcode=1404)
            if call["action"] in self.failing:
                raise Failed(self.wording)
            return {"status": "ok", "retcode": 0, "data": await action(**params)}
        except Failed as failed:
            return {"status": "failed", "retcode": failed.retcode, "data": None, "message": failed.message}

    async def _deliver(self, chat, message, **where):
        by_type = defaultdict(list)
        for segment in message:
            by_type[segment["type"]].append(segment["data"])
        assert by_type.keys() <= {"text", "image", "at"}
        text = "".join([*(each["text"] for each in by_type["text"]), *(f"@{each['qq']}" for each in by_type["at"])])
        if (
            chat in self.strangers
            or (self.refuses_links and "http" in text)
            or (self.refuses_pictures and by_type["image"])
            or any(int(each["qq"]) not in self.members[chat] for each in by_type["at"])
        ):
            raise Failed(self.wording)
        self.inbox[chat].append(text)
        self.pictures[chat] += [b64decode(each["file"].removeprefix("base64://")) for each in by_type["image"]]
        own = {"time": int(self.clock()), "self_id": self.self_id, "user_id": self.self_id, "post_type": "message_sent"}
        self.log[chat].append({**own, **where, "message_id": (id_ := next(self._ids)), "message": message})
        if chat in self.timing_out:
            raise Failed(self.wording)
        return {"message_id": id_}

    async def _do_send_private_msg(self, user_id, message):
        """It takes no group_id: with one, a real gateway may post the DM in that group."""
        return await self._deliver(user_id, message, message_type="private", target_id=user_id)

    async def _do_send_group_msg(self, group_id, message):
        return await self._deliver(group_id, message, message_type="group", group_id=group_id)

    async def _do_send_msg(self, message_type, message, user_id=0, group_id=0):
        return await self._deliver(group_id or user_id, message, message_type=message_type, group_id=group_id)

    async def _do_get_group_msg_history(self, count, group_id=0, user_id=0, message_seq=0, reverseOrder=False, **_):
        if not self.keeps_history:
            raise Failed(retcode=1404)
        events = self.log[group_id or user_id]
        if message_seq:
            at = [event["message_id"] for event in events].index(message_seq)
            events = events[: at + 1] if reverseOrder else events[at : at + count]
        if not events:
            raise Failed("消息不存在")
        return {"messages": events[-count:]}

    _do_get_friend_msg_history = _do_get_group_msg_history

    async def _do_set_msg_emoji_like(self, message_id, emoji_id):
        self.marked.append(int(message_id))

    async def _do_get_login_info(self):
        return {"user_id": self.self_id, "nickname": "守月 人"}

    async def _do_set_friend_add_request(self, flag, approve):
        self.strangers.discard(int(flag.removeprefix("request-")))

    async def _do_get_doubt_friends_add_request(self, count):
        return [{"flag": f"u_{user}", "uin": str(user)} for user in self.filtered]

    async def _do_set_doubt_friends_add_request(self, flag, approve):
        self.filtered.remove(user := int(flag.removeprefix("u_")))
        self.strangers.discard(user)

    async def _do_upload_group_file(self, group_id, file, name):
        if self.files is None:
            raise Failed(retcode=1404)
        self.files[name] = b64decode(file.removeprefix("base64://"))

    async def _do_get_group_file_url(self, file_id, group_id=0, user_id=0):
        return {"url": self.file_urls[file_id]}

    _do_get_private_file_url = _do_get_group_file_url

    async def _do_get_group_member_list(self, group_id, no_cache):
        return [
            {"user_id": user, "nickname": f"玩家{user}", "card": "法官" * (user == self.self_id), "role": role}
            for user, role in self.members[group_id].items()
        ]

    def _as_admin(self, group, over=None):
        roles = self.members[group]
        if roles.get(self.self_id) not in ("owner", "admin") or (over and roles.get(over) != "member"):
            raise Failed("no permission")

    async def _do_set_group_ban(self, group_id, user_id, duration):
        self._as_admin(group_id, over=user_id)
        assert 0 <= duration <= 30 * 86400
        (self.muted[group_id].add if duration else self.muted[group_id].discard)(user_id)

    async def _do_set_group_whole_ban(self, group_id, enable):
        self._as_admin(group_id)
        (self.muted[group_id].add if enable else self.muted[group_id].discard)("all")

    async def _do_set_group_kick(self, group_id, user_id, reject_add_request):
        self._as_admin(group_id, over=user_id)
        await self.leave(user_id, group_id)

    async def _do_get_group_system_msg(self):
        pending = [
            {"request_id": number, "group_id": group, "invitor_uin": user, "checked": False}
            for number, (group, user) in self.applicants.items()
        ]
        return {"join_requests": pending, "invited_requests": []}

    async def _do_set_group_add_request(self, flag, sub_type, approve):
        if int(flag) not in self.applicants:
            raise Failed("No such request")
        self._as_admin(self.applicants[int(flag)][0])
        group, user = self.applicants.pop(int(flag))
        if approve:
            await self.enter(user, group)

    async def apply(self, user, group):
        """Ask to join a group. Returns the request's number."""
        self.applicants[number := next(self._ids)] = (group, user)
        request = {"request_type": "group", "sub_type": "add", "flag": str(number), "comment": ""}
        await self.emit(post_type="request", group_id=group, user_id=user, **request)
        return number

    async def enter(self, user, group):
        self.members[group][user] = "member"
        await self.emit(post_type="notice", notice_type="group_increase", group_id=group, user_id=user)

    async def leave(self, user, group):
        del self.members[group][user]
        await self.emit(post_type="notice", notice_type="group_decrease", group_id=group, user_id=user)

    async def promote(self, user, group=GROUP, role="admin"):
        self.members[group][user] = role
        await self.emit(post_type="notice", notice_type="group_admin", group_id=group, user_id=user)

    async def emit(self, **event):
        """While disconnected, the gateway drops events."""
        event = {"time": int(self.clock()), "self_id": self.self_id, **event}
        if self.deaf and event["post_type"] == "message":
            return event
        for watcher in self.watchers:
            await watcher(event)
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps(event))
        return event

    async def ping(self):
        """Returns once the bot has read all that came before."""
        await (await self._socket.ping())

    async def _message(self, chat, user, message, role, fields):
        segments = [{"type": "text", "data": {"text": message}}] if isinstance(message, str) else message
        sender = {"user_id": user, "nickname": f"玩家{user}", "role": role}
        common = {"post_type": "message", "message_id": next(self._ids), "user_id": user, "message": segments}
        own = {"time": int(self.clock()), "self_id": self.self_id, "raw_message": "", "font": 14, "sender": sender}
        event = {**common, **own, **fields}
        self.history[chat].append(event)
        self.log[chat].append(event)
        return await self.emit(**event)

    async def dm(self, user, message, **fields):
        return await self._message(
            user, user, message, None, {"message_type": "private", "sub_type": "friend", **fields}
        )

    async def say(self, user, message, group=GROUP, **fields):
        fields = {"message_type": "group", "sub_type": "normal", "group_id": group, **fields}
        return await self._message(group, user, message, self.members[group].setdefault(user, "member"), fields)

    async def mention(self, user, text, other, group=GROUP):
        at = {"type": "at", "data": {"qq": str(other)}}  # NapCat gives no name.
        return await self.say(user, [{"type": "text", "data": {"text": text}}, at], group)

    async def until(self, condition):
        return await until(self._arrived, condition, self.patience)

    async def hears(self, chat, text=""):
        """The chat's next unread message that holds the text. Those before it count as read."""

        def find():
            for at in range(self._read[chat], len(self.inbox[chat])):
                if text in self.inbox[chat][at]:
                    self._read[chat] = at + 1
                    return self.inbox[chat][at]
            return None

        try:
            return await self.until(find)
        except TimeoutError:
            raise AssertionError(f"{chat} never heard {text!r}. Its last: {self.inbox[chat][-3:]}") from None

    async def asks(self, user, message, answer=""):
        """Send a DM, and return the next new message that holds `answer`."""
        self._read[user] = len(self.inbox[user])
        await self.dm(user, message)
        return await self.hears(user, answer)

    async def tells_group(self, user, message, answer="", group=GROUP):
        self._read[group] = len(self.inbox[group])
        await self.say(user, message, group)
        return await self.hears(group, answer)

    def everything(self, chat):
        return "\n".join(self.inbox[chat])

    async def gather(self, count, create="/创建 血月", group=GROUP, first=1001):
        """Create a game, sign up `count` users from `first` on, and start it. Returns each user's role card."""
        users = range(first, first + count)
        await self.tells_group(DIRECTOR, create, "/报名", group)
        for user in users:
            await self.say(user, "/报名", group)
        await self.say(DIRECTOR, "/开始", group)
        await self.hears(group, "种子指纹")
        return {user: Card(user, await self.hears(user, "座位：")) for user in users}


class Card:
    def __init__(self, user, text):
        self.user, self.text = user, text
        self.seat = int(re.search(r"^座位：(\d+)$", text, re.MULTILINE)[1])
        self.role = re.search(r"^身份：(.+)$", text, re.MULTILINE)[1]


def by_role(cards):
    return {card.role: card for card in cards.values()}
