"""Games with no chat platform."""

import pytest

from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service import runner
from moonwarden.engine.service.timetable import DAY, HOUR
from tests.adapters.platforms.web.pages import running_site
from tests.club import eventually


async def test_friends_join_by_name_and_computers_fill_the_rest(site):
    host = await site.play("classic", deal=False, name="阿月")
    friends = [await site.guest(host.path, name) for name in ("阿狸", "<b>豆豆</b>")]
    await host.until(lambda: len(host.table["lobby"]["players"]) == 3)
    assert "导演" in await friends[0].refused("deal", size=6)
    await host.does("deal", size=9)
    for seat, page in enumerate([host, *friends], 1):
        await page.hears(f"座位：{seat}")
        assert page.seat["seat"] == seat
    names = [seat["name"] for seat in host.table["ring"]]
    assert names[:3] == ["阿月", "阿狸", "<b>豆豆</b>"]
    assert [name[0] for name in names[3:]] == ["🤖"] * 6
    assert not site.cache.outbox


async def test_the_qr_code_holds_the_rooms_address(site):
    import segno

    host = await site.play(deal=False)
    picture = await (await host.browser.get(f"{host.path}qr.svg")).text()
    assert segno.make(site.url + host.path).svg_inline(border=3).partition(' d="')[2][:2000] in picture


async def test_a_room_that_fails_to_open_says_why_and_leaves_nothing_behind(site):
    operator = await site.operator()
    for wanted, cause in (({"rules": "乱来"}, "乱来"), ({"game": "chess"}, "看不懂"), ({"seats": -1}, "看不懂")):
        status, answer = await operator.post("/api/rooms", **{"game": "warriors", "size": 12} | wanted)
        assert (status, cause in answer["text"]["zh"]) == (400, True)
    assert (await operator.home())["rooms"] == []


async def test_each_rooms_clock_stops_while_none_of_its_people_has_a_page_open(site):
    left, kept = await site.play(), await site.play()
    onlooker = await site.onlooker(left.path)
    deadline = left.table["deadline"]
    await left.socket.close()
    await eventually(lambda: site.cache.unattended)
    await onlooker.until(lambda: onlooker.table["stopped"])
    assert [site.cache.reachable(match) for match in site.cache.matches.values()] == [False, True]
    site.now += HOUR
    back = await left.reopen()
    await back.until(lambda: back.table["deadline"] == deadline + HOUR)
    assert back.posts == left.posts
    await kept.sync()
    assert kept.table["deadline"] == deadline


async def test_several_seats_each_have_their_own_page_and_show_which_is_asked(site):
    first = await site.play("classic", 6, seats=6)
    pages = [await first.browser.open(first.path, chair=chair) for chair in range(6)]
    assert [page.seat["seat"] for page in pages] == [1, 2, 3, 4, 5, 6]
    asked = [any(offer["asked"] for offer in page.seat["offers"]) for page in pages]
    assert [chair["asked"] for chair in first.me["chairs"]] == asked
    assert 0 < sum(asked) < 6


async def test_the_next_game_in_a_room_is_offered_to_those_who_played_the_last(site):
    host = await site.play("classic", deal=False)
    friend = await site.guest(host.path, "阿狸")
    await host.does("deal", size=6)
    await host.command("abort")
    following = await host.browser.open_room("classic", deal=False, after=host.path.split("/")[2])
    await friend.until(lambda: friend.me["next"] == following)


async def test_a_past_game_stays_listed_with_its_page_and_replay_long_after(tmp_path):
    async with running_site(tmp_path) as site:
        host = await site.play()
        assert (await host.browser.get(f"{host.path}replay")).status == 404
        await host.command("abort")
        site.now += 30 * DAY
        await site.service.run(runner.tidy)
        assert not site.cache.matches
    async with running_site(tmp_path) as site:
        site.now += 30 * DAY
        operator = await site.operator()
        assert [room["url"] for room in (await operator.home())["rooms"]] == [host.path]
        assert "流局" in (await site.onlooker(host.path)).table["result"]
        replay = await (await site.browser()).get(f"{host.path}replay")
        assert "旅人" in await replay.text()
        assert "sandbox" in replay.headers["Content-Security-Policy"]


@pytest.mark.parametrize(("game", "language"), list(zip(GAMES, LANGUAGES * 2, strict=False)))
async def test_every_button_works_through_a_game_and_one_who_is_out_can_skip_to_its_end(
    tmp_path, caplog, game, language
):
    rules = rules_of(game)
    async with running_site(tmp_path, computers=True) as site:
        size = rules.seat_range(rules.variants)[0]
        page = await (await site.play(game, size, variants=rules.variants, rules="day_limit=3")).reopen(
            language=language
        )
        while await site.settle(page) or page.table["phase"] == "playing":
            if page.me["may_skip"]:
                await page.does("skip")  # It stops early if the player comes back to life.
                assert not page.me["may_skip"]
                continue
            turn = page.table["turn"]
            for offer in page.seat["offers"]:
                word = offer["words"][0]["id"] if offer["words"] else ""
                parts = {"targets": offer["targets"][: offer["least"]], "word": word, "text": "…"[: offer["text"]]}
                answer = await page.ask("use", turn=turn, seat=1, **offer["order"], **parts)
                assert "看不懂" not in str(answer)
            await page.ask("command", command="advance", turn=turn)
        await page.until(lambda: page.table["result"])
    assert not caplog.records


async def test_a_pass_and_a_ballot_typed_to_the_group_count_as_they_do_in_a_chat(site):
    page = await site.play("classic", 6)
    onlooker = await site.onlooker(page.path)
    while page.table["speaker"] != 1:
        await page.advance()
    await page.does("write", tab="group", text="我是好人，过")
    assert page.table["speaker"] != 1
    await onlooker.hears("我是好人")
    while not any(offer["order"]["skill"] == "vote" for offer in page.seat["offers"]):
        await page.advance()
    await page.does("write", tab="group", text="投票 2")
    assert page.seat["orders"][0]["order"]["targets"] == [2]
    await onlooker.sync()
    assert not any(post.get("text") == "投票 2" for post in onlooker.posts)


async def test_two_guests_cannot_have_one_name(site):
    host = await site.play(deal=False)
    await site.guest(host.path, "Ali")
    status, answer = await (await site.browser()).post(f"{host.path}join", name=" ａｌｉ")
    assert (status, "请换一个" in answer["text"]["zh"]) == (400, True)
