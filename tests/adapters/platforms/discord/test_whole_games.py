"""Whole games, each through a restart and a resume."""

import asyncio

from tests.standins import discord_loopback, onebot
from tests.standins.discord_api import TOKEN
from tests.standins.discord_gateway import BOT, CHANNEL, OWNER
from tests.standins.discord_server import FIRST_PLAYER, buttons, selects, text_of
from tests.standins.process import BotProcess, free_port

PRIMARY = 1


async def tap_through(server, user, prompt, label, favourites):
    """Send an order as a phone does: a skill, then its menus, then the green button."""
    draft = await server.press(user, prompt, label)
    confirm = next(iter(buttons(draft)))
    for at in range(len(selects(draft))):
        select = selects(draft)[at]
        values = sorted((option["value"] for option in select["options"]), key=lambda value: value not in favourites)
        await server.pick(user, draft, *values[: select["max_values"]], among=select)
    if confirm == "确认提交":
        return await server.press(user, draft, confirm)
    return await server.write(user, draft, confirm, "再见")


async def answer_prompts(server, user, answered, favourites):
    """Use the first skill of a prompt that has come since the last look. Returns the receipts."""
    prompts = [each for each in server.seen(user)[answered[user] :] if "🔔" in text_of(each)]
    receipts = []
    for prompt in prompts[-1:]:
        label = next(label for label, button in buttons(prompt).items() if button["style"] == PRIMARY)
        receipts.append(text_of(await tap_through(server, user, prompt, label, favourites)))
    answered[user] = len(server.seen(user))
    return receipts


async def resume(server):
    resumed = server.resumed
    await server.drop()
    server.gateway_open.set()
    await server.until(lambda: server.resumed > resumed)


async def test_blood_moon_is_played_to_a_win_by_menus_alone(guild, server):
    cards = await server.gather(12)
    wolves = {str(card.seat) for card in cards.values() if card.role in ("狼人", "父狼")}
    answered, receipts = dict.fromkeys(cards, 0), []
    while guild.match.phase == "playing":
        await guild.quiet()
        if guild.match.state.when == (1, "election"):
            await guild.close()
            await guild.open()
            await resume(server)
        favourites = wolves if guild.match.state.stage == "day" else ()
        for sent in await asyncio.gather(*(answer_prompts(server, user, answered, favourites) for user in cards)):
            receipts += sent
        await guild.advance()
    await server.hears(CHANNEL, "获胜")
    await guild.quiet()
    assert server.seen(CHANNEL)[-1]["file"].endswith(".html")
    assert sum("✅" in receipt for receipt in receipts) > 20
    assert all(message["author"]["bot"] for messages in server.messages.values() for message in messages)


async def test_warriors_is_played_with_threads_which_all_can_read_at_the_end(guild, server):
    cards = await server.gather(16, "猫武士", "rooms=threads 天数上限=5")
    by_seat = {card.seat: card.user for card in cards.values()}
    answered = dict.fromkeys(cards, 0)
    fallen = [cat.number for cat in guild.match.state.seats if cat.faction == "thunder"][:3]
    while guild.match.phase == "playing":
        await guild.quiet()
        state = guild.match.state
        await asyncio.gather(*(answer_prompts(server, user, answered, ()) for user in cards))
        if state.stage == "day" and fallen:
            await server.slash(OWNER, "amend", seat=fallen.pop(), text="出局")
        if state.when == (2, "night"):
            await guild.close()
            await guild.open()
            await resume(server)
        await guild.advance()
        chats = [{BOT, *map(by_seat.get, each.members)} for each in guild.match.rules.channels(guild.match.state)]
        expected = sorted(sorted(chat) for chat in chats if len(chat) > 1 and guild.match.phase == "playing")
        await server.until(
            lambda wanted=expected: sorted(sorted(t.members) for t in server.threads.values() if not t.locked) == wanted
        )
    await server.hears(CHANNEL, "游戏结束")
    assert any(thread.name.startswith("星族") for thread in server.threads.values())
    await server.until(lambda: all(t.locked and t.members == {BOT, OWNER, *cards} for t in server.threads.values()))


async def test_qq_and_discord_players_share_a_game_in_one_process(tmp_path, server):
    port, ours = free_port(), range(FIRST_PLAYER, FIRST_PLAYER + 6)
    settings = {"qq_token": onebot.TOKEN, "qq_port": port, "qq_pace": 0, "discord_token": TOKEN}
    async with (
        BotProcess(tmp_path, discord_loopback.command(server.port), **settings) as bot,
        onebot.Gateway(port) as qq,
    ):
        await server.until(lambda: server.identified)
        lobby = await server.open_lobby(options="rooms=threads 天数上限=2")
        await server.slash(OWNER, "link")
        code = text_of(await server.hears(OWNER, "/联动")).split()[-1]
        await qq.tells_group(onebot.DIRECTOR, f"/联动 {code}", "连着 2 个群")
        await server.sign_up(lobby, ours)
        for user in range(1001, 1007):
            await qq.say(user, "/报名")
        await server.hears(CHANNEL, "（12/14）")
        await server.slash(OWNER, "start")
        await server.hears(CHANNEL, "本局不用子区：本局连着别的群")
        cards = await server.cards(ours)
        cards |= {user: onebot.Card(user, await qq.hears(user, "座位：")) for user in range(1001, 1007)}
        roles = onebot.by_role(cards)
        wolf, father = roles["狼人"], roles["父狼"]

        def platform(card):
            return server if card.user in ours else qq

        await platform(wolf).dm(wolf.user, "群聊 今晚刀谁")
        await platform(father).hears(father.user, "今晚刀谁")
        await bot.kill()
        await qq.disconnect()
        await server.dm(FIRST_PLAYER, "提醒 关")
        await bot.start()
        await qq.connect()
        await server.hears(FIRST_PLAYER, "截止提醒：关")
        await resume(server)

        while "游戏结束" not in (announcement := await advance(server)):
            if "警长竞选】" in announcement:
                await qq.asks(1001, f"投票 {wolf.seat}", "已记下")
                await server.slash(FIRST_PLAYER, "vote", targets=wolf.seat)
        await qq.hears(onebot.GROUP, "本局种子")
        await server.hears(CHANNEL, "本局种子")
        for told in (qq.everything(onebot.GROUP), server.everything(CHANNEL)):
            assert f"玩家{wolf.user}：2 票" in told
        assert server.everything(FIRST_PLAYER).count("截止提醒：关") == 1
        assert await bot.stop() == 0
    for secret in (TOKEN, "今晚刀谁", "狼人", "Traceback", "ERROR"):
        assert secret not in bot.log


async def advance(server):
    """Returns the announcement of the next stage, or of the end."""
    before = len(server.seen(CHANNEL))
    await server.slash(OWNER, "advance")

    def opening():
        return next((t for t in map(text_of, server.seen(CHANNEL)[before:]) if " 截止\n" in t or "游戏结束" in t), None)

    return await server.until(opening)
