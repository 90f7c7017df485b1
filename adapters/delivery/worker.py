"""The outbox's delivery loop: it queues each committed message for its chat, and records how each send ended."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final, Self

from moonwarden.adapters.background import Background
from moonwarden.adapters.delivery import missed
from moonwarden.adapters.delivery.composing import Composer, Draft
from moonwarden.adapters.delivery.health import Health
from moonwarden.adapters.delivery.hooks import Hooks
from moonwarden.adapters.delivery.queues import ChatQueue, Rank, Waiting
from moonwarden.adapters.delivery.sending import Sender
from moonwarden.adapters.delivery.throttle import Throttle
from moonwarden.adapters.delivery.transport import Held, Transport
from moonwarden.adapters.delivery.triage import (
    RECEIPT_PERIOD,
    UNMARKED_PERIOD,
    Triage,
    is_left_to_page,
    is_overdue,
    trim,
)
from moonwarden.adapters.delivery.trials import Trials
from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import OutboxMessage, Outcome, is_room, platform_of
from moonwarden.engine.service.runner import Done, Job, JobError, Service, log_fault
from moonwarden.engine.service.store import StoreError

RETRY_DELAYS: Final = (2.0, 10.0, 60.0)


class DeliveryWorker:
    """Delivers one platform's messages, and tells the clock whether its players can be reached."""

    def __init__(
        self,
        service: Service,
        transport: Transport,
        retry_delays: tuple[float, ...] = RETRY_DELAYS,
        *,
        hooks: Hooks,
    ) -> None:
        self.throttle = Throttle(service.cache, transport.platform, service.clock)
        self._service, self._cache, self._transport = service, service.cache, transport
        self._retry_delays, self._hooks = retry_delays, hooks
        self._health = Health(service, transport.platform, retry_delays, self._probe)
        self._composer = Composer(service, transport, hooks)
        self._sender = Sender(service, transport, self._health, self.throttle, retry_delays)
        self._missed = missed.Missed(service.cache)
        self._trials = Trials()
        self._queues: dict[str, ChatQueue] = {}
        self._recording: dict[str, Done] = {}
        self._background = Background()

    async def __aenter__(self) -> Self:
        platform, pace = self._transport.platform, self._transport.pace
        for message in await self._service.archive.missed_messages():
            if platform_of(message.address) == platform:
                self._missed.keep(message)
        self._health.start(self._missed.addresses())
        self._cache.pace[platform] = pace
        self._service.listeners.append(self._take)
        pending = list(self._cache.outbox.values())
        self._take(Changes(messages=pending))
        if pace:
            for id_ in {each.match for each in pending if each.kind == "notice"} & self._cache.matches.keys():
                self.throttle.slots.open(self._cache.matches[id_], set(self._queues))
            self._background.keep(partial(self.throttle.keep_time, pace, self._health.connected))
        return self

    async def __aexit__(self, *exc: object) -> None:
        self._service.listeners.remove(self._take)
        await self._background.stop()
        await self._health.stop()

    def connected(self) -> None:
        """Call it once the messages that were sent meanwhile have been dispatched."""
        self._health.came_online()

    def disconnected(self, since: int | None = None) -> None:
        """`since` is the last moment at which the link is known to have worked."""
        self._health.went_offline(since or int(self._service.clock()))

    def room_lost(self, room: str) -> None:
        """The bot cannot post there, which stops that room's game alone."""
        self._health.lose_room(room, int(self._service.clock()))

    def room_back(self, room: str) -> None:
        self._health.regain_room(room)
        self.resend(room)

    def try_again(self, address: str) -> None:
        """There is a sign that this chat may be reached now: send what was held or given up on.

        What may have shown twice already waits until a send to the chat is confirmed, such as the answer to this sign.
        """
        if queue := self._queues.get(address):
            queue.window.set()
        in_doubt = self._missed.may_have_arrived(address) and not self._transport.idempotent
        if not (in_doubt and self._health.is_unreached(address)):
            self.resend(address)

    def resend(self, address: str) -> None:
        """What stopped this chat's messages has been mended."""
        rank = Rank.ANNOUNCEMENT if is_room(address) else Rank.NOTICE
        if released := [Waiting(message, rank, resent=True) for message in self._missed.release(address)]:
            items = self._queue(address).items
            earlier = sum(item.resent and not item.trial for item in items)
            items[earlier:earlier] = released

    async def take_turn(self, name: str, rank: Rank) -> None:
        """Wait for the turn of a call that is no message, and that risk control counts all the same."""
        call = Waiting(OutboxMessage(0, 0, name, []), rank)
        await self._sender.wait_turn(ChatQueue(name, [call]))

    async def acknowledge(self, room: str, key: str, by_sign: Callable[[], Awaitable[bool]]) -> None:
        """Mark a group's message whose only receipt is a distant digest. If that fails, the digest comes sooner."""
        queue = self._queues.get(room) or ChatQueue(room)
        item = next((each for each in queue.items if each.awaited and each.message.answers == key), None)
        if item and queue.digested_at + item.period > self.throttle.turn + RECEIPT_PERIOD:
            await self.take_turn(key, Rank.RECEIPT)
            if not await by_sign():
                item.period = UNMARKED_PERIOD

    def is_idle(self) -> bool:
        """Whether nothing more will happen before the throttle's next turn."""
        return all(self.throttle.is_waiting(address) for address, queue in self._queues.items() if queue.served)

    def _resend_all(self) -> None:
        for address in self._missed.addresses():
            self.resend(address)

    def _probe(self, address: str) -> None:
        """Not with a missed message, since each try may show although it is reported to have failed."""
        matches = [self._cache.match_in(address)] if is_room(address) else self._cache.matches_of(address)
        for match in [each for each in matches if each and each.phase == "playing"][:1]:
            probe = OutboxMessage(0, int(self._service.clock()), address, [line("delivery.probe")], match=match.id)
            if not (queue := self._queue(address)).items:
                queue.items.append(Waiting(probe, resent=True))

    def _take(self, changes: Changes) -> None:
        if changes.undone:
            self._forget(set(changes.undone))
        ours = []
        for message in changes.messages:
            if message.outcome == "pending" and platform_of(message.address) == self._transport.platform:
                if self._is_carried_elsewhere(message):
                    self._service.settle(message, "sent")
                else:
                    ours.append(message)
        if not self._transport.pace:
            for message in ours:
                self._queue(message.address).items.append(Waiting(message))
            return
        triage = Triage(self._cache, changes, ours)
        for message in ours:
            queue = self._queue(message.address)
            queue.items.append(triage.rank(message, queue, self.throttle.turn))
            for item in trim(queue, self._transport.longest):
                if item.message.id and item.message.outcome != "void":
                    self._service.settle(item.message, "sent")
        self.throttle.slots.plan(changes, ours)

    def _forget(self, undone: set[tuple[int, int]]) -> None:
        """An undo voids the outbox's messages. Those that were given up on have left the outbox."""
        self._missed.forget(undone)
        for queue in self._queues.values():
            for item in (*queue.sending, *queue.items):
                if item.resent and (item.message.match, item.message.entry) in undone:
                    item.message.outcome = "void"

    def _is_carried_elsewhere(self, message: OutboxMessage) -> bool:
        if not message.id:
            return False
        try:
            return is_left_to_page(self._cache, message) or any(carries(message) for carries in self._hooks.carriers)
        except Exception as error:
            log_fault("A carrier failed", error)
            return False

    def _queue(self, address: str) -> ChatQueue:
        """A chat's queue, with a task that will send what is added to it."""
        if not (queue := self._queues.get(address)):
            queue = self._queues[address] = ChatQueue(address)
        if not queue.served:
            queue.served = True
            self._background.keep(partial(self._serve, queue))
        return queue

    async def _serve(self, queue: ChatQueue) -> None:
        while queue.items:
            # The last send is recorded before the next begins, so that a crash repeats one message at most.
            if (recording := self._recording.pop(queue.address, None)) and not recording.done():
                self._service.hurry()
                await asyncio.wait([recording])
            await self._sender.wait_turn(queue)
            self._drop_overdue(queue)
            if draft := self._composer.gather(queue, self.throttle.turn):
                await self._deliver(draft, queue)
        queue.served = False
        if max(queue.digested_at, queue.acknowledged_at) < 0:
            del self._queues[queue.address]

    def _drop_overdue(self, queue: ChatQueue) -> None:
        for item in [each for each in queue.items if is_overdue(each.message, self._service.clock())]:
            queue.items.remove(item)
            self._service.settle(item.message, "sent")

    async def _deliver(self, draft: Draft, queue: ChatQueue) -> None:
        before = [item.message.outcome for item in draft.items]
        # A resent message that fails although its chat works is itself refused, and is not kept again.
        last_try = draft.items[0].resent and not self._health.is_unreached(queue.address)
        blocked, held = self._health.is_blocked(queue.address), False
        for item in draft.items:
            item.message.outcome = "unknown"  # In memory only: an undo must take it that this may have been read.
        queue.sending = draft.items
        queue.window.clear()
        outcome: Outcome = "void"
        try:
            await self._composer.finish(draft)
            outcome = await self._sender.send(draft, queue, repeat="unknown" in before)
        except Held:
            held = True
        except Exception as error:
            log_fault("A message could not be sent", error)
            outcome, last_try = "failed", True
        queue.sending = []
        standing = {item: was for item, was in zip(draft.items, before, strict=True) if item.message.outcome != "void"}
        if outcome == "void":
            for item, was in standing.items():
                item.message.outcome = was
            queue.items[:0] = standing
            if held:
                await queue.window.wait()
            return
        if draft.items[0].trial:  # Its delivery is on record already.
            if outcome != "sent":
                queue.items[:0] = self._trials.failed(list(standing))
            return
        for item in draft.items:
            await self._conclude(item, outcome, keep=item in standing and not last_try)
        if outcome == "sent":
            queue.items += self._trials.begin(draft.withheld())
            self.try_again(queue.address)
            if blocked:  # The account works again, so what else it failed to send may go through too.
                self._resend_all()
        if not self._transport.idempotent:  # Until it is recorded, a crash would show it twice.
            self._service.hurry()

    async def _conclude(self, item: Waiting, outcome: Outcome, keep: bool) -> None:
        message = item.message
        if message.kind == "signup":
            # Before the delivery is recorded, so that a crash cannot lose the sign-up.
            await self._insist(lambda work: self._hooks.on_signup(work, message, outcome == "sent"))
        elif outcome != "sent" and keep and missed.is_worth_keeping(message):
            self._give_up(item, outcome)
        if message.id:
            self._recording[message.address] = self._service.settle(message, outcome)

    def _give_up(self, item: Waiting, outcome: Outcome) -> None:
        message = item.message
        known = item.resent or message.address in self._missed.addresses()
        self._missed.keep(message)
        if not (match := self._cache.matches.get(message.match)):
            return
        if message.audience == PUBLIC:
            if match.phase == "playing":
                self._health.lose_room(message.address, message.at)
            if not item.resent:
                self._service.run(partial(missed.report_announcement, match, message, not known))
        else:
            self._health.gave_up()
            if not known and not self._health.dms_fail:
                self._service.run(partial(missed.report_seat, match, message))
                if outcome == "unknown":  # Its tries were few and close together.
                    self._background.spawn(self._try_later(message.address))

    async def _try_later(self, address: str) -> None:
        await asyncio.sleep(self._retry_delays[-1])
        if not self._health.dms_fail and address in self._missed.addresses():
            self._probe(address)

    async def _insist(self, job: Job) -> None:
        with suppress(JobError):
            while True:
                try:
                    await self._service.run(job)
                    return
                except StoreError:
                    await asyncio.sleep(self._retry_delays[0])
