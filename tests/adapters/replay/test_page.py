"""What the page, the plain text and the recap tell, and what they keep to themselves."""

import re

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from moonwarden.adapters.replay import attachment, recap, report, summary
from moonwarden.adapters.replay.page import draw, write_out
from moonwarden.adapters.replay.record import Step, Told
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.bot.cli.main import app
from moonwarden.engine.core.notices import LEDGER, Refusal, line
from tests.browser import PHONE, browser  # noqa: F401

from .games import dealt


def test_no_account_id_or_appeal_reaches_the_file(record):
    for content in (draw(record, "zh"), write_out(record, "zh")):
        assert re.findall(r"9900990|8800880|7700770|123456789|qq:|我的申诉", content) == []
        assert "问问 ••••••••• 和 @•••••••••" in content
        assert "无名氏 → 小满" in content


def test_players_text_stays_text_in_the_page_and_in_its_record(record):
    html = draw(record, "zh")
    assert "&lt;b&gt;阿月&lt;/b&gt;" in html
    assert "&lt;/script&gt;&lt;img src=x" in html
    assert ("<img" in html, "<b>阿月" in html, html.count("</script>")) == (False, False, 2)
    assert re.findall(r"https?:|@import|url\(", html) == []


def test_each_order_is_told_with_what_became_of_it(record):
    text = write_out(record, "zh")
    for told in (
        r"\[已撤销\] .*：杀人 → ",
        r"\[被新指令取代\] .*：杀人 → ",
        r"\[已撤回\] .*：占卜 → ",
        r"：占卜 → .*\n    查到的是 .*：狼人阵营\n    私聊 \d+号 🔮 占卜结果：.*非村民阵营",
        r"\[导演\] 第1夜·早夜：代 .* 提交",
        r"狼人阵营\n    第1天 出局：红牌",
        r"花匠 · 村民阵营\n    第1夜 转为狼人阵营：感染",
        r"白痴 · 村民阵营\n    第1天 出局：导演修正",
        r"「投票」计票\n    .* ██ 2 票 ← \d+号、\d+号\n    .* █ 1 票 ← \d+号\n",
        r"第1天·警长竞选 --\n月相：",
    ):
        assert re.search(told, text), told


async def test_an_order_says_why_it_was_returned_or_never_resolved(tmp_path):
    async with dealt(tmp_path, size=14) as game:
        seer, doctor, baker = map(game.seat_of, ("seer", "doctor", "baker"))
        await game.says(seer, f"占卜 {baker}")
        await game.says(doctor, f"接种 {seer}")
        await game.says(0, f"红牌 {baker}")
        await game.says(0, f"红牌 {doctor}")
        await game.until("day")
        text = write_out(await game.record(), "zh")
    assert re.search(rf"\[被退回\] {seer}号 .* {baker}号 \w+ 已经出局", text)
    assert f"[本人出局，未结算] {doctor}号" in text


async def test_a_seats_view_holds_the_messages_that_it_was_sent_and_no_others(tmp_path):
    async with dealt(tmp_path, "warriors") as game:
        await game.at_random(6)
        record = await game.record()
        messages = re.findall(r'<p class="message ([^"]*)">([^<]*)</p>', draw(record, "zh"))
        renderer = Renderer(catalogue("warriors"), "zh", record.names, clock=lambda _: "@")
        for seat in range(13):
            sent = "\n".join(renderer.render_lines(each.lines) for each in await game.service.archive.story(1, [seat]))
            shown = "\n".join(text for readers, text in messages if f"to{seat}" in readers.split())
            assert re.sub(r"\d+月\d+日 \d\d:\d\d", "@", shown) == sent


async def test_a_running_match_has_no_replay(tmp_path):
    async with dealt(tmp_path) as game:
        for tell in (attachment, recap):
            with pytest.raises(Refusal):
                await tell(game.service.archive, 1)


def test_the_recap_names_who_went_out_or_turned_and_is_cut_to_fit_a_phone(record, monkeypatch):
    renderer = Renderer(catalogue(record.game), "zh", record.names)
    in_full = r"第1夜\n.*转为狼人阵营：感染\n第1天\n.*：导演修正\n.*：红牌\n.*：被投出\n"
    assert re.search(in_full, renderer.render_lines(summary.summarise(record)))
    monkeypatch.setattr(summary, "MOST_LINES", 1)
    assert re.search(
        r"战报\n第1夜 🔄 \d+号 转为狼人阵营：感染\n……另有 3 次", renderer.render_lines(summary.summarise(record))
    )


