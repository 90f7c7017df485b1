"""What a seat's page can do over its socket."""

import pytest

from moonwarden.adapters.platforms.web import feed
from tests.adapters.platforms.web.pages import fix_deal, village


@pytest.fixture
async def seer(site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("seer"))
    return await site.play(name="阿月", rules="首夜行动=开")


async def by_day(page):
    while page.table["night"] or page.seat["silenced"]:
        await page.advance()


async def test_an_order_is_sent_by_button_or_by_typing_and_can_be_withdrawn(seer):
    await seer.use("divine", 2)
    await seer.hears("已记下：占卜 → 2号")
    await seer.does("write", tab="dm", text="验 ３ 号")
    [pending] = seer.seat["orders"]
    assert "3号" in pending["text"]
    await seer.does("withdraw", turn=1, order=pending["order"])
    assert seer.seat["orders"] == []


async def test_withdrawing_one_of_two_orders_for_a_skill_leaves_the_other(site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("witch"))
    witch = await site.play(rules="首夜行动=开")
    while not (
        twice := [o for o in witch.seat["offers"] if o["order"]["standing"] and o["key"][:-1] + "0" in keys(witch)]
    ):
        await witch.advance()
    for offer in (each for each in list(witch.seat["offers"]) if each["key"][:-1] == twice[0]["key"][:-1]):
        word = offer["words"][0]["id"] if offer["words"] else ""
        await witch.use(
            offer["order"]["skill"], *offer["targets"][: offer["least"]], standing=offer["order"]["standing"], word=word
        )
    first, second = witch.seat["orders"]
    await witch.does("withdraw", turn=witch.table["turn"], order=first["order"])
    assert witch.seat["orders"] == [second]


def keys(page):
    return [offer["key"] for offer in page.seat["offers"]]


async def test_a_button_from_a_closed_stage_does_nothing(seer):
    await seer.advance()
    assert "阶段已经变了" in await seer.refused("use", turn=1, seat=1, skill="divine", targets=[2])
    assert "阶段已经变了" in await seer.refused("command", turn=1, command="advance")
    assert seer.table["turn"] == 2


async def test_a_request_that_is_sent_again_runs_once(seer):
    await by_day(seer)
    assert (await seer.ask("write", id="again", tab="group", text="只说一次"))["ok"]
    seer = await seer.reopen()
    assert "没有重复执行" in await seer.refused("write", id="again", tab="group", text="只说一次")
    assert [post["text"] for post in seer.posts if post["style"] == "said"] == ["只说一次"]


async def test_talk_waits_for_day_and_a_reload_rewords_the_history(seer):
    await seer.refused("write", tab="group", text="有人吗")
    await by_day(seer)
    await seer.does("write", tab="group", text="我是好人")
    english = await seer.reopen(language="en")
    assert [(post["who"], post["text"]) for post in english.posts if post["style"] == "said"] == [
        ("#1 阿月", "我是好人")
    ]
    await english.hears("Role: Seer")


async def test_a_refusal_comes_in_both_languages_and_the_language_command_switches_the_page(seer):
    answer = await seer.ask("use", turn=1, seat=1, skill="divine", targets=[99])
    assert "没有 99 号" in answer["text"]["zh"]
    assert "no seat 99" in answer["text"]["en"]
    await seer.does("write", tab="dm", text="语言 English")
    assert {"type": "language", "language": "en"} in seer.frames


async def test_a_long_history_comes_a_page_at_a_time_with_nothing_missing(seer):
    await by_day(seer)
    for number in range(feed.PAGE + 10):
        await seer.does("write", tab="group", text=str(number))
    everything = [post for post in seer.posts if post["tab"] == "group"]
    seer = await seer.reopen()
    latest = [post for post in seer.posts if post["tab"] == "group"]
    earlier = (await seer.does("earlier", tab="group", before=seer.earlier["group"]))["data"]
    assert (len(latest), earlier["earlier"]) == (feed.PAGE, 0)
    assert earlier["posts"] + latest == everything


async def test_votes_are_kept_by_day_and_notes_by_member(seer, site):
    while "vote//0" not in keys(seer):
        await seer.advance()
    held_in = seer.table["when"]
    await seer.use("vote", 3)
    assert seer.table["ballots"] == [{"seat": 1, "targets": [3]}]
    await seer.does("note", seat=3, text=" 像狼 ")
    await seer.advance()
    seer = await seer.reopen()
    [poll] = [post for post in seer.posts if post["tab"] == "votes"]
    assert (poll["title"], poll["rows"][0]) == (held_in, {"target": 3, "votes": 1, "voters": [1]})
    assert seer.notes == {"3": "像狼"}
    assert (await site.guest(seer.path, "路人")).notes == (await site.onlooker(seer.path)).notes == {}


async def test_a_count_has_a_row_for_those_who_abstained(seer):
    while "abstain//0" not in keys(seer):
        await seer.advance()
    await seer.use("abstain")
    await seer.advance()
    [poll] = [post for post in seer.posts if post["tab"] == "votes"]
    assert [(row["target"], 1 in row["voters"]) for row in poll["rows"]] == [(0, True)]


async def test_a_request_that_makes_no_sense_is_refused_and_the_page_stays_open(seer, caplog):
    order = {"turn": 1, "seat": 1, "skill": "divine", "targets": [2]}
    for kind, fields, cause in (
        ("dance", {}, "看不懂"),
        ("use", order | {"skill": "fly"}, "看不懂"),
        ("use", order | {"turn": 0}, "阶段已经变了"),
        ("use", order | {"word": "no.such"}, "看不懂"),
        ("use", order | {"via": "fly"}, "看不懂"),
        ("use", order | {"skill": "kill"}, "你现在没有"),
        ("use", order | {"seat": 0}, "没有 0 号"),
        ("withdraw", {"turn": 1, "order": {"type": "order", "seat": 1, "skill": "fly"}}, "没有可撤回"),
        ("command", {"command": "fly"}, "看不懂"),
        ("command", {"command": "warn", "seat": 99}, "没有 99 号"),
        ("command", {"command": "handover", "person": "nobody"}, "不在本局"),
        ("write", {"tab": "nowhere", "text": "hello"}, "看不懂"),
        ("write", {"tab": "dm", "text": "月" * 3000}, "2000"),
        ("note", {"seat": 2, "text": "月" * 301}, "看不懂"),
        ("skip", {}, "还有真人"),
    ):
        assert cause in await seer.refused(kind, **fields), (kind, fields)
    await seer.socket.send_bytes(b"\xff")
    assert "占卜师" in (await seer.does("write", tab="dm", text="状态"))["text"]["zh"]
    assert not caplog.records


async def test_the_end_shows_the_result_the_sides_and_the_recap_also_after_a_reload(seer):
    await seer.command("abort")
    await seer.until(lambda: seer.table.get("recap"))
    ended = next(frame["table"] for frame in seer.frames if frame.get("table", {}).get("phase") == "ended")
    assert "流局" in ended["result"]
    assert all(seat["role"] and seat["faction"] for seat in ended["ring"])
    assert (await seer.reopen()).table == seer.table
