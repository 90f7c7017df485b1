"""Who gets in, for how long, and to what."""

import re
import sqlite3

import aiohttp
import pytest

from moonwarden.adapters.platforms.web import limits
from moonwarden.adapters.platforms.web.page import CHANGED, NO_SUCH_CHAIR, TRY_LATER
from moonwarden.engine.service import access
from moonwarden.engine.service.datafile import FILE_NAME, RESTORED
from tests.adapters.platforms.qq_official.test_official import running as official_bot
from tests.adapters.platforms.web.pages import running_site
from tests.club import OPERATOR
from tests.standins.onebot import DIRECTOR, GROUP

PLAYER, SPARE = 1001, 2001


@pytest.fixture
async def game(club, qq_site):
    await club.blood_moon()
    return qq_site


async def test_a_link_is_in_the_fragment_lasts_a_quarter_of_an_hour_and_is_stored_only_as_a_hash(club, game):
    link, code = await game.tickets(PLAYER)
    assert re.fullmatch(rf"{game.url}/#seat=[0-9a-f]{{32}}", link)
    scanner, player = await game.browser(), await game.browser()
    await scanner.follow(link)
    club.now += access.TICKET_LIFE - 1
    path = await player.follow(link)
    [cookie] = player.client.cookie_jar
    assert (cookie["path"], cookie["httponly"], cookie["samesite"]) == (path, True, "strict")
    club.now += 1
    assert (await scanner.post("/api/enter", token=link.partition("=")[2]))[0] == 400
    assert (await scanner.post("/api/enter", code=code))[0] == 400
    assert (await player.open(path)).seat["seat"] == 1
    await club.quiet()
    with sqlite3.connect(club.folder / FILE_NAME) as database:
        stored = "\n".join(database.iterdump()).lower()
    for secret in (link.partition("=")[2], code, code.replace("-", ""), cookie.value):
        assert secret.lower() not in stored
        assert secret.encode().hex() not in stored


async def test_a_code_is_taken_however_it_is_typed_and_guessing_is_cut_short(club, game):
    _, code = await game.tickets(PLAYER)
    browser = await game.browser()
    typed = " ".join(chr(ord(char) + 0xFEE0) for char in code.lower()).replace("０", "o")
    assert (await browser.post("/api/enter", code=typed))[0] == 200
    guesses = [(await browser.post("/api/enter", **{("code", "token")[n % 2]: f"{n:08}"}))[0] for n in range(11)]
    assert guesses == [400] * 10 + [429]
    assert (await browser.post("/api/enter", code=code))[0] == 429
    elsewhere = await game.browser(headers={"X-Forwarded-For": "192.0.2.7"})
    assert (await elsewhere.post("/api/enter", code=code))[0] == 200


async def test_a_cookie_is_good_for_one_member_of_one_game(club, game):
    page = await game.page_of(PLAYER)
    other = await game.play()
    [cookie] = page.browser.client.cookie_jar
    thief = await game.browser(headers={"Cookie": f"{cookie.key}={cookie.value}; moonwarden_opener={cookie.value}"})
    assert (await thief.open(other.path)).me is None
    assert (await thief.post("/api/rooms", game="classic", size=6))[0] == 403
    assert (await thief.post("/api/enter", token=cookie.value))[0] == 400
    for chair in (1, -1):
        assert await (await page.browser.connect(page.path, chair=chair)).closes() == NO_SUCH_CHAIR
    assert "导演" in await page.refused("use", turn=1, seat=2, skill="vote", targets=[3])
    for kind, fields in (("watch", {"seat": 2}), ("amendments", {"seat": 2}), ("steps", {})):
        assert "导演" in await page.refused(kind, **fields)
    for command in ("overview", "advance", "undo"):
        assert "导演" in await page.refused("command", command=command)
    assert "#" not in (await page.command("web"))["text"]["zh"]


async def test_an_operators_page_is_no_operator(club, qq_site):
    await club.qq.tells_group(DIRECTOR, "/创建 血月", "/报名")
    await club.qq.say(OPERATOR, "/报名")
    await club.quiet()
    page = await qq_site.page_of(OPERATOR)
    assert "运营者" in await page.refused("write", tab="dm", text="网页 开房")
    await page.refused("write", tab="dm", text="/创建 血月")


