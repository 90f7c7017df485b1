"""Under QQ's throttle, the turn on which a message comes shows nothing of what the others are sent."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from moonwarden.adapters.delivery import throttle, worker
from moonwarden.engine.service import lobby
from tests.club import Club, eventually
from tests.standins.onebot import DIRECTOR, GROUP

SEATS = 14
ODD, EVEN = range(1001, 1015, 2), range(1002, 1015, 2)


class Metronome(throttle.Throttle):
    """The real pacer, with its lots fixed. The test gives the beats."""

    async def keep_time(self, pace, connected):
        self._chance, Metronome.latest = Random(1), self


class PacedGame:
    def __init__(self, club, roles):
        self.club, self.roles, self.throttle = club, roles, Metronome.latest

    async def sends(self, user, text):
        heard = len(self.club.cache.heard)
        await self.club.qq.dm(user, text)
        await eventually(lambda: len(self.club.cache.heard) > heard)

    async def settled(self):
        await self.club.service.run(lambda work: None)
        outbox, waiting = self.club.cache.outbox, self.throttle._waiting
        await eventually(lambda: all(outgoing.address in waiting for outgoing in outbox.values()))

    async def turns(self, count):
        """Who is sent to on each turn. None is a silent one."""
        chats, calls = [], self.club.qq.calls
        await self.settled()
        for _ in range(count):
            before = len(calls)
            self.throttle.beat()
            await self.settled()
            [chat] = [call["params"].get("user_id", GROUP) for call in calls[before:]] or [None]
            chats.append(chat)
        return chats


@pytest.fixture
def paced(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(worker, "Throttle", Metronome)
    monkeypatch.setattr(lobby.secrets, "token_hex", lambda size: "twin")

    @asynccontextmanager
    async def game(unskilled=(), stage="early"):
        club = Club(tmp_path_factory.mktemp("twin"))
        await club.open()
        roles = await club.blood_moon()
        if stage != "early":
            await club.until(stage)

        def take_skills(work):
            work.touch(match := club.match())
            for user in unskilled:
                match.state.seat(match.member(f"qq:user:{user}").seat).skills.clear()

        await club.service.run(take_skills)
        await club.close()
        await club.open(send_pace=1)
        try:
            yield PacedGame(club, roles)
        finally:
            await club.close()

    return game


def among(chats, turns):
    return [chat if chat in chats else None for chat in turns]


@pytest.mark.parametrize(("stage", "moment"), [("early", "remind_at"), ("dusk", "deadline")])
async def test_a_prompt_or_reminder_comes_on_the_same_turn_whoever_else_gets_one(paced, stage, moment):
    twins = []
    for unskilled in ((), ODD):
        async with paced(unskilled, stage) as game:
            game.club.now = getattr(game.club.match(), moment)
            await game.club.wake()
            twins.append(await game.turns(SEATS + 2))  # With the group and the director.
            assert not game.club.cache.outbox
    assert any(among(ODD, twins[0])) and not any(among(ODD, twins[1]))
    assert any(among(EVEN, twins[0])) and among(EVEN, twins[0]) == among(EVEN, twins[1])


async def test_an_announcement_and_an_answer_never_wait_for_the_prompts(paced):
    async with paced() as game:
        await game.sends(DIRECTOR, "推进")
        await game.sends(asker := game.roles["硬汉"].user, "状态")
        assert set(await game.turns(3)) == {GROUP, DIRECTOR, asker}


async def test_a_director_who_plays_and_opens_a_stage_is_prompted_in_the_roll(paced):
    twins = []
    for skilled in (True, False):
        async with paced() as game:
            club, asker = game.club, game.roles["硬汉"].user
            director = club.match().member(f"qq:user:{game.roles['父狼'].user}")
            director.directs = True
            if not skilled:
                club.match().state.seat(director.seat).skills.clear()
            await club.qq.say(game.roles["父狼"].user, "/推进")
            await eventually(lambda club=club: club.cache.outbox)
            await game.sends(asker, "状态")
            twins.append(await game.turns(SEATS + 2))
    assert game.roles["父狼"].user in set(twins[0]) - set(twins[1])
    assert twins[0].index(asker) == twins[1].index(asker)


async def test_answers_come_on_the_same_turns_however_many_hear_the_packs_chat(paced):
    twins = []
    for message in ("群聊 今晚刀谁", "状态"):
        async with paced() as game:
            wolf, father = game.roles["狼人"].user, game.roles["父狼"].user
            askers = [game.roles[role].user for role in ("硬汉", "医生", "花匠", "占卜师")]
            await game.sends(wolf, message)
            for asker in askers:
                await game.sends(asker, "状态")
            twins.append(await game.turns(SEATS))
    assert father in twins[0] and father not in twins[1]
    assert set(askers) < set(twins[0]) and among(askers, twins[0]) == among(askers, twins[1])


async def test_a_flood_of_questions_does_not_keep_the_packs_chat_from_going_out(paced):
    async with paced() as game:
        await game.sends(game.roles["狼人"].user, "群聊 今晚刀谁")
        for stranger in range(1, 21):
            await game.sends(stranger, "帮助")
        assert game.roles["父狼"].user in await game.turns(20)


async def test_no_turn_is_left_silent_for_a_game_that_opens_behind_a_long_roll(paced, monkeypatch):
    monkeypatch.setattr(throttle, "LONGEST_ROLL", 0)
    async with paced() as game:
        game.club.now = game.club.match().deadline
        await game.club.wake()
        outgoing_messages = len(game.club.cache.outbox)
        assert 1 < outgoing_messages < SEATS and all(await game.turns(outgoing_messages))
