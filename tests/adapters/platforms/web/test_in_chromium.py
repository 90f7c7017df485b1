"""Whole games, played by taps."""

import re

import pytest
from playwright.async_api import expect

from tests.adapters.platforms.qq_official.test_official import running as official_bot
from tests.adapters.platforms.web.pages import fix_deal, printed_link, running_site, village
from tests.adapters.platforms.web.phones import phones
from tests.browser import browser
from tests.standins.onebot import DIRECTOR, GROUP
from tests.standins.process import BotProcess

__all__ = ["browser", "phones"]
pytestmark = pytest.mark.timeout(240)

NAME = "<img src=x>"


async def test_a_newcomer_deals_in_one_step_and_plays_through_a_crash_to_the_replay(phones, tmp_path):
    async with BotProcess(tmp_path) as bot:
        phone = await phones(await printed_link(bot))
        await phone.tap(re.compile("感染血月"))
        await phone.page.get_by_label("你的名字").fill(NAME)
        await phone.is_whole()
        await phone.tap("马上开局")
        await expect(phone(".seat")).to_have_count(12)
        await expect(phone(".seat.own .name")).to_have_text(NAME)
        role = await phone(".identity b").text_content()

        await bot.kill()
        await phone.shows(".banner", "正在重连")
        await bot.start()
        await phone.page.goto(link := await printed_link(bot, start=2))
        await phone.tap(phone("a.row.playing"))
        await expect(phone(".identity b")).to_have_text(role)
        await phone.tap("菜单")
        await phone.tap("放弃本局")
        await phone.tap("确定")
        await phone.shows(".centre", "流局")
        await phone.tap(phone.page.get_by_role("link", name="打开复盘"))
        for shown in (NAME, role):
            await expect(phone("body")).to_contain_text(shown)
        assert await bot.stop() == 0
    assert bot.log.count(link.partition("=")[2]) == 1
    assert "ERROR" not in bot.log


async def test_seats_that_use_only_the_page_play_a_qq_game_through_a_gateway_outage(phones, club, qq_site):
    roles = await club.blood_moon("首夜行动=开")
    wolf, father, seer = roles["狼人"], roles["父狼"], roles["占卜师"]
    by_link = await phones((await qq_site.tickets(wolf.user))[0])
    await by_link.tap("进入我的座位")
    by_code = await phones(qq_site.url)
    await by_code.page.get_by_label("口令").fill((await qq_site.tickets(seer.user))[1].lower())
    await by_code.tap("进入")
    await by_link.tap("菜单")
    await by_link.tap(by_link.page.get_by_role("switch"))
    await expect(by_link.page.get_by_role("switch")).to_be_checked()
    await by_link.tap("关闭")
    await club.quiet()
    sent_before = len(club.qq.inbox[wolf.user])

    async def the_pack_talks():
        await club.qq.dm(father.user, "群聊 刀谁")
        await by_link.shows(".post.said", "刀谁")

    await by_link.tab("private")
    await by_link.tap(re.compile("狼群"))
    await by_link.compose(by_link("textarea"), "daoyuyanjia", "刀预言家", the_pack_talks)
    await by_link.tap("发送")
    await club.qq.hears(father.user, "刀预言家")
    await club.until("deep")

    console = await qq_site.page_of(DIRECTOR)
    await club.disconnect()
    await by_link.shows(".banner", "计时已停")
    await by_link.tab("table")
    await by_link.tap("杀人")
    await by_link.seat(roles["病人"].seat)
    await by_link.tap("确定")
    await by_link.shows(".pending", "杀人")
    await by_code.seat(wolf.seat)
    await by_code.tap("占卜")
    await by_code.tap("确定")
    await by_code.shows(".pending", "占卜")
    await console.sync()
    while console.table["night"]:
        await console.advance()
    await by_code.tab("private")
    await by_code.shows(".post.notice", f"{wolf.seat}号")

    await club.connect()
    await expect(by_link(".banner")).to_be_hidden()
    await club.qq.hears(GROUP, "第1天")
    await club.qq.hears(seer.user, "已记下：占卜")
    await console.command("abort")
    await by_link.shows(".sides", "父狼")
    await club.quiet()
    assert club.qq.inbox[wolf.user][sent_before:] == []