def test_the_command_writes_the_last_ended_game_or_lists_those_there_are(record, data_dir, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return CliRunner().invoke(app, ["replay", *words], env={"MOONWARDEN_DATA_DIR": str(data_dir)})

    assert (tmp_path / run().output.strip()).read_bytes() == draw(record, "zh").encode()
    assert run("１", "--text", "--language", "English").output == write_out(record, "en")
    for words, cause in (
        (["7"], "1  bloodmoon, 14 players"),
        (["--language", "fr"], "zh, en"),
        (["--out", "no/such.html"], "Cannot write"),
    ):
        refused = run(*words)
        assert (refused.exit_code, cause in refused.output) == (2, True)


async def test_the_switch_shows_a_phone_only_what_one_seat_saw(record, browser, tmp_path):  # noqa: F811
    seer = next(each.values["seat"] for each in record.said(LEDGER, LineKind.DEALT) if each.values["role"] == "seer")
    (tmp_path / "replay.html").write_bytes(draw(record, "zh").encode())
    page = await browser.new_page(**PHONE)
    await page.goto((tmp_path / "replay.html").as_uri())
    assert "<img src=x" in await page.inner_text("main")
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    await page.click(f"[data-seat='{seer}']")
    await page.wait_for_selector(".as-seat")
    seen = await page.inner_text("main")
    assert [text in seen for text in ("身份：占卜师", "占卜结果", "天亮了")] == [True] * 3
    assert [text in seen for text in ("身份：狼人", "<img", "感染 →")] == [False] * 3

    await page.select_option("#view", "0")
    await page.wait_for_selector("#cast")
    assert "感染 →" in await page.inner_text("main")

    await page.click("[data-seat='1']")
    await page.select_option("#view", "2")
    await page.click("nav .seen")
    await page.go_back()
    await page.wait_for_selector("#cast")
    assert await page.input_value("#view") == "0"


async def test_the_overview_names_killers_and_files_a_nights_deaths_under_that_night(tmp_path):
    async with dealt(tmp_path, size=14) as game:
        wolf, seer, baker = map(game.seat_of, ("werewolf", "seer", "baker"))
        await game.says(wolf, f"杀人 {seer}")
        await game.until("day")
        await game.says(wolf, f"投票 {baker}")
        await game.until("dusk")
        overview = re.search(r'class="overview".*?</ol>', draw(await game.record(), "zh"), re.DOTALL)[0]
    night, day = overview.split("</li>")[:2]
    assert re.search(rf"第1夜.*💀 {seer}号 \w+：被狼杀死 ← {wolf}号", night, re.DOTALL) and "月相" not in night
    assert re.search(rf"第1天.*月相.*💀 {baker}号 \w+：被投出", day, re.DOTALL)


def test_a_computers_thoughts_are_in_their_stage_and_in_its_own_view_alone(record):
    thought = line("mind.believed", seat=3, suspects=[5], percents=[70])
    steps = [record.steps[0], Step(0, told=[Told([LEDGER], [thought])]), *record.steps[1:]]
    first_scene = draw(replace(record, steps=steps), "zh").split('id="scene')[1]
    assert "电脑的想法 · 1" in first_scene and re.findall(r'class="thought (\w+)"', first_scene) == ["to3"]


def test_the_days_of_a_long_game_start_folded(record, monkeypatch):
    assert 'id="day1" open>' in draw(record, "zh")
    monkeypatch.setattr(report, "MOST_UNFOLDED", 3)
    assert 'id="day1">' in draw(record, "zh")


async def test_a_poll_counts_the_sheriffs_weight_and_is_not_told_twice(tmp_path):
    async with dealt(tmp_path) as game:
        await game.until("election")
        await game.says(1, "投票 1")
        await game.until("day")
        await game.says(2, "投票 3")
        await game.says(1, "投票 4")
        await game.until("dusk")
        text = write_out(await game.record(), "zh")
    assert re.search(r"4号 \w+ █ 1.5 票 ← 1号.*\n +3号 \w+ █ 1 票 ← 2号", text) and text.count("1.5 票 ←") == 1, text


async def test_the_victory_condition_is_filed_under_the_morning_that_announces_it(tmp_path):
    async with dealt(tmp_path, "warriors") as game:
        for _ in range(2):
            await game.until("morning")
        _, morning = write_out(await game.record(), "zh").split("第3天·上午", 1)
    assert "胜利条件：" in morning and "🎯 本局的胜利条件" in morning