async def test_the_public_page_only_shows_and_its_address_cannot_be_guessed(club, game):
    told = await club.qq.tells_group(PLAYER, "/网页", "公开页")
    page = await game.onlooker(re.search(r"/g/\S+", told)[0])
    assert (page.me, page.seat, page.console) == (None, None, None)
    assert {post["tab"] for post in page.posts} == {"group"}
    for kind, fields in (("write", {"tab": "dm", "text": "状态"}), ("command", {"command": "advance"}), ("skip", {})):
        assert "公开页" in await page.refused(kind, **fields)
    assert (await page.browser.post(f"{page.path}join", name="路人"))[0] == 400
    for path in ("/g/1/", "/g/1-00000000000000/", page.path.replace("/1-", "/2-"), "/g/月/"):
        assert (await page.browser.get(path)).status == 404


async def reset(club):
    await club.qq.asks(PLAYER, "网页 重置", "作废")


async def substitute(club):
    await club.qq.say(SPARE, "/报名")
    await club.quiet()
    await club.direct("替补 1")


async def hand_over(club):
    await club.qq.mention(DIRECTOR, "/移交 ", SPARE)
    await club.qq.hears(GROUP, "改由")


@pytest.mark.parametrize(("user", "cut_off"), [(PLAYER, reset), (PLAYER, substitute), (DIRECTOR, hand_over)])
async def test_old_sessions_sockets_and_links_are_cut_off(club, game, user, cut_off):
    link, _ = await game.tickets(user)
    browser, bystander = await game.browser(), await game.page_of(1002)
    page = await browser.open(await browser.follow(link))
    await cut_off(club)
    assert await page.closes() == CHANGED
    again = await page.reopen()
    assert (again.me, again.seat, again.console) == (None, None, None)
    assert (await browser.post("/api/enter", token=link.partition("=")[2]))[0] == 400
    await bystander.sync()
    assert bystander.seat


async def test_signing_out_ends_that_browsers_session_and_no_other(game):
    phone, laptop = await game.page_of(PLAYER), await game.page_of(PLAYER)
    await phone.browser.post(f"{phone.path}sign-out")
    assert await phone.closes() == CHANGED
    assert (await laptop.reopen()).seat


async def test_a_session_from_before_a_restore_is_void(club, game):
    page = await game.page_of(PLAYER)
    club.now += 1
    await club.service.run(lambda work: work.note(RESTORED, str(work.now)))
    assert (await page.reopen()).me is None


async def test_only_the_operator_and_those_invited_open_rooms(club, qq_site):
    assert "运营者" in await club.qq.asks(PLAYER, "网页 开房")
    operator, friend = await qq_site.browser(), await qq_site.browser()
    assert (await friend.post("/api/rooms", game="classic", size=6))[0] == 403
    await operator.follow(await club.qq.asks(OPERATOR, "网页 开房", "#host="))
    await friend.follow((await operator.post("/api/invite"))[1]["url"])
    path = await friend.open_room("classic", 6)
    assert (await friend.post("/api/invite"))[0] == 403
    assert (await operator.post("/api/resume", url=path))[0] == 400
    await operator.post("/api/uninvite")
    assert (await friend.post("/api/rooms", game="classic", size=6))[0] == 403
    assert (await friend.open(path)).seat


