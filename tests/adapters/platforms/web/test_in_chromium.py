"""Real Chromium against the real process."""

from playwright.async_api import expect

from tests.adapters.platforms.web.pages import printed_address
from tests.browser import PHONE, browser
from tests.standins.process import BotProcess

__all__ = ["browser"]

NAME = "<img src=x>"
expect.set_options(timeout=20_000)


async def close_stage(page):
    when = await page.locator("#when").text_content()
    await page.click("#advance")
    await expect(page.locator("#when")).not_to_have_text(when)


async def test_a_newcomer_on_a_phone_plays_through_a_crash_to_the_end_and_opens_the_replay(browser, tmp_path):
    page = await browser.new_page(**PHONE, locale="zh-CN")
    faults = []
    page.context.on("weberror", lambda error: faults.append(error.error))
    page.context.on("console", lambda said: "WebSocket" in said.text or faults.append(said.text))
    async with BotProcess(tmp_path) as bot:
        await page.goto(await printed_address(bot))
        await page.get_by_text("名字和房规").click()
        await page.get_by_label("你的名字").fill(NAME)
        await page.get_by_label("房规").fill("天数上限=1")
        await page.get_by_role("button", name="发牌").click()
        await expect(page.locator(".seat")).to_have_count(12)
        await expect(page.locator(".seat.own span")).to_have_text(NAME)
        await expect(page.locator("#clock")).to_contain_text("03:")
        role = await page.locator("#self b").text_content()

        while "警长竞选" not in await page.locator("#when").text_content():
            await close_stage(page)
        # The first night's hunt is off at this size, but the witch may have poisoned the newcomer.
        if not await page.locator(".own.gone").count():
            await page.locator(".seat:not(.gone, .own)").first.tap()
            await page.get_by_role("button", name="投票", exact=True).tap()
            await page.get_by_placeholder("附言").fill("<b>就他了</b>")
            await page.get_by_role("button", name="确定").tap()
            await expect(page.locator(".pending")).to_contain_text("<b>就他了</b>")
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        state = await page.locator("#table").text_content()
        await page.reload()
        await expect(page.locator("#table")).to_have_text(state)

        await bot.kill()
        await expect(page.locator("#offline")).to_be_visible()
        await bot.start()
        await page.goto(address := await printed_address(bot, start=2))
        await expect(page.locator("#table")).to_have_text(state)
        await page.click("#tabs [data-tab=dm]")
        await expect(page.locator("#private .log")).to_contain_text(f"身份：{role}")
        await page.click("#tabs [data-tab=table]")
        await close_stage(page)

        while await page.locator("#advance").is_visible():
            await close_stage(page)
        await expect(page.locator(".centre")).to_contain_text("游戏结束")
        async with page.expect_popup() as opened:
            await page.get_by_role("link", name="打开复盘").click()
        replay = await opened.value
        for shown in (NAME, role, "父狼"):
            await expect(replay.locator("body")).to_contain_text(shown)

        await page.click("#menu-button")
        await page.locator("#menu").get_by_text("English").click()
        await expect(page.get_by_role("link", name="Open the replay")).to_be_visible()
        assert await page.locator(".post img, .seat img").count() == 0
        assert faults == []
        assert await bot.stop() == 0
    assert bot.log.count(address.partition("token=")[2]) == 1
    assert "ERROR" not in bot.log
