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


async def test_members_pages_show_what_players_say_in_the_group_and_the_public_page_does_not(club, qq_site):
    await club.blood_moon()
    await club.qq.say(1002, "我是好人")
    await club.quiet()
    page = await qq_site.page_of(1001)
    onlooker = await qq_site.onlooker(page.path)
    await club.qq.say(2001, "路过")
    await club.qq.say(1003, "我不信")
    await page.hears("我不信")
    for shown in (page, await page.reopen()):
        said = [(post["seat"], post["text"]) for post in shown.posts if post["style"] == "said"]
        assert said == [(2, "我是好人"), (3, "我不信")]
    await onlooker.sync()
    assert not [post for post in onlooker.posts + (await onlooker.reopen()).posts if post["style"] == "said"]


async def test_under_aliases_talk_in_the_group_is_tied_to_no_seat(club, qq_site):
    await club.qq.gather(12, "/创建 血月 aliases=on")
    page = await qq_site.page_of(1001)
    await club.qq.say(1002, "我是好人")
    await club.quiet()
    await page.sync()
    assert "我是好人" not in str(page.frames)


async def test_a_spectator_gets_the_overview_with_leave_and_no_control_or_preview(club, qq_site):
    await club.blood_moon()
    await club.qq.tells_group(2001, "/观战 全知", "批准观战")
    page, console = await qq_site.page_of(2001), await qq_site.page_of(DIRECTOR)
    assert page.console is None
    await console.command("let_see")
    await page.hears("开局身份")
    await console.command("hold", text="on")
    await console.command("advance")
    await page.until(lambda: page.table["held"])
    assert page.console == console.console | {"controls": False, "preview": ""} != console.console
    for kind, fields in (("watch", {"seat": 2}), ("steps", {}), ("command", {"command": "expel", "seat": 2})):
        assert "导演" in await page.refused(kind, **fields)
    await club.qq.dm(2001, "观战 退出")
    await page.closes()
