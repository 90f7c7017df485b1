"""Errors, outages and restarts."""

import pytest
from discord import Permissions

from moonwarden.adapters.platforms.discord import transport
from moonwarden.engine.core.actions import Abort
from moonwarden.engine.errors import OperatorError
from tests.adapters.platforms.discord.guild import Guild, eventually
from tests.standins.discord_api import Refused, too_fast
from tests.standins.discord_gateway import BOT_ROLE, CHANNEL, GUILD, LONG_AGO, OWNER
from tests.standins.discord_loopback import point_at
from tests.standins.discord_server import text_of
from tests.standins.process import free_port


@pytest.mark.parametrize(
    ("path", "refusal", "lands"),
    [
        (r"\d{9}/messages", too_fast(0.01), False),
        (r"\d{9}/messages", too_fast(0.01, everywhere=True), False),
        (r"\d{9}/messages", Refused(429), False),
        (r"\d{9}/messages", Refused(503), True),
        ("@me/channels", Refused(400, 40003), False),
    ],
)
async def test_a_passing_error_is_no_closed_dm_and_repeats_nothing(guild, server, caplog, path, refusal, lands):
    lobby = await server.open_lobby()
    server.fail("POST", path, refusal, times=2, lands=lands)
    await server.press(2001, lobby, "报名")
    await server.hears(CHANNEL, "报名成功")
    assert (len(server.seen(2001)), server.faults) == (1, [])
    assert str(server.dms[2001]) not in caplog.text


async def test_a_message_outlasts_a_long_run_of_server_errors(guild, server):
    server.fail("POST", "/messages", Refused(503), times=6)
    assert "📖" in await server.asks(2001, "帮助")


async def test_each_part_has_its_own_nonce_which_a_restart_does_not_change(guild, server):
    await server.open_lobby()
    await guild.quiet()
    server.fail("POST", f"/{CHANNEL}/messages", Refused(503), lands=True)
    server.fail("POST", f"/{CHANNEL}/messages", too_fast(60))
    await server.dm(OWNER, f"公告 {'*' * 1000}")
    await server.until(lambda: not server.faults)
    await guild.close()
    await guild.open()
    await guild.quiet()
    assert (server.everything(CHANNEL).count("📢"), server.everything(CHANNEL).count("*")) == (1, 1000)


async def test_a_message_that_joins_an_unconfirmed_one_after_a_restart_is_not_taken_for_its_repeat(guild, server):
    lobby = await server.open_lobby()
    await guild.quiet()
    server.fail("POST", f"/{CHANNEL}/messages", Refused(503), lands=True)
    server.fail("POST", f"/{CHANNEL}/messages", too_fast(60))
    await server.press(2001, lobby, "报名")
    await server.until(lambda: not server.faults)
    await server.press(2002, lobby, "报名")
    await eventually(lambda: len(guild.match.signed_up()) == 2)
    await guild.close()
    await guild.open()
    await guild.quiet()
    assert "2002 报名成功" in server.everything(CHANNEL)


@pytest.mark.parametrize(("largest", "ending"), [(10**6, ".html"), (25_000, ".html.zip"), (100, None)])
async def test_a_replay_too_large_to_upload_goes_zipped_or_else_is_left_to_the_operator(
    guild, server, monkeypatch, largest, ending
):
    monkeypatch.setattr(transport, "LARGEST_UPLOAD", largest)
    await guild.blood_moon()
    await guild.act(Abort())
    files = [message["file"] for message in server.seen(CHANNEL) if "file" in message]
    assert [name[name.index(".") :] for name in files] == ([ending] if ending else [])
    assert ("moonwarden replay 1" in server.everything(CHANNEL)) == (not ending)


async def test_dms_closed_in_mid_game_are_reported_and_made_up_for(guild, server):
    roles = await guild.blood_moon()
    mate = roles["父狼"]
    server.closed_dms.add(mate.user)
    await server.dm(roles["狼人"].user, "群聊 在吗")
    await server.hears(OWNER, "没有送达")
    server.closed_dms.clear()
    await server.slash(mate.user, "status")
    await server.hears(mate.user, "在吗")


