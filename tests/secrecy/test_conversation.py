"""Twin games in which players type loosely, confirm proposals and ask questions, by DM and in the group."""

import pytest

from moonwarden.adapters.commands import questions
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.engine.core.notices import line
from moonwarden.engine.games import GAMES
from tests.hall import ROOM
from tests.secrecy import test_dispatcher
from tests.secrecy.test_dispatcher import DispatcherTwins, trials  # noqa: F401
from tests.secrecy.twins import Leak
from tests.sizes import size

TRIALS = size(quick=2, full=100)
PATIENCE = 30
LOOSE = ("{}号", "能投{}吗", "能验{}吗", "要不刀{}？", "能打{}吗", "就{}号吧，他太怪", "救他", "头{}", "上家", "{}/2")
QUESTIONS = (
    *("昨晚谁死了", "今晚谁被刀了", "谁出局了", "还有谁活着", "{}号还活着吗", "{}号是狼吗", "谁还没投票", "{}号几票了"),
    *("我验过谁", "我投了谁", "我还有几瓶药", "我是什么身份", "我怎么赢", "几点截止", "警长是谁", "今天什么事件"),
    *("票型 1", "日报", "进入", "退出群聊"),
)


class TalkingTwins(DispatcherTwins):
    async def _both_send(self, account, text, **where):
        await super()._both_send(account, text, **where)
        if (member := self.match.member(account)) and member.seat and self.chance.random() < 0.5:
            seat, aloud = self.chance.randint(1, len(self.match.names)), self.chance.random() < 0.3
            for said in (self.chance.choice(QUESTIONS), self.chance.choice(LOOSE), "对"):
                await super()._both_send(account, "/" * aloud + said.format(seat), **{"room": ROOM} if aloud else {})
                self.counts["proposals"] += member.proposal is not None and bool(self.aware)


@pytest.fixture(autouse=True)
def talking(monkeypatch):
    monkeypatch.setattr(test_dispatcher, "DispatcherTwins", TalkingTwins)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_proposals_and_answers_show_nothing_that_the_rules_have_not(game, trials):  # noqa: F811
    assert (await trials(game, TRIALS))["proposals"] >= TRIALS


def an_answer_counts_the_secret_orders(monkeypatch):
    def alive(context, _):
        return [line("answer.alive", count=len(context.match.state.orders), seats=[])]

    monkeypatch.setitem(questions._ANSWERERS, "alive", alive)


def a_proposal_avoids_the_targets_of_others(monkeypatch):
    why_not = Speaker.why_not

    def leaky(speaker, action):
        secret = any(order.seat != speaker.number and order.skill != "vote" for order in speaker.view._state.orders)
        return line("why.game_over") if secret else why_not(speaker, action)

    monkeypatch.setattr(Speaker, "why_not", leaky)


@pytest.mark.long
@pytest.mark.parametrize("plant", [an_answer_counts_the_secret_orders, a_proposal_avoids_the_targets_of_others])
async def test_a_planted_leak_is_found(plant, trials, monkeypatch):  # noqa: F811
    plant(monkeypatch)
    with pytest.raises(Leak):
        await trials("bloodmoon", PATIENCE)
