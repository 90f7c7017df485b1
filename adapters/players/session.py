"""The computers of one running match. They think in a thread, on a copy of the match as it was last saved."""

import asyncio
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Final
from uuid import uuid4

import msgspec

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders, Reading, Request
from moonwarden.adapters.players.listening import HEARD, Listeners
from moonwarden.adapters.players.schedule import Moment, Schedule
from moonwarden.adapters.text import catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.actions import Order, Say, Withdraw
from moonwarden.engine.core.computer import ACT, Move
from moonwarden.engine.core.mind.statements import Speech, Statement
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line
from moonwarden.engine.core.skills import ENDS_TURN
from moonwarden.engine.service.changes import Changes, StoredMatch
from moonwarden.engine.service.records import Match, OutboxMessage, is_computer
from moonwarden.engine.service.runner import log_fault
from moonwarden.engine.service.work import UnitOfWork

if TYPE_CHECKING:
    from moonwarden.adapters.players.model import LanguageModel

MOST_MOVES: Final = 20  # From one seat in one stage, so that two computers cannot answer each other for ever.
MOST_UNREAD: Final = 50  # Lines of group talk that wait to be read. In a flood, the oldest are dropped.
LONGEST_SPEECH: Final = 300
PAUSE_AFTER_FAULT: Final = 1.0
_TALK: Final = (LineKind.SPEECH, LineKind.BALLOT)


def computer_seats(match: Match) -> list[int]:
    return sorted(member.seat for member in match.members if member.seat and member.computer)


