"""When the disk, the database, the rules or the machine's clock fail, nothing changes and somebody is told."""

import sqlite3
from contextlib import closing

import pytest

from moonwarden.bot.clock import Clock
from moonwarden.engine.games import rules_of
from moonwarden.engine.service import datafile
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.runner import KEEP_RECENT, tidy
from moonwarden.engine.service.timetable import DAY, HOUR
from tests.standins.onebot import DIRECTOR, GROUP


def pragma(club, setting):
    club.service._store._writer.execute(f"PRAGMA {setting}")


async def test_on_a_full_disk_an_order_gets_no_receipt_and_can_be_sent_again(club, qq):
    roles = await club.blood_moon()
    wolf, father = roles["狼人"], roles["父狼"]
    pragma(club, "max_page_count=1")
    saved = 0
    while "写不进去" not in await qq.asks(wolf.user, f"群聊 第{saved}条" + "嗷" * 700):
        saved += 1
    pragma(club, "max_page_count=1000000")
    await qq.asks(wolf.user, "群聊 恢复了", "恢复了")
    await qq.hears(father.user, "恢复了")
    assert qq.everything(father.user).count("💬") == saved + 1


async def test_while_the_database_is_locked_no_order_is_taken_and_no_stage_closes(club, qq):
    seer = (await club.blood_moon("快速"))["占卜师"]
    clock, deadline = Clock(club.service, ["qq"]), club.match().deadline
    pragma(club, "busy_timeout=1")
    with closing(sqlite3.connect(club.folder / datafile.FILE_NAME)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        order = await qq.dm(seer.user, "占卜 1")
        await qq.hears(seer.user, "写不进去")
        club.now = deadline
        await clock.wake()
        assert (club.match().state.stage, club.match().state.orders) == ("early", [])
    await clock.wake()
    assert (club.match().state.stage, club.match().deadline > club.now) == ("early", True)
    await qq.emit(**order)  # As a gateway's history would bring it again.
    await club.quiet()
    assert club.match().state.orders == []
    await qq.asks(seer.user, "占卜 1", "已记下")


async def test_a_jump_of_the_clock_closes_nothing(club, qq):
    await club.blood_moon("快速")
    clock, deadline = Clock(club.service, ["qq"]), club.match().deadline
    for jump in (-HOUR, DAY + HOUR):
        club.now += jump
        await clock.wake()
    assert (club.match().state.stage, club.match().deadline) == ("early", deadline + DAY)
    await qq.hears(GROUP, "时间已补回")


@pytest.fixture
def break_hook(monkeypatch):
    def half_done(state, *args):
        state.seats.pop()
        raise KeyError("3 is the werewolf")

    return lambda hook: monkeypatch.setattr(rules_of("bloodmoon"), hook, half_done)


async def test_when_the_rules_raise_nothing_changes_and_the_director_is_told(club, qq, break_hook, caplog):
    seer = (await club.blood_moon())["占卜师"]
    before = encode(club.match())
    break_hook("placed")
    assert await club.unheard_by([GROUP], qq.asks(seer.user, "占卜 1", "程序出错了"))
    await qq.hears(DIRECTOR, "出错")
    assert encode(club.match()) == before
    assert "KeyError" in caplog.text
    assert "werewolf" not in caplog.text


async def test_a_stage_that_cannot_close_pauses_the_game(club, qq, break_hook, monkeypatch):
    await club.blood_moon()
    break_hook("close_stage")
    club.now = club.match().deadline
    await Clock(club.service, ["qq"]).wake()
    await qq.hears(GROUP, "对局已暂停")
    assert (club.match().deadline, len(club.match().state.seats)) == (None, 14)
    monkeypatch.undo()
    await club.direct("继续")
    await club.until("deep")


async def test_tidying_forgets_old_replies_and_keeps_every_history(club, qq):
    await club.blood_moon()
    await club.blood_moon(group=2, first=2001)
    await qq.tells_group(DIRECTOR, "/流局", "流局", group=2)
    await club.quiet()
    club.now += KEEP_RECENT + 1
    await club.service.run(tidy)
    assert list(club.cache.matches) == [1]
    assert await club.service.archive.heard_keys() == {}
    assert (await club.service.archive.match(2)).phase == "ended"
    await qq.asks(1001, "记录", "你的身份牌")
