"""The outbox's one delivery loop: in order for each recipient, paced for each platform, and retried."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Final

from adapters import replay
from adapters.background import Background
from adapters.catalogue import Voice
from adapters.desk import gathering
from adapters.pacing import Pacer
from adapters.transport import Offline, Parcel, Rejected, Transport, Unknown
from adapters.voices import labelled, voice_for
from engine.core.notices import PUBLIC, Refusal
from engine.service import lobby, pace
from engine.service.changes import Changes
from engine.service.records import Letter, Outcome, is_room, platform_of
from engine.service.runner import Done, Job, JobError, Service, log_fault
from engine.service.store import StoreError
from engine.service.work import Work

log = logging.getLogger(__name__)

RETRY_DELAYS: Final = (2.0, 10.0, 60.0)
FAILING_RECIPIENTS: Final = 3  # With a room among them and no success between, it is the platform that is failing.


def split(text: str, longest: int) -> list[str]:
    """At the ends of lines, where there are any."""
    parts = []
    while len(text) > longest:
        cut = text.rfind("\n", 1, longest + 1)
        parts.append(text[: cut if cut > 0 else longest])
        text = text[cut + 1 if cut > 0 else longest :]
    return [*parts, text] if text or not parts else parts


def _bookmarks(letter: Letter, parts: list[str]) -> list[str]:
    """One for each part, to resume a long letter after it. If its wording has changed, none fits, and all is sent."""
    return [sha256(repr((letter.id, letter.at, parts[: end + 1])).encode()).hexdigest() for end in range(len(parts))]


class Courier:
    """Delivers one platform's letters, and tells the clock whether its players can reach the bot."""

    def __init__(self, service: Service, transport: Transport, retry_delays: tuple[float, ...] = RETRY_DELAYS) -> None:
        self._service, self._transport, self._retry_delays = service, transport, retry_delays
        self._queues: dict[str, deque[Letter]] = {}
        self._recording: dict[str, Done] = {}
        self._missed: dict[str, list[Letter]] = {}
        self._unreached: set[str] = set()  # Those whose last send failed.
        self._failing: dict[str, int] = {}  # Those that began to fail since the last success to anyone, and when.
        self._background = Background()
        self._connected = asyncio.Event()
        self._pacer = Pacer(service.state, transport.platform) if transport.pace else None

    async def __aenter__(self) -> "Courier":
        for letter in await self._service.archive.missed_letters():
            self._missed.setdefault(letter.address, []).append(letter)
            self._unreached.add(letter.address)
        if self._pacer:
            self._background.spawn(self._pacer.keep_time(self._transport.pace, self._connected))
        self._service.listeners.append(self._take)
        self._take(Changes(letters=list(self._service.state.outbox.values())))
        return self

    async def __aexit__(self, *exc: object) -> None:
        self._service.listeners.remove(self._take)
        await self._background.stop()

    def connected(self) -> None:
        """Call it once the messages sent meanwhile have been handed to the desk."""
        self._connected.set()
        self._failing.clear()
        self._background.spawn(self._recover())

    def disconnected(self, since: int | None = None) -> None:
        self._connected.clear()
        self._stop_clocks(since or int(self._service.clock()))

    def try_again(self, address: str) -> None:
        """There is a sign that this recipient can be reached now: send what was given up on, once more."""
        for letter in self._missed.pop(address, ()):
            match = self._service.state.matches.get(letter.match)
            if match and match.holder(letter.audience).account == address:
                self._enqueue(letter)

    def _stop_clocks(self, since: int) -> None:
        self._service.state.down_since.setdefault(self._transport.platform, since)

    async def _recover(self) -> None:
        platform, down_since = self._transport.platform, self._service.state.down_since
        while platform in down_since and self._connected.is_set() and not self._platform_fails():
            since = down_since[platform]
            try:
                await self._service.run(lambda work: pace.recover(work, platform) if self._connected.is_set() else None)
            except (StoreError, JobError):
                down_since[platform] = since
                await asyncio.sleep(self._retry_delays[0])

    def _platform_fails(self) -> bool:
        return len(self._failing) >= FAILING_RECIPIENTS and any(map(is_room, self._failing))

    def _take(self, changes: Changes) -> None:
        platform = self._transport.platform
        ours = [each for each in changes.letters if each.outcome == "pending" and platform_of(each.address) == platform]
        for letter in ours:
            self._enqueue(letter)
        if self._pacer:
            self._pacer.plan(ours, changes)
        for missed in self._missed.values() if changes.undone else ():
            missed[:] = [letter for letter in missed if (letter.match, letter.entry) not in changes.undone]

    def _enqueue(self, letter: Letter) -> None:
        if letter.address not in self._queues:
            self._queues[letter.address] = deque()
            self._background.spawn(self._serve(letter.address))
        self._queues[letter.address].append(letter)

    async def _serve(self, address: str) -> None:
        queue = self._queues[address]
        while queue:
            # The last send is recorded before the next begins, so that a crash repeats one message at most.
            if (recording := self._recording.pop(address, None)) and not recording.done():
                self._service.hurry()
                await asyncio.wait([recording])
            await self._wait_turn(address)
            letters = [queue.popleft()]
            if letters[0].outcome == "void":
                continue
            # If it fails again though its recipient can be reached, it is the text that is refused, as a link may be.
            last_try = letters[0].outcome == "failed" and address not in self._unreached
            try:
                outcome = await self._deliver(letters, queue)
            except Exception as error:
                log_fault("A letter could not be sent", error)
                outcome = "failed"
            if outcome == "void":  # Those that shared its message still stand.
                for letter in reversed([each for each in letters if each.outcome != "void"]):
                    letter.outcome = "pending"
                    queue.appendleft(letter)
                continue
            for letter in letters:
                if not last_try:
                    await self._follow_up(letter, outcome)
                if letter.id:
                    self._recording[address] = self._service.settle(letter, outcome)
            if outcome == "sent":
                self.try_again(address)
            if not self._transport.idempotent:  # Until it is recorded, a crash would show it twice.
                self._service.hurry()
        del self._queues[address]
        if self._pacer:
            self._pacer.served(address)

    async def _wait_turn(self, address: str) -> None:
        await (self._pacer.turn(address) if self._pacer else self._connected.wait())

    def _word(self, letter: Letter) -> tuple[Voice, str]:
        voice = voice_for(self._service.state, letter, self._service.clock())
        self._transport.style(voice)
        return voice, voice.read(labelled(self._service.state, letter))

    def _may_merge(self, letter: Letter) -> bool:
        return letter.outcome == "pending" and not letter.purpose and self._transport.merges(letter)

    async def _deliver(self, letters: list[Letter], queue: deque[Letter]) -> Outcome:
        first, longest = letters[0], self._transport.longest
        delays = () if first.purpose == "signup" or first.outcome != "pending" else self._retry_delays
        voice, text = self._word(first)
        file = None
        if first.purpose == "replay" and self._transport.attaches:
            text = f"{voice.read(await replay.recap(self._service.archive, first.match))}\n{text}"
            file = await replay.attachment(self._service.archive, first.match)
        while queue and self._may_merge(first) and self._may_merge(queue[0]):
            if len(joined := f"{text}\n\n{self._word(queue[0])[1]}") > longest:
                break
            text = joined
            letters.append(queue.popleft())
        for letter in letters:
            letter.outcome = "unknown"  # In memory only: an undo must take it that this may have been read.
        *leading, last = split(text, longest)
        marks, key = _bookmarks(first, leading), f"delivered:{first.address}"
        mark = self._service.state.notes.get(key)
        for index in range(marks.index(mark) + 1 if mark in marks else 0, len(leading)):
            outcome = await self._send(Parcel(first, voice, leading[index], index, last=False), deque(delays))
            if outcome != "sent":
                return outcome
            with suppress(StoreError):
                await self._service.run(partial(Work.note, key=key, value=marks[index]))
            await self._wait_turn(first.address)
        return await self._send(Parcel(first, voice, last, len(leading), last=True, file=file), deque(delays))

    async def _send(self, parcel: Parcel, delays: deque[float]) -> Outcome:
        outcome: Outcome = "failed"
        while parcel.letter.outcome != "void":
            try:
                await self._transport.send(parcel)
            except Offline:
                await asyncio.sleep(self._retry_delays[0] / 10)
            except (Rejected, Unknown) as error:
                if isinstance(error, Unknown) and outcome != "unknown":
                    outcome = "unknown"
                    if not self._transport.idempotent:
                        delays = deque(islice(delays, 1))  # Each try may show, so there is only one more.
                        parcel.text = f"{parcel.voice.say('delivery.maybe_repeat')}\n{parcel.text}"
                if not parcel.letter.purpose:
                    self._count_failure(parcel.letter.address)
                # While the whole platform fails, nothing is given up on.
                if self._platform_fails() or not self._connected.is_set():
                    await asyncio.sleep(self._retry_delays[1])
                elif delays:
                    await asyncio.sleep(delays.popleft())
                else:
                    return outcome
            else:
                self._unreached.discard(parcel.letter.address)
                if self._failing:
                    self.connected()
                return "sent"
            await self._wait_turn(parcel.letter.address)
        return "void"

    def _count_failure(self, address: str) -> None:
        """A recipient that was failing already says nothing new about the platform."""
        if address in self._unreached:
            return
        self._unreached.add(address)
        self._failing[address] = int(self._service.clock())
        if self._platform_fails():
            if self._transport.platform not in self._service.state.down_since:
                log.warning("Sends keep failing on %s. Its games' clocks are stopped.", self._transport.platform)
            self._stop_clocks(min(self._failing.values()))

    async def _follow_up(self, letter: Letter, outcome: Outcome) -> None:
        if letter.purpose == "signup":
            # Before the delivery is recorded, so that a crash cannot lose the sign-up.
            await self._insist(partial(_confirm, letter, outcome == "sent"))
        elif outcome in ("failed", "unknown") and letter.entry and letter.audience >= PUBLIC:
            if letter.address not in self._missed and letter.id in self._service.state.outbox:
                self._service.run(lambda work: pace.report_missed(work, work.state.matches[letter.match], letter))
            if outcome == "failed" and letter.audience != PUBLIC:
                self._missed.setdefault(letter.address, []).append(letter)

    async def _insist(self, job: Job) -> None:
        with suppress(JobError):
            while True:
                try:
                    await self._service.run(job)
                    return
                except StoreError:
                    await asyncio.sleep(self._retry_delays[0])


def _confirm(letter: Letter, delivered: bool, work: Work) -> None:
    match = work.state.matches[letter.match]
    lobby.confirm(work, match, letter.address, delivered)
    if match.start_wanted and match.phase == "lobby":
        try:
            gathering.start(work, match)
        except Refusal as refused:
            work.touch(match)
            match.start_wanted = False
            work.mention(match, PUBLIC, *refused.lines)
