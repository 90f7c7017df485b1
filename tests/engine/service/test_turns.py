"""Turns, and stages that an order ends, as the service times, stores and undoes them."""

import pytest

from tests.hall import ROOM, Hall


@pytest.fixture
async def hall(tmp_path):
    async with Hall.open(tmp_path) as hall:
        await hall.deal("狼人杀", 9)
        await hall.until("speech")
        yield hall


async def test_each_turn_has_a_deadline_of_its_own(hall):
    first, second = hall.match.public_view.turns[:2]
    assert hall.match.deadline == hall.now + 90
    hall.now += 20
    sent = await hall.send(hall.match.holder(first).account, "过")
    assert (list(sent), f"请 {second}号" in sent[ROOM][0]) == ([ROOM], True)
    assert hall.match.deadline == hall.now + 90


async def test_an_explosion_opens_a_stage_and_undoing_it_brings_the_turn_back(hall):
    turns, wolf = hall.match.public_view.turns, hall.seat_of("werewolf")
    await hall.plays(wolf, "自爆")
    assert (hall.match.state.stage, hall.match.deadline) == ("last_words", hall.now + 60)
    await hall.undo("自爆")
    assert (hall.match.public_view.turns, hall.match.deadline) == (turns, hall.now + 90)


async def test_the_last_ballot_closes_the_vote_but_the_last_order_never_closes_the_night(hall):
    await hall.until("vote")
    for seat in range(1, 10):
        assert hall.match.state.stage == "vote"
        await hall.plays(seat, "弃票")
    deadline = hall.match.deadline
    for seat in hall.match.director_view.seats:
        if order := {"werewolf": "杀人", "seer": "查验"}.get(seat.role):
            assert "已记下" in await hall.plays(seat.number, f"{order} {hall.seat_of('villager')}")
    assert (hall.match.state.when, hall.match.deadline) == ((2, "night"), deadline)


async def test_a_paused_vote_stays_open(hall):
    await hall.until("vote")
    await hall.direct("暂停")
    for seat in range(1, 10):
        await hall.plays(seat, "弃票")
    assert hall.match.state.stage == "vote"


async def test_the_daily_pace_talks_freely(tmp_path):
    async with Hall.open(tmp_path) as hall:
        await hall.deal("狼人杀 节奏=daily", 9)
        await hall.until("speech")
        assert hall.match.public_view.turns == []
        assert hall.match.deadline >= hall.now + 3600
