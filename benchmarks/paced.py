"""What players wait, and how much is sent, at QQ's default pace of one send a second. The clock is simulated."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.rows import Row
from moonwarden.adapters.parser import Orders
from moonwarden.engine.core import menus
from moonwarden.engine.core.skills import ANSWER, AT_ONCE, IN_GROUP
from tests.ticking import Game, Ticking

TALK = "群聊 星族 我觉得三号昨天的发言很奇怪大家注意"
SEEDS = range(5)


@asynccontextmanager
async def _bot() -> AsyncIterator[Ticking]:
    with TemporaryDirectory() as folder:
        async with Ticking.open(Path(folder)) as bot:
            yield bot


async def chatting_dead(lines_a_minute: int, seconds: int) -> tuple[list[int], int]:
    """Three StarClans chat, and each member votes once, 3 to 9 s apart. Returns the waits, and the longest queue."""
    chance, ballots = Random(1), defaultdict(list)
    async with _bot() as bot:
        clans = [(await bot.starclan(25, seed=str(number)))[1] for number in range(3)]
        await bot.restart(pace=1)
        for clan in clans:
            at = bot.now
            for cat in clan:
                ballots[at := at + chance.randint(3, 9)].append(cat)
        longest = 0
        for _ in range(seconds):
            for clan in clans:
                for _ in range(int(lines_a_minute / 60 + chance.random())):
                    bot.write(chance.choice(clan), TALK)
            for cat in ballots.get(bot.now, ()):
                bot.write(cat, f"预言 {chance.randint(1, 19)}")
            await bot.settle()
            await bot.wait()
            longest = max(longest, len(bot.cache.outbox))
        return [bot.heard(cat, "已记下", at)[0].at - at for at, cats in ballots.items() for cat in cats], longest


async def last_role_card() -> int:
    """Each player asks for 状态 and 帮助 on getting their card."""
    async with _bot() as bot:
        game = await bot.lobby("猫武士", 60)
        await bot.restart(pace=1)
        await bot.start(game)
        began, waiting = bot.now, set(game.users)
        while waiting:
            await bot.wait()
            for user in [user for user in waiting if bot.heard(user, "身份：")]:
                waiting.remove(user)
                await bot.say(user, "状态")
                await bot.say(user, "帮助")
        return bot.now - began


async def announcement_behind_a_flood() -> int:
    async with _bot() as bot:
        game = await bot.blood_moon("快速")
        await bot.restart(pace=1)
        for _ in range(5):
            for _ in range(20):
                await bot.say("qq:user:7", "/规则", game.room)
            await bot.wait()
        began = bot.now
        await game.direct("推进")
        await bot.wait(120)
        return bot.heard(game.room, "深夜】")[0].at - began


def _give_orders(game: Game, seat: int, chance: Random) -> None:
    """One order, if the seat has any to give. An open vote is cast in the group."""
    match = game.match
    state = match.state
    offers = menus.unanswered(match.rules, state, state.seat(seat))
    offers = sorted(offers, key=lambda offer: ANSWER not in offer.skill.tags and offer.due == AT_ONCE)
    if offers and (order := (offer := offers[0]).example()):
        if len(order.targets) == 1:
            order = replace(
                order, targets=(chance.choice([each for each in offer.targets() if each != seat] or [seat]),)
            )
        if IN_GROUP in offer.skill.tags and not match.public_view.why_not_in_group:
            game.bot.write(game.user(seat), f"/投票 {order.targets[0]}", game.room)
        else:
            game.bot.write(game.user(seat), "", reading=Orders((order,)))


async def play_a_day(game: Game, chance: Random) -> int:
    """Each seat gives its order at a random moment in the first half of each stage. Returns the sends."""
    bot, (day, first) = game.bot, game.match.state.when
    await bot.restart(pace=1)
    while game.match.phase == "playing" and game.match.state.when != (day + 1, first):
        opened, moments = game.match.stage_entry, defaultdict(list)
        for seat in range(1, len(game.users) + 1):
            moments[chance.randint(bot.now + 1, (bot.now + game.match.deadline) // 2)].append(seat)
        while game.match.stage_entry == opened and game.match.phase == "playing":
            for seat in moments.get(bot.now, ()):
                _give_orders(game, seat, chance)
                await bot.settle()
            await bot.wait()
    await bot.wait(90)
    return len(bot.platform.shown)


async def blood_moon_day(seed: int) -> int:
    async with _bot() as bot:
        return await play_a_day(await bot.deal("血月", 14, seed=str(seed)), Random(seed))


async def warriors_day(seed: int) -> int:
    async with _bot() as bot:
        return await play_a_day((await bot.starclan(20, seed=str(seed)))[0], Random(seed))


async def ballots_two_seconds_apart(on_a_card: bool) -> int:
    async with _bot() as bot:
        if on_a_card:
            game, voters = await bot.starclan(30)
        else:
            game = await bot.blood_moon()
            await game.until("day")
        await bot.restart(pace=1)
        for voter in voters[:25] if on_a_card else game.users:
            await (bot.say(voter, "预言 3") if on_a_card else bot.say(voter, "/投票 3", game.room))
            await bot.wait(2)
        await bot.wait(120)
        assert (
            sum(sent.text.count("已记下" if on_a_card else "🗳") for sent in bot.platform.shown) == (14, 25)[on_a_card]
        )
        return len(bot.platform.shown)


async def measure() -> list[Row]:
    """The floor of a wait is one turn for each message that must go, and that of a count is one send for each."""
    waits, queue = await chatting_dead(15, 600)
    loud_waits, loud_queue = await chatting_dead(150, 600)
    village, forest = [await blood_moon_day(seed) for seed in SEEDS], [await warriors_day(seed) for seed in SEEDS]
    load = "3 Warriors games with 25 dead, chatting"
    return [
        (f"Receipt, {load}: median", median(waits), 1, "s"),
        (f"Receipt, {load}: worst", max(waits), 1, "s"),
        ("Receipt, at ten times the chat: worst", max(loud_waits), 1, "s"),
        ("Most lines waiting in ten minutes of that load", queue, 0, "lines"),
        ("The same, at ten times the chat", loud_queue, 0, "lines"),
        ("Last of 60 role cards, while players send look-ups", await last_role_card(), 61, "s"),
        ("Announcement behind an outsider's 100 /规则", await announcement_behind_a_flood(), 1, "s"),
        ("A day of Blood Moon at 14: median of five deals", median(village), 0, "sends"),
        ("A day of Blood Moon at 14: most", max(village), 0, "sends"),
        ("A day of Warriors at 60, with 20 dead: median of five deals", median(forest), 0, "sends"),
        ("A day of Warriors at 60, with 20 dead: most", max(forest), 0, "sends"),
        ("14 open ballots in the group, two seconds apart", await ballots_two_seconds_apart(False), 1, "sends"),
        ("25 ballots on a card, two seconds apart", await ballots_two_seconds_apart(True), 25, "sends"),
    ]
