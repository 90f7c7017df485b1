"""At one send a second: what goes first, what shares a send, and what is not sent at all."""

import asyncio

import pytest

from benchmarks import paced
from moonwarden.adapters.delivery import throttle, triage
from moonwarden.adapters.delivery.queues import ChatQueue, Rank, Waiting
from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service import access
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import OutboxMessage, Person


async def test_receipts_do_not_wait_for_chat_and_the_queue_stays_bounded():
    waits, longest = await paced.chatting_dead(30, seconds=230)
    assert max(waits) <= 10 and longest < 75 * 20


async def test_role_cards_do_not_wait_for_look_ups():
    assert await paced.last_role_card() <= 75


async def test_an_announcement_does_not_wait_for_an_outsiders_flood():
    assert await paced.announcement_behind_a_flood() <= 3


async def test_ballots_in_the_group_share_digests_and_a_card_ballot_costs_its_receipt():
    assert await paced.ballots_two_seconds_apart(on_a_card=False) <= 7
    assert await paced.ballots_two_seconds_apart(on_a_card=True) == 25


async def test_a_stray_ballot_at_the_daily_pace_is_listed_within_the_hour_as_the_group_was_told(bot):
    game = await bot.blood_moon()
    await game.until("day")
    await bot.restart(pace=1)
    for voter in (1, 2):
        await bot.say(game.user(voter), "/投票 3", game.room)
        await bot.wait(600)
    [first] = bot.platform.shown
    assert "1 小时" in first.text
    await bot.wait(2401)
    assert bot.heard(game.room, "🗳 2号")


@pytest.mark.parametrize(("marks", "listed"), [(True, False), (False, True)])
async def test_a_stray_ballot_is_marked_at_once_or_else_listed_within_minutes(bot, marks, listed):
    async def mark():
        asked.append(bot.now)
        return marks

    game, asked = await bot.blood_moon(), []
    await game.until("day")
    await bot.restart(pace=1)
    for voter in (1, 2):
        await bot.wait(600)
        cast = bot.now
        await bot.say(game.user(voter), "/投票 3", game.room)
        key = next(reversed(bot.cache.heard))
        await bot.beside(bot.worker.acknowledge(game.room, key, mark), seconds=2)
    assert asked == [cast + 1] and bool(bot.heard(game.room, "🗳 2号")) == listed


async def test_calls_that_are_no_messages_take_turns_with_the_messages(bot):
    async def mute_five():
        for _ in range(5):
            await bot.worker.take_turn("mutes", Rank.RECEIPT)
            calls.append(bot.now)

    game, calls = await bot.lobby("狼人杀", 9), []
    await bot.restart(pace=1)
    await bot.start(game)
    await bot.beside(mute_five(), seconds=20)
    moments = [*calls, *(sent.at for sent in bot.platform.shown)]
    assert len(set(moments)) == len(moments) >= 5 + 10


async def test_a_big_channel_keeps_to_its_hourly_budget_and_says_what_it_left_out(bot):
    _, clan = await bot.starclan(20)
    await bot.restart(pace=1)
    for number in range(120):
        await bot.say(clan[0], f"群聊 星族 第{number}句")
        await bot.wait(30)
    assert len(bot.platform.shown) <= 60 + len(clan)
    await bot.wait(1200)
    assert all(bot.heard(cat, "第119句") and bot.heard(cat, "条没有列出") for cat in clan) and not bot.cache.outbox


async def test_a_small_channel_is_relayed_at_once_and_in_order(bot):
    game = await bot.blood_moon()
    await bot.restart(pace=1)
    for text in "甲乙丙":
        await bot.say(game.holder("werewolf"), f"群聊 {text}")
    await bot.wait(2)
    [relayed] = bot.heard(game.holder("wolf_father"))
    assert [each[-1] for each in relayed.text.splitlines()] == list("甲乙丙")


async def test_games_take_turns_and_one_accounts_flood_holds_up_nobodys_card(bot):
    big, small = await bot.lobby("猫武士", 60), await bot.lobby("血月", 14)
    await bot.restart(pace=1)
    await bot.start(big)
    await bot.start(small)
    for number in range(50):
        await bot.say(big.user(1), f"嗯{number}")
        await bot.wait()
    assert all(bot.heard(user, "身份：") for user in small.users)


async def test_a_stream_of_posts_in_one_group_holds_up_no_other_games_receipt(bot):
    loud, game = await bot.blood_moon(), await bot.blood_moon()
    await bot.restart(pace=1)
    await bot.say(seer := game.holder("seer"), "占卜 1")
    for number in range(4):
        await loud.direct(f"公告 第{number}条")
        await bot.wait()
    assert bot.heard(loud.room, "第0条") and bot.heard(seer, "已记下")


async def test_computers_talk_reaches_the_group_in_digests(bot):
    game = await bot.blood_moon("快速")
    await game.direct("暂停")
    await bot.restart(pace=1)
    game.match.holder(2).account = "computer:user:1"

    def speak(work):
        work.record(game.match)
        work.tell(game.match, PUBLIC, line("speech", seat=2, text="我是好人"))

    for _ in range(20):
        await bot.service.run(speak)
        await bot.settle()
        await bot.wait()
    await bot.wait(triage.COMPUTER_TALK_PERIOD[True])
    assert [sent.text.count("我是好人") for sent in bot.heard(game.room)] == [1, 10, 9]


async def test_who_takes_only_reminders_is_sent_them_and_answers_until_the_page_is_gone(bot):
    game = await bot.blood_moon()
    wolf = game.holder("werewolf")

    def choose(work):
        access.open_session(work, game.match.id, wolf)
        work.save_person(Person(wolf, only_reminders=True))

    await bot.service.run(choose)
    bot.forget()
    await game.until("deep")
    assert not bot.heard(wolf) and not bot.cache.outbox
    await bot.jump(game.match.remind_at)
    assert bot.heard(wolf, "⏰") and "🔔 第1夜·深夜" in await bot.say(wolf, "记录")
    await bot.service.run(lambda work: access.cut_off(work, game.match.id, wolf))
    await bot.say(game.holder("wolf_father"), "群聊 在吗")
    assert bot.heard(wolf, "在吗")


async def test_a_line_that_is_carried_elsewhere_is_in_the_history_and_is_not_sent(bot):
    game = await bot.blood_moon()
    bot.dispatcher.hooks.carriers.append(lambda message: message.kind == "chat")
    await bot.say(game.holder("werewolf"), "群聊 在吗")
    assert not bot.heard(father := game.holder("wolf_father"), "在吗")
    assert not await bot.service.archive.undelivered(game.match.id) and "在吗" in await bot.say(father, "记录")


async def test_a_stalled_gateway_is_handed_nothing_more():
    turns, connected = throttle.Throttle(Cache(), "qq", lambda: 0), asyncio.Event()
    connected.set()
    turns.unanswered = throttle.MOST_UNANSWERED
    queue = ChatQueue("qq:user:1", [Waiting(OutboxMessage(1, 0, "qq:user:1", []), Rank.RECEIPT)])
    clock, waiting = asyncio.create_task(turns.keep_time(0, connected)), asyncio.create_task(turns.wait(queue))
    await asyncio.wait([waiting], timeout=0.02)
    assert turns.turn == 0
    turns.unanswered -= 1
    await waiting
    clock.cancel()
