"""What is being written stays where it belongs, a tap does one thing, and nothing is cut off."""

import re

import pytest
from playwright.async_api import expect

from tests.adapters.platforms.web.pages import fix_deal, village
from tests.adapters.platforms.web.phones import phones
from tests.browser import browser

__all__ = ["browser", "phones"]
pytestmark = pytest.mark.timeout(240)


@pytest.fixture
async def table(site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("seer"))
    return await site.play(seats=2)


def votes(page):
    return any(offer["order"]["skill"] == "vote" for offer in page.seat["offers"])


async def test_drafts_belong_to_their_seat_and_stage_and_outlive_a_refusal_a_reload_and_a_switch(phones, site, table):
    phone = await phones(table, site)
    await phone.tab("private")
    await phone("textarea").fill("占卜 99")
    await phone.tap("发送")
    await phone.shows(".refusal", "没有 99 号")
    await phone.tap("菜单")
    await phone.tap("English")
    await phone.shows(".refusal", "no seat 99")
    await expect(phone("textarea")).to_have_value("占卜 99")
    for chair, kept in (("#2", ""), ("#1", "占卜 99")):
        await phone.tab("table")
        await phone.tap(re.compile(f"^{chair}"))
        await expect(phone(".seat.own .token")).to_have_text(chair[1:])
        await phone.page.reload()
        await phone.tab("private")
        await expect(phone("textarea")).to_have_value(kept)

    await phone.tab("table")
    while not votes(table):
        await table.advance()
    await expect(phone(".chairs .dot")).to_have_count(2)
    await phone.tap("vote")
    await phone.seat(3)
    await phone.shows(".order", "#3")
    await table.advance()
    while not votes(table):
        await table.advance()
    await phone.shows(".toast", "was not sent")
    await expect(phone.button("vote")).to_be_visible()
    await expect(phone(".order, .seat[aria-pressed=true]")).to_have_count(0)

    await phone.seat(4)
    await phone("dialog textarea").fill("像狼")
    await phone.tap("Close")
    await expect(phone(".noted")).to_have_count(1)
    assert (await table.reopen()).notes == {"4": "像狼"}


async def test_a_double_tap_or_a_held_key_does_one_thing_and_the_focus_stays(phones, site, table):
    phone = await phones(table, site, is_mobile=False)
    await phone.tap("占卜")
    await phone(".seat[data-seat='3']").focus()
    await phone.page.keyboard.press("Enter")
    await expect(phone(".seat[data-seat='3'][aria-pressed=true]")).to_be_focused()
    box = await phone.button("确定").bounding_box()
    spot = box["x"] + box["width"] - 20, box["y"] + box["height"] / 2
    # The second tap comes as soon as the page has redrawn, and Withdraw is put under the finger.
    await phone.page.evaluate(
        """([x, y]) => addEventListener("answered", () => setTimeout(() => {
          const withdraw = document.querySelector(".pending button");
          withdraw.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
          document.body.dataset.tappedTwice = true;
        }, 20), { once: true })""",
        spot,
    )
    await phone.page.mouse.click(*spot)
    await expect(phone("body")).to_have_attribute("data-tapped-twice", "true")
    await expect(phone(".dock")).to_be_focused()

    await phone.button("下一阶段").focus()
    for _ in range(5):
        await phone.page.keyboard.down("Enter")
        await table.until(lambda: table.table["turn"] == 2)
        await phone.shows("h1", table.table["when"])
    await table.sync()
    assert (table.table["turn"], len(table.seat["orders"])) == (2, 1)


@pytest.mark.parametrize(("game", "size"), [("classic", 18), ("warriors", 60)])
async def test_nothing_is_cut_off_on_a_small_phone(phones, site, game, size):
    page = await site.play(game, size, seats=0, deal=False, language="en")
    await site.guest(page.path, "W" * 20)
    await site.guest(page.path, "名字很长很长很长很长很长很长很长很长的人")
    await page.does("deal", size=size)
    phone = await phones(page, site, locale="en-US", viewport={"width": 320, "height": 568})
    await expect(phone(".seat .role")).to_have_count(size)
    for tab in ("table", "group", "private", "review"):
        await phone.tab(tab)
        await phone.is_whole()


async def test_cover_hides_the_role_on_every_tab(phones, site, table):
    phone = await phones(table, site)
    await phone.tap("占卜")
    await phone.tap("遮住")
    for tab in ("table", "group", "private"):
        await phone.tab(tab)
        await expect(phone("main")).not_to_contain_text("占卜")
        await expect(phone(".dot")).to_have_count(0)
    await phone.tap("显示")
    await phone.shows("main", "身份：占卜师")


async def test_an_order_being_made_outlasts_a_change_of_speaker(phones, site, monkeypatch):
    fix_deal(monkeypatch, "classic", ["knight", "werewolf", "werewolf", "seer", "villager", "villager", "villager"])
    page = await site.play("classic", 7, rules="狼人2 骑士 预言家 平民3")
    while len(page.table["turns"]) < 5:
        await page.advance()
    phone = await phones(page, site)
    await phone.tap("决斗")
    await phone.seat(2)
    await page.advance()
    await phone.shows(".centre", f"{page.table['speaker']}号")
    await phone.tap("确定")
    await page.until(lambda: page.table["ring"][1]["out"])
