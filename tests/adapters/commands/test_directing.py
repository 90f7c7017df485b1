"""The director's commands."""

import pytest

from moonwarden.engine.service.timetable import HOUR, MINUTE
from tests.standins.onebot import DIRECTOR, GROUP


@pytest.fixture
async def roles(club):
    return await club.blood_moon("快速")


def seat_of(club, card):
    return club.match().state.seat(card.seat)


@pytest.mark.parametrize("command", ["推进", "上帝视角", "红牌 3", "撤销", "流局", "代行 3 投票 1", "导出", "结算"])
async def test_a_player_cannot_direct(club, qq, roles, command):
    entries = club.match().entries
    await qq.asks(1001, command, "只有本局导演")
    assert club.match().entries == entries


async def test_secrets_are_never_shown_in_the_group(qq, roles):
    assert "狼人" not in await qq.tells_group(DIRECTOR, "/上帝视角", "请私聊")


async def test_a_pause_keeps_the_time_left_and_still_takes_orders(club, qq, roles):
    left = club.match().deadline - club.now
    await club.direct("暂停")
    club.now += HOUR
    await club.wake()
    await qq.asks(roles["占卜师"].user, "占卜 1", "暂停中")
    await club.direct("继续")
    await club.direct("延长 半小时")
    assert (club.match().state.stage, club.match().deadline) == ("early", club.now + left + 30 * MINUTE)
    await club.direct("延长 很久", "例如：延长 30分钟")


async def test_the_overview_shows_roles_and_pending_orders_and_the_account_says_why(club, qq, roles):
    wolf, tough = roles["狼人"], roles["硬汉"]
    await qq.asks(wolf.user, f"杀人 {tough.seat}")
    await club.direct("上帝视角", "")
    assert f"玩家{wolf.user}：狼人" in qq.everything(DIRECTOR)
    assert f"⏳ 杀人 → {tough.seat}号" in qq.everything(DIRECTOR)
    await club.until("election")
    await club.direct("结算", f"玩家{tough.user} 的坚韧挡下一次死亡")


async def test_the_director_acts_for_a_player_who_is_told(club, qq, roles):
    seer = roles["占卜师"]
    await club.direct(f"代行 {seer.seat} 验1")
    assert "导演代你提交" in await qq.hears(seer.user, "占卜 → 1号")
    await club.direct(f"代行 {seer.seat} 毒药 1", "没有「毒药」")


async def test_the_director_corrects_health_role_side_and_skills(club, qq, roles):
    card = roles["硬汉"]
    for words in ("女巫", "阵营 狼人阵营", "+占卜", "－毒药", "出局", "存活"):
        await club.direct(f"修正 {card.seat} {words}")
    seat = seat_of(club, card)
    assert (seat.role, seat.faction, seat.status) == ("witch", "wolf", "healthy")
    assert set(seat.skills) >= {"medium", "antidote", "divine"}
    assert "poison" not in seat.skills
    await club.direct(f"修正 {card.seat} 受伤", "不是本局的")


async def test_every_intervention_is_in_the_final_reveal(club, qq, roles):
    for command in ("黄牌 3 场外交流", "红牌 " + str(roles["病人"].seat), "公告 请守规矩", "推进", "暂停", "流局"):
        await club.direct(command)
    heard = qq.everything(GROUP)
    assert "被黄牌警告（第 1 张）。\n理由：场外交流" in heard
    reveal = heard.partition("导演的操作：")[2]
    assert all(word in reveal for word in ("黄牌 3号", "红牌", "发公告", "暂停", "流局", "提前结束阶段 1 次"))


