"""Creating a game, its settings, and signing up."""

import pytest

from tests.club import OPERATOR
from tests.standins.onebot import DIRECTOR, GROUP


async def test_only_an_admin_or_an_operator_creates_a_game_and_only_one_to_a_group(club, qq):
    await qq.tells_group(1001, "/创建 血月", "只有群主")
    await qq.tells_group(OPERATOR, "／創建　血月", "开始报名")
    await qq.tells_group(DIRECTOR, "/创建 猫武士", "已经有一局")
    await qq.tells_group(DIRECTOR, "/创建 猫武士 饥荒 三力量", "16 到 60 人", group=2)
    assert club.match(2).setup.variants == ("three_powers", "famine")


async def test_the_game_starts_only_for_its_director_and_with_enough_players(club, qq):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    for user in range(1001, 1013):
        await qq.tells_group(user, "/报名", "报名成功")
    await qq.tells_group(1001, "/报名", "已经报过名")
    await qq.tells_group(1001, "/开始", "只有本局导演")
    await qq.tells_group(1012, "/退出", "还有 11 人")
    await qq.tells_group(DIRECTOR, "/开始", "现有 11 人，至少要 12 人")
    await qq.tells_group(1012, "/报名", "（12/14）")
    await qq.tells_group(DIRECTOR, "/开始", "共 12 人")
    await qq.tells_group(1001, "/退出", "不能自行退出")


async def test_a_start_waits_for_sign_ups_in_flight_and_fails_if_they_do(club, qq):
    qq.strangers.add(1012)
    await qq.tells_group(DIRECTOR, "/创建 血月")
    for user in range(1001, 1013):
        await qq.say(user, "/报名")
    await qq.tells_group(DIRECTOR, "/开始", "至少要 12 人")
    assert club.match().phase == "lobby"


async def test_latecomers_wait_and_get_no_seat(club, qq):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    for user in range(1001, 1016):
        await qq.tells_group(user, "/报名", f"玩家{user}")
    assert "候补第 1 位" in qq.inbox[GROUP][-1]
    await qq.tells_group(DIRECTOR, "/开始", "共 14 人")
    await qq.asks(1015, "状态", "没有座位")


async def test_settings_are_shown_to_all_and_frozen_at_the_deal(club, qq):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await qq.tells_group(1001, "/设置 快速", "只有本局导演")
    shown = await qq.tells_group(DIRECTOR, "/设置 警长票数＝２，深夜 21:25 時區：europe/london", "本局设置")
    assert all(each in shown for each in ("警长票数：2", "深夜 至 21:25", "Europe/London"))
    for user in range(1001, 1013):
        await qq.say(user, "/报名")
    await qq.tells_group(DIRECTOR, "/开始", "共 12 人")
    await qq.tells_group(DIRECTOR, "/设置 警长票数=1", "不能再改")
    assert club.match().state.options["sheriff_weight"] == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("警长票数=9", "要在 1 到 5 之间"),
        ("警长票数=nan", "要在 1 到 5 之间"),
        ("警长票数", "后面要写上值"),
        ("飞行=开", "没有「飞行」这项设置"),
        ("深夜=23:00", "按这个顺序排"),
        ("深夜=30", "看不懂时间"),
        ("时区=火星", "没有「火星」这个时区"),
        ("9人", "12 到 14 人"),
        ("事件=关", "逐个关掉"),
        ("节奏=慢", "每日、快速"),
        ("狼人3 巫师", "「巫师」不认识"),
        ("2狼人3巫师", "不认识"),
        ("警长票树=2", "要找的是不是：警长票数"),
    ],
)
async def test_a_bad_setting_is_named_and_changes_nothing(club, qq, words, cause):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await qq.tells_group(DIRECTOR, f"/设置 马甲 {words}", cause)
    assert not club.match().setup.aliases


async def test_a_game_and_a_player_each_have_a_language(club, qq):
    await qq.tells_group(DIRECTOR, "/create bloodmoon english", "Sign-up for Blood Moon is open")
    await qq.asks(1002, "语言 中文", "私聊语言")
    for user in (1001, 1002):
        await qq.tells_group(user, "/join", "is in")
    assert "You have signed up" in qq.inbox[1001][-1]
    assert "你报名了" in qq.inbox[1002][-1]


async def test_a_cancelled_sign_up_frees_the_group(qq):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await qq.tells_group(DIRECTOR, "/流局", "报名已取消")
    await qq.tells_group(DIRECTOR, "/创建 猫武士", "开始报名")


async def test_a_linked_group_shares_the_game_and_a_code_works_once(club, qq):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    command = (await qq.asks(DIRECTOR, "联动", "/联动")).splitlines()[-1]
    await qq.tells_group(1001, command, "只有群主", group=2)
    await qq.tells_group(DIRECTOR, command, "连着 2 个群", group=2)
    await qq.tells_group(DIRECTOR, command, "口令不对", group=3)
    await qq.say(1001, "/报名", group=2)
    await qq.hears(GROUP, "玩家1001 报名成功")
