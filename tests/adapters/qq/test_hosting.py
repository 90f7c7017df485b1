"""A host's commands for the clock, and a stray ballot's receipt, through the gateway."""

from datetime import datetime
from zoneinfo import ZoneInfo

from moonwarden.adapters.delivery import triage
from moonwarden.engine.service.timetable import DAY
from tests.club import eventually
from tests.standins.onebot import DIRECTOR, GROUP


async def pass_time(club, moment):
    club.now = moment
    await club.wake()


async def test_a_host_pauses_retimes_and_nudges_a_classic_game_and_the_group_gets_a_last_call(club, qq):
    cards = await qq.gather(9, "/创建 狼人杀")
    await qq.tells_group(DIRECTOR, "/催一下", "导演提醒")
    for user in cards:
        await qq.hears(user, "导演在提醒所有人")
    await pass_time(club, club.match().remind_at)
    await qq.hears(GROUP, "就要结束了")

    left, paused = club.match().deadline - club.now, club.now
    await qq.tells_group(DIRECTOR, "/暂停 3天", "自动继续")
    assert club.match().resume_at == paused + 3 * DAY
    day = datetime.fromtimestamp(paused + 4 * DAY, ZoneInfo("Asia/Shanghai"))
    await club.direct(f"暂停 到{day.month}月{day.day}日")
    await qq.tells_group(1001, "/时间表", f"暂停中，{day.month}月{day.day}日")
    await pass_time(club, club.match().resume_at)
    await qq.hears(GROUP, "计时恢复")
    assert club.match().deadline == club.now + left

    await qq.tells_group(DIRECTOR, "/时间表 发言=2分钟", "修改了时间表")
    await club.until("speech")
    assert club.match().deadline == club.now + 120


async def test_a_ballot_that_waits_for_a_digest_gets_an_ok_sign(club, qq, monkeypatch):
    monkeypatch.setattr(triage, "LIVELY", 0)
    await club.blood_moon()
    await club.until("day")
    await club.close()
    await club.open(send_pace=0.01)
    await qq.tells_group(1001, "/投票 3", "🗳")
    stray = await qq.say(1002, "投票 3")
    await eventually(lambda: qq.marked == [stray["message_id"]])
