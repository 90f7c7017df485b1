"""What the stand-in's one server holds, and the gateway that tells a bot of it."""

import asyncio
import itertools
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import WSMsgType, web
from discord import Intents, Permissions

BOT, GUILD, CHANNEL, OWNER, BOT_ROLE, MODERATORS = 42, 500, 600, 2000, 501, 502
DM, PRIVATE_THREAD, EPHEMERAL = 1, 12, 64
EPOCH = 1420070400000
LONG_AGO = "2020-01-01T00:00:00+00:00"
PRIVILEGED = Intents(members=True, presences=True, message_content=True).value
MEMBERS_MAY = Permissions(view_channel=True, send_messages_in_threads=True, read_message_history=True)
BOT_MAY = Permissions(
    send_messages=True, embed_links=True, attach_files=True, create_private_threads=True, manage_threads=True
)


def person(id_):
    name = "moonwarden" if id_ == BOT else f"玩家{id_}"
    return {"id": str(id_), "username": name, "discriminator": "0", "avatar": None, "bot": id_ == BOT}


@dataclass
class Thread:
    id: int
    name: str
    members: set = field(default_factory=lambda: {BOT})
    counted: int = 1
    locked: bool = False
    archived: bool = False


class Gateway:
    def __init__(self):
        self.messages = defaultdict(list)  # By channel.
        self.dms = {}  # Each user's channel.
        self.threads = {}
        self.roles = {
            GUILD: MEMBERS_MAY.value,
            BOT_ROLE: BOT_MAY.value,
            MODERATORS: Permissions(manage_threads=True).value,
        }
        self.holders = defaultdict(list, {BOT: [BOT_ROLE]})  # Each member's roles.
        self.has_bot = True
        self.identified = self.resumed = 0
        self.changed = asyncio.Event()
        self.socket = None
        self.gateway_open = asyncio.Event()
        self.gateway_open.set()
        self._session, self._events = "", []
        self._count = itertools.count()

    def snowflake(self):
        return (int(time.time() * 1000) - EPOCH) << 22 | next(self._count)

    async def _gateway(self, request):
        await self.gateway_open.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._on_frame(socket, **frame.json())
                self.changed.set()
        if self.socket is socket:
            self.socket = None
        self.changed.set()
        return socket

    async def _on_frame(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2 and d["intents"] & PRIVILEGED:
            self.violations.append("a privileged intent")
            await socket.close(code=4014)
        elif op == 2:
            self.socket, self._session, self._events = socket, str(self.snowflake()), []
            ready = {"user": person(BOT), "guilds": [{"id": str(GUILD), "unavailable": True}] * self.has_bot}
            resume_at = f"ws://127.0.0.1:{self.port}/gateway"
            await self.dispatch("READY", {**ready, "session_id": self._session, "resume_gateway_url": resume_at})
            if self.has_bot:
                await self.invite()
            self.identified += 1
        elif op == 6 and d["session_id"] == self._session:
            for event in itertools.islice(self._events, d["seq"], None):
                await socket.send_json(event)
            self.socket = socket
            await self.dispatch("RESUMED", {})
            self.resumed += 1
        elif op == 6:
            await socket.send_json({"op": 9, "d": False})

    async def dispatch(self, name, data):
        """While the bot is away, events are kept for a resume."""
        self._events.append(event := {"op": 0, "t": name, "s": len(self._events) + 1, "d": data})
        if self.socket and not self.socket.closed:
            await self.socket.send_json(event)

    async def invite(self):
        self.has_bot = True
        await self.dispatch("GUILD_CREATE", self._guild())

    async def drop(self):
        """Ask the bot to reconnect, and keep it waiting until `gateway_open` is set."""
        self.gateway_open.clear()
        socket, self.socket = self.socket, None
        await socket.send_json({"op": 7, "d": None})

    def _role(self, id_):
        return {"id": str(id_), "name": f"role {id_}", "permissions": str(self.roles[id_]), "position": id_ - GUILD}

    async def set_role(self, id_, permissions):
        self.roles[id_] = permissions.value
        await self.dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(GUILD), "role": self._role(id_)})

    def permissions(self, user):
        held = self.roles[GUILD]
        for role in self.holders[user]:
            held |= self.roles[role]
        return Permissions.all() if user == OWNER or Permissions(held).administrator else Permissions(held)

    def member(self, user):
        return {"user": person(user), "roles": [str(role) for role in self.holders[user]], "flags": 0}

    def channel(self, id_):
        if id_ in self.dms.values():
            return {"id": str(id_), "type": DM, "recipients": [person(self._reader(id_))]}
        if not (thread := self.threads.get(id_)):
            return {"id": str(id_), "type": 0, "name": "月下", "position": 0, "guild_id": str(GUILD)}
        state = {"archived": thread.archived, "locked": thread.locked, "archive_timestamp": LONG_AGO}
        return {
            "id": str(id_),
            "type": PRIVATE_THREAD,
            "name": thread.name,
            "guild_id": str(GUILD),
            "parent_id": str(CHANNEL),
            "owner_id": str(BOT),
            "message_count": len(self.messages[id_]),
            "member_count": thread.counted,  # Discord calls it approximate.
            "thread_metadata": {**state, "auto_archive_duration": 10080},
        }

    def _guild(self):
        return {
            "id": str(GUILD),
            "name": "月下村",
            "owner_id": str(OWNER),
            "unavailable": False,
            "roles": [self._role(id_) for id_ in self.roles],
            "channels": [self.channel(CHANNEL)],
            "members": [self.member(BOT)],
        }

    def dm_channel(self, user):
        if user not in self.dms:
            self.dms[user] = self.snowflake()
        return self.dms[user]

    def _reader(self, channel):
        return next((user for user, id_ in self.dms.items() if id_ == channel), None)

    def add_message(self, channel, author, body, **more):
        message = {
            "id": str(self.snowflake()),
            "channel_id": str(channel),
            "author": person(author),
            "type": 0,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "mentions": [],
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "flags": 0,
            **{key: value for key, value in body.items() if value is not None and key != "attachments"},
            **more,
        }
        if not message["flags"] & EPHEMERAL:
            self.messages[channel].append(message)
        return message
