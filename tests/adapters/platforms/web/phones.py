"""Real Chromium at a phone's width."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser import PHONE

DOUBLE_TAP = 0.42  # The page takes a second tap on one spot within 0.4 s for part of the first.
expect.set_options(timeout=20_000)

# Anything that is wider than its box, or lies off the side of the screen.
CUT_OFF = """() => [...document.querySelectorAll("body *")].filter((each) => {
  const box = each.getBoundingClientRect();
  const hidden = getComputedStyle(each).overflowX !== "visible" && !each.matches("input, textarea");
  const spills = (hidden || each.matches(".name, .role, .centre")) && each.scrollWidth > each.clientWidth + 1;
  return box.width && (spills || box.left < -1 || box.right > innerWidth + 1);
}).map((each) => each.outerHTML.slice(0, 120))"""


class Phone:
    def __init__(self, page):
        self.page, self._spot = page, None

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        scope = self("dialog[open], body:not(:has(dialog[open]))")
        return scope.get_by_role("button", name=name, exact=isinstance(name, str) or None).first

    async def tap(self, target):
        """By a button's name, or a locator."""
        target = target if hasattr(target, "tap") else self.button(target)
        await target.tap(trial=True)
        box = await target.bounding_box()
        spot = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if self._spot is not None and abs(spot - self._spot) < 60:
            await asyncio.sleep(DOUBLE_TAP)
        self._spot = spot
        await target.tap()

    async def tab(self, name):
        await self.tap(self(f"[data-tab={name}]"))

    async def seat(self, number):
        await self.tap(self(f".seat[data-seat='{number}']"))

    async def compose(self, box, spelling, text, meanwhile):
        """Type with an input method. `meanwhile` redraws the page between the letters and the choice of characters."""
        await box.focus()
        devtools = await self.page.context.new_cdp_session(self.page)
        for end in range(1, len(spelling) + 1):
            await devtools.send(
                "Input.imeSetComposition", {"text": spelling[:end], "selectionStart": end, "selectionEnd": end}
            )
        await meanwhile()
        await devtools.send("Input.insertText", {"text": text})
        await expect(box).to_have_value(text)

    async def shows(self, selector, text):
        await expect(self(selector).filter(has_text=text).first).to_be_visible()

    async def is_whole(self):
        assert await self.page.evaluate(CUT_OFF) == []


@pytest.fixture
async def phones(browser):
    """Opens a phone at an address, or with the session of a page that has no screen. No script may fail."""
    faults = []

    async def open_phone(where, site=None, locale="zh-CN", **options):
        context = await browser.new_context(**PHONE | options, locale=locale, reduced_motion="reduce")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "WebSocket" in said.text or "40" in said.text or faults.append(said.text))
        if site:
            jar = where.browser.client.cookie_jar
            await context.add_cookies(
                [{"name": c.key, "value": c.value, "domain": "127.0.0.1", "path": c["path"]} for c in jar]
            )
        page = await context.new_page()
        await page.goto(site.url + where.path if site else where)
        return Phone(page)

    yield open_phone
    assert faults == []
