"""Under QQ's throttle, the turn on which a message comes shows nothing of what the others are sent."""

from contextlib import asynccontextmanager

import pytest

from tests.ticking import Ticking

SEATS = 14
ODD, EVEN = range(1, SEATS + 1, 2), range(2, SEATS + 1, 2)


@pytest.fixture
def paced(tmp_path_factory):
    @asynccontextmanager
    async def opened(unskilled=(), stage="early", settings="", host_plays=False):
        async with Ticking.open(tmp_path_factory.mktemp("twin")) as bot:
            game = await bot.blood_moon(settings, host_plays)
            if stage != "early":
                await game.until(stage)
            await bot.restart(pace=1)
            for seat in unskilled:
                game.match.state.seat(seat).skills.clear()
            yield bot, game

    return opened


def turns(bot, addresses):
    return [(sent.at, sent.address) for sent in bot.platform.shown if sent.address in addresses]


@pytest.mark.parametrize(("stage", "moment"), [("early", "remind_at"), ("dusk", "deadline")])
async def test_a_prompt_or_reminder_comes_on_the_same_turn_whoever_else_gets_one(paced, stage, moment):
    odd, even = [], []
    for unskilled in ((), ODD):
        async with paced(unskilled, stage) as (bot, game):
            await bot.jump(getattr(game.match, moment))
            await bot.wait(SEATS + 2)
            assert not bot.cache.outbox
            odd.append(turns(bot, [*map(game.user, ODD)]))
            even.append(turns(bot, [*map(game.user, EVEN)]))
    assert odd[0] and not odd[1] and even[0] and even[0] == even[1]


@pytest.mark.parametrize(("stage", "moment"), [("early", "remind_at"), ("dusk", "deadline")])
async def test_look_ups_and_deadlines_are_the_same_even_if_nobody_is_prompted(paced, stage, moment):
    twins, sends = [], []
    for unskilled in ((), range(1, SEATS + 1)):
        async with paced(unskilled, stage, "快速 每阶段=6分钟") as (bot, game):
            await bot.jump(getattr(game.match, moment))
            for _ in range(40):
                await bot.say("qq:user:7", "帮助")
                await bot.wait()
            twins.append((turns(bot, ["qq:user:7", game.room]), game.match.deadline, dict(bot.cache.unprompted)))
            sends.append(len(bot.platform.shown))
    assert twins[0] == twins[1] and sends[0] > sends[1]


async def test_an_announcement_and_a_receipt_never_wait_for_the_prompts(paced):
    async with paced() as (bot, game):
        await game.direct("推进")
        await bot.say(seer := game.holder("seer"), "占卜 1")
        await bot.wait(3)
        assert set(bot.by_chat()) == {game.room, game.director, seer}


async def test_a_director_who_plays_and_opens_a_stage_is_prompted_in_a_slot(paced):
    twins, prompted = [], []
    for skilled in (True, False):
        async with paced() as (bot, game):
            host = game.match.member(game.holder("wolf_father"))
            host.directs = True
            if not skilled:
                game.match.state.seat(host.seat).skills.clear()
            await bot.say(host.account, "/推进", game.room)
            await bot.say(seer := game.holder("seer"), "占卜 1")
            await bot.wait(SEATS + 2)
            twins.append(turns(bot, [seer, game.holder("werewolf")]))
            prompted.append(bool(bot.heard(host.account)))
    assert prompted == [True, False] and twins[0] == twins[1]


async def test_answers_come_on_the_same_turns_however_many_hear_the_packs_chat(paced):
    twins, relayed = [], []
    for message in ("群聊 今晚刀谁", "嗯？"):
        async with paced() as (bot, game):
            wolves = [game.holder("werewolf"), game.holder("wolf_father")]
            askers = [user for user in game.users if user not in wolves]
            await bot.say(wolves[0], message)
            for asker in askers:
                await bot.say(asker, "状态")
            await bot.wait(2 * SEATS)
            twins.append(turns(bot, askers))
            relayed.append(bool(bot.heard(wolves[1])))
    assert relayed == [True, False] and len(twins[0]) == len(askers) and twins[0] == twins[1]


async def test_a_flood_of_questions_does_not_keep_the_packs_chat_from_going_out(paced):
    async with paced() as (bot, game):
        await bot.say(game.holder("werewolf"), "群聊 今晚刀谁")
        for stranger in range(1, 21):
            await bot.say(f"qq:user:{stranger}", "帮助")
        await bot.wait(5)
        assert bot.heard(game.holder("wolf_father"))
