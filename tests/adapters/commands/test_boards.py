"""A group's own game: casts in chat, kept board files, too few players, and 平衡."""

import asyncio
import re
from collections import Counter

import pytest

from moonwarden.adapters.players import balance
from moonwarden.engine.service import lobby
from tests.hall import DIRECTOR, ROOM
from tests.standins import onebot

BOARD = """名称 = "小镇"
游戏 = "狼人杀"
身份 = "狼人2 预言家 更夫 平民2"
[文案]
开场 = "{opening}"
[自创身份."更夫"]
阵营 = "好人"
现成技能 = ["守护"]
"""


async def says(hall, text, account=DIRECTOR, room=ROOM, **where):
    return "\n".join((await hall.send(account, text, room=room, admin=account == DIRECTOR, **where))[room])


async def gather(hall, count):
    for number in range(1, count + 1):
        await says(hall, "/报名", account := f"test:user:{number}")
        await hall.run(lobby.confirm, account, True)


def dealt(hall):
    return Counter(seat.role for seat in hall.match.director_view.seats)


@pytest.mark.parametrize(
    ("words", "count", "wolves"),
    [("狼人杀", 9, 3), ("狼人杀 预女猎白", 12, 4), ("预女猎白", 12, 4), ("狼人杀 狼人2 预言家 守卫 平民2", 6, 2)],
)
async def test_classic_is_dealt_by_head_count_by_board_or_by_cast_at_the_quick_pace(hall, words, count, wolves):
    await says(hall, f"/创建 {words}")
    await gather(hall, count)
    await says(hall, "/开始")
    assert (dealt(hall).total(), dealt(hall)["werewolf"], hall.match.setup.timetable.quick) == (count, wolves, True)


async def test_the_daily_pace_brings_its_own_defaults_and_a_choice_stands_over_them(hall):
    await hall.deal("狼人杀 每日 狼群白天可聊=关", 6)
    assert [hall.match.state.options[name] for name in ("speech", "pack_talks_by_day")] == ["free", False]


@pytest.mark.parametrize(
    ("game", "cast", "count", "role", "held"),
    [("血月", "狼人2 占卜师 女巫 村民3", 7, "werewolf", 2), ("猫武士", "族长 巫医 武士2", 16, "warrior", 8)],
)
async def test_the_other_games_take_a_cast_too(hall, game, cast, count, role, held):
    await says(hall, f"/创建 {game}")
    assert "身份：" in await says(hall, f"/设置 身份={cast}")
    await gather(hall, count)
    await says(hall, "/开始")
    assert (dealt(hall).total(), dealt(hall)[role]) == (count, held)


async def test_a_cast_that_is_already_won_changes_nothing(hall):
    await says(hall, "/创建 狼人杀 预女猎白")
    assert "❌" in await says(hall, "/设置 身份=预言家 平民5")
    assert len(hall.match.setup.cast) == 12


@pytest.mark.parametrize("game", ["血月", "狼人杀 预女猎白"])
async def test_each_way_out_that_nine_people_are_offered_leads_to_a_deal(hall, game):
    for place in range(2):
        await says(hall, f"/创建 {game}")
        await gather(hall, 9)
        ways = re.findall("发「(.+?)」", await says(hall, "/开始"))
        await says(hall, ways[place])
        assert "开局，共" in await says(hall, "/开始")
        await says(hall, "/流局")


async def test_a_pasted_board_is_kept_for_its_group_and_copied_into_the_game(hall):
    padding = "# 注释\r\n" * 500
    assert "已保存" in await says(hall, f"/板子\n{BOARD.format(opening='起雾了。')}{padding}")
    assert "请写明玩什么" in await says(hall, "/创建 小镇", room="test:room:2")
    await says(hall, "/创建 小镇 天数上限=9")
    await gather(hall, 6)
    assert "已更新" in await hall.direct(BOARD.format(opening="下雨了。"))
    assert "起雾了。" in await says(hall, "/开始")
    assert "已删除" in await says(hall, "/板子 删除 小镇")
    assert "更夫" in await hall.direct("上帝视角")


async def test_an_uploaded_board_is_kept_and_a_bad_one_names_its_line(hall):
    data = BOARD.format(opening="起雾了。").encode("utf-8-sig")
    assert "只有群管理员" in await says(hall, "/板子", "test:user:7", attachment=data)
    assert "第 3 行" in await says(hall, "/板子", attachment=data.replace("平民".encode(), "贫民".encode()))
    assert "换一个名称" in await says(hall, "/板子", attachment=data.replace("小镇".encode(), "快速".encode()))
    assert "16 KB" in await says(hall, "/板子 " + "名称 = 1\n" * 9000)
    await says(hall, "/板子", attachment=data)
    assert "本群的板子：小镇\n" in await says(hall, "/板子", "test:user:7")


async def test_a_board_is_simulated_while_the_bot_goes_on_answering(club, qq, monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 20)
    await qq.tells_group(onebot.DIRECTOR, "/板子 " + BOARD.format(opening="起雾了。"), "已保存")
    await qq.tells_group(1001, "/平衡 小镇", "只有导演")
    await qq.tells_group(onebot.DIRECTOR, "/平衡 狼人杀 30", "6 到 18")
    await qq.tells_group(onebot.DIRECTOR, "/平衡 小镇", "正在按 6 人试打")
    await qq.tells_group(onebot.DIRECTOR, "/平衡 小镇", "另一个板子")
    await asyncio.gather(*club.dispatcher.background._tasks)
    result = await qq.hears(onebot.GROUP, "试打 20 局")
    assert sum(map(int, re.findall(r"(\d+)%（±\d+）", result))) == 100
