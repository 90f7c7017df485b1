"""Nobody's time runs out before they could have acted, and a host can pause, retime and nudge."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from moonwarden.adapters.delivery.transport import Held
from moonwarden.adapters.parser.moments import read_end
from moonwarden.engine.service import deadlines, stage_clock
from moonwarden.engine.service.timetable import DAY, HOUR, MINUTE
from tests.club import eventually
from tests.ticking import NOON

ZONE = "Asia/Shanghai"


def local(moment):
    return f"{datetime.fromtimestamp(moment, ZoneInfo(ZONE)):%m-%d %H:%M}"


async def test_a_quick_stage_lasts_its_whole_length_after_the_last_slot(bot):
    crowd, game = await bot.deal("猫武士 快速", 60), await bot.blood_moon("快速")
    await bot.restart(pace=1)
    await crowd.direct("推进")
    await game.direct("推进")
    length = stage_clock.least_length(game.match)
    assert game.match.deadline == bot.now + length + 2 * 14
    await bot.wait(40)
    assert 0 < bot.cache.unprompted[game.match.id] <= game.match.deadline - length + 10


async def test_a_stage_waits_for_slots_that_others_have_delayed(bot):
    game = await bot.blood_moon("快速 深夜=20秒")
    crowds = [await bot.deal("猫武士", 60) for _ in range(3)]
    await bot.restart(pace=1)
    for each in (game, *crowds):
        await each.direct("推进")
    while game.match.state.stage == "deep":
        await bot.wait()
    assert bot.heard(game.room, "顺延")
    assert all(bot.heard(game.holder(role), "深夜")[0].at <= bot.now - 10 for role in ("werewolf", "wolf_father"))


async def test_an_outage_over_the_deadline_leaves_time_to_answer(bot):
    game = await bot.blood_moon("快速")
    bot.now = game.match.deadline - 2
    bot.worker.disconnected()
    await bot.wait(30)
    bot.worker.connected()
    await bot.settle()
    assert game.match.state.stage == "early" and game.match.deadline == bot.now + stage_clock.answer_time(game.match)


async def test_a_speakers_turn_has_its_own_length_and_no_last_call(bot):
    game = await bot.deal("狼人杀", 9)
    while not game.match.public_view.speaker:
        await bot.jump(game.match.wake_at)
    assert game.match.deadline - bot.now == stage_clock.stage_of(game.match).turn * MINUTE
    assert game.match.remind_at is None


@pytest.mark.parametrize(("pace", "calls"), [("快速", 1), ("", 0)])
async def test_the_group_gets_a_last_call_at_the_quick_pace(bot, pace, calls):
    game = await bot.blood_moon(pace)
    await bot.jump(game.match.remind_at)
    assert len(bot.heard(game.room, "就要结束了")) == calls and game.match.state.stage == "early"


async def test_a_last_call_that_was_held_past_its_deadline_is_not_sent(bot):
    def hold(sent):
        raise Held

    game = await bot.deal("狼人杀", 9)
    bot.platform.fate = hold
    for _ in range(2):
        bot.now = game.match.wake_at + 1
        await bot.service.run(partial(deadlines.wake, match=game.match))
        await eventually(lambda: any("就要结束了" in sent.text for sent in bot.platform.tried))
    bot.platform.fate = bot.platform.show
    bot.worker.try_again(game.room)
    await eventually(lambda: bot.heard(game.room, "后半夜"))
    assert not bot.heard(game.room, "就要结束了")


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("3天", "03-21 12:00"),
        ("半小时", "03-18 12:30"),
        ("两周", "04-01 12:00"),
        ("到4月8日", "04-08 12:00"),
        ("到四月八號 ２０：３０", "04-08 20:30"),
        ("到1月8日", "01-08 12:00"),
        ("到 2030-3-20", "03-20 12:00"),
        ("到5号", "04-05 12:00"),
        ("到明天晚上8点半", "03-19 20:30"),
        ("到今晚9点", "03-18 21:00"),
        ("到明晚12点", "03-20 00:00"),
        ("到9:00", "03-19 09:00"),
        ("到周五", "03-22 12:00"),
        ("到下周一", "03-25 12:00"),
        ("for 3 days", "03-21 12:00"),
        ("until Apr 8 8pm", "04-08 20:00"),
        ("until tomorrow 20:00", "03-19 20:00"),
        *((text, None) for text in ("3", "到2月30日", "到25点", "到", "吃饭")),
    ],
)
def test_the_end_of_a_pause_is_read_as_people_write_it(text, end):
    moment = read_end(text, NOON, ZONE)
    assert (moment and local(moment)) == end


async def test_a_timed_pause_ends_by_itself_over_a_restart_and_keeps_the_hours(bot):
    game = await bot.blood_moon()
    deadline = game.match.deadline
    assert "3月21日 12:00 自动继续" in await bot.say(game.director, "/暂停 3天", game.room)
    await bot.restart(pace=0)
    await bot.jump(NOON + 3 * DAY - 1)
    assert game.match.deadline is None
    await bot.wait()
    assert game.match.deadline == deadline + 3 * DAY and bot.heard(game.room, "计时恢复")


async def test_resuming_early_cancels_the_timed_end(bot):
    game = await bot.blood_moon()
    for text in ("暂停 到3月20日", "继续", "暂停"):
        assert "已办" in await game.direct(text)
    await bot.jump(NOON + 3 * DAY)
    assert game.match.deadline is None


@pytest.mark.parametrize(("text", "answer"), [("暂停 3", "暂停 3天"), ("暂停 到1月8日", "90 天")])
async def test_a_pause_that_is_unclear_or_too_long_is_refused(bot, text, answer):
    game = await bot.blood_moon()
    assert answer in await game.direct(text) and game.match.deadline


async def test_a_new_timetable_is_announced_and_moves_the_open_stage_with_notice(bot):
    game = await bot.blood_moon()
    await game.until("day")
    await bot.jump(game.match.deadline - 3 * HOUR)
    await game.direct("时间表 白天=19:30")
    assert local(game.match.deadline).endswith("19:30") and bot.heard(game.room, "修改了时间表")
    await game.direct("时间表 白天=15:00")
    assert game.match.deadline == bot.now + 30 * MINUTE
    await game.direct("时间表 每阶段=3分钟")
    await game.until("dusk")
    assert game.match.deadline == bot.now + 3 * MINUTE


async def test_the_timetable_changes_no_rule_and_only_for_a_director(bot):
    game = await bot.blood_moon()
    setup = game.match.setup
    assert "只改时间" in await game.direct("时间表 马甲")
    assert "❌" in await bot.say(game.user(1), "时间表 快速")
    assert "21:20" in await bot.say(game.user(1), "时间表") and game.match.setup == setup


async def test_a_nudge_reaches_everybody_once_and_tells_the_host_nothing(bot):
    game = await bot.blood_moon(host_plays=True)
    await game.until("deep")
    bot.forget()
    await bot.say(game.director, "/催一下", game.room)
    assert all(len(bot.heard(user, "提醒所有人")) == 1 for user in game.users)
    assert bot.heard(game.holder("werewolf"), "杀人") and "号" not in bot.heard(game.room)[0].text
    assert "刚刚催过" in await bot.say(game.director, "/催一下", game.room)
