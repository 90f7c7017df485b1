"""What was said while the bot was away is handled once, or its sender is told."""

import sqlite3
from contextlib import closing

import pytest

from moonwarden.adapters.qq import history
from moonwarden.engine.service import datafile
from moonwarden.engine.service.records import Member
from moonwarden.engine.service.runner import tidy
from moonwarden.engine.service.timetable import DAY
from tests.engine.service.test_faults import pragma
from tests.standins.onebot import DIRECTOR, GROUP


async def test_a_command_under_hundreds_of_messages_is_found(club, qq):
    await club.blood_moon()
    await club.disconnect()
    await qq.say(2001, "/报名")
    for _ in range(400):
        await qq.say(1001, "哈哈")
    await club.connect()
    await qq.hears(GROUP, "玩家2001 排在候补")
    await club.quiet()
    assert "没收到" not in qq.everything(GROUP)


@pytest.mark.parametrize("stalls", [1, 2])
async def test_a_slow_chat_is_asked_again_and_costs_the_others_nothing(club, qq, monkeypatch, stalls):
    roles = await club.blood_moon()
    seer, wolf = roles["占卜师"], roles["狼人"]
    left = [stalls]
    gateway = type(club.session.gateway())
    fetch = gateway.history

    async def slowly(self, chat, cursor):
        if chat.number == seer.user and left[0]:
            left[0] -= 1
            raise TimeoutError
        return await fetch(self, chat, cursor)

    monkeypatch.setattr(gateway, "history", slowly)
    await club.disconnect()
    await qq.dm(seer.user, "占卜 1")
    await qq.dm(wolf.user, f"杀人 {seer.seat}")
    await club.connect()
    await club.quiet()
    assert "已记下" in qq.everything(wolf.user)
    assert ("已记下" if stalls == 1 else "请再发一次") in qq.inbox[seer.user][-1]
    assert [chat for chat in qq.inbox if "没收到" in qq.everything(chat)] == [seer.user] * (stalls - 1)


async def test_a_gateway_that_never_answers_holds_live_messages_only_so_long(club, qq, monkeypatch):
    await club.blood_moon()
    monkeypatch.setattr(history, "LONGEST_FETCH", 0.05)
    qq.unanswered = lambda call: "_history" in call
    await club.disconnect()
    await qq.connect()
    await qq.asks(1001, "状态", "你是")
    await qq.hears(GROUP, "私聊和群里的指令可能没收到")
    assert "没收到" not in qq.everything(1001), "one message tells them all"


async def test_an_advance_that_was_sent_again_and_again_to_a_silent_bot_closes_one_stage(club, qq):
    await club.blood_moon()
    await club.disconnect()
    for _ in range(3):
        await qq.say(DIRECTOR, "/推进")
        club.now += 20
    await club.connect()
    await qq.hears(GROUP, "仍要推进请再发一次")
    await club.quiet()
    assert club.match().state.stage == "deep"


async def test_an_order_refused_by_a_locked_database_stays_refused_though_qqs_clock_is_ahead(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    pragma(club, "busy_timeout=1")
    with closing(sqlite3.connect(club.folder / datafile.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        await qq.dm(seer.user, "占卜 1", time=club.now + 30)
        await qq.hears(seer.user, "写不进去")
        await club.close()
    await club.open()
    await club.quiet()
    assert club.match().state.orders == []


async def test_after_four_days_away_no_old_command_runs_again(club, qq):
    await club.blood_moon()
    await qq.tells_group(DIRECTOR, "/推进", "深夜")
    await club.disconnect()
    club.now += 4 * DAY
    await club.service.run(tidy)
    await qq.say(2001, "/报名")
    await club.connect()
    await qq.hears(GROUP, "玩家2001 排在候补")
    await club.quiet()
    assert "可能没收到" in qq.everything(GROUP)
    assert club.match().state.stage == "deep"


async def test_a_stored_member_that_is_no_account_and_an_unreadable_chat_silence_nobody(club, qq):
    seer = (await club.blood_moon())["占卜师"]

    def spoil(work):
        work.touch(club.match())
        club.match().members.append(Member("qq:user:all", "全体成员", directs=True))

    await club.service.run(spoil)
    qq.log[GROUP].append({"message_id": 1, "time": "noon"})
    await club.disconnect()
    await qq.dm(seer.user, "占卜 1")
    await club.connect()
    await qq.hears(seer.user, "已记下")
    await qq.hears(GROUP, "群里那段时间的指令可能没收到")


async def test_a_friend_request_outlives_a_restart(club, qq):
    qq.strangers.add(2001)
    await qq.emit(post_type="request", request_type="friend", user_id=2001, flag="request-2001")
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await club.close()
    await club.open()
    await qq.tells_group(2001, "/报名", "报名成功")


async def test_a_friend_request_that_qq_filtered_is_found_for_a_player_and_left_for_a_stranger(club, qq):
    qq.strangers |= {2001, 2002}
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await qq.tells_group(2001, "/报名", "还不算数")
    qq.filtered |= {2001, 2002}
    club.now += 30
    await club.session.check()
    await qq.hears(GROUP, "玩家2001 报名成功")
    assert qq.strangers == {2002}
