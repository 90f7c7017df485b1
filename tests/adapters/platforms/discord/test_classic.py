"""Classic werewolf: speaking turns, ballots, pictures, boards and computers."""

from moonwarden.adapters.cards.illustrator import Illustrator
from moonwarden.adapters.platforms import discord
from moonwarden.engine.core.actions import Close, Say
from tests.club import RETRY_DELAYS, eventually
from tests.standins.discord_api import TOKEN
from tests.standins.discord_gateway import BOT, CHANNEL, OWNER
from tests.standins.discord_server import buttons, text_of
from tests.standins.onebot import DIRECTOR, GROUP

BOARD = '名称 = "小村"\n游戏 = "狼人杀"\n身份 = "狼人2 预言家 平民3"\n'


async def reach(guild, stage):
    while guild.match.state.stage != stage:
        await guild.act(Close())


async def test_a_speaker_is_mentioned_and_passes_by_a_button_that_is_theirs_alone_and_works_once(guild, server):
    cards = {card.seat: card for card in (await server.gather(6, "狼人杀")).values()}
    await reach(guild, "speech")
    call, speaker = server.seen(CHANNEL)[-1], cards[guild.match.public_view.speaker]
    assert (call["content"], "说完点「过」" in text_of(call)) == (f"<@{speaker.user}>", True)
    wolf = next(card for card in cards.values() if card.role == "狼人" and card is not speaker)
    menu = await server.press(wolf.user, call, "我能做什么")
    assert "不是你发言" in text_of(await server.press(wolf.user, call, "过"))
    await server.press(speaker.user, call, "过")
    await guild.quiet()
    following = cards[guild.match.public_view.speaker]
    assert server.seen(CHANNEL)[-1]["content"] == f"<@{following.user}>" != call["content"]
    assert "已经结束" in text_of(await server.press(following.user, call, "过"))
    await server.press(wolf.user, await server.press(wolf.user, menu, "自爆"), "确认提交")  # It outlasts a turn.
    await server.hears(CHANNEL, "自爆")


async def test_ballots_are_cast_unseen_from_the_announcement_and_the_result_has_a_picture(guild, server):
    first, *others = cards = (await server.gather(6, "狼人杀")).values()
    guild.dispatcher.hooks.illustrate = Illustrator(guild.service).illustrate
    await reach(guild, "vote")
    opening = server.seen(CHANNEL)[-1]
    assert list(buttons(opening)) == ["投票", "弃票", "我能做什么"]
    for card in others:
        draft = await server.press(card.user, opening, "投票")
        await server.pick(card.user, draft, first.seat)
        await server.press(card.user, draft, "确认提交")
    assert server.seen(CHANNEL)[-1] is opening and "得票最多" in text_of(opening)
    await server.press(first.user, await server.press(first.user, opening, "弃票"), "确认提交")
    result = await server.hears(CHANNEL, f"：{len(cards) - 1} 票")
    assert result["file"].endswith(".png")


async def test_in_a_game_linked_with_qq_each_speaker_is_called_on_their_own_platform(club, qq, server):
    async with discord.serve(club.dispatcher, TOKEN, RETRY_DELAYS):
        await server.until(lambda: server.identified)
        lobby = await server.open_lobby("狼人杀")
        await server.slash(OWNER, "link")
        await qq.tells_group(DIRECTOR, f"/联动 {text_of(await server.hears(OWNER, '/联动')).split()[-1]}", "2 个群")
        await server.sign_up(lobby, range(2001, 2004))
        for user in range(1001, 1004):
            await qq.say(user, "/报名")
        await server.hears(CHANNEL, "（6/18）")
        await server.slash(OWNER, "start")
        await qq.hears(GROUP, "开局")
        await club.until("speech")
        while speaker := club.match().public_view.speaker:
            user = int(club.match().holder(speaker).account.rpartition(":")[2])
            here, there = await qq.hears(GROUP, f"请 {speaker}号"), await server.hears(CHANNEL, f"请 {speaker}号")
            on_qq = user < 2000
            assert (here.endswith(f"@{user}"), there["content"]) == (on_qq, "" if on_qq else f"<@{user}>")
            await (qq.say(user, "过") if on_qq else server.press(user, there, "过"))
            await eventually(lambda was=speaker: club.match().public_view.speaker != was)
        assert club.match().state.stage == "vote"


async def test_an_uploaded_board_is_kept_and_one_that_cannot_be_fetched_is_said_to_be(guild, server):
    await server.upload(OWNER, "gone.toml", b"")
    await server.hears(CHANNEL, "没能下载")
    await server.upload(OWNER, "village.toml", BOARD.encode("utf-8-sig"))
    await server.hears(CHANNEL, "小村")
    cards = await server.gather(6, "小村")
    assert sorted(card.role for card in cards.values()) == ["平民"] * 3 + ["狼人"] * 2 + ["预言家"]


async def test_a_computer_talks_in_the_packs_thread_and_is_called_without_a_mention(guild, server):
    users = range(2001, 2005)
    await server.sign_up(await server.open_lobby("狼人杀", "rooms=threads"), users)
    await server.hears(CHANNEL, "（4/18）")
    await server.say(OWNER, f"<@{BOT}> 补位 5", mentions=[BOT])
    await server.slash(OWNER, "start")
    cards = await server.cards(users)
    people = {card.user for card in cards.values() if card.role == "狼人"}
    wolves = [seat.number for seat in guild.match.director_view.seats if seat.faction == "wolf"]
    computer = next(seat for seat in wolves if guild.match.holder(seat).computer)
    assert people
    await server.until(lambda: [thread.members for thread in server.threads.values()] == [{BOT, *people}])
    await guild.quiet()
    await guild.act(Say(computer, "刀预言家", "pack"))
    await server.hears(next(iter(server.threads)), "刀预言家")
    while guild.match.public_view.speaker != computer:
        await guild.act(Close())
    call = server.seen(CHANNEL)[-1]
    assert (call["content"], "过" in buttons(call)) == ("", False)