async def test_three_people_and_computers_play_a_room_to_its_end(phones, tmp_path, monkeypatch):
    fix_deal(monkeypatch, "classic", ["seer", "werewolf", "villager", "werewolf", "villager", "villager", "hunter"])
    async with running_site(tmp_path, shared=True, computers=True) as site:
        host = await phones(await site.opener_link())
        await host.tap("开房间叫朋友")
        await expect(host(".share img")).to_have_js_property("complete", True)
        link = await host(".link code").text_content()
        wolf, friend = await phones(link), await phones(link)

        async def somebody_else_joins():
            await wolf.page.get_by_label("你的名字").fill("阿狸")
            await wolf.tap("入座")
            await friend.shows(".people", "阿狸")

        await friend.compose(friend.page.get_by_label("你的名字"), "doudou", "豆豆", somebody_else_joins)
        await friend.tap("入座")
        await host.shows(".people", "豆豆")
        await host.tap("改板子和房规")
        for role, count in (("狼人", 2), ("预言家", 1), ("猎人", 1), ("平民", 3)):
            for _ in range(count):
                await host.page.get_by_role("group", name=role, exact=True).get_by_label("增加").tap()
        await host.is_whole()
        await host.tap("就用这个")
        await host.tap("补 4 个电脑，开局")

        for phone, skill, target in ((host, "查验", 2), (wolf, "杀人", 5)):
            await phone.tap(skill)
            await phone.seat(target)
            await phone.tap("确定")
            await expect(phone(".order")).to_have_count(0)
        watcher, people, spoken = await site.page_at(link.removeprefix(site.url), 1), {1: host, 2: wolf, 3: friend}, 0
        while await site.settle(watcher) or watcher.table["phase"] == "playing":
            turn, speaker = watcher.table["turn"], watcher.table["speaker"]
            if speaker in people and not spoken:
                spoken, phone = speaker, people[speaker]
                await phone.tap(re.compile("轮到你发言"))
                await phone("textarea").fill("我是好人")
                await phone.tap("发送")
                await phone.shows(".post.mine", "我是好人")
                await phone.tap("过")
                await phone.tab("table")
            elif watcher.me["may_skip"]:
                await host.tap("快进到结局")
                await watcher.until(lambda: watcher.table["phase"] == "ended")
            else:
                await watcher.command("advance", turn=turn)
            await watcher.until(lambda turn=turn: watcher.table["turn"] != turn or watcher.table["phase"] == "ended")
        assert spoken
        for phone in people.values():
            await phone.shows(".centre", "获胜")
            await phone.shows(".sides", "狼人阵营")
            await phone.is_whole()
        await friend.tab("review")
        await friend.shows(".poll", "票")


async def test_a_game_is_run_from_the_console(phones, site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("seer"))
    page = await site.play(seats=0)
    phone = await phones(page, site)
    await phone.seat(1)
    await phone.tap("代行")
    await phone.tap("占卜")
    await phone.seat(2)
    await phone.tap("确定")
    await phone.shows(".pending", "占卜 → 2号")
    await phone.tap("结束代行")

    await phone.tab("private")
    await phone.shows(".truth[data-seat='1']", "占卜 → 2号")
    await phone.tap(phone(".truth[data-seat='4']"))
    await phone.tap("修正")
    await phone.tap("身份")
    await phone.tap("猎人")
    await phone.tap("确定")
    await phone.shows(".truth[data-seat='4']", "猎人")

    async def the_clock_is_changed():
        await page.command("pause")
        await phone.shows(".clock", "已暂停")

    await phone.tap(phone(".truth[data-seat='5']"))
    await phone.tap("红牌")
    await phone.compose(phone("dialog input"), "shuaping", "刷屏", the_clock_is_changed)
    await phone.tap("确定")
    await page.hears("理由：刷屏")
    await expect(phone(".truth.out")).to_have_count(1)
    await phone.tap("撤销…")
    await phone.tap(re.compile("红牌"))
    await phone.tap("确定")
    await expect(phone(".truth.out")).to_have_count(0)

    await phone.tap("继续计时")
    await page.until(lambda: page.table["deadline"])
    deadline = page.table["deadline"]
    await phone.tap("+10 分钟")
    await page.until(lambda: page.table["deadline"] == deadline + 600)
    await phone.tap(phone.page.get_by_role("switch"))
    await phone.tap("下一阶段")
    await phone.shows(".preview", "待公布")
    await phone.page.reload()
    await phone.tab("private")
    await phone.shows(".preview", "待公布")
    await phone.is_whole()
    await phone.tap("公布结果")
    await expect(phone(".preview")).to_have_count(0)
    await phone.tap("结算")
    await phone.shows(".post", "开局身份")
    await phone.tab("table")
    await phone.tap("快进到结局")
    await phone.shows(".centre", "游戏结束")


async def test_a_player_of_the_official_bot_signs_up_by_the_code_on_their_page(phones, tmp_path):
    async with official_bot(tmp_path, private_users=0) as group:
        await group.create()
        phone = await phones(group.site.url + group.path)
        await phone.tap("用这个浏览器报名")
        sign_up = await phone("dialog code").text_content()
        await phone.is_whole()
        await group.api.tells_group(1, sign_up, "报名成功")
        await phone.shows(".chip.own", "玩家1")
        await expect(phone("dialog")).to_have_count(0)
        await group.api.tells_group(100, "/补位 5", "电脑", role="owner")
        await group.api.tells_group(100, "/开始", "开局", role="owner")
        await phone.shows(".seat.own", "玩家1")
