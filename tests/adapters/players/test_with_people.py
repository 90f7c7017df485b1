"""Two people and computers play each game to its end, through the OneBot stand-in."""

import logging

import pytest

from moonwarden.adapters.players.advice import advise
from moonwarden.adapters.players.computers import Computers
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import LEDGER
from tests.club import Club
from tests.standins.onebot import DIRECTOR, GROUP

FRIEND = 1001


class Evening:
    """The host plays too. Both people send the orders that a computer would, as typed text, and chat a little."""

    def __init__(self, club, computers):
        self.club, self.computers, self.qq = club, computers, club.qq
        self.transcript, self._copied, self._chatted = [], {}, set()

    async def settle(self):
        for _ in range(2):
            await self.qq.ping()
            await self.club.service.run(lambda work: None)
            await self.computers.finished()
        await self.club.quiet()
        for chat in (GROUP, DIRECTOR, FRIEND):
            self.transcript += [f"[to {chat}] {text}" for text in self.qq.inbox[chat][self._copied.get(chat, 0) :]]
            self._copied[chat] = len(self.qq.inbox[chat])

    async def writes(self, user, text, aloud=True):
        self.transcript.append(f">>> {user} {'in the group' if aloud else 'by DM'}: {text}")
        await (self.qq.say(user, text) if aloud else self.qq.dm(user, text))
        await self.settle()

    async def takes_part(self, user):
        match = self.club.match()
        view, opened = match.seat_view(match.member(f"qq:user:{user}").seat), match.stage_entry
        public, turn = view.public, view.public.speaker == view.number
        computers = [seat for seat in public.present if match.holder(seat).computer]
        free = public.stage in ("day", "morning") and (user, public.day) not in self._chatted
        if (turn or free) and not view.why_not_speech and computers:
            self._chatted.add((user, public.day))
            asked = f"{computers[0]}号你怎么看？" if user == FRIEND else f"我是好人，我觉得{computers[-1]}号有点可疑"
            await self.writes(user, asked)
        for order in await advise(self.club.service, match, view.number, []) if match.phase == "playing" else ():
            if match.stage_entry == opened:
                typed = Renderer(catalogue(match.game)).render("hint.example", example=order).partition("：")[2]
                await self.writes(user, typed, aloud=False)
        if turn and match.stage_entry == opened and match.phase == "playing":
            await self.writes(user, "过")

    async def play(self, game):
        for user, text in ((DIRECTOR, f"/创建 {game}"), (DIRECTOR, "/报名"), (FRIEND, "/报名")):
            await self.writes(user, text)
        await self.writes(DIRECTOR, "/补位")
        await self.writes(DIRECTOR, "/开始")
        while (match := self.club.match()).phase == "playing":
            opened = match.stage_entry
            for user in (DIRECTOR, FRIEND):
                if match.stage_entry == opened and match.phase == "playing":
                    await self.takes_part(user)
            if match.stage_entry == opened and match.phase == "playing":
                self.club.now = match.deadline
                await self.club.wake()
                await self.settle()


@pytest.mark.parametrize(
    "game", ["狼人杀 狼人3 预言家 女巫 猎人 平民3", "血月 快速 天数上限=4", "猫武士 快速 天数上限=4"]
)
async def test_two_people_and_computers_finish_a_game(game, tmp_path, caplog):
    club = Club(tmp_path)
    await club.open()
    try:
        async with Computers(club.dispatcher, patience=0).playing() as computers:
            evening = Evening(club, computers)
            await evening.play(game)
        match = club.match()
        ledger = [
            each.key for message in await club.service.archive.story(match.id, [LEDGER]) for each in message.lines
        ]
    finally:
        await club.close()
    print(*evening.transcript, sep="\n")  # `pytest -s` shows it.
    assert match.state.winners
    assert [name.startswith("🤖") for name in match.names] == [False, False] + [True] * (len(match.names) - 2)
    assert "🗣" in club.qq.everything(GROUP)
    assert {"mind.voted", "mind.believed"} & set(ledger)
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []
