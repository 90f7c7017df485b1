"""Playing by taps, and the vote's one message."""

import asyncio

from moonwarden.adapters.platforms.discord import replies
from moonwarden.engine.core.actions import Amend
from moonwarden.engine.service import deadlines
from tests.standins.discord_gateway import CHANNEL, OWNER
from tests.standins.discord_server import buttons, selects, text_of


async def menu_of(server, user):
    return await server.slash(user, "status", in_dm=True)


async def test_a_menu_outlives_the_process_counts_once_and_goes_stale_with_its_stage(guild, server):
    roles = await guild.blood_moon()
    wolf, victim = roles["狼人"], roles["花匠"]
    prompt = await menu_of(server, wolf.user)
    draft = await server.press(wolf.user, prompt, "杀人")
    assert buttons(draft)["确认提交"]["disabled"]
    await server.pick(wolf.user, draft, victim.seat)
    assert guild.match.state.orders == []

    await guild.close()
    await guild.open()
    second_tap = dict(draft)
    receipt = await server.press(wolf.user, draft, "确认提交")
    assert f"已记下：杀人 → {victim.seat}号" in receipt["content"]
    assert (receipt["id"], receipt["components"]) == (second_tap["id"], [])
    await server.press(wolf.user, prompt, "撤回")
    assert "处理过" in (await server.press(wolf.user, second_tap, "确认提交"))["content"]

    late = await server.pick(wolf.user, await server.press(wolf.user, prompt, "杀人"), victim.seat)
    await guild.advance()
    assert "已经结束的阶段" in (await server.press(wolf.user, late, "确认提交"))["content"]
    assert guild.match.state.orders == []


async def test_an_order_whose_stage_closes_while_it_waits_is_refused(guild, server, monkeypatch):
    monkeypatch.setattr(replies, "DEFER_AFTER", 0.01)
    roles = await guild.blood_moon()
    witch, busy = roles["女巫"].user, asyncio.Event()
    draft = await server.pick(
        witch, await server.press(witch, await menu_of(server, witch), "毒药"), roles["狼人"].seat
    )
    guild.service.run(lambda work: busy.wait())
    guild.service.run(lambda work: deadlines.advance(work, guild.match))
    tap = await server.tap(witch, draft, buttons(draft)["确认提交"])
    assert await server.until(lambda: tap.kind) == 6
    busy.set()
    assert await server.answer_to(tap) is draft
    assert "已经结束的阶段" in draft["content"]
    assert guild.match.state.orders == []


async def test_a_menu_shows_nothing_of_others_orders_and_dies_with_its_seat(guild, server):
    roles = await guild.blood_moon()
    witch, wolf = roles["女巫"], roles["狼人"]
    before = (await menu_of(server, witch.user))["components"]
    await server.asks(wolf.user, f"杀人 {witch.seat}", "已记下")
    assert (await menu_of(server, witch.user))["components"] == before

    prompt = await menu_of(server, wolf.user)
    await server.slash(2050, "join")
    await server.hears(CHANNEL, "候补第 1 位")
    await server.slash(OWNER, "substitute", seat=wolf.seat)
    assert "不能这样做" in (await server.press(wolf.user, prompt, "杀人"))["content"]


async def test_a_word_is_chosen_from_a_menu_and_a_broken_button_is_still_answered(guild, server):
    cat = next(iter((await server.gather(12, "猫武士")).values()))
    await guild.act(Amend(cat.seat, "grant", "dodge"))
    menu = await menu_of(server, cat.user)
    draft = await server.pick(cat.user, await server.press(cat.user, menu, "预设 闪避"), "word.off")
    assert "已记下：预设 闪避 关" in (await server.press(cat.user, draft, "确认提交"))["content"]
    broken = await server.tap(cat.user, menu, {"type": 2, "custom_id": "from another program"})
    assert "没有提交" in (await server.answer_to(broken))["content"]


async def test_targets_among_sixty_players_are_chosen_across_pages(guild, server):
    cards = await server.gather(60, "猫武士")
    cat = next(card for card in cards.values() if card.seat == 1)
    await guild.act(Amend(1, "grant", "fight"))
    while "战斗" not in buttons(menu := await menu_of(server, cat.user)):
        await guild.advance()
    draft = await server.press(cat.user, menu, "战斗")
    assert [len(select["options"]) for select in selects(draft)] == [25, 25, 10]
    await server.pick(cat.user, draft, 2)
    await server.pick(cat.user, draft, 60)
    assert "战斗 → 60号" in (await server.press(cat.user, draft, "确认提交"))["content"]
    assert len(await server.suggestions(OWNER, "redcard", seat="")) == 25
    assert "58" in await server.suggestions(OWNER, "redcard", seat="58")


async def test_the_count_is_one_message_kept_up_to_date(guild, server):
    cards = list((await guild.blood_moon()).values())
    first, second, third = cards[:3]
    await guild.until("election")
    opening = await server.hears(CHANNEL, "警长竞选】")
    assert f"<t:{guild.match.deadline}:R>" in opening["embeds"][0]["description"]
    before = len(server.seen(CHANNEL))

    await server.slash(first.user, "vote", targets=third.seat, text="5 个理由")
    draft = await server.press(second.user, await server.press(second.user, opening, "我能做什么"), "投票")
    await server.write(second.user, await server.pick(second.user, draft, third.seat), "写内容并提交", "稳重")
    await guild.quiet()
    [tally] = server.seen(CHANNEL)[before:]
    assert all(part in text_of(tally) for part in (f"玩家{third.user}：2 票", "“5 个理由”", "“稳重”"))

    await guild.close()
    await guild.open()
    await server.slash(first.user, "withdraw")
    await guild.quiet()
    assert server.seen(CHANNEL)[before:] == [tally]
    assert f"玩家{third.user}：1 票" in text_of(tally)
    await guild.undo()
    await guild.quiet()
    assert f"玩家{third.user}：2 票" in text_of(tally)

    server.messages[CHANNEL].remove(tally)
    await server.slash(third.user, "vote", targets=third.seat)
    await guild.quiet()
    assert f"玩家{third.user}：3 票" in text_of(server.seen(CHANNEL)[-1])
