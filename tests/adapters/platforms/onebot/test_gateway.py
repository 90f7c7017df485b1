"""The traps of OneBot 11 and nonebot2, each closed."""

import asyncio
import json
import logging

import aiohttp
import pytest
from websockets.exceptions import InvalidStatus

from moonwarden.adapters.platforms.onebot import gateway
from moonwarden.adapters.qq.transport import QQTransport as Transport
from tests.standins.onebot import DIRECTOR, GROUP, TOKEN, Gateway


def text(words):
    return {"type": "text", "data": {"text": words}}


async def test_a_gateway_without_the_token_is_turned_away(qq):
    with pytest.raises(InvalidStatus, match="403"):
        await Gateway(qq.port, self_id=43, token="wrong").connect()


@pytest.mark.parametrize("path", ["/onebot/v11/", "/onebot/v11/http", "/docs", "/openapi.json"])
async def test_there_is_no_http_route(qq, path):
    async with aiohttp.ClientSession(headers={"X-Self-ID": "42"}) as http:
        for method in ("GET", "POST"):
            async with http.request(method, f"http://127.0.0.1:{qq.port}{path}", data="{}") as response:
                assert response.status == 404


async def test_a_temporary_chat_is_a_dm_and_its_answer_names_no_group(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    assert await club.unheard_by([GROUP], qq.dm(seer.user, "占卜 1", sub_type="group", group_id=GROUP))
    assert "已记下：占卜" in qq.inbox[seer.user][-1]
    assert not [call for call in qq.calls if call["action"] == "send_private_msg" and "group_id" in call["params"]]


async def test_cq_code_in_a_name_or_a_chat_stays_text(club, qq):
    roles = await club.blood_moon()
    await qq.dm(roles["狼人"].user, "群聊 [CQ:at,qq=all] &#91;")
    await qq.hears(roles["父狼"].user, "[CQ:at,qq=all] &#91;")
    await qq.say(2001, "/报名", sender={"nickname": "[CQ:face,id=1]\n假公告"})
    await qq.hears(GROUP, "[CQ:face,id=1] 假公告 排在候补")


async def test_a_message_in_string_form_or_with_fields_missing_is_read(qq):
    await qq.emit(post_type="message", message_type="group", group_id=GROUP, user_id=5, message="[CQ:at,qq=42] 帮助")
    await qq.hears(GROUP, "📖")


async def test_a_quoting_message_is_not_overtaken_and_what_it_quotes_is_no_order(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    await qq.dm(seer.user, [{"type": "reply", "data": {"id": "1", "text": "占卜 9"}}, text("占卜 1")])
    await qq.dm(seer.user, "占卜 2")
    await club.quiet()
    assert [order.targets for order in club.match().state.orders] == [(2,)]
    assert "先前的「占卜 → 1号" in qq.inbox[seer.user][-1]


async def test_a_repeated_event_counts_once_even_after_a_restart(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    first = await qq.dm(seer.user, "占卜 1")
    await qq.asks(seer.user, "占卜 2", "2号")
    assert await club.unheard_by([seer.user], qq.emit(**first))
    await club.close()
    await club.open()
    assert await club.unheard_by([seer.user], qq.emit(**first))
    assert [order.targets for order in club.match().state.orders] == [(2,)]


async def test_two_messages_that_share_an_id_are_both_heard(qq):
    for user in (5, 6):
        await qq.dm(user, "帮助", message_id=7)
        await qq.hears(user, "📖")


async def test_no_dm_text_or_token_reaches_the_log(club, qq, caplog):
    caplog.set_level(logging.INFO)
    wolf = (await club.blood_moon())["狼人"]
    await qq.asks(wolf.user, "群聊 秘密暗号", "秘密暗号")
    await qq.emit(post_type="message", message_type="private", user_id=wolf.user, message={"秘密暗号": 1})
    await club.disconnect()
    assert "could not be read" in caplog.text
    assert "秘密暗号" not in caplog.text
    assert TOKEN not in caplog.text


async def test_a_sign_up_counts_once_the_friend_request_lets_the_dm_through(club, qq):
    qq.strangers |= {2001, 2002}
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await qq.tells_group(2001, "/报名", "还不算数")
    assert club.match().signed_up() == []
    for user in (2002, 2001):
        await qq.emit(post_type="request", request_type="friend", user_id=user, comment="", flag=f"request-{user}")
    await qq.hears(GROUP, "玩家2001 报名成功（1/14）")
    assert qq.strangers == {2002}, "a stranger's request waits"
    await qq.tells_group(2002, "/报名", "玩家2002 报名成功（2/14）")


async def test_a_long_message_is_split_at_the_ends_of_lines(club, qq):
    await club.blood_moon()
    before = len(qq.inbox[DIRECTOR])
    await club.direct("导出", "")
    parts = qq.inbox[DIRECTOR][before:]
    assert len(parts) > 1
    assert all(len(part) <= Transport.longest for part in parts)
    assert "\n".join(parts).count("的开局身份：") == 14


async def test_group_talk_away_messages_and_quotes_of_the_bot_get_no_reply(club, qq):
    wolf = (await club.blood_moon())["狼人"]
    at_bot = {"type": "at", "data": {"qq": "42"}}
    for message in ("杀人 3", "帮助", [{"type": "reply", "data": {"id": "1"}}, at_bot, text("帮助")]):
        assert await club.unheard_by([GROUP, wolf.user], qq.say(wolf.user, message))
    assert await club.unheard_by([wolf.user], qq.dm(wolf.user, "[自动回复]在忙"))
    assert club.match().state.orders == []


async def test_recalling_an_order_in_qq_does_not_withdraw_it(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    order = await qq.dm(seer.user, "占卜 1")
    await qq.emit(post_type="notice", notice_type="friend_recall", user_id=seer.user, message_id=order["message_id"])
    await qq.hears(seer.user, "不会取消指令")
    assert len(club.match().state.orders) == 1


async def test_the_director_hears_when_a_player_leaves_the_group(club, qq):
    await club.blood_moon()
    await qq.emit(post_type="notice", notice_type="group_decrease", sub_type="leave", group_id=GROUP, user_id=1003)
    await qq.hears(DIRECTOR, "玩家1003 退群了")


async def test_an_answer_that_comes_twice_does_not_drop_the_connection(club, qq):
    await qq.asks(5, "帮助")
    await qq._socket.send(json.dumps({"status": "ok", "retcode": 0, "echo": qq.calls[-1]["echo"]}))
    await qq.asks(5, "帮助", "📖")


async def test_the_end_brings_a_recap_and_the_replay_as_a_file(club, qq):
    roles = await club.blood_moon()
    for role in ("狼人", "父狼"):
        await club.direct(f"红牌 {roles[role].seat}")
    assert "红牌" in await qq.hears(GROUP, "复盘见附件")
    [(name, page)] = qq.files.items()
    assert name.endswith(".html")
    assert club.match().state.seed in page.decode()


async def test_a_gateway_that_cannot_upload_says_how_to_get_the_replay(club, qq):
    await club.blood_moon()
    qq.files = None
    await club.direct("流局")
    await qq.hears(GROUP, "moonwarden replay 1")


async def test_an_upload_that_takes_the_gateway_down_is_not_tried_again(club, qq, monkeypatch):
    monkeypatch.setattr(gateway, "UPLOAD_TIMEOUT", 0.5)
    await club.blood_moon()
    qq.unanswered = lambda call: "upload_group_file" in call
    await qq.dm(DIRECTOR, "流局")
    await qq.until(lambda: qq.files)
    await club.disconnect()
    await asyncio.sleep(0.6)
    await club.connect()
    await qq.hears(GROUP, "moonwarden replay 1")
    assert qq.everything(GROUP).count("复盘见附件") == 1


async def test_a_picture_goes_in_its_texts_send_and_a_refused_one_leaves_the_text(club, qq):
    async def illustrate(message, renderer):
        return b"png"

    club.dispatcher.hooks.illustrate = illustrate
    await qq.asks(5, "帮助", "📖")
    assert (len(qq.inbox[5]), qq.pictures[5]) == (1, [b"png"])
    qq.refuses_pictures = True
    await qq.asks(6, "帮助", "📖")
    assert qq.pictures[6] == []
