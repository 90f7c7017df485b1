"""A send that fails is neither lost nor repeated unmarked, and harms only its own text, chat or game."""

import asyncio

import pytest

from moonwarden.adapters.background import Background
from moonwarden.adapters.delivery.transport import Held, Rejected, Unknown
from moonwarden.engine.core.notices import line
from tests.club import eventually
from tests.ticking import Ticking

REPEAT = "（补发，可能重复）"


def fail(bot, when, error=Unknown, shown=False):
    def fate(sent):
        if shown or not when(sent):
            bot.platform.show(sent)
        if when(sent):
            raise error

    bot.platform.fate = fate


def mend(bot):
    bot.platform.fate = bot.platform.show


def tries(bot, address):
    return [sent.text for sent in bot.platform.tried if sent.address == address]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_role_card_that_timed_out_is_reported_and_comes_when_its_player_writes(bot, restart):
    game = await bot.lobby("血月", 14, host_plays=True)
    fail(bot, lambda sent: sent.address == game.user(3))
    await bot.start(game)
    assert bot.heard(game.room, "玩家1003 的身份牌可能没有送到") and bot.cache.reachable(game.match)
    mend(bot)
    if restart:
        await bot.restart(pace=0)
    await bot.say(game.user(3), "你好")
    [card] = bot.heard(game.user(3), "身份：")
    assert card.text.startswith(REPEAT)


async def test_a_timed_out_dm_is_tried_again_later_unasked(tmp_path):
    async with Ticking.open(tmp_path, delays=(0, 0, 0)) as bot:
        game = await bot.lobby("血月", 14)
        bot.forget()
        fail(bot, lambda sent: sent.address == game.user(3) and len(tries(bot, sent.address)) <= 2)
        await bot.start(game)
        await eventually(lambda: bot.heard(game.user(3), "身份："))


async def test_a_dm_that_arrives_and_times_out_shows_twice_however_often_its_reader_writes(tmp_path):
    async with Ticking.open(tmp_path, delays=(0, 0, 0)) as bot:
        game = await bot.lobby("狼人杀", 9)
        fail(bot, lambda sent: sent.address == game.user(3), shown=True)
        await bot.start(game)
        await eventually(lambda: bot.heard(game.user(3), "试发"))
        for text in ("你好", "在吗", "帮助"):
            await bot.say(game.user(3), text)
        assert len(bot.heard(game.user(3), "你的身份牌")) == 2


async def test_a_missed_prompt_is_told_to_the_director_alone(bot):
    game = await bot.blood_moon()
    fail(bot, lambda sent: sent.address == game.holder("werewolf"))
    await game.until("deep")
    assert bot.heard(game.director, "私聊没有送达") and not bot.heard(game.room, "送")[1:]


async def test_an_announcement_that_arrives_but_times_out_is_repeated_once_and_marked(bot):
    game = await bot.blood_moon()
    fail(bot, lambda sent: sent.address == game.room, shown=True)
    await game.until("deep")
    first, second = (sent.text for sent in bot.heard(game.room, "夜深了"))
    assert second == f"{REPEAT}\n{first}"


@pytest.mark.parametrize("error", [Unknown, Rejected])
@pytest.mark.parametrize(
    ("reason", "refused", "instead"),
    [("看 http://a.example/x 吧", "a.example", "看 （链接"), ("违禁词", "违禁", "这段话被")],
)
async def test_a_refused_reason_costs_only_its_own_words(bot, error, reason, refused, instead):
    game = await bot.blood_moon("快速")
    await game.until("day")
    await bot.restart(pace=1)
    fail(bot, lambda sent: refused in sent.text, error)
    await bot.say(game.user(1), f"/投票 3 {reason}", game.room)
    await game.direct("推进")
    await bot.wait(30)
    assert bot.heard(game.room, instead) and bot.heard(game.room, "投票结果") and bot.cache.reachable(game.match)


async def test_words_that_were_left_out_for_a_passing_failure_follow_after_all(bot):
    game = await bot.blood_moon()
    father = game.holder("wolf_father")
    bot.forget()
    fail(bot, lambda sent: sent.address == father and len(tries(bot, father)) <= 2)
    await bot.say(game.holder("werewolf"), "群聊 刀三号")
    assert len(bot.heard(father, "刀三号")) == 1 and not bot.cache.outbox


async def test_a_refused_line_does_not_take_down_those_that_shared_its_send(bot):
    game = await bot.blood_moon()
    await bot.restart(pace=1)
    fail(bot, lambda sent: "违禁" in sent.text)
    for text in ("违禁词", "刀三号"):
        await bot.say(game.holder("werewolf"), f"群聊 {text}")
    await bot.wait(15)
    assert bot.heard(game.holder("wolf_father"), "刀三号") and not bot.cache.outbox


async def test_a_refused_line_in_a_big_digest_is_searched_for_once_and_all_get_the_others(bot):
    _, clan = await bot.starclan(12)
    await bot.restart(pace=1)
    await bot.say(clan[0], "群聊 星族 开场")
    await bot.wait(30)
    bot.forget()
    fail(bot, lambda sent: "违禁" in sent.text)
    texts = [f"第{number}句" for number in range(7)]
    for text in (*texts[:3], "违禁词", *texts[3:]):
        await bot.say(clan[0], f"群聊 星族 {text}")
    await bot.wait(15 * 60)
    assert all(len(bot.heard(cat, text)) == 1 for cat in clan for text in texts)
    assert len(bot.platform.tried) <= 4 * len(clan) + 6 and not bot.cache.outbox


