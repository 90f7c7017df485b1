"""A Milky gateway on the same QQ account as a OneBot stand-in, whose people and groups it shares.

Every event and answer is checked against the models of nonebot's Milky adapter.
"""

import json

from aiohttp import web
from nonebot.adapters.milky.event import EVENT_CLASSES
from nonebot.adapters.milky.model import api
from nonebot.adapters.milky.model.common import Member
from nonebot.adapters.milky.model.message import IncomingMessage

from tests.standins.onebot import TOKEN, Failed

LONGEST_PAGE = 30


def checked(model, data):
    model.model_validate(data)
    return data


class MilkyGateway:
    def __init__(self, qq):
        self.qq, self.sockets, self.friend_requests, self.port = qq, [], set(), 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        app = web.Application(client_max_size=50 * 2**20)
        app.add_routes([web.get("/event", self._events), web.post("/api/{action}", self._call)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        self.qq.watchers.append(self._report)

    async def stop(self):
        self.qq.watchers.remove(self._report)
        await self._runner.cleanup()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *exc):
        await self.stop()

    async def _events(self, request):
        if request.query.get("access_token") != TOKEN:
            raise web.HTTPUnauthorized
        await (socket := web.WebSocketResponse()).prepare(request)
        self.sockets.append(socket)
        self.qq.answered()
        try:
            async for _ in socket:
                pass
        finally:
            self.sockets.remove(socket)
        return socket

    async def _call(self, request):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            raise web.HTTPUnauthorized
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType
        if not (action := getattr(self, f"_do_{request.match_info['action']}", None)):
            raise web.HTTPNotFound
        try:
            answer = {"status": "ok", "retcode": 0, "data": await action(**await request.json()) or {}}
        except Failed as failed:
            answer = {"status": "failed", "retcode": failed.retcode, "message": failed.message}
        self.qq.answered()
        return web.json_response(answer)

    async def _onebot(self, action, **params):
        answer = await self.qq.perform({"action": action, "params": params})
        if answer["retcode"]:
            raise Failed(answer["message"], -500)
        return answer["data"]

    def _member(self, group, user):
        member = {"user_id": user, "nickname": f"玩家{user}", "sex": "unknown", "group_id": group}
        member["card"] = "法官" * (user == self.qq.self_id)
        rest = {"title": "", "level": 1, "join_time": 0, "last_sent_time": 0}
        return checked(Member, {**member, **rest, "role": self.qq.members[group].get(user, "member")})

    def _message(self, event):
        user, group = event["user_id"], event["message_type"] == "group" and event["group_id"]
        peer = group or event.get("target_id", user)
        message = {
            "message_scene": "group" if group else "friend",
            "peer_id": peer,
            "message_seq": [each["message_id"] for each in self.qq.log[peer]].index(event["message_id"]) + 1,
            "sender_id": user,
            "time": event["time"],
            "segments": [_incoming(each) for each in event["message"]],
        }
        if group:
            message["group"] = {"group_id": group, "group_name": "", "member_count": 1, "max_member_count": 200}
            message["group_member"] = self._member(group, user)
        else:
            friend = {"user_id": peer, "nickname": f"玩家{peer}", "sex": "unknown", "qid": "", "remark": ""}
            message["friend"] = {**friend, "category": {"category_id": 0, "category_name": ""}}
        return checked(IncomingMessage, message)

    async def _report(self, event):
        group, user = event.get("group_id"), event.get("user_id")
        match event.get("notice_type") or event.get("request_type") or event["post_type"]:
            case "message":
                kind, data = "message_receive", self._message(event)
            case "friend":
                kind, data = "friend_request", self._friend_request(user, False)
            case "group":
                kind, data = "group_join_request", self._join_request(int(event["flag"]), group, user)
            case "group_increase" | "group_decrease" as change:
                kind, data = change.replace("_", "_member_"), {"group_id": group, "user_id": user}
            case "group_admin":
                kind, data = (
                    "group_admin_change",
                    {"group_id": group, "user_id": user, "operator_id": 1, "is_set": True},
                )
            case "bot_offline":
                kind, data = "bot_offline", {"reason": ""}
            case _:
                return
        frame = json.dumps({"event_type": kind, "time": event["time"], "self_id": self.qq.self_id, "data": data})
        EVENT_CLASSES[kind].model_validate(json.loads(frame))
        for socket in self.sockets:
            await socket.send_str(frame)

    def _friend_request(self, user, filtered):
        who = {"initiator_id": user, "initiator_uid": f"u_{user}", "target_user_id": 42, "target_user_uid": "u_42"}
        rest = {"time": 0, "state": "pending", "comment": "", "via": "", "is_filtered": filtered}
        return checked(api.FriendRequest, who | rest)

    def _join_request(self, number, group, user):
        request = {"type": "join_request", "group_id": group, "notification_seq": number, "initiator_id": user}
        rest = {"is_filtered": False, "state": "pending", "comment": ""}
        return checked(api.GroupJoinRequestNotification, request | rest)

    async def _do_get_login_info(self):
        return checked(api.LoginInfo, {"uin": self.qq.self_id, "nickname": "守月 人"})

    async def _sent(self, action, message, **peer):
        await self._onebot(action, message=[_outgoing(each) for each in message], **peer)
        return checked(api.MessageResponse, {"message_seq": 1, "time": int(self.qq.clock())})

    async def _do_send_private_message(self, user_id, message):
        if user_id in self.qq.strangers:
            raise Failed("Friend not found", -404)
        return await self._sent("send_private_msg", message, user_id=user_id)

    async def _do_send_group_message(self, group_id, message):
        return await self._sent("send_group_msg", message, group_id=group_id)

    async def _do_send_group_message_reaction(self, group_id, message_seq, reaction, reaction_type, is_add):
        await self._onebot("set_msg_emoji_like", message_id=message_seq, emoji_id=reaction)

    async def _do_get_history_messages(self, message_scene, peer_id, limit, start_message_seq=None):
        if limit > LONGEST_PAGE:
            raise Failed("limit", -400)
        events = self.qq.log[peer_id][:start_message_seq]
        earlier = {"next_message_seq": len(events) - limit} if len(events) > limit else {}
        return {"messages": [self._message(each) for each in events[-limit:]], **earlier}

    async def _do_get_friend_requests(self, limit, is_filtered):
        users = self.qq.filtered if is_filtered else self.friend_requests
        return {"requests": [self._friend_request(user, is_filtered) for user in users][:limit]}

    async def _do_accept_friend_request(self, initiator_uid, is_filtered):
        (self.qq.filtered if is_filtered else self.friend_requests).remove(user := int(initiator_uid[2:]))
        self.qq.strangers.discard(user)

    async def _do_upload_group_file(self, group_id, file_uri, file_name, parent_folder_id):
        await self._onebot("upload_group_file", group_id=group_id, file=file_uri, name=file_name)
        return {"file_id": file_name}

    async def _do_get_group_member_list(self, group_id, no_cache):
        return {"members": [self._member(group_id, user) for user in self.qq.members[group_id]]}

    async def _do_get_group_notifications(self, limit, is_filtered):
        pending = [] if is_filtered else self.qq.applicants.items()
        return {"notifications": [self._join_request(number, *request) for number, request in pending]}

    async def _do_accept_group_request(self, notification_seq, notification_type, group_id, is_filtered, approve=True):
        await self._onebot("set_group_add_request", flag=notification_seq, sub_type="add", approve=approve)

    async def _do_reject_group_request(self, **request):
        await self._do_accept_group_request(**request, approve=False)

    async def _do_kick_group_member(self, group_id, user_id, reject_add_request):
        await self._onebot("set_group_kick", group_id=group_id, user_id=user_id, reject_add_request=reject_add_request)

    async def _do_set_group_member_mute(self, group_id, user_id, duration):
        await self._onebot("set_group_ban", group_id=group_id, user_id=user_id, duration=duration)

    async def _do_set_group_whole_mute(self, group_id, is_mute):
        await self._onebot("set_group_whole_ban", group_id=group_id, enable=is_mute)


def _incoming(segment):
    match segment["type"], segment["data"]:
        case "at", {"qq": "all"}:
            return {"type": "mention_all", "data": {}}
        case "at", {"qq": user}:
            return {"type": "mention", "data": {"user_id": int(user)}}
        case "image", _:
            about = {"resource_id": "1", "temp_url": "", "width": 1, "height": 1, "sub_type": "normal"}
            return {"type": "image", "data": about}
        case "reply", {"id": quoted}:
            return {"type": "reply", "data": {"message_seq": int(quoted)}}
    return segment


def _outgoing(segment):
    match segment["type"]:
        case "mention":
            return {"type": "at", "data": {"qq": str(segment["data"]["user_id"])}}
        case "image":
            return {"type": "image", "data": {"file": segment["data"]["uri"]}}
    return segment