class Session:
    def __init__(self, dispatcher: Dispatcher, match: int, model: "LanguageModel | None", patience: float) -> None:
        self._dispatcher, self._service, self._id, self._model = dispatcher, dispatcher.service, match, model
        self._schedule = Schedule(patience)
        self._listeners: Listeners | None = None  # None until they have heard the story so far, or must hear it again.
        self._stale = False
        self._saved: tuple[StoredMatch, Match] | None = None
        self._unheard: list[OutboxMessage] = []
        self._unread: deque[tuple[int, str]] = deque(maxlen=MOST_UNREAD)
        self._stage_entry = self._hurried = 0
        self._moves: Counter[int] = Counter()
        self._mused: dict[int, int] = {}  # The last day on which each seat's beliefs were journalled.
        self._readings = Background()
        self._wanted, self.resting = asyncio.Event(), asyncio.Event()
        self.advancing = asyncio.Lock()

    # What reaches it

    def on_commit(self, changes: Changes) -> None:
        seats = computer_seats(self._service.cache.matches[self._id])
        overruled = any(
            e.match == self._id and isinstance(e.action, Order | Withdraw) and e.action.seat in seats
            for e in changes.entries
            if not is_computer(e.actor)
        )
        self._stale |= overruled or any(match == self._id for match, _ in changes.undone)
        self._unheard += [
            message
            for message in changes.messages
            if message.match == self._id
            and message.entry
            and (message.audience >= PUBLIC or message.audience == LEDGER)
        ]
        self._wake()

    def overhear(self, seat: int, text: str) -> None:
        self._unread.append((seat, text))
        self._wake()

    @property
    def pending(self) -> bool:
        """Whether anybody has yet to move in the open stage."""
        return bool(self._schedule.moments) or not self.resting.is_set()

    async def hurry(self) -> None:
        """Let them make at once every move that they have left in the open stage."""
        self._hurried = self._service.cache.matches[self._id].stage_entry
        self._wake()
        await self.resting.wait()

    def _wake(self) -> None:
        self.resting.clear()
        self._wanted.set()

    # The loop

    async def run(self) -> None:
        try:
            while match := self._committed():
                try:
                    await self._attend(match)
                except Exception as error:
                    log_fault("A computer player missed a move", error)
                    await asyncio.sleep(PAUSE_AFTER_FAULT)
        finally:
            self._schedule.moments.clear()
            self.resting.set()
            await self._readings.stop()

    def _committed(self) -> Match | None:
        """The match as last saved, so that no computer acts on what a crash could take back."""
        stored = self._service.cache.stored.get(self._id)
        if stored and (not self._saved or self._saved[0] is not stored):
            self._saved = stored, stored.revive()
        match = self._saved[1] if stored and self._saved else None
        return match if match and match.phase == "playing" and computer_seats(match) else None

    async def _attend(self, match: Match) -> None:
        """One piece of work, or one wait."""
        self._wanted.clear()
        listeners, moments = self._listeners, self._schedule.moments
        if self._stale or not listeners or list(listeners.team.players) != computer_seats(match):
            await self._sit_down(match)
        elif self._unheard or match.stage_entry != self._stage_entry:
            messages, self._unheard = self._unheard, []
            self._plan(match, listeners, await asyncio.to_thread(listeners.hear, messages))
        elif self._unread:
            await self._read(match, listeners, *self._unread.popleft())
        elif moments and not match.held and self._wait(moments[0]) <= 0.001:
            await self._move(match, listeners, moments.pop(0))
        else:
            self.resting.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._wait(moments[0]) if moments and not match.held else None):
                    await self._wanted.wait()
            self.resting.clear()

    def _wait(self, moment: Moment) -> float:
        return 0 if self._hurried == self._stage_entry else moment.at - asyncio.get_running_loop().time()

    async def _sit_down(self, match: Match) -> None:
        """At the deal, after a restart or an undo, and when a seat changes hands."""
        self._stale, self._listeners, seats = False, None, computer_seats(match)
        story = await self._service.archive.story(match.id, [LEDGER, PUBLIC, *seats])
        entries = await self._service.archive.entries(match.id, since=match.stage_entry)

        def catch_up() -> Listeners:
            listeners = Listeners(match, seats)
            listeners.hear(story)
            listeners.resume(match, entries)
            return listeners

        self._listeners, self._stage_entry = await asyncio.to_thread(catch_up), 0

    def _plan(self, match: Match, listeners: Listeners, heard: list[tuple[int, Line]]) -> None:
        schedule, team, view = self._schedule, listeners.team, match.public_view
        now = asyncio.get_running_loop().time()
        if match.stage_entry != self._stage_entry:
            left = match.deadline - self._service.clock() if match.deadline else match.paused_with
            self._stage_entry, self._moves, agenda = match.stage_entry, Counter(), team.agenda(view)
            schedule.open(now, left, match.setup.timetable.quick, agenda, () if view.speaker else team.players)
            if view.speaker in team.players:
                schedule.take_turn(now, view.speaker, agenda)
            heard = [(audience, said) for audience, said in heard if audience == PUBLIC]
        kind = catalogue(match.game).kind
        for audience, said in heard:
            if audience != PUBLIC:
                if audience in team.players and kind(said.key) != LineKind.RECEIPT:
                    schedule.react(now, audience)
            elif (said.key == HEARD or kind(said.key) in _TALK) and said.values["seat"] not in team.players:
                if self._model and kind(said.key) == LineKind.SPEECH:
                    self._readings.spawn(self._read_by_model(listeners, said.values["seat"], said.values["text"]))
                if team.record and not view.speaker:
                    schedule.answer(now, team.players.keys() & team.record.questions)
                    schedule.reconsider(now, team.players)

    # People's talk

    async def _read(self, match: Match, listeners: Listeners, seat: int, text: str) -> None:
        """Only the statements are kept, never the words."""
        record, statements = listeners.team.record, await asyncio.to_thread(listeners.read, text, seat)
        if record and (statements or record.spoke.get(seat) != record.day):
            await self._service.run(partial(self._journal, [_heard(seat, statements)]))
        if record and self._model:
            self._readings.spawn(self._read_by_model(listeners, seat, text))

    async def _read_by_model(self, listeners: Listeners, seat: int, text: str) -> None:
        if (
            self._model
            and listeners.team.record
            and (more := await self._model.read(self._id, listeners.phrasebook, seat, text))
        ):
            await self._service.run(partial(self._journal, [_heard(seat, more)]))

    def _journal(self, lines: Sequence[Line], work: UnitOfWork, stage_entry: int = 0) -> None:
        match = work.cache.matches[self._id]
        if match.phase == "playing" and stage_entry in (0, match.stage_entry):
            work.record(match)
            work.tell(match, LEDGER, *lines)

    # Their moves

    def _think(self, match: Match, listeners: Listeners, moment: Moment) -> tuple[list[Move], list[Line]]:
        seat, view = moment.seat, match.seat_view(moment.seat)
        player = listeners.team.players[seat]
        moves = [move for step in moment.steps for move in player.move(step, view)]
        del moves[max(MOST_MOVES - self._moves[seat], 0) :]
        self._moves[seat] += len(moves)
        if view.public.speaker == seat and ACT in moment.steps:
            passes = (o for o in view.offers if ENDS_TURN in o.skill.tags and o.skill.slot not in player.overruled)
            moves += [offer.order() for offer in passes]
        thoughts = [player.thought(move) for move in moves if isinstance(move, Order)]
        if view.public.night and view.status != "out" and self._mused.get(seat) != view.public.day:
            self._mused[seat] = view.public.day
            thoughts.append(player.thought())
        return moves, [thought for thought in thoughts if thought]

    async def _move(self, match: Match, listeners: Listeners, moment: Moment) -> None:
        moves, thoughts = await asyncio.to_thread(self._think, match, listeners, moment)
        readings = [await self._as_message(listeners, move) for move in moves]
        if self._stale:  # The director has stepped in while it thought.
            return
        sent = [self._service.run(partial(self._journal, thoughts, stage_entry=match.stage_entry))] if thoughts else []
        for reading in readings:
            inbound = Inbound(f"computer:{uuid4().hex}", match.holder(moment.seat).account, "", "", reading=reading)
            inbound.match, inbound.stage_entry = match.id, match.stage_entry
            if done := self._dispatcher.dispatch(inbound).done:
                sent.append(done)
        await asyncio.gather(*sent, return_exceptions=True)

    async def _as_message(self, listeners: Listeners, move: Move) -> Reading:
        if isinstance(move, Say):
            return Request("chat", text=f"{move.channel} {move.text}")
        if not isinstance(move, Speech):
            return Orders((move,))
        text = listeners.phrasebook.word(move.statements, LONGEST_SPEECH, move.seat)
        if self._model and self._hurried != self._stage_entry:
            text = await self._model.reword(self._id, listeners.phrasebook, move.seat, text)
        return Request("speak", text=text)


def _heard(seat: int, statements: Sequence[Statement]) -> Line:
    return Line(HEARD, {"seat": seat, "statements": msgspec.to_builtins(statements)})
