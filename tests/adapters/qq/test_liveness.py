"""A connection may be dead or deaf while it stays open."""

import pytest

from moonwarden.adapters.qq import liveness
from tests.club import eventually
from tests.standins.onebot import GROUP


@pytest.fixture(autouse=True)
def no_lag(monkeypatch):
    monkeypatch.setattr(liveness, "IN_FLIGHT", 0)


async def test_the_time_before_a_dead_link_was_noticed_is_given_back(club, qq):
    await club.blood_moon("每阶段=10分钟")
    deadline = club.match().deadline
    club.now += 80
    await club.disconnect()
    club.now += 20
    await club.connect()
    assert club.match().deadline == deadline + 100


async def test_no_stage_closes_on_a_gateway_that_has_stopped_answering(club, qq, monkeypatch):
    await club.blood_moon("每阶段=30秒")
    deadline, length = club.match().deadline, club.match().deadline - club.now
    qq.unanswered = lambda call: True
    club.now = deadline - 10
    with monkeypatch.context() as patch:
        patch.setattr(liveness, "ANSWER_WITHIN", 0.01)
        await club.session.check()
    club.now = deadline + 60
    await club.wake()
    assert club.match().state.stage == "early"
    qq.unanswered = lambda call: False
    await club.session.check()
    await eventually(lambda: club.cache.reachable(club.match()))
    assert club.match().deadline >= club.now + length


async def test_a_deaf_gateway_is_found_before_the_deadline_and_polled_until_it_hears_again(club, qq):
    seer = (await club.blood_moon("每阶段=100秒"))["占卜师"]
    deadline, qq.deaf = club.match().deadline, True
    club.now += 5
    await qq.dm(seer.user, "占卜 1")
    club.now = deadline - 10
    await club.session.check()
    await qq.hears(seer.user, "占卜 → 1号")
    await qq.hears(GROUP, "失联了")
    assert club.match().deadline >= deadline + 85

    await qq.dm(seer.user, "占卜 2")
    club.now += liveness.LOOK_WHILE_DEAF
    await club.session.check()
    await qq.hears(seer.user, "占卜 → 2号")

    await qq.dm(seer.user, "占卜 3")
    qq.deaf = False
    await qq.asks(seer.user, "占卜 4", "先前的「占卜 → 3号")
    assert [order.targets for order in club.match().state.orders] == [(4,)]


async def test_a_quiet_group_is_no_outage_though_its_history_has_notices(club, qq):
    await club.blood_moon()
    deadline = club.match().deadline
    club.now += liveness.LOOK_AFTER
    await club.direct("公告 大家好")
    club.now += 5
    qq.log[GROUP].append({"time": club.now, "message_type": "group", "message_id": 0, "user_id": 1001, "message": []})
    club.now += liveness.LOOK_AFTER
    await club.session.check()
    await club.quiet()
    assert [call["action"] for call in qq.calls].count("get_group_msg_history") >= 1
    assert club.match().deadline == deadline
