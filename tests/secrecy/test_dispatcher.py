"""Twin games through the parser, the dispatcher, the clock and the store, compared word for word.

In one of the two, a player sends some DMs more. Whomever the rules tell the same in both must read the same in both:
so reminders, deadlines, histories, undo and substitutes add no difference of their own.
"""

import secrets
from collections import Counter, defaultdict
from random import Random

import pytest

from moonwarden.adapters.commands import playing
from moonwarden.engine.core import screens
from moonwarden.engine.core.notices import PUBLIC, Notice, line
from moonwarden.engine.games import GAMES
from moonwarden.engine.service import deadlines, play, reminders, stage_clock, undo
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.work import UnitOfWork
from tests.hall import DIRECTOR, ROOM, Hall
from tests.sizes import size

from .twins import Leak

TRIALS = size(quick=6, full=500)
PATIENCE = 100  # Trials in which a planted leak must show.
# An undo follows an action of both games, or the director would be taking back two different things.
MEDDLING = (
    *(["暂停", "继续"], ["延长 5"], ["推进"], ["替补 {}"], ["黄牌 {}"], ["红牌 {}"], ["代行 {} 撤回"], ["上帝视角"]),
    *(["预审 开"], ["预审 关"], ["修正 {} 出局"], ["修正 {} 存活", "撤销", "撤销 1"], ["修正 {} 存活", "撤销 阶段"]),
    ["预审 关", "推进", "撤销", "撤销 1"],
)


class DispatcherTwins:
    def __init__(self, halls, told, seed):
        self.halls, self.told, self.seed, self.chance = halls, told, seed, Random(seed)
        self.aware, self.counts, self.states = set(), Counter(), None

    @property
    def match(self):
        return self.halls[0].match

    @property
    def alike(self):
        return PUBLIC not in self.aware and all(hall.match.phase == "playing" for hall in self.halls)

    async def play(self, game):
        chance = self.chance
        settings = f"{game} day_limit=4 {chance.choice(['', '快速', '马甲'])}"
        seats = range(1, chance.randint(12, 14) + 1)
        for hall in self.halls:
            await hall.deal(settings, len(seats), director_plays=self.seed % 3 == 0)
        while self.alike:
            if chance.random() < 0.3:
                await self._in_secret(chance.choice(seats))
            for seat in chance.sample(seats, 4):
                await self._both_send(self.match.holder(seat).account, self.halls[0].something_to_send(seat, chance))
            await self._both_send(
                chance.choice(self.match.members).account, chance.choice(("/票型", "/座位")), room=ROOM
            )
            seat = chance.choice(seats)
            for text in chance.choice(MEDDLING) if chance.random() < 0.3 else ():
                await self._both_send(DIRECTOR, text.format(seat))
            if self.alike:
                for hall in self.halls:
                    hall.now = self.match.wake_at
                self._compare("the clock", [await hall.run(deadlines.wake) for hall in self.halls])
        return self.counts

    async def _in_secret(self, seat):
        hall = self.halls[0]
        text = hall.something_to_send(seat, self.chance)
        if not text.startswith(("投票", "弃票", "发言")):
            self.aware.add(seat)
            self.counts["secret DMs"] += 1
            self._compare(text, [await hall.send(hall.match.holder(seat).account, text), defaultdict(list)])

    async def _both_send(self, account, text, **where):
        if self.alike:
            self._compare(text, [await hall.send(account, text, **where) for hall in self.halls])

    def _ruled(self, hall, audience, with_screens):
        """What the rules have for an audience. The other twin games check that."""
        rules, state = hall.match.rules, hall.match.state
        heard = [notice for notice in self.told[id(hall.cache)] if notice.to == audience]
        if not with_screens:
            return heard
        if audience == PUBLIC:
            return heard, rules.seating(state), rules.tally(state)
        return heard, screens.status(hall.match.seat_view(audience))

    def _compare(self, step, sent):
        first, second = self.halls
        # The screens follow from the state, and are slow to make.
        before, self.states = self.states, [encode(hall.match.state) for hall in self.halls]
        may_differ = self.states != before and self.states[0] != self.states[1]
        for audience in set(range(len(self.match.names) + 1)) - self.aware:
            if self._ruled(first, audience, may_differ) != self._ruled(second, audience, may_differ):
                self.aware.add(audience)
        self.told.clear()
        if not self.alike:
            return
        story = f"Seed {self.seed}, after {step!r} at {self.match.state.when}"
        readers = [m.account for m in self.match.members if m.seat not in self.aware and not m.impartial]
        for address in (ROOM, *readers):
            if sent[0][address] != sent[1][address]:
                raise Leak("messages", address, story, sent[0][address], sent[1][address])
            self.counts["messages compared"] += len(sent[0][address]) * bool(self.aware)
        if first.match.wake_at != second.match.wake_at:
            raise Leak("deadlines", PUBLIC, story, first.match.wake_at, second.match.wake_at)


