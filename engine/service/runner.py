"""Runs jobs one at a time in arrival order, and commits those that arrived together in one transaction."""

import asyncio
import logging
import time
import traceback
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from moonwarden.engine.core.notices import PUBLIC, Line, line
from moonwarden.engine.service import datafile, upkeep
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import Changes, StoredMatch
from moonwarden.engine.service.datafile import RESTORED
from moonwarden.engine.service.records import InboundRecord, OutboxMessage, Outcome, platform_of
from moonwarden.engine.service.store import Store, StoreError
from moonwarden.engine.service.timetable import DAY
from moonwarden.engine.service.work import NOBODY, UnitOfWork

log = logging.getLogger(__name__)

KEEP_RECENT: Final = 3 * DAY  # Ended matches in memory; inbound messages and mere replies on disk.
LARGEST_BATCH: Final = 200
OUTCOME_DELAY: Final = 0.02  # Seconds that a delivery's outcome waits for a commit to share.

Job = Callable[[UnitOfWork], Awaitable[None] | None]
Done = asyncio.Future[list[OutboxMessage]]


class JobError(Exception):
    """A job raised, and changed nothing."""


def log_fault(what: str, error: BaseException) -> None:
    """An exception's text may hold a secret, so the default level gets only its type and place."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    log.error("%s: %s at %s:%s", what, type(error).__name__, Path(frame.filename).name, frame.lineno)
    log.debug("The fault in full", exc_info=error)


class Service:
    def __init__(self, store: Store, cache: Cache, clock: Callable[[], float]) -> None:
        self.cache = cache
        self.archive = store.archive
        self.clock = clock
        self.listeners: list[Callable[[Changes], None]] = []  # Called after each commit.
        self._store = store
        self._jobs: deque[tuple[Job, InboundRecord, Done]] = deque()
        self._batch = Changes()
        self._waiting: list[tuple[Done, list[OutboxMessage]]] = []
        self._former = Changes()  # The people and notes that the batch overwrites.
        self._wanted = asyncio.Event()
        self._closing = False

    @classmethod
    @asynccontextmanager
    async def open(
        cls, folder: Path, clock: Callable[[], float] = time.time, durable: bool = True
    ) -> AsyncIterator["Service"]:
        async with Store.open(folder, durable) as store:
            service = cls(store, await _load(store.archive, int(clock())), clock)
            service.cache.refused_until = datafile.refusals(folder)
            worker = asyncio.create_task(service._work())
            try:
                if service.cache.notes.get(RESTORED) == "":
                    await service.run(_note_restore)
                if upkeep.is_due(service.cache):
                    await service.run(upkeep.run)
                yield service
            finally:
                service._closing = True
                service._wanted.set()
                await worker

    def run(self, job: Job, cause: InboundRecord = NOBODY) -> Done:
        """Queue a job. The future gives its messages once they are durable, or a JobError or StoreError.

        A job whose cause has been heard before is skipped.
        """
        done: Done = asyncio.get_running_loop().create_future()
        self._jobs.append((job, cause, done))
        self._wanted.set()
        return done

    def settle(self, message: OutboxMessage, outcome: Outcome) -> Done:
        """Record how a delivery ended, with the next commit."""
        message.outcome = self._batch.outcomes[message.id] = outcome
        self.cache.outbox.pop(message.id, None)
        loop = asyncio.get_running_loop()
        done: Done = loop.create_future()
        self._waiting.append((done, []))
        loop.call_later(OUTCOME_DELAY, lambda: None if done.done() else self.hurry())
        return done

    def send_unsaved(self, address: str, *lines: Line) -> None:
        """For the one message that cannot wait for a commit: that there was none."""
        self._notify(Changes(messages=[OutboxMessage(0, int(self.clock()), address, list(lines))]))

    def show_unsaved(self, messages: list[OutboxMessage]) -> None:
        """For look-ups, which need no commit to be true."""
        self._notify(Changes(messages=[replace(message, id=0) for message in messages]))

    def _notify(self, changes: Changes) -> None:
        for listener in self.listeners:
            try:
                listener(changes)
            except Exception as error:
                log_fault("A listener failed", error)

    def hurry(self) -> None:
        self._wanted.set()

    async def _work(self) -> None:
        while self._jobs or self._waiting or not self._closing:
            await self._wanted.wait()
            self._wanted.clear()
            try:
                for _ in range(min(len(self._jobs), LARGEST_BATCH)):
                    await self._perform(*self._jobs.popleft())
                await self._flush()
            except Exception as error:  # If this task ended, the bot would hear nobody.
                log_fault("The job queue failed", error)
            if self._jobs or self._closing:
                self._wanted.set()

    async def _perform(self, job: Job, cause: InboundRecord, done: Done) -> None:
        cache = self.cache
        if cause.key in cache.heard:
            self._waiting.append((done, []))
            return
        work = UnitOfWork(cache, int(self.clock()), self._read, cause)
        changes = work.changes
        try:
            if (pending := job(work)) is not None:
                await pending
            changes.matches = {id_: StoredMatch.of(match) for id_, match in work.touched.items()}
        except Exception as error:
            for id_ in work.touched:
                self._restore(id_)
            self._note_heard(cause)
            log_fault("A job failed", error)
            _fail(done, error if isinstance(error, StoreError) else JobError())
            self._waiting.append((done, []))  # So that its cause is recorded as heard.
            return
        for id_, stored in changes.matches.items():
            before = self._batch.matches.get(id_) or cache.stored.get(id_)
            if not before or before.members != stored.members:
                changes.rosters.add(id_)
                cache.index(work.touched[id_])
        self._note_heard(cause)
        for account, person in changes.people.items():
            self._former.people.setdefault(account, cache.person(account))
            cache.people[account] = person
        for key in changes.notes:
            self._former.notes.setdefault(key, cache.notes.get(key))
        cache.set_notes(changes.notes)
        self._batch.absorb(changes)
        self._waiting.append((done, changes.messages))

    def _note_heard(self, cause: InboundRecord) -> None:
        if cause.key:
            self._batch.heard.append(cause)
            self.cache.heard[cause.key] = cause.at

    def _restore(self, match: int) -> None:
        if stored := self._batch.matches.get(match) or self.cache.stored.get(match):
            self.cache.matches[match] = stored.revive()
        else:
            self.cache.matches.pop(match, None)

    async def _read(self) -> Archive:
        if error := await self._flush():
            raise error
        return self.archive

    async def _flush(self) -> StoreError | None:
        cache, batch, former, waiting = self.cache, self._batch, self._former, self._waiting
        if not waiting:
            return None
        self._batch, self._former, self._waiting = Changes(), Changes(), []
        began = int(self.clock())
        try:
            await self._store.commit(batch)
        except StoreError as error:
            log.error("Nothing could be saved: %s", error)
            cache.unwritable_since = cache.unwritable_since or began
            for id_ in batch.matches:
                self._restore(id_)
            # A message that was answered "not saved" stays heard, and is recorded with the next commit that works.
            self._batch.heard[:0] = batch.heard
            for platform, at in {platform_of(each.account): each.at for each in batch.heard}.items():
                datafile.mark_refusal(self._store.folder, platform, at + 1)
            cache.people |= former.people
            cache.set_notes(former.notes)
            self._batch.outcomes |= {id_: outcome for id_, outcome in batch.outcomes.items() if outcome != "void"}
            for done, _ in waiting:
                _fail(done, error)
            return error
        cache.stored |= batch.matches
        cache.outbox |= {each.id: each for each in batch.messages if each.id and each.outcome == "pending"}
        for id_, outcome in batch.outcomes.items():
            if message := cache.outbox.pop(id_, None):
                message.outcome = outcome
        self._notify(batch)
        for done, messages in waiting:
            if not done.done():
                done.set_result(messages)
        return None


def _fail(done: Done, error: Exception) -> None:
    if not done.done():
        done.set_exception(error)
        done.exception()  # It has been logged, so nobody need await it.


async def _load(archive: Archive, now: int) -> Cache:
    cache = Cache()
    for stored in await archive.current_matches(ended_since=now - KEEP_RECENT):
        cache.stored[stored.id] = stored
        cache.matches[stored.id] = match = stored.revive()
        cache.index(match)
    cache.people = {person.account: person for person in await archive.people()}
    cache.notes = await archive.notes()
    cache.heard = await archive.heard_keys()
    cache.outbox = {message.id: message for message in await archive.pending_messages()}
    cache.last_match, cache.last_message = await archive.last_ids()
    return cache


def _note_restore(work: UnitOfWork) -> None:
    work.note(RESTORED, str(work.now))
    for match in work.cache.matches.values():
        if match.phase == "playing":
            work.mention(match, PUBLIC, line("pace.restored", when=match.state.when))


def tidy(work: UnitOfWork) -> None:
    """Forget what is no longer recent."""
    cache = work.cache
    work.changes.prune_before = before = work.now - KEEP_RECENT
    cache.heard = {key: at for key, at in cache.heard.items() if at >= before}
    busy = {message.match for message in cache.outbox.values()}
    for match in list(cache.matches.values()):
        if match.ended_at and match.ended_at < before and match.id not in busy:
            del cache.matches[match.id], cache.stored[match.id]
