"""The director's console."""

import pytest

from moonwarden.engine.games import GAMES
from tests.adapters.platforms.web.pages import fix_deal, village


@pytest.fixture
async def console(site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("seer"))
    console = await site.play(seats=0)
    while not console.console["seats"][0]["waiting"]:
        await console.advance()
    return console


async def test_it_acts_in_a_seats_place_from_that_seats_own_menu(console):
    await console.does("watch", seat=1)
    assert [offer["name"] for offer in console.proxy["offers"] if offer["asked"]] == ["占卜"]
    await console.use("divine", 2, seat=1)
    seer = console.console["seats"][0]
    assert (seer["role"], seer["waiting"]) == ("占卜师", False)
    assert seer["orders"] == console.proxy["orders"] != []
    await console.does("withdraw", turn=console.table["turn"], order=seer["orders"][0]["order"])
    assert console.console["seats"][0]["orders"] == []


@pytest.mark.parametrize("game", GAMES)
async def test_every_amendment_that_it_offers_is_understood(site, game):
    console = await site.play(game, seats=0)
    for field in (await console.does("amendments", seat=1))["data"]:
        for value in field["values"]:
            answer = await console.ask("command", command="amend", seat=1, text=value["id"])
            assert value["name"] in answer["text"]["zh"], value


async def test_a_held_preview_and_the_ledger_are_there_after_a_reload(console):
    await console.use("divine", 2, seat=1)
    await console.command("hold", text="on")
    await console.command("advance", turn=console.table["turn"])
    console = await console.reopen()
    assert console.table["held"]
    assert "占卜" in console.console["preview"]
    await console.advance()
    assert console.console["preview"] == ""
    await console.command("hold", text="off")
    await console.advance(2)
    ledgers = [[post for post in page.posts if post["tab"] == "ledger"] for page in (console, await console.reopen())]
    assert ledgers[0] == ledgers[1]
    assert [post["title"] for post in ledgers[0] if "占卜 → 2号" in post["text"]] == ["第1夜·凌晨"]


async def test_an_undo_takes_its_posts_off_the_pages_that_showed_them(site, console):
    onlooker = await site.onlooker(console.path)
    await console.command("expel", seat=4, text="刷屏")
    await onlooker.until(lambda: onlooker.table["ring"][3]["out"])
    step = (await console.does("steps"))["data"][0]
    await console.command("undo", text=f"#{step['id']}")
    await onlooker.until(lambda: not onlooker.table["ring"][3]["out"])
    assert all("不再算数" in post["text"] for post in onlooker.posts if "红牌" in post["text"])
    assert onlooker.posts == (await onlooker.reopen()).posts


async def test_a_substitute_from_the_waiting_list_gets_the_seat_on_the_page_already_open(site, console):
    spare = await site.guest(console.path, "替补")
    await console.until(lambda: console.console["waiting"])
    await console.command("substitute", seat=1, person=console.console["waiting"][0]["id"])
    await spare.hears("身份：占卜师")
    assert spare.seat["role"] == "占卜师"
