"""What a page can do over its socket."""

import pytest

from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.games import GAMES, rules_of
from tests.adapters.platforms.web.pages import Clock, Page, fix_deal, local_table, script_computers, village

SEER_FIRST = village("seer")


@pytest.fixture
async def seer(address, monkeypatch):
    fix_deal(monkeypatch, rules_of("bloodmoon"), SEER_FIRST)
    script_computers(monkeypatch, {})
    async with Page(address) as page:
        await page.open(name="阿月")
        yield page


async def test_an_order_is_sent_by_button_or_by_typing_and_can_be_withdrawn(seer):
    await seer.asks("已记下：占卜 → 2号", "use", turn=1, skill="divine", targets=[2])
    await seer.writes("dm", "验 ３ 号", "已记下：占卜 → 3号")
    await seer.until(lambda: any("3号" in order["text"] for order in seer.view["orders"]))
    await seer.asks("已撤回", "withdraw", turn=1, skill=seer.view["orders"][0]["skill"])
    await seer.until(lambda: not seer.view["orders"])


async def test_a_button_from_a_closed_stage_does_nothing(seer):
    await seer.advance()
    await seer.asks("已经结束的阶段", "use", turn=1, skill="divine", targets=[2])
    await seer.asks("已经结束的阶段", "pace", turn=1, command="advance")
    assert "深夜" in seer.view["when"]


async def test_talk_waits_for_day_and_is_still_there_after_a_reload(seer, address):
    await seer.writes("group", "有人吗", "❌")
    await seer.advance(4)
    await seer.writes("group", "我是好人", "我是好人")
    await seer.writes("group", "／投票 3", "1号 阿月 投票 → 3号")
    async with Page(address, language="en") as reloaded:
        said = [(post["who"], post["text"]) for post in reloaded.posts if post["style"] == "said"]
        assert said == [("#1 阿月", "我是好人")]
        await reloaded.hears("Role: Seer")


async def test_the_language_command_switches_the_page(seer):
    await seer.send("write", tab="dm", text="语言 English")
    await seer.until(lambda: {"type": "language", "language": "en"} in seer.frames)


async def test_a_request_that_makes_no_sense_is_refused_and_the_page_stays_open(seer, caplog):
    for kind, fields, answer in (
        ("dance", {}, "看不懂"),
        ("use", {"turn": 1, "skill": "fly"}, "看不懂"),
        ("use", {"turn": 9, "skill": "divine"}, "看不懂"),
        ("use", {"turn": 1, "skill": "divine", "targets": [2], "word": "no.such"}, "看不懂"),
        ("use", {"turn": 1, "skill": "divine", "targets": [2], "word": "chat"}, "看不懂"),
        ("use", {"turn": 1, "skill": "divine", "targets": [2], "via": "fly"}, "看不懂"),
        ("use", {"turn": 1, "skill": "kill", "targets": [3], "seat": 2}, "看不懂"),
        ("use", {"turn": 1, "skill": "kill", "targets": [3]}, "你现在没有"),
        ("use", {"turn": 1, "skill": "divine", "targets": [99]}, "没有 99 号"),
        ("pace", {"turn": 1, "command": "overview"}, "看不懂"),
        ("write", {"tab": "nowhere", "text": "hello"}, "看不懂"),
        ("write", {"tab": "dm", "text": "月" * 50_000}, "太长"),
        ("open", {"game": "chess", "size": 12, "seats": 1}, "看不懂"),
        ("open", {"game": "bloodmoon", "size": 99, "seats": 1}, "12 到 14 人"),
        ("open", {"game": "bloodmoon", "size": 12, "seats": 1}, "已经有一局"),
    ):
        assert (await seer.asks(answer, kind, **fields))["style"] == "refusal"
    await seer.socket.send(b"\xff")
    await seer.hears("看不懂", len(seer.posts))
    await seer.writes("dm", "状态", "占卜师")
    assert not caplog.records


async def test_a_game_that_fails_to_open_does_not_block_the_next(address):
    async with Page(address) as page:
        await page.asks("没有「乱来」这项设置", "open", game="warriors", size=12, seats=1, house_rules="乱来")
        await page.asks("至少要 16 人", "open", game="warriors", size=12, seats=1, house_rules="三力量")
        await page.open("warriors", 16, variants=["three_powers"], timezone="Nowhere/Known")
        assert len(page.view["ring"]) == 16
        assert not any("报名" in post["text"] for post in page.posts)


async def test_the_clock_stops_while_no_page_is_open(tmp_path):
    async with local_table(tmp_path, clock := Clock()) as (address, service):
        async with Page(address) as page:
            await page.open()
            deadline = page.view["deadline"]
        while not service.cache.down_since:
            await service.run(lambda work: None)
        clock.now += 3600
        async with Page(address) as page:
            await page.until(lambda: page.view["deadline"] == deadline + 3600)


async def test_the_ring_follows_the_public_seating(tmp_path, monkeypatch):
    script_computers(monkeypatch, {})
    async with local_table(tmp_path) as (address, service), Page(address) as page:
        await page.open(seats=0)

        def blow(work):
            work.touch(match := work.cache.matches[1])
            match.state.ring.reverse()
            match.state.sheriff, match.state.moon, match.state.event = 5, "new", "hurricane"

        await service.run(blow)
        await page.writes("dm", "红牌 2", "已办")
        await page.until(lambda: any(seat["gone"] for seat in page.view["ring"]))
    assert [seat["seat"] for seat in page.view["ring"]] == list(range(12, 0, -1))
    assert {seat["seat"]: seat["mark"] for seat in page.view["ring"] if seat["mark"]} == {5: "⭐"}
    assert (page.view["emblem"], page.view["omens"]) == ("🌑", ["今日月相：新月"])


@pytest.mark.parametrize(("game", "language"), list(zip(GAMES, LANGUAGES, strict=False)))
async def test_a_game_with_every_variant_is_played_to_its_end_by_buttons(address, caplog, game, language):
    rules = rules_of(game)
    async with Page(address, language=language) as page:
        await page.open(game, rules.sizes(rules.variants)[0], variants=rules.variants, house_rules="day_limit=4")
        while not page.view["over"]:
            for offer in page.view["offers"]:
                word = offer["words"][0]["id"] if offer["words"] else ""
                parts = {"targets": offer["targets"][: offer["least"]], "word": word, "text": "…"[: offer["text"]]}
                await page.send("use", turn=page.view["turn"], **offer["order"], **parts)
            await page.advance()
        await page.until(lambda: any(post["tab"] == "group" and post["style"] == "reply" for post in page.posts))
    assert any(post["style"] == "result" for post in page.posts)
    assert not caplog.records
