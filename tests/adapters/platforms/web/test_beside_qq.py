"""A QQ game's seats, on their pages."""

from tests.standins.onebot import DIRECTOR, GROUP


async def test_without_the_setting_the_command_says_so(club):
    await club.blood_moon()
    assert "MOONWARDEN_WEB_URL" in await club.qq.asks(1001, "网页")


async def test_it_is_the_same_seat_on_both_sides_and_a_look_up_costs_no_send(club, qq_site):
    seer = (await club.blood_moon())["占卜师"]
    page, other = await qq_site.page_of(seer.user), seer.seat % 14 + 1
    await club.qq.asks(seer.user, f"占卜 {other}", "已记下")
    await page.until(lambda: page.seat["orders"])
    await page.does("withdraw", turn=1, order=page.seat["orders"][0]["order"])
    await club.qq.hears(seer.user, "已撤回")
    assert await club.unheard_by([seer.user, GROUP], page.does("write", tab="dm", text="状态"))
    assert await club.unheard_by([seer.user, GROUP], page.refused("write", tab="dm", text="占卜 99"))
    await qq_site.tickets(seer.user)
    await page.sync()
    assert "#seat=" not in str(page.frames)


async def test_reminders_only_stops_the_other_dms_until_the_page_is_gone(club, qq_site):
    roles = await club.blood_moon()
    wolf, father = roles["狼人"], roles["父狼"]
    page = await qq_site.page_of(wolf.user)
    await page.does("reminders", only=True)
    assert page.me["only_reminders"]
    assert await club.unheard_by([wolf.user], club.qq.dm(father.user, "群聊 刀谁"))
    assert (await page.hears("刀谁"))["tab"] == "pack"
    await club.qq.asks(wolf.user, "网页 重置", "作废")
    await club.qq.dm(father.user, "群聊 人呢")
    await club.qq.hears(wolf.user, "人呢")


async def test_the_console_shows_whose_dms_fail(club, qq_site):
    await club.blood_moon()
    console = await qq_site.page_of(DIRECTOR)
    assert not any(seat["unreachable"] for seat in console.console["seats"])
    club.qq.strangers.add(1003)
    await console.command("amend", seat=3, text="role seer")
    await console.until(lambda: [seat["seat"] for seat in console.console["seats"] if seat["unreachable"]] == [3])
    club.qq.strangers.clear()
    await club.qq.asks(1003, "状态")
    await console.until(lambda: not any(seat["unreachable"] for seat in console.console["seats"]))
