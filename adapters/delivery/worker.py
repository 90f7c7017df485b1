"""The outbox's one delivery loop: in order for each recipient, paced for each platform, and retried."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Final

from moonwarden.adapters import replay
from moonwarden.adapters.background import Background
from moonwarden.adapters.commands import gathering
from moonwarden.adapters.delivery.hooks import Hooks
from moonwarden.adapters.delivery.rendering import labelled, renderer_for
from moonwarden.adapters.delivery.throttle import Throttle
from moonwarden.adapters.delivery.transport import MessagePart, Offline, Rejected, Transport, Unknown
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, Refusal, line
from moonwarden.engine.service import lobby, outages
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, OutboxMessage, Outcome, is_room, platform_of
from moonwarden.engine.service.runner import Done, Job, JobError, Service, log_fault
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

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


def _bookmarks(message: OutboxMessage, parts: list[str]) -> list[str]:
    """One for each part, to resume a long letter after it. If its wording has changed, none fits, and all is sent."""
    return [sha256(repr((message.id, message.at, parts[: end + 1])).encode()).hexdigest() for end in range(len(parts))]


class DeliveryWorker:
    """Delivers one platform's letters, and tells the clock whether its players can reach the bot."""

    def __init__(
        self,
        service: Service,
        transport: Transport,
        retry_delays: tuple[float, ...] = RETRY_DELAYS,
        hooks: Hooks | None = None,
    ) -> None:
        self._service, self._transport, self._retry_delays = service, transport, retry_delays
        self._queues: dict[str, deque[OutboxMessage]] = {}
        self._recording: dict[str, Done] = {}
        self._missed: dict[str, list[OutboxMessage]] = {}
        self._unreached: set[str] = set()  # Those whose last send failed.
        self._failing: dict[str, int] = {}  # Those that began to fail since the last success to anyone, and when.
        self._background = Background()
        self._connected = asyncio.Event()
        self._throttle = Throttle(service.cache, transport.platform) if transport.pace else None

    async def __aenter__(self) -> "DeliveryWorker":
        for message in await self._service.archive.missed_messages():
            self._missed.setdefault(message.address, []).append(message)
            self._unreached.add(message.address)
        if self._throttle:
            self._background.spawn(self._throttle.keep_time(self._transport.pace, self._connected))
        self._service.listeners.append(self._take)
        self._take(Changes(messages=list(self._service.cache.outbox.values())))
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
        for message in self._missed.pop(address, ()):
            match = self._service.cache.matches.get(message.match)
            if match and match.holder(message.audience).account == address:
                self._enqueue(message)

    def _stop_clocks(self, since: int) -> None:
        self._service.cache.down_since.setdefault(self._transport.platform, since)

    async def _recover(self) -> None:
        platform, down_since = self._transport.platform, self._service.cache.down_since
        while platform in down_since and self._connected.is_set() and not self._platform_fails():
            since = down_since[platform]
            try:
                await self._service.run(
                    lambda work: outages.recover(work, platform) if self._connected.is_set() else None
                )
            except (StoreError, JobError):
                down_since[platform] = since
                await asyncio.sleep(self._retry_delays[0])

    def _platform_fails(self) -> bool:
        return len(self._failing) >= FAILING_RECIPIENTS and any(map(is_room, self._failing))

    def _take(self, changes: Changes) -> None:
        platform = self._transport.platform
        ours = [
            each for each in changes.messages if each.outcome == "pending" and platform_of(each.address) == platform
        ]
        for message in ours:
            self._enqueue(message)
        if self._throttle:
            self._throttle.plan(ours, changes)
        for missed in self._missed.values() if changes.undone else ():
            missed[:] = [message for message in missed if (message.match, message.entry) not in changes.undone]

    def _enqueue(self, message: OutboxMessage) -> None:
        if message.address not in self._queues:
            self._queues[message.address] = deque()
            self._background.spawn(self._serve(message.address))
        self._queues[message.address].append(message)

    async def _serve(self, address: str) -> None:
        queue = self._queues[address]
        while queue:
            # The last send is recorded before the next begins, so that a crash repeats one message at most.
            if (recording := self._recording.pop(address, None)) and not recording.done():
                self._service.hurry()
                await asyncio.wait([recording])
            await self._wait_turn(address)
            messages = [queue.popleft()]
            if messages[0].outcome == "void":
                continue
            # If it fails again though its recipient can be reached, it is the text that is refused, as a link may be.
            last_try = messages[0].outcome == "failed" and address not in self._unreached
            try:
                outcome = await self._deliver(messages, queue)
            except Exception as error:
                log_fault("A letter could not be sent", error)
                outcome = "failed"
            if outcome == "void":  # Those that shared its message still stand.
                for message in reversed([each for each in messages if each.outcome != "void"]):
                    message.outcome = "pending"
                    queue.appendleft(message)
                continue
            for message in messages:
                if not last_try:
                    await self._follow_up(message, outcome)
                if message.id:
                    self._recording[address] = self._service.settle(message, outcome)
            if outcome == "sent":
                self.try_again(address)
            if not self._transport.idempotent:  # Until it is recorded, a crash would show it twice.
                self._service.hurry()
        del self._queues[address]
        if self._throttle:
            self._throttle.served(address)

    async def _wait_turn(self, address: str) -> None:
        await (self._throttle.turn(address) if self._throttle else self._connected.wait())

    def _word(self, message: OutboxMessage) -> tuple[Renderer, str]:
        renderer = renderer_for(self._service.cache, message, self._service.clock())
        self._transport.style(renderer)
        return renderer, renderer.render_lines(labelled(self._service.cache, message))

    def _may_merge(self, message: OutboxMessage) -> bool:
        return (
            message.outcome == "pending"
            and message.kind not in ("signup", "replay")
            and self._transport.merges(message)
        )

    async def _deliver(self, messages: list[OutboxMessage], queue: deque[OutboxMessage]) -> Outcome:
        first, longest = messages[0], self._transport.longest
        delays = () if first.kind == "signup" or first.outcome != "pending" else self._retry_delays
        renderer, text = self._word(first)
        file = None
        if first.kind == "replay" and self._transport.attaches:
            text = f"{renderer.render_lines(await replay.recap(self._service.archive, first.match))}\n{text}"
            file = await replay.attachment(self._service.archive, first.match)
        while queue and self._may_merge(first) and self._may_merge(queue[0]):
            if len(joined := f"{text}\n\n{self._word(queue[0])[1]}") > longest:
                break
            text = joined
            messages.append(queue.popleft())
        for message in messages:
            message.outcome = "unknown"  # In memory only: an undo must take it that this may have been read.
        *leading, last = split(text, longest)
        marks, key = _bookmarks(first, leading), f"delivered:{first.address}"
        mark = self._service.cache.notes.get(key)
        for index in range(marks.index(mark) + 1 if mark in marks else 0, len(leading)):
            outcome = await self._send(MessagePart(first, renderer, leading[index], index, last=False), deque(delays))
            if outcome != "sent":
                return outcome
            with suppress(StoreError):
                await self._service.run(partial(UnitOfWork.note, key=key, value=marks[index]))
            await self._wait_turn(first.address)
        return await self._send(MessagePart(first, renderer, last, len(leading), last=True, file=file), deque(delays))

    async def _send(self, part: MessagePart, delays: deque[float]) -> Outcome:
        outcome: Outcome = "failed"
        while part.message.outcome != "void":
            try:
                await self._transport.send(part)
            except Offline:
                await asyncio.sleep(self._retry_delays[0] / 10)
            except (Rejected, Unknown) as error:
                if isinstance(error, Unknown) and outcome != "unknown":
                    outcome = "unknown"
                    if not self._transport.idempotent:
                        delays = deque(islice(delays, 1))  # Each try may show, so there is only one more.
                        part.text = f"{part.renderer.render('delivery.maybe_repeat')}\n{part.text}"
                if part.message.kind not in ("signup", "replay"):
                    self._count_failure(part.message.address)
                # While the whole platform fails, nothing is given up on.
                if self._platform_fails() or not self._connected.is_set():
                    await asyncio.sleep(self._retry_delays[1])
                elif delays:
                    await asyncio.sleep(delays.popleft())
                else:
                    return outcome
            else:
                self._unreached.discard(part.message.address)
                if self._failing:
                    self.connected()
                return "sent"
            await self._wait_turn(part.message.address)
        return "void"

    def _count_failure(self, address: str) -> None:
        """A recipient that was failing already says nothing new about the platform."""
        if address in self._unreached:
            return
        self._unreached.add(address)
        self._failing[address] = int(self._service.clock())
        if self._platform_fails():
            if self._transport.platform not in self._service.cache.down_since:
                log.warning("Sends keep failing on %s. Its games' clocks are stopped.", self._transport.platform)
            self._stop_clocks(min(self._failing.values()))

    async def _follow_up(self, message: OutboxMessage, outcome: Outcome) -> None:
        if message.kind == "signup":
            # Before the delivery is recorded, so that a crash cannot lose the sign-up.
            await self._insist(partial(_confirm, message, outcome == "sent"))
        elif outcome in ("failed", "unknown") and message.entry and message.audience >= PUBLIC:
            if message.address not in self._missed and message.id in self._service.cache.outbox:
                self._service.run(lambda work: report_missed(work, work.cache.matches[message.match], message))
            if outcome == "failed" and message.audience != PUBLIC:
                self._missed.setdefault(message.address, []).append(message)

    async def _insist(self, job: Job) -> None:
        with suppress(JobError):
            while True:
                try:
                    await self._service.run(job)
                    return
                except StoreError:
                    await asyncio.sleep(self._retry_delays[0])


def _confirm(message: OutboxMessage, delivered: bool, work: UnitOfWork) -> None:
    match = work.cache.matches[message.match]
    lobby.confirm(work, match, message.address, delivered)
    if match.start_wanted and match.phase == "lobby":
        try:
            gathering.start(work, match)
        except Refusal as refused:
            work.touch(match)
            match.start_wanted = False
            work.mention(match, PUBLIC, *refused.lines)


def report_missed(work: UnitOfWork, match: Match, message: OutboxMessage) -> None:
    """A letter was given up on. An announcement then goes to its room's players by DM."""
    if message.audience != PUBLIC:
        work.mention(match, DIRECTOR, line("director.unreachable", seat=message.audience))
        return
    for member in match.members:
        if (member.seat or member.directs) and platform_of(member.account) == platform_of(message.address):
            work.reply(member.account, match, line("delivery.by_dm_instead"), *message.lines)
