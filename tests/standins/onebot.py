"""A OneBot 11 gateway that behaves as NapCat does, with the people of its groups."""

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

TOKEN = "a-long-gateway-secret"
GROUP = 900_001
DIRECTOR = 1000
PATIENCE = 30
LARGEST_FRAME = 50 * 2**20


class Gateway:
    def __init__(self, port, self_id=42, token=TOKEN, clock=time.time):
        self.port, self.self_id, self.token, self.clock = port, self_id, token, clock
        self.inbox = defaultdict(list)  # The texts that each user or group has been sent.
        self.calls = []
        self.history = defaultdict(list)  # The events of each chat, sent or dropped.
        self.strangers = set()  # Sends to these fail.
        self.timing_out = set()  # Sends to these arrive, and are reported as timed out.
        self.unanswered = lambda text: False  # Such a send arrives, and its answer never comes.
        self.refuses_links = False
        self.keeps_history = True
        self.files = {}  # None for a gateway that cannot upload.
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
                self.calls.append(call)
                answer = self._perform(call["action"], call["params"])
                if not self.unanswered(json.dumps(call, ensure_ascii=False)):
                    await socket.send(json.dumps({**answer, "echo": call["echo"]}))
                self._arrived.set()
        except ConnectionClosed:
            pass

    def _perform(self, action, params):
        failed = {"status": "failed", "retcode": 1200, "data": None}
        chat = params.get("user_id") or params.get("group_id")
        data = None
        if action == "send_msg":
            action, chat = f"send_{params['message_type']}_msg", params.get("group_id") or chat
        if action in ("send_private_msg", "send_group_msg"):
            assert action == "send_group_msg" or "group_id" not in params
            assert all(segment["type"] == "text" for segment in params["message"])
            if chat in self.strangers or (self.refuses_links and "http" in str(params["message"])):
                return {**failed, "message": "cannot send"}
            self.inbox[chat].append("".join(segment["data"]["text"] for segment in params["message"]))
            if chat in self.timing_out:
                return {**failed, "message": "Timeout: NTEvent sendMsg"}
            data = {"message_id": next(self._ids)}
        elif action in ("get_friend_msg_history", "get_group_msg_history") and self.keeps_history:
            if not self.history[chat]:
                return {**failed, "message": "no messages"}
            data = {"messages": self.history[chat][-params["count"] :]}
        elif action == "set_friend_add_request":
            self.strangers.discard(int(params["flag"].removeprefix("request-")))
        elif action == "upload_group_file" and self.files is not None:
            self.files[params["name"]] = b64decode(params["file"].removeprefix("base64://"))
        else:
            return {**failed, "retcode": 1404}
        return {"status": "ok", "retcode": 0, "data": data}

    async def emit(self, **event):
        """While disconnected, the gateway drops events."""
        event = {"time": int(self.clock()), "self_id": self.self_id, **event}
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
        event = await self.emit(**{**common, "raw_message": "", "font": 14, "sender": sender, **fields})
        self.history[chat].append(event)
        return event

    async def dm(self, user, message, **fields):
        return await self._message(
            user, user, message, None, {"message_type": "private", "sub_type": "friend", **fields}
        )

    async def say(self, user, message, group=GROUP, **fields):
        fields = {"message_type": "group", "sub_type": "normal", "group_id": group, **fields}
        return await self._message(group, user, message, "owner" if user == DIRECTOR else "member", fields)

    async def mention(self, user, text, other, group=GROUP):
        at = {"type": "at", "data": {"qq": str(other), "name": f"玩家{other}"}}
        return await self.say(user, [{"type": "text", "data": {"text": text}}, at], group)

    async def until(self, condition):
        async with asyncio.timeout(self.patience):
            while not (found := condition()):
                self._arrived.clear()
                await self._arrived.wait()
        return found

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
