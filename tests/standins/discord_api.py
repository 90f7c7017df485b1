"""Discord's REST API on loopback. It refuses, and notes, whatever breaks a limit."""

import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web
from discord import Permissions

from tests.standins import discord_limits as limits
from tests.standins.discord_gateway import BOT, CHANNEL, GUILD, LONG_AGO, OWNER, PRIVATE_THREAD, Gateway, Thread, person
from tests.standins.discord_loopback import point_at

TOKEN = "a.bot.token-for-loopback"


class Refused(Exception):
    def __init__(self, status, code=0, headers=None, **more):
        self.status, self.body, self.headers = status, {"code": code, "message": "Refused", **more}, headers or {}


def too_fast(seconds, everywhere=False):
    return Refused(429, headers={"Via": "1.1 google"}, retry_after=seconds, **{"global": everywhere})


@dataclass
class Interaction:
    id: int
    user: int
    channel: int
    source: dict | None  # The message that was clicked.
    born: float = field(default_factory=time.monotonic)
    kind: int = 0  # Of its first response.
    data: dict | None = None
    answers: list = field(default_factory=list)


@dataclass
class Fault:
    method: str
    path: str
    refusal: Refused
    lands: bool  # The request takes effect, and only its answer is lost.


class Api(Gateway):
    """`second` is the length of a second in the rate limits, so that a whole game need not wait for real ones."""

    def __init__(self, second=0.02):
        super().__init__()
        self.second = second
        self.requests = []  # Method, route, body.
        self.violations = []
        self.faults = []
        self.commands = {}
        self.closed_dms = set()
        self.interactions = {}
        self.application = {}
        self.files = {}  # What people have uploaded, by name.
        self._nonces, self._windows = {}, {}

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway{tail:/?}", self._gateway)
        app.router.add_get("/files/{name}", self._download)
        for method, route, handler in self._routes():
            app.router.add_route(method, f"/api/v10{route}", self._endpoint(route, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        point_at(self.port)
        return self

    async def __aexit__(self, *exc):
        await self._runner.cleanup()
        assert self.violations == []

    async def _download(self, request):
        contents = self.files.get(request.match_info["name"])
        return web.Response(body=contents, status=200 if contents else 404)

    def fail(self, method, path, refusal, times=1, lands=False):
        self.faults += [Fault(method, path, refusal, lands)] * times

    def _routes(self):
        members = "/channels/{channel}/thread-members/{user}"
        return [
            ("GET", "/users/@me", lambda: person(BOT)),
            ("GET", "/users/@me/guilds", lambda **query: self._own_guilds()),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{app}/commands", self._declare),
            ("POST", "/users/@me/channels", lambda body: self.channel(self.dm_channel(int(body["recipient_id"])))),
            ("GET", "/guilds/{guild}", lambda guild, **query: self._guild()),
            ("GET", "/guilds/{guild}/members/{user}", lambda guild, user: self.member(user)),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("POST", "/channels/{channel}/threads", self._start_thread),
            ("GET", "/channels/{channel}", lambda channel: self.channel(self._thread(channel).id)),
            ("PATCH", "/channels/{channel}", self._edit_thread),
            ("DELETE", "/channels/{channel}", self._delete_thread),
            ("GET", members, self._thread_member),
            ("PUT", members, lambda channel, user: self._thread(channel, active=True).members.add(user)),
            ("DELETE", members, lambda channel, user: self._thread(channel, active=True).members.discard(user)),
            ("POST", "/interactions/{id_}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", "/webhooks/{app}/{token}/messages/@original", self._edit_original),
        ]

    def _endpoint(self, route, handler):
        async def handle(request):
            given = {name: int(value) for name, value in request.match_info.items()}
            given |= {name: int(value) for name, value in request.query.items() if name in ("after", "limit")}
            if request.content_type.startswith("multipart"):
                form = await request.post()
                file = form["files[0]"]
                given |= {"body": json.loads(form["payload_json"]), "file": (file.filename, file.file.read())}
            elif request.can_read_body:
                given["body"] = await request.json()
            self.requests.append((request.method, route, given.get("body")))
            headers = {"Content-Type": "application/json"}
            try:
                status, result = 200, self._perform(request, handler, given, headers)
            except Refused as refused:
                status, result = refused.status, refused.body
                headers |= refused.headers
            except AssertionError as broken:
                self.violations.append(f"{request.method} {route}: {broken}")
                status, result = 400, {"code": 50035, "message": "Invalid Form Body"}
            self.changed.set()
            if result is None:
                return web.Response(status=204)
            return web.Response(status=status, body=json.dumps(result).encode(), headers=headers)

        return handle

    def _perform(self, request, handler, given, headers):
        if "token" not in given:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401)
            self._spend("everywhere", 50, 1)
        if request.method != "GET" and "channel" in given:
            left, wait = self._spend((request.method, given["channel"]), 5, 5)
            headers |= {"X-RateLimit-Limit": "5", "X-RateLimit-Remaining": str(left)}
            headers["X-RateLimit-Reset-After"] = f"{wait:.4f}"
        fault = next((f for f in self.faults if f.method == request.method and re.search(f.path, request.path)), None)
        if fault:
            self.faults.remove(fault)
            if fault.lands:
                handler(**given)
            raise fault.refusal
        return handler(**given)

    def _spend(self, bucket, most, seconds):
        now = time.monotonic()
        ends, used = self._windows.get(bucket, (0, 0))
        if now >= ends:
            ends, used = now + seconds * self.second, 0
        if used == most:
            raise too_fast(ends - now, bucket == "everywhere")
        self._windows[bucket] = ends, used + 1
        return most - used - 1, ends - now

    def _require(self, **needed):
        if not self.has_bot:
            raise Refused(403, 50001)
        if not self.permissions(BOT) >= Permissions(**needed):
            raise Refused(403, 50013)

    def _own_guilds(self):
        return [{"id": str(GUILD), "name": "月下村", "permissions": str(self.permissions(BOT).value)}]

    def _application(self):
        about = {"id": str(BOT), "name": "Moonwarden", "description": "", "icon": None, "owner": person(OWNER)}
        return {**about, "bot_public": False, "bot_require_code_grant": False, "verify_key": "", **self.application}

    def _declare(self, app, body):
        limits.check_commands(body)
        self.commands = {command["name"]: command for command in body}
        return [{"id": str(at), "application_id": "1", "version": "1", **command} for at, command in enumerate(body, 1)]

    def _history(self, channel, after, limit):
        assert limit <= 100
        return [message for message in self.messages[channel] if int(message["id"]) > after][:limit][::-1]

    def _check(self, body, has_file=False):
        limits.check_message(body, has_file)
        assert not body.get("content") or not body.get("allowed_mentions", {"parse": True})["parse"], "mentions are on"

    def _post(self, channel, body, file=None):
        self._check(body, bool(file))
        if reader := self._reader(channel):
            if reader in self.closed_dms:
                raise Refused(403, 50007)
        elif channel != CHANNEL:
            thread = self._thread(channel)
            thread.archived = False
            thread.members |= {int(id_) for id_ in re.findall(r"<@!?(\d+)>", body.get("content") or "")}
        else:
            self._require(send_messages=True, embed_links=bool(body.get("embeds")), attach_files=bool(file))
        if not body.get("enforce_nonce") or body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = self.add_message(channel, BOT, body, **({"file": file[0]} if file else {}))
        return self._nonces[body["nonce"]]

    def _edit(self, channel, message, body):
        self._check(body)
        if not (found := next((each for each in self.messages[channel] if each["id"] == str(message)), None)):
            raise Refused(404, 10008)
        found |= body
        return found

    def _thread(self, id_, active=False):
        if id_ not in self.threads:
            raise Refused(404, 10003)
        if active and self.threads[id_].archived:
            raise Refused(400, 50083)
        return self.threads[id_]

    def _start_thread(self, channel, body):
        self._require(create_private_threads=True)
        assert (channel, body["type"], body["invitable"]) == (CHANNEL, PRIVATE_THREAD, False)
        assert 1 <= len(body["name"]) <= 100
        thread = Thread(self.snowflake(), body["name"])
        self.threads[thread.id] = thread
        return self.channel(thread.id)

    def _edit_thread(self, channel, body):
        self._require(manage_threads=True)
        thread = self._thread(channel, active=body.get("archived") is not False)
        thread.archived, thread.locked = False, body.get("locked", thread.locked)
        return self.channel(channel)

    def _delete_thread(self, channel):
        self._require(manage_threads=True)
        deleted = self.channel(self._thread(channel).id)
        del self.threads[channel]
        return deleted

    def _thread_member(self, channel, user):
        if user not in self._thread(channel).members:
            raise Refused(404, 10007)
        return {"id": str(channel), "user_id": str(user), "join_timestamp": LONG_AGO, "flags": 0}

    def _callback(self, id_, token, body):
        interaction = self.interactions[token]
        assert not interaction.kind, "an interaction was answered twice"
        assert time.monotonic() - interaction.born <= 3, "an interaction was answered late"
        kind, data = body["type"], body.get("data")
        if kind == 4:
            self._answer(interaction, data)
        elif kind == 7:
            self._replace(interaction, data)
        elif kind == 8:
            limits.check_choices(data["choices"])
        elif kind == 9:
            limits.check_modal(data)
        interaction.kind, interaction.data = kind, data
        return {"interaction": {"id": str(id_), "type": 2}}

    def _answer(self, interaction, body):
        self._check(body)
        interaction.answers.append(message := self.add_message(interaction.channel, BOT, body))
        return message

    def _replace(self, interaction, body):
        self._check(body)
        interaction.source.update({key: body[key] for key in ("content", "components") if key in body})
        interaction.answers.append(interaction.source)
        return interaction.source

    def _follow_up(self, app, token, body):
        interaction = self.interactions[token]
        assert interaction.kind, "a follow-up came before the response"
        if interaction.kind == 5 and not interaction.answers:  # It fills the deferred response, and keeps its flags.
            body = {**body, "flags": (interaction.data or {}).get("flags", 0)}
        return self._answer(interaction, body)

    def _edit_original(self, app, token, body):
        assert self.interactions[token].kind == 6
        return self._replace(self.interactions[token], body)
