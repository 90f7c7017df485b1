"""Watching, playing again, standings, absence, and the director's word to one seat."""

import re

import pytest

from tests.hall import DIRECTOR as HALL_DIRECTOR
from tests.hall import ROOM
from tests.standins.onebot import DIRECTOR, GROUP, by_role

SIX = "/创建 狼人杀 狼人2 预言家 守卫 平民2"


@pytest.fixture
async def roles(club, qq):
    roles = by_role(await qq.gather(6, SIX))
    await club.quiet()
    return roles


async def test_spectators_have_a_chat_that_no_player_hears(club, qq, roles):
    for user in (2001, 2002):
        await qq.tells_group(user, "/观战", "来观战了")
    assert await club.unheard_by([GROUP, *range(1001, 1007)], qq.asks(2001, "群聊 我猜 3 号 :)", "已发给 1 位"))
    await qq.hears(2002, "玩家2001：我猜 3 号 :)")
    await qq.asks(2001, "上帝视角", "只有本局导演")
    await qq.tells_group(1001, "/观战", "不用观战")
    await qq.tells_group(2002, "/退出", "不再观战")
    await qq.asks(2001, "群聊 有人吗", "没有能收到")


async def test_a_spectator_with_leave_sees_everything_and_can_neither_sit_nor_tell(club, qq, roles):
    await qq.tells_group(2001, "/报名", "候补")
    await qq.tells_group(2001, "/观战 全知", "申请全知观战")
    await qq.tells_group(2002, "/观战", "来观战了")
    await qq.asks(2001, "上帝视角", "只有本局导演")
    await qq.tells_group(2001, "/批准观战", "只有本局导演")
    await club.direct("批准观战 玩家2001")
    await qq.asks(2001, "上帝视角", "预言家")
    await qq.asks(roles["狼人"].user, "群聊 刀预言家")
    await qq.asks(2001, f"查看座位 {roles['狼人'].seat}", "刀预言家")
    await qq.asks(2001, "红牌 1", "只有本局导演")
    assert await club.unheard_by([2002], qq.asks(2001, "群聊 狼是……"))
    await club.direct("替补 1", "候补名单是空的")
    await qq.tells_group(2001, "/观战 退出", "不再观战")
    await qq.tells_group(2001, "/报名", "不能再上场")


async def test_the_dead_have_a_chat_and_their_talk_in_the_group_is_reported_once_a_day(club, qq):
    cards = await qq.gather(9, "/创建 狼人杀")
    first, second, alive = [card for card in cards.values() if card.role == "平民"]
    for card in (first, second):
        await club.direct(f"红牌 {card.seat}")
    assert await club.unheard_by([alive.user], qq.asks(first.user, "群聊 冤啊"))
    await qq.hears(second.user, "冤啊")
    for user in (first.user, first.user, alive.user):
        await qq.say(user, "我有话说")
    await club.quiet()
    assert re.findall(r"已出局的 (\d)号", qq.everything(DIRECTOR)) == [str(first.seat)]


async def test_a_rematch_keeps_the_settings_and_calls_the_same_people_even_a_week_later(club, qq, roles):
    setup = club.match().setup
    await qq.tells_group(DIRECTOR, "/再来一局", "已经有一局")
    await club.direct("流局")
    club.cache.matches.clear()
    await qq.tells_group(1001, "/再来一局", "只有上一局的导演")
    call = await qq.tells_group(DIRECTOR, "/再来一局", "再来一局！")
    assert all(f"玩家{user}" in call for user in range(1001, 1007))
    assert (club.match().phase, club.match().setup, club.match().signed_up()) == ("lobby", setup, [])
    await qq.tells_group(DIRECTOR, "/再来一局", "还没有结束过", group=2)


async def test_standings_count_finished_games_by_role_and_by_group_and_no_computer(club, qq):
    await qq.tells_group(DIRECTOR, SIX)
    for user in range(1001, 1006):
        await qq.tells_group(user, "/报名", "报名成功")
    await qq.tells_group(DIRECTOR, "/补位", "🤖")
    await qq.tells_group(DIRECTOR, "/开始", "共 6 人")
    await qq.tells_group(1001, "/排行榜", "还没有打完")
    wolves = [seat.number for seat in club.match().director_view.seats if seat.role == "werewolf"]
    for seat in wolves:
        await club.direct(f"红牌 {seat}")
    await qq.asks(1000 + wolves[0], "战绩", "狼人：1 局 0 胜")
    await qq.mention(DIRECTOR, "/战绩 ", 1000 + min(wolves))
    assert "狼人：1 局 0 胜" in await qq.hears(GROUP, f"玩家{1000 + min(wolves)} 的战绩")
    await qq.asks(1001, "战绩 血月", "还没有打完")
    board = await qq.tells_group(1001, "/排行榜 狼人杀", "🏆")
    assert sorted(re.findall(r"(\S+)　1 局 1 胜", board)) == [f"玩家{1000 + n}" for n in range(1, 6) if n not in wolves]
    assert "🤖" not in board
    await qq.tells_group(1001, "/排行榜", "还没有打完", group=2)


async def test_an_absence_reaches_the_director_alone_who_can_seat_a_computer(club, qq, roles):
    assert await club.unheard_by([GROUP], qq.asks(1003, "请假 明天出差", "已告诉导演"))
    assert "明天出差" in await qq.hears(DIRECTOR, "3号 玩家1003 请假了")
    await club.direct("替补 3 电脑")
    assert club.match().holder(3).computer


async def test_a_host_who_plays_is_not_told_the_reason_for_an_absence(hall):
    await hall.deal("狼人杀", 6, director_plays=True)
    sent = await hall.send("test:user:3", "请假 我是狼，今晚没空")
    assert "请假了" in sent[HALL_DIRECTOR][0]
    assert "我是狼" not in sent[HALL_DIRECTOR][0]
    assert not sent[ROOM]


async def test_the_director_answers_an_appeal_and_the_end_makes_it_public(club, qq, roles):
    await qq.asks(1003, "申诉 被读错了", "已转给导演")
    await qq.hears(DIRECTOR, "回复 3 内容")
    assert await club.unheard_by([GROUP, 1002], club.direct("回复 3 核对过了，没有错", "已转给 3号"))
    await qq.asks(1003, "记录", "导演对你说：核对过了，没有错")
    await club.direct("流局")
    await qq.hears(GROUP, "私信 3号 玩家1003「核对过了，没有错」")


async def test_the_director_takes_someone_off_the_list(club, qq):
    await qq.tells_group(DIRECTOR, SIX)
    await qq.tells_group(1001, "/报名", "报名成功")
    await qq.tells_group(DIRECTOR, "/踢人", "玩家1001")
    await qq.tells_group(DIRECTOR, "/踢人 玩家1001", "移出了名单")
    assert club.match().signed_up() == []