async def test_dms_sent_during_a_restart_are_handled_once_and_in_order(guild, server):
    roles = await guild.blood_moon()
    wolf, father = roles["狼人"], roles["父狼"]
    await server.asks(wolf.user, "群聊 早", "早")
    await guild.quiet()
    await guild.close()
    for count in range(102):  # More than a page of history.
        await server.dm(father.user if count == 50 else wolf.user, f"群聊 第{count}句")
    server.fail("GET", "/messages", Refused(503))
    await guild.start()
    await server.dm(father.user, "群聊 晚")
    await server.hears(wolf.user, "：晚")
    await guild.quiet()
    await guild.close()
    await guild.open()
    await guild.quiet()
    said = [text_of(each).rpartition("：")[2] for each in server.seen(wolf.user) if "💬" in text_of(each)]
    assert said == ["早", *(f"第{count}句" for count in range(102)), "晚"]


async def test_clocks_stop_while_the_gateway_is_away_and_a_resume_replays(guild, server):
    await server.drop()
    await eventually(lambda: "discord" in guild.cache.down_since)
    await server.dm(2001, "帮助")
    server.gateway_open.set()
    await server.hears(2001, "📖")
    await guild.online()
    assert (server.identified, server.resumed, len(server.seen(2001))) == (1, 1, 1)


async def test_an_edited_order_is_not_silently_ignored(guild, server):
    roles = await guild.blood_moon()
    wolf, victim = roles["狼人"], roles["花匠"].seat
    order = await server.dm(wolf.user, f"杀人 {victim}")
    await server.dispatch(
        "MESSAGE_UPDATE", {**order, "content": f"杀人 {roles['女巫'].seat}", "edited_timestamp": LONG_AGO}
    )
    await server.hears(wolf.user, "编辑消息不会改变指令")
    assert [order.targets for order in guild.match.state.orders] == [(victim,)]


async def test_without_embed_links_announcements_are_plain(guild, server):
    await server.set_role(BOT_ROLE, Permissions(send_messages=True))
    lobby = await server.open_lobby()
    assert (lobby["embeds"], "开始报名" in lobby["content"]) == ([], True)


@pytest.mark.parametrize("token", ["wrong", "令牌", "two\nlines"])
async def test_a_bad_token_is_an_operators_error(tmp_path, server, token):
    guild = Guild(tmp_path, server)
    with pytest.raises(OperatorError, match="Reset Token"):
        await guild.start(token)
    await guild.close()


async def test_an_unreachable_discord_does_not_stop_the_start_and_is_tried_again(tmp_path, server):
    guild = Guild(tmp_path, server)
    point_at(free_port())
    await guild.start()
    assert "discord" in guild.cache.down_since
    point_at(server.port)
    await guild.online()
    assert "📖" in await server.asks(2001, "帮助")
    await guild.close()


async def test_a_channel_where_the_bot_may_no_longer_post_stops_only_its_own_game(guild, server):
    await guild.blood_moon()
    held = Permissions(server.roles[BOT_ROLE])
    await server.set_role(BOT_ROLE, Permissions.none())
    await eventually(lambda: not guild.cache.reachable(guild.match))
    assert "discord" not in guild.cache.down_since
    await server.set_role(BOT_ROLE, held)
    await eventually(lambda: guild.cache.reachable(guild.match))
    await server.dispatch("GUILD_DELETE", {"id": str(GUILD)})
    await eventually(lambda: not guild.cache.reachable(guild.match))
    assert "discord" not in guild.cache.down_since


async def test_a_removal_while_the_bot_was_down_stops_that_game_alone_until_it_is_invited_back(guild, server):
    await server.gather(6, "狼人杀")
    await guild.close()
    server.has_bot = False
    await guild.open()
    await eventually(lambda: guild.cache.lost_rooms)
    assert "discord" not in guild.cache.down_since and "📋" in await server.asks(2001, "状态")
    await server.invite()
    await eventually(lambda: guild.cache.reachable(guild.match))
