"""结算 gives the ledger under the day and stage of each event."""

import re

from moonwarden.adapters.commands import explain
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.text import Renderer, catalogue
from tests.adapters.replay.games import DIRECTOR, dealt


async def ask(game, text):
    messages = await game.dispatcher.dispatch(Inbound(f"ask{next(game.keys)}", DIRECTOR, "", text)).done
    renderer = Renderer(catalogue(game.match.game), "zh", game.match.names)
    return "\n".join(renderer.render_lines(message.lines) for message in messages)


async def test_it_gives_results_counts_and_corrections_under_their_stages(tmp_path, monkeypatch):
    async with dealt(tmp_path, size=14) as game:
        wolf, seer, goat, baker = map(game.seat_of, ("werewolf", "seer", "scapegoat", "baker"))
        await game.says(seer, f"占卜 {wolf}")
        await game.until("day")
        await game.says(seer, f"投票 {wolf}")
        await game.says(wolf, f"投票 {seer}")
        await game.until("dusk")
        await game.undo()
        await game.says(0, f"修正 {baker} 狼人")
        await game.until("dusk")
        text = await ask(game, "结算")
        for told in (
            rf"【第1夜·凌晨】\n{seer}号 .*占卜.*\n　查到的是 {wolf}号 \w+：狼人阵营\n【第1天·警长竞选】\n月相",
            rf"【第1天·讨论与投票】\n导演修正 {baker}号 \w+：狼人\n.*转为狼人阵营：导演修正\n"
            r"「投票」计票\n　.*：1 票 ← ",
            rf"平票\n{goat}号 \w+ 出局：冤死",
        ):
            assert re.search(told, text), text
        assert text.count("冤死") == 1 and not re.search(r"\d:\d\d", text)
        monkeypatch.setattr(explain, "PAGE_LINES", 8)
        assert "结算 2" in await ask(game, "结算") and "冤死" not in await ask(game, "结算 2")


async def test_a_death_as_night_falls_is_filed_under_that_night(tmp_path):
    async with dealt(tmp_path, "warriors", variants=("famine",)) as game:
        await game.until("day")
        game.match.state.doomed = [cat := game.seat_of("medicine_cat")]
        await game.until("night")
        assert re.search(rf"【第1天·夜晚】\n{cat}号 \w+ 出局：饥荒", await ask(game, "结算"))


async def test_a_day_can_be_named(tmp_path):
    async with dealt(tmp_path, size=14) as game:
        for target in (1, 2):
            await game.says(game.seat_of("seer"), f"占卜 {target}")
            await game.until("dusk")
        for day, text in ((1, "结算 第一夜"), (1, "结算 昨天"), (1, "explain day 1"), (2, "结算 第2天")):
            assert set(re.findall(r"【第(\d)", await ask(game, text))) == {str(day)}
        assert "结算 第1天" in await ask(game, "结算 全部")
