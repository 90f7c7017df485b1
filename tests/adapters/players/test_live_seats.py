"""Computers in a running match: seating them, standing in, restarts, undo and pace."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from moonwarden.adapters.players.computers import Computers
from moonwarden.adapters.players.session import MOST_MOVES
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.notices import LEDGER, PUBLIC
from moonwarden.engine.service import lobby
from tests.computers import seat_computers
from tests.hall import DIRECTOR, ROOM, Hall

ANN, BOB = "test:user:1", "test:user:2"


class Room:
    def __init__(self, hall, computers):
        self.hall, self.computers = hall, computers

    async def aloud(self, account, text, **how):
        sent = await self.hall.send(account, text, room=ROOM, admin=account == DIRECTOR, **how)
        return "\n".join(sent[ROOM])

    async def gather(self, game="血月", people=(ANN, BOB)):
        await self.aloud(DIRECTOR, f"/创建 {game}")
        for account in people:
            await self.aloud(account, "/报名")
            await self.hall.run(lobby.confirm, account, True)

    async def deal(self, game="血月", people=(ANN, BOB)):
        await self.gather(game, people)
        await self.aloud(DIRECTOR, "/补位")
        await self.aloud(DIRECTOR, "/开始")
        await self.computers.finished()

    async def until(self, stage):
        while self.hall.match.state.stage != stage:
            await self.hall.direct("推进")
            await self.computers.finished()

    async def sent(self, skill):
        entries = await self.hall.service.archive.entries(1, since=self.hall.match.stage_entry)
        return [e.action for e in entries if getattr(e.action, "skill", "") == skill and not e.undone]

    def voters(self):
        return sorted(ballot.seat for ballot in self.hall.match.public_view.ballots)

    async def told(self, audience, key):
        story = await self.hall.service.archive.story(1, [audience])
        return [each.values for message in story for each in message.lines if each.key == key]


@asynccontextmanager
async def opened(folder, patience=0):
    async with Hall.open(folder) as hall, Computers(hall.dispatcher, patience=patience).playing() as computers:
        yield Room(hall, computers)


@pytest.fixture
async def room(tmp_path, caplog):
    async with opened(tmp_path) as room:
        yield room
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


async def test_computers_are_added_and_removed_before_the_deal(room):
    await room.gather()
    for account, text, answer in (
        (ANN, "/补位", "导演"),
        (DIRECTOR, "/补位 取消", "没有电脑"),
        (DIRECTOR, "/补位 ３", "现在共 5 人"),
        (DIRECTOR, "/补位", "现在共 12 人"),
        (DIRECTOR, "/补位", "够开局了"),
        (DIRECTOR, "/补位 三个", "只能再加 2 位"),
        (DIRECTOR, "/补位 很多", "请写电脑的个数"),
        (DIRECTOR, "/补位 -2", "现在共 10 人"),
        (DIRECTOR, "/补位 取消", "现在共 2 人"),
    ):
        assert answer in await room.aloud(account, text), text


async def test_a_computer_gives_way_to_a_person_and_is_marked_even_under_an_alias(room):
    await room.gather("狼人杀 预女猎白 马甲", [ANN])
    await room.aloud(DIRECTOR, "/补位")
    await room.aloud(BOB, "/报名")
    await room.hall.run(lobby.confirm, BOB, True)
    await room.aloud(DIRECTOR, "/开始")
    match = room.hall.match
    assert sorted(name.startswith("🤖") for name in match.names) == [False] * 2 + [True] * 10
    assert [match.names[match.member(account).seat - 1][0] == "🤖" for account in (ANN, BOB)] == [False, False]
    assert not any(message.address.startswith("computer") for message in room.hall.cache.outbox.values())


async def test_a_stand_in_plays_the_seat_until_its_holder_takes_it_back(room):
    await room.deal()
    await room.until("election")
    assert "导演" in await room.aloud(ANN, "/托管 2")
    assert "🤖" in await room.aloud(ANN, "/托管")
    await room.computers.finished()
    assert 1 in room.voters() and 2 not in room.voters()
    assert "你接手了 1号" in "\n".join((await room.hall.send(ANN, "接回"))[ANN])
    await room.until("day")
    assert 1 not in room.voters()
    assert "没有托管" in "\n".join((await room.hall.send(ANN, "接回"))[ANN])


async def test_a_host_who_lends_a_seat_sees_no_secrets(room):
    await room.deal(people=[DIRECTOR])
    await room.hall.direct("托管")
    assert "狼人" not in await room.hall.direct("上帝视角")


async def test_after_a_restart_they_repeat_nothing_and_remember_what_people_said(tmp_path):
    async with opened(tmp_path) as room:
        await room.deal()
        await room.until("election")
        await room.aloud(ANN, "我是侍从还是花匠呢，算了，我是花匠，秘密暗号", addressed=False)
        await room.computers.finished()
        voters = room.voters()
        assert voters == list(range(3, 13))
    async with opened(tmp_path) as room:
        await room.computers.finished()
        assert room.voters() == voters
        assert len(await room.told(LEDGER, "mind.voted")) == len(await room.sent("vote"))
        assert room.computers._sessions[1]._listeners.team.record.claims[1] == "florist"
        assert "秘密暗号" not in str(await room.hall.service.archive.entries(1) + await room.told(LEDGER, "mind.heard"))
        await room.until("day")
        assert room.voters() == voters


async def test_they_act_again_after_a_stage_is_undone_but_never_resend_what_the_director_took_back(room):
    await room.deal()
    await room.until("election")
    [*_, last] = await room.sent("vote")
    withdrawn = 3 if last.seat != 3 else 4
    await room.hall.undo("投票")
    standing = [ballot for ballot in await room.sent("vote") if ballot.seat == last.seat]
    await room.hall.direct(f"代行 {withdrawn} 撤回")
    await room.aloud(ANN, "我是占卜师，5号查杀", addressed=False)
    await room.computers.finished()
    assert [ballot for ballot in await room.sent("vote") if ballot.seat == last.seat] == standing
    assert withdrawn not in room.voters()
    await room.hall.direct("撤销 阶段")
    await room.computers.finished()
    assert room.voters() == list(range(3, 13))


async def test_they_take_their_time_but_an_advance_waits_for_their_moves(tmp_path):
    async with opened(tmp_path, patience=1000) as room:
        await room.deal()
        for _ in range(4):
            await room.hall.direct("推进")
        async with room.computers._sessions[1].advancing:
            session = room.computers._sessions[1]
        await session.resting.wait()
        assert (room.hall.match.state.stage, room.voters()) == ("election", [])
        await room.hall.direct("推进")
        await asyncio.sleep(0)
        async with session.advancing:
            counts = await room.told(PUBLIC, "vote.count")
        assert sorted(voter for count in counts for voter in count["voters"]) == list(range(3, 13))


async def test_a_question_is_answered_whether_it_comes_as_talk_or_as_a_speech(room):
    await room.deal()
    await room.until("election")
    for ask in (room.aloud(ANN, "5号你怎么看？", addressed=False), room.hall.send(BOB, "发言 5号你是什么身份")):
        before = len(await room.told(PUBLIC, "speech"))
        await ask
        await room.computers.finished()
        assert 5 in [speech["seat"] for speech in (await room.told(PUBLIC, "speech"))[before:]]


async def test_one_that_answers_every_line_is_stopped(room, monkeypatch):
    class Restless(Computer):
        def move(self, step, view):
            return [Order(self.seat, "vote", (1,))] * 50 if (self.seat, view.public.stage) == (3, "election") else []

    seat_computers(monkeypatch, Restless)
    await room.deal()
    await room.until("election")
    assert len(await room.sent("vote")) == MOST_MOVES
