"""Twin games in which players type loosely, confirm proposals and ask questions, by DM and in the group."""

from collections import defaultdict

import pytest

from moonwarden.adapters.commands import questions
from moonwarden.adapters.parser import Orders
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.engine.core.notices import line
from moonwarden.engine.games import GAMES
from tests.hall import DIRECTOR, ROOM
from tests.secrecy import test_dispatcher
from tests.secrecy.test_dispatcher import DispatcherTwins, trials  # noqa: F401
from tests.secrecy.twins import Leak
from tests.sizes import size

TRIALS = size(quick=1, full=50)
PATIENCE = 3
STAGES = size(quick=2, full=6)
LOOSE = (
    "{}号",
    "能投{}吗",
    "要不刀{}？",
    "验{}？",
    "查{}行吗",
    "能打{}吗",
    "就{}号吧，他太怪",
    "救他",
    "头{}",
    "上家",
    "{}/2",
)
QUESTIONS = (
    *("昨晚谁死了", "今晚谁被刀了", "谁出局了", "还有谁活着", "{}号还活着吗", "{}号是狼吗", "谁还没投票", "{}号几票了"),
    *("我验过谁", "我投了谁", "我还有几瓶药", "我是什么身份", "我怎么赢", "几点截止", "警长是谁", "今天什么事件"),
    *("什么板子", "轮到谁发言", "怎么跟队友说话", "还剩几狼", "我们宣战了吗"),
    *("票型 1", "日报", "进入", "退出群聊"),
)


class TalkingTwins(DispatcherTwins):
    """In one of the two, every seat but a few acts in secret. Those few then say everything, stage after stage."""

    async def play(self, game):
        for hall in self.halls:
            await hall.deal(game, 12)
        while not self.match.public_view.night:
            await self._both_send(DIRECTOR, "推进")
        seers = [seat.number for seat in self.match.director_view.seats if seat.role in ("seer", "medicine_cat")]
        onlookers = [seers[0], *self.chance.sample(range(1, 13), 1)]
        for _ in range(STAGES):
            for seat in sorted(set(range(1, 13)) - set(onlookers)) * 2 if self.match.public_view.night else ():
                await self._in_secret(seat)
            await self._converse([seat for seat in onlookers if seat not in self.aware] or onlookers)
            await self._both_send(DIRECTOR, "推进")
        await self._converse_by_day(onlookers)
        return self.counts

    async def _converse_by_day(self, onlookers):
        """What was done in the night has resolved by now, and is still secret unless the rules have announced it."""
        while self.match.public_view.night:
            await self._both_send(DIRECTOR, "推进")
        alike = self.alike
        await self._converse([seat for seat in onlookers if seat not in self.aware] or onlookers)
        self.counts["days"] += alike

    async def _in_secret(self, seat):
        hall = self.halls[0]
        aimed = [order for offer in self.match.seat_view(seat).offers if (order := offer.example()) and order.targets]
        if aimed and self.alike:
            self.aware.add(seat)
            order = Orders((self.chance.choice(aimed),))
            self._compare(
                order, [await hall.send(self.match.holder(seat).account, "", reading=order), defaultdict(list)]
            )

    async def _converse(self, seats):
        questions = ([text] for text in self.chance.sample(QUESTIONS, len(QUESTIONS) // 2))
        for place, texts in enumerate([*([text, "对"] for text in LOOSE), *questions]):
            member, aloud = self.match.holder(seats[place % len(seats)]), self.chance.random() < 0.3
            for text in texts:
                said = "/" * aloud + text.format(self.chance.randint(1, 12))
                await self._both_send(member.account, said, **{"room": ROOM} if aloud else {})
                self.counts["proposals"] += member.proposal is not None and self.alike


@pytest.fixture(autouse=True)
def talking(monkeypatch):
    monkeypatch.setattr(test_dispatcher, "DispatcherTwins", TalkingTwins)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_proposals_and_answers_show_nothing_that_the_rules_have_not(game, trials):  # noqa: F811
    counts = await trials(game, TRIALS)
    assert counts["proposals"] >= TRIALS
    assert counts["days"] >= TRIALS / 2
    assert counts["messages compared"] >= 15 * TRIALS


def an_answer_counts_the_secret_orders(monkeypatch):
    def alive(context, _):
        return [line("answer.alive", count=len(context.match.state.orders), seats=[])]

    for topic in questions._ANSWERERS:
        monkeypatch.setitem(questions._ANSWERERS, topic, alive)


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