async def test_a_chat_line_that_is_refused_for_everybody_is_no_outage(bot):
    game, clan = await bot.starclan(10)
    fail(bot, lambda sent: "违禁" in sent.text)
    await bot.say(clan[0], "群聊 星族 违禁词")
    assert all(bot.heard(cat, "这段话被") for cat in clan) and not bot.heard(game.room, "计时已停")


async def test_while_every_dm_fails_the_clock_stops_even_over_a_restart_and_one_success_mends_all(bot):
    game = await bot.lobby("血月 快速", 14, host_plays=True)
    fail(bot, lambda sent: sent.address != game.room)
    await bot.start(game)
    left = game.match.deadline - bot.now
    assert len(bot.heard(game.room, "计时已停")) == 1
    await bot.restart(pace=0)
    await bot.wait(left + 100)
    assert game.match.state.stage == "early" and len(bot.platform.tried) <= 1
    mend(bot)
    await bot.say(game.user(5), "状态")
    assert all(bot.heard(user, "身份：") for user in game.users)
    assert game.match.deadline == bot.now + left


async def test_a_blocked_group_stops_its_own_game_and_costs_no_dm_to_its_players(bot):
    game, other = await bot.blood_moon("快速"), await bot.blood_moon("快速")
    fail(bot, lambda sent: sent.address == game.room)
    await game.until("deep")
    left = game.match.deadline - bot.now
    assert bot.heard(game.director, "请帮忙转发") and not any(bot.heard(user, "夜深了") for user in game.users)
    await bot.restart(pace=0)
    await bot.wait(600)
    assert game.match.state.stage == "deep" and other.match.state.stage not in ("early", "deep")
    mend(bot)
    await bot.say(game.user(1), "/座位", game.room)
    assert bot.heard(game.room, "夜深了") and game.match.deadline == bot.now + left


async def test_a_blocked_group_is_probed_until_it_works(tmp_path):
    async with Ticking.open(tmp_path, delays=(0, 0, 0.001)) as bot:
        game = await bot.blood_moon()
        fail(bot, lambda sent: sent.address == game.room and sum("试发" in t for t in tries(bot, game.room)) < 3)
        await game.until("deep")
        await eventually(lambda: bot.heard(game.room, "夜深了") and bot.cache.reachable(game.match))


async def test_an_undo_stops_its_own_message_and_not_those_that_share_its_send(bot):
    game = await bot.blood_moon()
    wolf, father = game.holder("werewolf"), game.holder("wolf_father")
    await bot.restart(pace=1)
    await bot.say(wolf, "群聊 别漏了这句")
    await bot.say(wolf, f"杀人 {game.users.index(game.holder('seer')) + 1}")
    fail(bot, lambda sent: sent.address == father)
    while not tries(bot, father):
        await bot.wait()
    assert "提交了" in tries(bot, father)[0]
    mend(bot)
    await game.direct("撤销")
    await game.direct("撤销 1")
    await bot.wait(10)
    assert bot.heard(father, "别漏了这句") and not bot.heard(father, "提交了")


async def test_a_held_message_is_no_outage_and_goes_when_the_window_opens(bot):
    game = await bot.blood_moon()
    fail(bot, lambda sent: sent.address == game.room, Held)
    bot.forget()
    bot.write(game.director, "推进")
    await eventually(lambda: bot.heard(game.holder("werewolf"), "深夜"))
    assert len(tries(bot, game.room)) == 1 and bot.cache.reachable(game.match)
    mend(bot)
    bot.worker.try_again(game.room)
    await bot.settle()
    [announcement] = bot.heard(game.room, "夜深了")
    assert REPEAT not in announcement.text


@pytest.mark.parametrize("trouble", ["", "drawing", "sending"])
async def test_a_picture_rides_with_its_text_which_goes_alone_if_the_picture_fails(bot, trouble):
    async def illustrate(message, renderer):
        if trouble == "drawing":
            raise OSError
        return b"png"

    game = await bot.blood_moon()
    bot.dispatcher.hooks.illustrate = illustrate
    fail(bot, lambda sent: sent.picture and trouble == "sending")
    await game.until("deep")
    [announcement] = bot.heard(game.room, "夜深了")
    assert announcement.picture == (None if trouble else b"png") and bot.cache.reachable(game.match)


async def test_a_message_that_cannot_be_worded_takes_no_other_down(bot, caplog):
    def job(work):
        for key in ("done", "no.such.key", "done"):
            work.reply("qq:user:5", None, line(key))

    await bot.restart(pace=1)
    await bot.service.run(job)
    await bot.settle()
    await bot.wait(5)
    assert len(bot.heard("qq:user:5", "已办")) == 2 and "could not be sent" in caplog.text


async def test_a_background_task_that_raises_is_logged_without_its_text_and_a_loop_starts_again(caplog, monkeypatch):
    monkeypatch.setattr("moonwarden.adapters.background.RESTART_DELAY", 0)
    background, runs = Background(), []

    async def work():
        runs.append(1)
        if len(runs) < 3:
            raise KeyError("3 is the werewolf")

    await asyncio.wait([background.spawn(work())])
    await background.keep(work)
    assert len(runs) == 3 and caplog.text.count("A background task failed") == 2 and "werewolf" not in caplog.text
