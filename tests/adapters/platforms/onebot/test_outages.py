"""No stage closes while players cannot reach the bot."""

import pytest

from moonwarden.bot.clock import Clock
from moonwarden.engine.service import runner
from moonwarden.engine.service.timetable import HOUR
from tests.club import eventually
from tests.standins.onebot import DIRECTOR, GROUP, WORDINGS


async def test_a_disconnected_gateway_stops_the_clock_and_the_time_is_given_back(club, qq):
    await club.blood_moon("快速")
    deadline = club.match().deadline
    await club.disconnect()
    club.now += HOUR
    await club.wake()
    await club.connect()
    await qq.hears(GROUP, "失联了约 1 小时")
    assert (club.match().state.stage, club.match().deadline) == ("early", deadline + HOUR)


async def test_time_that_the_process_was_down_is_given_back(club, qq):
    await club.blood_moon("快速")
    deadline = club.match().deadline
    club.now += 30
    await Clock(club.service, ["qq"]).pulse()
    await club.close()
    club.now += HOUR
    await club.open()
    assert (club.match().state.stage, club.match().deadline) == ("early", deadline + HOUR)


async def test_messages_sent_meanwhile_are_fetched_and_handled_once_in_order(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    await qq.asks(seer.user, "占卜 1")
    await club.disconnect()
    for target in (2, 3):
        club.now += 5
        await qq.dm(seer.user, f"占卜 {target}")
    await qq.say(2001, "/报名")
    await club.connect()
    await qq.hears(GROUP, "玩家2001 排在候补")
    await club.quiet()
    assert [order.targets for order in club.match().state.orders] == [(3,)]
    assert qq.everything(seer.user).count("已记下") == 3


async def test_a_gateway_that_keeps_no_history_still_comes_back(club, qq):
    await club.blood_moon()
    qq.keeps_history = False
    await club.disconnect()
    await club.connect()
    await qq.asks(1001, "状态", "你是")


async def test_a_gateway_that_falls_silent_or_is_logged_out_is_an_outage(club, qq):
    await club.blood_moon()
    beat = {"post_type": "meta_event", "meta_event_type": "heartbeat"}
    for sign in (
        {**beat, "interval": 5, "status": {"online": True}},
        {**beat, "interval": 30_000, "status": {"online": False}},
    ):
        await qq.emit(**sign)
        await eventually(lambda: not club.cache.reachable(club.match()))
        await qq.emit(**beat, interval=30_000, status={"online": True})
        await eventually(lambda: club.cache.reachable(club.match()))


async def test_a_heartbeat_that_says_online_does_not_cancel_a_logout(club, qq):
    await club.blood_moon()
    await qq.emit(post_type="notice", notice_type="bot_offline")
    await qq.emit(post_type="meta_event", meta_event_type="heartbeat", interval=30_000, status={"online": True})
    await qq.ping()
    await club.service.run(lambda work: None)
    assert not club.cache.reachable(club.match())
    assert not [call for call in qq.calls if "history" in call["action"]]
    await qq.asks(1001, "状态", "你是")
    await eventually(lambda: club.cache.reachable(club.match()))


async def test_one_unreachable_player_holds_up_nobody_and_later_gets_what_was_missed(club, qq):
    roles = await club.blood_moon()
    wolf, father = roles["狼人"], roles["父狼"]
    qq.strangers.add(father.user)
    await qq.asks(wolf.user, "群聊 在吗", "在吗")
    await qq.hears(DIRECTOR, f"发给 {father.seat}号")
    assert club.cache.reachable(club.match())
    assert f"涉及玩家：{father.seat}号" in await club.direct("上帝视角", "未送达")
    await club.close()
    await club.open()
    qq.strangers.clear()
    await qq.asks(father.user, "状态", "在吗")


async def test_a_message_that_gets_through_brings_those_that_were_given_up_on(club, qq):
    roles = await club.blood_moon()
    wolf, father = roles["狼人"], roles["父狼"]
    qq.strangers.add(father.user)
    await qq.dm(wolf.user, "群聊 在吗")
    await club.quiet()
    qq.strangers.clear()
    await qq.dm(wolf.user, "群聊 人呢")
    await qq.hears(father.user, "在吗")


@pytest.mark.parametrize("wording", WORDINGS.values(), ids=WORDINGS)
async def test_a_send_that_times_out_is_tried_once_more_and_says_so(club, qq, wording):
    qq.wording = wording
    seer = (await club.blood_moon())["占卜师"]
    qq.timing_out.add(seer.user)
    await qq.dm(seer.user, "占卜 1")
    await club.quiet()
    first, second = (text for text in qq.inbox[seer.user] if "已记下" in text)
    assert second == f"（补发，可能重复）\n{first}"


async def test_a_new_account_takes_over_and_players_get_what_they_missed(club, qq):
    roles = await club.blood_moon()
    wolf, father = roles["狼人"], roles["父狼"]
    await club.disconnect()
    qq.self_id = 43
    qq.strangers.add(father.user)
    await club.connect()
    await qq.hears(GROUP, "我换了账号（43）")
    await qq.asks(wolf.user, "群聊 新号能收到吗", "新号")
    await club.quiet()
    await qq.emit(post_type="request", request_type="friend", user_id=father.user, flag=f"request-{father.user}")
    await qq.hears(father.user, "新号能收到吗")


async def test_a_new_account_fetches_what_the_old_one_missed_and_not_what_it_had_carried_out(club, qq):
    await club.blood_moon()
    await qq.tells_group(DIRECTOR, "/推进", "深夜")
    await club.disconnect()
    club.now += 5
    await qq.say(2001, "/报名")
    qq.self_id = 43
    await club.connect()
    await qq.hears(GROUP, "玩家2001 排在候补")
    assert club.match().state.stage == "deep"


async def test_paced_messages_to_one_recipient_share_a_message_and_keep_their_order(club, qq):
    await club.close()
    await club.open(send_pace=0.05)
    for word in ("语言", "提醒", "切换", "状态"):
        await qq.dm(5, f"规则 {word}测试")
    await qq.hears(5, "状态测试")
    heard = qq.everything(5)
    assert len(qq.inbox[5]) < 4
    assert heard.index("语言测试") < heard.index("提醒测试") < heard.index("切换测试") < heard.index("状态测试")


async def stall_at_the_second_part(club, qq, words):
    await club.blood_moon()
    for word in words:
        await club.direct(f"公告 {word * 700}")
    qq.unanswered = lambda text: "乙乙" in text
    await qq.asks(1001, "记录 公开", "乙乙")


async def test_a_long_message_resumes_at_the_part_that_was_in_flight(club, qq):
    await stall_at_the_second_part(club, qq, "甲乙丙")
    await club.close()
    qq.unanswered = lambda text: False
    await club.open()
    await club.quiet()
    assert [qq.everything(1001).count(word * 700) for word in "甲乙丙"] == [1, 2, 1]


async def test_a_long_message_that_is_worded_anew_after_a_restart_is_sent_whole(club, qq):
    await stall_at_the_second_part(club, qq, "甲乙")
    await qq.dm(1001, "语言 English")
    await eventually(lambda: club.cache.person("qq:user:1001").language)
    await club.close()
    qq.unanswered = lambda text: False
    await club.open()
    await club.quiet()
    assert [qq.everything(1001).count(word * 700) for word in "甲乙"] == [2, 2]


async def test_a_send_is_recorded_as_soon_as_the_gateway_confirms_it(club, qq, monkeypatch):
    monkeypatch.setattr(runner, "OUTCOME_DELAY", HOUR)
    commits = []
    club.service.listeners.append(commits.append)
    await qq.asks(1001, "规则 女巫")
    await eventually(lambda: any(each.outcomes for each in commits))
    assert await club.service.archive.pending_messages() == []
