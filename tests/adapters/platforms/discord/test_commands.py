"""Slash commands and typed messages."""

import asyncio

import pytest
from discord import Permissions

from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.platforms.discord import replies
from tests.standins.discord_gateway import BOT, BOT_ROLE, CHANNEL, EPHEMERAL, OWNER
from tests.standins.discord_server import text_of


async def test_every_command_is_declared_in_english_and_chinese_however_many_roles_there_are(guild, server):
    assert len(server.commands) == len(COMMANDS) + len(["act", "vote"]) <= 100
    assert server.commands["act"]["name_localizations"]["zh-CN"] == "行动"
    assert (server.commands["create"]["contexts"], server.commands["status"]["contexts"]) == ([0], [0, 1])
    assert {"感染血月", "猫武士"} <= set(await server.suggestions(OWNER, "create", game=""))
    assert list(await server.suggestions(OWNER, "create", options="快速 子")) == ["快速 子区"]
    assert "女巫" in await server.suggestions(OWNER, "rules", topic="巫")


async def test_a_refusal_in_the_server_is_shown_to_its_user_alone(guild, server):
    refusal = await server.slash(2001, "create", game="血月")
    assert "管理员" in refusal["content"]
    assert refusal["flags"] & EPHEMERAL
    assert server.seen(CHANNEL) == []


async def test_secrets_invoked_in_the_server_leave_no_trace_there(guild, server):
    roles = await guild.blood_moon()
    seer, wolf, public = roles["占卜师"], roles["狼人"], len(server.seen(CHANNEL))
    targets = await server.suggestions(wolf.user, "act", order="杀")
    assert targets[f"杀人 {seer.seat}"] == f"杀人 → {seer.seat}号 玩家{seer.user}"
    assert await server.suggestions(seer.user, "act", order="杀") == {}
    for answer, expected in (
        (await server.slash(wolf.user, "act", order=f"杀人 {seer.seat}"), f"已记下：杀人 → {seer.seat}号"),
        (await server.slash(wolf.user, "withdraw"), "已撤回"),
        (await server.slash(roles["女巫"].user, "act", order="预设 解药"), "一直有效"),
        (await server.slash(seer.user, "act", order="杀人 1"), "你现在没有「杀人」"),
        (await server.slash(seer.user, "status"), "占卜师"),
        (await server.slash(OWNER, "overview"), "父狼"),
        (await server.slash(9999, "status"), "你没有参加"),
        (await server.slash(9999, "seats"), "玩家2001"),
    ):
        assert expected in answer["content"]
        assert answer["flags"] & EPHEMERAL
    await guild.quiet()
    assert len(server.seen(CHANNEL)) == public

    in_dm = await server.slash(wolf.user, "act", in_dm=True, order=f"杀人 {seer.seat}")
    assert "已记下" in in_dm["content"]
    assert not in_dm["flags"] & EPHEMERAL
    assert "已记下" in await server.asks(wolf.user, "刀３号")
    assert "黄牌" not in server.everything(CHANNEL)
    await server.slash(OWNER, "yellowcard", seat=3, text="场外")
    assert "理由：场外" in text_of(await server.hears(CHANNEL, "🟨 3号"))


async def test_an_order_with_two_targets_is_completed_seat_by_seat(guild, server):
    magician = (await guild.blood_moon())["魔术师"]
    swap = next(iter(await server.suggestions(magician.user, "act", order=""))).split()[0]
    assert f"{swap} 3 5" in await server.suggestions(magician.user, "act", order=f"{swap} 3 ")


async def test_no_game_is_created_where_the_bot_cannot_post(guild, server):
    await server.set_role(BOT_ROLE, Permissions.none())
    assert "Send Messages" in (await server.slash(OWNER, "create", game="血月"))["content"]
    await server.say(OWNER, f"<@{BOT}> 创建 血月", mentions=[BOT])
    await server.hears(OWNER, "Send Messages")
    assert guild.match is None


async def test_a_slow_answer_is_deferred_and_stays_private(guild, server, monkeypatch):
    monkeypatch.setattr(replies, "DEFER_AFTER", 0.01)
    busy = asyncio.Event()
    guild.service.run(lambda work: busy.wait())
    asked = await server.invoke(2001, "help")
    assert await server.until(lambda: asked.kind) == 5
    busy.set()
    answer = await server.answer_to(asked)
    assert "📖" in answer["content"]
    assert answer["flags"] & EPHEMERAL


async def test_the_sign_up_has_buttons_and_finds_closed_dms(guild, server):
    lobby = await server.open_lobby()
    server.closed_dms.add(2001)
    await server.press(2001, lobby, "报名")
    await server.hears(CHANNEL, "隐私设置")
    server.closed_dms.clear()
    await server.press(2001, lobby, "报名")
    await server.hears(CHANNEL, "玩家2001 报名成功（1/14）")
    assert "已经报过名" in (await server.press(2001, lobby, "报名"))["content"]
    await server.press(2001, lobby, "退出")
    await server.hears(CHANNEL, "玩家2001 退出了")


async def test_a_mention_in_the_server_is_a_command_and_a_reply_is_not(guild, server):
    await server.say(OWNER, "创建 猫武士", mentions=[BOT])
    await server.say(OWNER, f"<@{BOT}> 创建 血月", mentions=[BOT])
    await server.hears(CHANNEL, "感染血月开始报名")
    await server.say(OWNER, f"<@{BOT}> 副导演 <@2050>", mentions=[BOT, 2050])
    await server.hears(2050, "你是本局导演")
    await server.slash(OWNER, "handover", member=2051)
    await server.hears(CHANNEL, "改由 玩家2051 导演")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**粗** ||藏|| `码`", r"\*\*粗\*\* \|\|藏\|\| \`码\`"),
        ("@everyone <@2001> <t:0>", "@\u200beveryone \\<@\u200b2001\\> \\<t:0\\>"),
        ("[a](b) [领奖](http://a.invalid)", r"\[a](b) \[领奖](http://a.invalid)"),
        ("a-b\n# 大字\n-# 小字\n> 引", "a-b\n\\# 大字\n\\-\\# 小字\n\\> 引"),
    ],
)
async def test_a_users_text_stays_text(guild, server, typed, shown):
    await server.open_lobby()
    await server.dm(OWNER, f"公告 {typed}")
    assert text_of(await server.hears(CHANNEL, "📢")).endswith(shown)
