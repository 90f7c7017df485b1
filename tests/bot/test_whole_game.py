"""The real process, with a gateway on loopback."""

import sys

import pytest

from tests.standins.onebot import DIRECTOR, GROUP, TOKEN, Gateway, by_role
from tests.standins.process import MOONWARDEN, BotProcess, free_port


@pytest.fixture
def command():
    return (MOONWARDEN,)


@pytest.fixture
async def bot(tmp_path, command):
    port = free_port()
    async with BotProcess(tmp_path, command, qq_token=TOKEN, qq_port=port, qq_pace=0) as process:
        process.port = port
        yield process


@pytest.fixture
async def qq(bot):
    async with Gateway(bot.port) as gateway:
        yield gateway


async def advance(qq):
    """Returns the announcement of the next stage, or of the end."""
    await qq.tells_group(DIRECTOR, "/推进", "导演提前结束")
    seen = max(at for at, text in enumerate(qq.inbox[GROUP]) if "导演提前结束" in text)
    return await qq.until(lambda: next((t for t in qq.inbox[GROUP][seen:] if " 截止\n" in t or "游戏结束" in t), None))


async def vote_out_the_wolves(qq, cards):
    """The village votes out whichever wolf is left. Under distrust it trusts everyone else."""
    announcement = await advance(qq)
    while "游戏结束" not in announcement:
        if "投票】" in announcement:
            ring = (await qq.tells_group(DIRECTOR, "/座位", "电梯楼")).partition("已出局")[0]
            living = [card for card in cards.values() if f"玩家{card.user}" in ring]
            wolves = [card for card in living if card.role in ("狼人", "父狼")]
            villagers = [card for card in living if card not in wolves]
            for at, voter in enumerate(villagers if wolves else ()):
                await qq.asks(voter.user, "状态", "📋")  # Past the stage's prompt.
                if "❌" in await qq.asks(voter.user, f"投票 {wolves[0].seat}"):
                    await qq.asks(voter.user, f"投票 {villagers[at - 1].seat} {villagers[at - 2].seat}")
        announcement = await advance(qq)

    assert "村民阵营获胜" in announcement


async def test_fourteen_players_reach_a_winner_and_an_order_survives_a_sigkill(bot, qq):
    cards = await qq.gather(14)
    roles = by_role(cards)
    wolf, father, victim = roles["狼人"], roles["父狼"], roles["花匠"]
    await qq.asks(wolf.user, "群聊 今晚刀花匠", "今晚刀花匠")
    await qq.hears(father.user, "今晚刀花匠")
    await qq.asks(wolf.user, f"刀{victim.seat}号", f"已记下：杀人 → {victim.seat}号")

    await bot.kill()
    await qq.disconnect()
    await bot.start()
    await qq.connect()

    while "警长竞选" not in await advance(qq):
        pass
    assert f"昨夜出局：{victim.seat}号 玩家{victim.user}。" in qq.everything(GROUP)

    await vote_out_the_wolves(qq, cards)
    await qq.hears(GROUP, "本局种子")
    for card in cards.values():
        assert f"{card.seat}号 玩家{card.user}：{card.role}" in qq.everything(GROUP)
    assert await bot.stop() == 0
    for secret in (TOKEN, "今晚刀花匠", "杀人", "狼人", "Traceback"):
        assert secret not in bot.log


async def test_real_deadlines_drive_a_game_in_which_nobody_answers(qq):
    await qq.gather(12, "/创建 血月 每阶段=1秒 天数上限=1")
    for stage in ("深夜", "凌晨", "破晓", "警长竞选", "讨论与投票", "黄昏"):
        await qq.hears(GROUP, f"·{stage}】")
    await qq.hears(GROUP, "平局")


async def test_a_second_process_on_the_same_data_is_refused(bot, qq):
    bot.env["MOONWARDEN_QQ_PORT"] = str(free_port())
    second = await bot.spawn()
    assert await second.wait() == 2
    assert "Another Moonwarden is already running" in bot.log
    await qq.asks(1001, "帮助", "规则")


# The process itself, but for a known seed: one that draws 四族混战.
SEEDED = "import secrets; secrets.token_hex = lambda _: '7'; from moonwarden.bot.cli.main import app; app()"


@pytest.mark.parametrize("command", [(sys.executable, "-c", SEEDED)], ids=["seeded"])
async def test_twenty_six_cats_reach_a_winner_with_a_prophecy_and_a_word_from_the_dead(qq):
    cards = await qq.gather(26, "/创建 猫武士")

    def cat(role, clan):
        return next(card for card in cards.values() if f"身份：{role}\n阵营：{clan}" in card.text)

    leader, warrior, victim = cat("族长", "雷族"), cat("武士", "雷族"), cat("族长", "风族")
    await qq.asks(leader.user, "宣战 风族", "已发动")
    for fighter in (leader, warrior):
        await qq.asks(fighter.user, f"打{victim.seat}", "已发动")
    await qq.hears(victim.user, "星族之赐")
    while "第2天" not in await advance(qq):
        pass
    await qq.asks(warrior.user, f"战斗 {victim.seat}", "已发动")
    await qq.hears(GROUP, f"玩家{victim.user}")

    await advance(qq)
    await qq.asks(victim.user, "预言 7", "已记下")
    await advance(qq)
    await qq.hears(victim.user, "星族选中了编号 7")
    await qq.asks(victim.user, "魂守 是雷族干的", "✅")
    await qq.hears(cat("巫医", "风族").user, "是雷族干的")

    assert "四族混战" in await advance(qq)
    await advance(qq)
    assert "雷族获胜" in await advance(qq)
    assert [user for user in cards if "是雷族干的" in qq.everything(user)] == sorted(
        [victim.user, cat("巫医", "风族").user]
    )