async def test_a_hold_shows_the_director_a_resolution_before_anyone_else(club, qq, roles):
    seer = roles["占卜师"]
    await club.until("dawn")
    await qq.asks(seer.user, "占卜 1")
    await club.direct("预审 开", "预审已开")
    club.now = club.match().deadline
    await club.wake()
    assert "占卜结果" in await qq.hears(DIRECTOR, "预审")
    await qq.asks(seer.user, "占卜 2", "来晚了")
    assert "占卜结果" not in qq.everything(seer.user)
    await club.direct("推进")
    await qq.hears(seer.user, "占卜结果：1号")
    await club.until("election")  # Without the director, a hold ends by itself.


async def test_an_appeal_brings_the_raw_message_and_how_it_was_read(qq, roles):
    seer = roles["占卜师"]
    await qq.asks(seer.user, "驗七號")
    await qq.asks(seer.user, "申诉 我想验的是一号", "已转给导演")
    appeal = await qq.hears(DIRECTOR, "我想验的是一号")
    assert "「驗七號」" in appeal
    assert "占卜 → 7号" in appeal


async def test_a_director_who_plays_has_the_pace_and_no_secrets(club, qq):
    await qq.gather(12, first=DIRECTOR)
    for command in ("上帝视角", "结算", "导出", "撤销", "红牌 3", "预审 开", "替补 3"):
        await qq.asks(DIRECTOR, command, "你自己也在参赛")
    assert await club.unheard_by([DIRECTOR], qq.asks(1001, "申诉 我是狼", "不能看你的私聊"))
    await club.direct("推进")
    await qq.hears(GROUP, "导演提前结束了本阶段")


async def test_directors_are_added_and_replaced_in_the_open(club, qq, roles):
    await qq.mention(DIRECTOR, "/副导演 ", 2001)
    await qq.hears(GROUP, "2001 成为本局导演之一")
    await qq.asks(2001, "上帝视角", "狼人")
    await qq.mention(2001, "/移交 ", 2002)
    await qq.hears(GROUP, "改由 2002 导演")
    await qq.asks(2001, "推进", "❌")
    await qq.tells_group(2001, "/报名", "不能再上场")
    await qq.mention(1001, "/移交 ", 1001)
    await qq.hears(GROUP, "只有本局导演")


async def test_a_substitute_gets_the_seat_and_its_history_and_the_old_account_is_cut_off(club, qq, roles):
    wolf, father = roles["狼人"], roles["父狼"]
    await qq.asks(father.user, "群聊 之前的计划")
    await qq.asks(wolf.user, f"杀人 {roles['病人'].seat}")
    await club.direct(f"替补 {wolf.seat}", "候补名单是空的")
    for user in (2001, 2002):
        await qq.tells_group(user, "/报名", "候补")
    await club.direct(f"替补 {wolf.seat} 玩家2002")
    assert "⏳ 杀人" in await qq.hears(2002, "你接手了")
    await qq.asks(2002, "记录", "之前的计划")
    assert await club.unheard_by([wolf.user], qq.asks(father.user, "群聊 换人之后"))
    await qq.hears(2002, "换人之后")
    for message in ("群聊 我还在", "状态", "记录", "杀人 1"):
        await qq.asks(wolf.user, message, "没有参加任何对局")
    await qq.tells_group(wolf.user, "/报名", "不能再上场")
    await qq.asks(roles["占卜师"].user, "占卜 玩家2002", f"→ {wolf.seat}号 玩家2002")


async def test_the_commands_work_in_warriors_too(club, qq):
    cards = await qq.gather(24, "/创建 猫武士")
    deputy = next(card for card in cards.values() if card.role == "族长")
    await qq.tells_group(2001, "/报名", "候补")
    await club.direct(f"修正 {deputy.seat} +善战")
    victim = next(card for card in cards.values() if card.role == "武士")
    await club.direct(f"代行 {deputy.seat} 善战 {victim.seat}")
    assert seat_of(club, victim).status == "injured"
    assert "收不回来" in await club.undo("善战")
    assert seat_of(club, victim).status == "healthy"
    await club.direct(f"替补 {victim.seat}")
    await qq.asks(2001, "状态", "武士")
    await club.direct("导出", "族长")
