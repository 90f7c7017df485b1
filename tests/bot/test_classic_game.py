"""Nine people play classic werewolf through the real process, on real deadlines. Nobody sends 推进."""

import asyncio
import re

from tests.standins.onebot import GROUP

from .test_whole_game import bot, command, qq  # noqa: F401

# A vote is long, so it must end by itself for the game to end in time.
CREATE = "/创建 狼人杀 夜晚=1秒 后半夜=1秒 天亮=1秒 发言=1秒 遗言=1秒 放逐投票=10分钟"


async def test_nine_players_speak_in_turn_and_vote_out_the_wolves(bot, qq):  # noqa: F811
    cards = {card.seat: card for card in (await qq.gather(9, CREATE)).values()}
    wolves = [seat for seat, card in cards.items() if card.role == "狼人"]
    victim = next(seat for seat, card in cards.items() if card.role == "平民")
    receipt = await qq.asks(cards[wolves[0]].user, f"刀{victim}", "杀人")
    night_dead = [victim] if "已记下" in receipt else []  # A loaded machine may be too late for the night.
    out, called, seen = list(night_dead), [], 0

    while "游戏结束" not in qq.everything(GROUP):
        await qq.until(lambda seen=seen: qq.inbox[GROUP][seen:])
        text, seen = qq.inbox[GROUP][seen], seen + 1
        if call := re.search(r"请 (\d+)号 .*(发言|留遗言)", text):
            called.append(seat := int(call[1]))
            assert f"@{cards[seat].user}" in text
            if len(called) != 2:  # That one stays silent, and runs out of time.
                await qq.say(cards[seat].user, "我是好人，过")
        elif "放逐投票】" in text:
            target = next(seat for seat in wolves if seat not in out)
            voters = [card for seat, card in cards.items() if seat not in out]
            await asyncio.gather(*(qq.asks(card.user, f"投{target}", "已记下") for card in voters))
            out.append(target)

    everything = qq.everything(GROUP)
    assert "好人阵营获胜" in everything
    assert re.findall(r"昨夜出局：(\d+)号", everything) == [str(seat) for seat in night_dead]
    assert re.findall(r"(\d+)号 \S+ 被放逐出局", everything) == [str(seat) for seat in wolves]
    assert set(called) == set(cards)
    await qq.hears(cards[victim].user, "你赢了")
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
