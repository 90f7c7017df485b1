"""Matches played on a real service and database, to be replayed."""

from contextlib import asynccontextmanager
from itertools import count
from random import Random
from unittest.mock import patch

from moonwarden.adapters.commands.dispatcher import Dispatcher, gathering
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.replay.record import load
from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Close, Say
from moonwarden.engine.core.channels import channels_of
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.records import Member, Setup
from moonwarden.engine.service.runner import Service

ROOM, DIRECTOR = "qq:group:770077001", "qq:user:880088000"
NAMES = "阿月 白露 苍耳 冬青 鹅黄 飞白 谷雨 海棠 惊蛰 可颂 栗子 木棉 南星 欧泊 蒲苇 青禾 若叶 山栀 桃夭 晚晴".split()  # noqa: SIM905
TALK = ("我觉得他今天的发言不太对", "先别急，再看一天", "跟票", "今晚听我的", "这个位置太可疑了", "同意，就这么办")


def account(seat):
    return f"qq:user:{990099000 + seat}"


class Game:
    def __init__(self, service):
        self.service, self.dispatcher, self.keys, self.now = service, Dispatcher(service), count(), 1_893_492_000
        service.clock = lambda: self.now

    @property
    def match(self):
        return self.service.cache.match_in(ROOM)

    def seat_of(self, role):
        return next(seat.number for seat in self.match.state.seats if seat.role == role)

    async def deal(self, game, size, seed, names, waiting, setup):
        def job(work):
            match = lobby.create(work, ROOM, "770077001", game, Setup(**setup), Member(DIRECTOR, "导演"))
            usual = [NAMES[at % len(NAMES)] + "·" * (at // len(NAMES)) for at in range(size)]
            players = [*names, *usual[len(names) :]]
            match.members += [Member(account(n), name, "signed") for n, name in enumerate(players, 1)]
            with patch("secrets.token_hex", return_value=seed):
                gathering.start(work, match)
            match.members += [Member(account(n), name, "signed") for n, name in enumerate(waiting, size + 1)]

        await self.service.run(job)

    async def says(self, seat, text):
        """A DM that must be accepted. Seat 0 is the director."""
        sender = self.match.holder(seat).account if seat else DIRECTOR
        answer = self.dispatcher.dispatch(Inbound(str(next(self.keys)), sender, "", text))
        messages = await answer.done
        assert answer.accepted, [message.lines for message in messages]
        for message in messages:
            self.service.settle(message, "sent")

    async def undo(self):
        """Take back the newest step."""
        await self.says(0, "撤销")
        await self.says(0, "撤销 1")

    def _close(self, work):
        self.now = work.now = self.match.deadline
        play.act(work, self.match, Close())

    async def until(self, stage):
        await self.service.run(self._close)
        while self.match.state.stage not in (stage, "over"):
            await self.service.run(self._close)

    async def at_random(self, stages=10_000, zeal=0.6, seed=0):
        """Play so many stages, or to the end."""
        chance = Random(seed)

        def job(work):
            for seat in list(self.match.state.seats):
                for action in _moves(self.match, seat, chance, zeal):
                    work.now += chance.randrange(9)
                    try:
                        play.act(work, self.match, action)
                    except Refusal:
                        continue
            if self.match.phase == "playing":
                self._close(work)

        for _ in range(stages):
            if self.match.phase != "playing":
                break
            await self.service.run(job)

    async def record(self):
        """The director voids a game that is still running."""
        if self.match.phase == "playing":
            await self.says(0, "流局")
        return await load(self.service.archive, self.match.id)


def _moves(match, seat, chance, zeal):
    for channel in channels_of(match.rules, match.state, seat.number):
        if chance.random() < 0.15:
            yield Say(seat.number, chance.choice(TALK), channel.id)
    if (offers := menus.menu(match.rules, match.state, seat)) and chance.random() < zeal:
        offer = chance.choice(offers)
        if example := offer.example():
            choices = list(offer.targets())
            crowd = choices[: len(example.targets) + 2] if offer.skill.id == "vote" else choices
            targets = tuple(chance.sample(crowd, len(example.targets)))
            word = chance.choice(offer.form.words) if offer.form.words else ""
            yield offer.order(targets, word, example.text and chance.choice(TALK))


@asynccontextmanager
async def dealt(folder, game="bloodmoon", size=12, *, seed="5eed", names=(), waiting=(), **setup):
    async with Service.open(folder, durable=False) as service:
        state = Game(service)
        await state.deal(game, size, seed, names, waiting, setup)
        yield state