async def test_opening_rooms_and_connecting_are_limited(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ONLOOKERS", 2)
    host = await site.play(deal=False)
    statuses = [(await host.browser.post("/api/rooms", game="classic", size=6, deal=False))[0] for _ in range(20)]
    assert statuses == [200] * 19 + [400]
    stranger = await site.browser()
    closed = [await stranger.connect(host.path) for _ in range(3)]
    assert await closed[2].closes() == TRY_LATER
    for page in closed:
        await page.socket.close()
    for _ in range(297):
        await (await stranger.connect(host.path)).socket.close()
    assert await (await stranger.connect(host.path)).closes() == TRY_LATER
    assert (await host.reopen()).me


async def test_a_pairing_code_grants_nothing_until_the_host_gives_it_a_seat_in_public(site):
    host = await site.play("classic", deal=False)
    old = await site.guest(host.path, "阿狸")
    await host.does("deal", size=6)
    phone = await site.browser()
    code = (await phone.post(f"{host.path}pairing"))[1]["code"]
    new = await phone.open(host.path)
    assert new.me is None
    spare = (await phone.post(f"{host.path}pairing"))[1]["code"]  # A second tap must not spoil the first code.
    assert (await (await site.browser()).post("/api/enter", code=code))[0] == 400
    assert "电脑" in await host.refused("command", command="rebind", text=f"3 {code}")
    await host.command("rebind", text=f"2 {code.lower()}")
    assert (await old.closes(), await new.closes()) == (CHANGED, CHANGED)
    assert (await new.reopen()).seat["seat"] == 2
    await host.hears("换了设备")
    for used in (code, spare):
        assert "配对码不对" in await host.refused("command", command="rebind", text=f"1 {used}")


async def test_a_player_whom_a_computer_stands_in_for_can_be_let_back_in(site):
    host = await site.play("classic", deal=False)
    lost = await site.guest(host.path, "阿狸")
    await host.does("deal", size=6)
    await lost.does("write", tab="dm", text="托管")
    phone = await site.browser()
    await host.command("rebind", text=f"2 {(await phone.post(f'{host.path}pairing'))[1]['code']}")
    assert (await phone.open(host.path)).me["lent"]


async def test_a_host_who_hands_over_keeps_the_seat_and_loses_the_controls_at_once(site):
    host = await site.play("classic", deal=False)
    friend = await site.guest(host.path, "阿狸")
    await host.does("deal", size=6)
    await host.command("handover", person=friend.me["id"])
    assert (host.me["directs"], host.me["people"], host.seat["seat"]) == (False, [], 1)
    assert "导演" in await host.refused("command", command="advance")
    await friend.until(lambda: friend.me["directs"])
    assert friend.console is None


async def test_revoking_invitations_also_signs_the_operators_other_browsers_out(site):
    own, leaked = await site.operator(), await site.operator()
    await own.post("/api/uninvite")
    assert [(await each.home())["opener"] for each in (own, leaked)] == [True, False]


async def test_the_terminals_link_is_void_after_a_start_that_prints_none(tmp_path):
    async with running_site(tmp_path) as site:
        token = (await site.opener_link()).partition("=")[2]
    async with running_site(tmp_path, shared=True) as site:
        assert (await (await site.browser()).post("/api/enter", token=token))[0] == 400


async def test_a_host_who_plays_cannot_take_a_qq_seat_by_pairing(club, qq_site):
    await club.qq.gather(12, first=DIRECTOR)
    page = await qq_site.page_of(DIRECTOR)
    code = (await (await qq_site.browser()).post(f"{page.path}pairing"))[1]["code"]
    assert "不参赛的导演" in await page.refused("command", command="rebind", text=f"2 {code}")


async def test_another_origin_or_host_is_refused_and_the_page_may_load_nothing_from_elsewhere(tmp_path):
    async with running_site(tmp_path) as site:
        host = await site.play()
        browser = host.browser
        rules = [rule.split() for rule in (await browser.get("/")).headers["Content-Security-Policy"].split(";")]
        assert ["default-src", "'none'"] in rules
        assert {each for _, *sources in rules for each in sources} == {
            "'none'",
            "'self'",
            site.url.replace("http", "ws"),
        }
        for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"{site.url}.example.test"):
            async with browser.client.post("/api/invite", headers={"Origin": origin}) as response:
                assert response.status == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await browser.client.ws_connect(f"{host.path}socket", origin=origin)
        for name in ("example.test", "localhost.example.test"):
            assert (await browser.get("/", Host=name, Origin=f"http://{name}")).status == 403
        assert (await browser.get("/", Host="localhost:9000", Origin="http://localhost:9000")).status == 200
        assert "太长" in (await browser.post("/api/enter", code="9" * limits.LONGEST_REQUEST))[1]["text"]["zh"]


async def test_on_the_official_bot_a_host_who_plays_can_move_only_their_own_seat_and_only_in_public(tmp_path):
    async with official_bot(tmp_path) as group:
        await group.create()
        for person in (100, 1, 2, 3, 4, 5):
            await group.join_by_page(person)
        await group.api.tells_group(100, "/开始", "开局", role="owner")
        browser, code = await group.code_from_page()
        await group.api.tells_group(100, f"/换设备 2 {code}", "不参赛的导演")
        await group.api.tells_group(100, f"/配对 {code}", "换设备")
        await group.api.tells_group(100, f"/换设备 1 {code}", "换了设备")
        assert (await browser.open(group.path)).me["seat"] == 1
