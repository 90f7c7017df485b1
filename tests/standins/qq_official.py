"""Tencent's bot API on loopback. It enforces the reply windows and push quotas, and refuses with the real codes."""

import asyncio
import base64
import itertools
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime

from aiohttp import WSMsgType, web
from nonebot.adapters.qq import Adapter
from nonebot.adapters.qq.config import Intents
from nonebot.adapters.qq.models import Dispatch

from tests.standins.waiting import until

APP_ID, SECRET, GROUP = "102030", "app secret", "GROUP0A"
GROUP_AND_PRIVATE_INTENT = 1 << 25
INTENTS = dict.fromkeys(Intents.model_fields, False) | {"c2c_group_at_messages": True}
REPLIES = {"groups": (5, 300), "users": (4, 3600)}


def refused(code, status=400):
    return web.json_response({"code": code, "err_code": code, "message": "refused"}, status=status)


class Official:
    """People are numbers here. Each has one id in the group, and another in private."""

    def __init__(self, clock=time.time):
        self.clock = clock
        self.takes_pushes = set()  # The chats whose owner allows them.
        self.takes_links = True
        self.inbox, self.pictures = defaultdict(list), defaultdict(list)
        self.pushes, self.refusals = defaultdict(list), Counter()
        self.socket = None
        self._windows, self._uploads, self._events = {}, {}, []
        self._ids = itertools.count(1)
        self._changed = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_post("/app/getAppAccessToken", self._token)
        app.router.add_get("/gateway/bot", self._gateway_address)
        app.router.add_get("/users/@me", self._me)
        app.router.add_get("/ws", self._gateway)
        app.router.add_post("/v2/{kind}/{chat}/files", self._upload)
        app.router.add_post("/v2/{kind}/{chat}/messages", self._post)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exc):
        await self._runner.cleanup()

    async def _token(self, request):
        if await request.json() != {"appId": APP_ID, "clientSecret": SECRET}:
            return web.json_response({"code": 100016, "message": "invalid appid or secret"})
        return web.json_response({"access_token": "access", "expires_in": "7200"})

    async def _me(self, request):
        return web.json_response({"id": "BOT", "username": "守月人"})

    async def _gateway_address(self, request):
        limit = {"total": 1500, "remaining": 1500, "reset_after": 1, "max_concurrency": 1}
        return web.json_response({"url": f"ws{self.url[4:]}/ws", "shards": 1, "session_start_limit": limit})

    async def _gateway(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            payload = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if payload["op"] == 1:
                await socket.send_json({"op": 11})
            elif payload["op"] == 2:
                assert payload["d"]["token"] == "QQBot access"
                assert payload["d"]["intents"] == GROUP_AND_PRIVATE_INTENT
                self.socket = socket
                await self._emit("READY", {"version": 1, "session_id": "s", "user": {"id": "BOT"}, "shard": [0, 1]})
        return socket

    async def _emit(self, name, data):
        self._events.append(event := {"op": 0, "t": name, "s": len(self._events) + 1, "id": f"{name}:1", "d": data})
        Adapter.payload_to_event(Dispatch.model_validate(event))  # The adapter's own models accept it.
        await self.socket.send_json(event)
        self._changed.set()

    async def repeat_last_event(self):
        await self.socket.send_json(self._events[-1])

    async def _upload(self, request):
        body = await request.json()
        assert (body["file_type"], body["srv_send_msg"]) == (1, False)
        self._uploads[info := f"file{next(self._ids)}"] = base64.b64decode(body["file_data"])
        return web.json_response({"file_uuid": info, "file_info": info, "ttl": 600})

    def _why_not(self, kind, chat, body):
        if "http" in body["content"] and not self.takes_links:
            return 40054010
        if "msg_id" in body:
            (most, seconds), (where, sent_at, used) = REPLIES[kind], self._windows[body["msg_id"]]
            if where != chat or self.clock() > sent_at + seconds or len(used) >= most:
                return 40034128
            return 40054005 if body["msg_seq"] in used else used.add(body["msg_seq"])
        if chat not in self.takes_pushes:
            return 40034105
        if sum(at > self.clock() - 60 for at in self.pushes[chat]) >= 20:
            return 22009
        return self.pushes[chat].append(self.clock())

    async def _post(self, request):
        assert request.headers["Authorization"] == "QQBot access"
        kind, chat, body = request.match_info["kind"], request.match_info["chat"], await request.json()
        assert "<" not in body["content"], "a tag could be a mention"
        self._changed.set()
        if code := self._why_not(kind, chat, body):
            self.refusals[code] += 1
            return refused(code)
        self.inbox[chat].append(body["content"])
        if body["msg_type"] == 7:
            self.pictures[chat].append(self._uploads.pop(body["media"]["file_info"]))
        return web.json_response({"id": f"sent{next(self._ids)}"})

    async def _write(self, name, chat, text, **more):
        self._windows[id_ := f"ROBOT1.0_{next(self._ids)}"] = (chat, self.clock(), set())
        timestamp = datetime.fromtimestamp(self.clock(), UTC).isoformat()
        await self._emit(name, {"id": id_, "content": text, "timestamp": timestamp, **more})

    async def say(self, person, text, role="member"):
        """In the group, with an @ of the bot."""
        member = f"MEMBER{person}"
        author = {"id": member, "member_openid": member, "bot": False, "member_role": role, "username": f"玩家{person}"}
        await self._write(
            "GROUP_AT_MESSAGE_CREATE", GROUP, f" {text}", author=author, group_id=GROUP, group_openid=GROUP
        )

    async def dm(self, person, text):
        chat = f"PRIVATE{person}"
        await self._write("C2C_MESSAGE_CREATE", chat, text, author={"id": chat, "user_openid": chat})

    async def until(self, condition):
        return await until(self._changed, condition)

    async def hears(self, chat, text, since=0):
        return await self.until(lambda: next((each for each in self.inbox[chat][since:] if text in each), None))

    async def tells_group(self, person, text, answer, role="member"):
        since = len(self.inbox[GROUP])
        await self.say(person, text, role)
        return await self.hears(GROUP, answer, since)

    async def asks(self, person, text, answer):
        since = len(self.inbox[f"PRIVATE{person}"])
        await self.dm(person, text)
        return await self.hears(f"PRIVATE{person}", answer, since)