@pytest.fixture
def trials(tmp_path, monkeypatch):
    told, post = defaultdict(list), UnitOfWork.post

    def overheard(work, match, notices, *kind):
        # Copied first: posting writes deadlines into them, and a deadline is no part of what the rules say.
        told[id(work.cache)] += [Notice(each.to, each.key, dict(each.values)) for each in notices]
        post(work, match, notices, *kind)

    async def run(game, count):
        counts = Counter()
        for seed in range(count):
            monkeypatch.setattr(secrets, "token_hex", lambda length, seed=seed: str(seed))
            async with Hall.open(tmp_path / f"{seed}a") as first, Hall.open(tmp_path / f"{seed}b") as second:
                counts += await DispatcherTwins((first, second), told, seed).play(game)
        return counts

    monkeypatch.setattr(UnitOfWork, "post", overheard)
    return run


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_the_dispatcher_and_the_clock_add_no_difference_to_that_of_the_rules(game, trials):
    counts = await trials(game, TRIALS)
    print(f"\n{game}, {TRIALS} trials through the dispatcher:", dict(counts))
    assert counts["secret DMs"] >= TRIALS
    assert counts["messages compared"] >= 20 * TRIALS


def a_reminder_counts_the_orders_sent(remind, work, match):
    remind(work, match)
    work.mention(match, PUBLIC, line("reveal.advances", count=len(match.state.orders)))


def a_secret_order_keeps_its_sender_off_the_idle_list(act, work, match, action, *note):
    act(work, match, action, *note)
    if seat := getattr(action, "seat", 0):
        play.note_activity(work, match, match.holder(seat))


def a_busy_stage_lengthens_the_next(set_deadline, work, match, deadline):
    set_deadline(work, match, deadline and deadline + match.entries)


def the_group_hears_how_much_was_undone(tell, work, match, step, messages):
    tell(work, match, step, messages)
    work.tell(match, PUBLIC, line("reveal.advances", count=len(step.entries)))


async def a_history_ends_with_the_length_of_the_journal(show_page, call, *page):
    await show_page(call, *page)
    call.reply(line("reveal.advances", count=call.match.entries))


@pytest.mark.parametrize(
    ("module", "name", "leak"),
    [
        (reminders, "remind", a_reminder_counts_the_orders_sent),
        (play, "act", a_secret_order_keeps_its_sender_off_the_idle_list),
        (stage_clock, "set_deadline", a_busy_stage_lengthens_the_next),
        (undo, "_tell", the_group_hears_how_much_was_undone),
        (playing, "show_page", a_history_ends_with_the_length_of_the_journal),
    ],
)
async def test_a_leak_planted_outside_the_rules_is_caught(module, name, leak, trials, monkeypatch):
    sound = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: leak(sound, *arguments))
    if module is undo:
        monkeypatch.setitem(globals(), "MEDDLING", [each for each in MEDDLING if "撤销" in each[-1]])
    with pytest.raises(Leak):
        await trials("warriors", PATIENCE)
