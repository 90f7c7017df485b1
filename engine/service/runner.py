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

from engine.core.notices import PUBLIC, Line, line
from engine.service.archive import Archive
from engine.service.changes import Changes, Image
from engine.service.datafile import RESTORED
from engine.service.records import Heard, Letter, Outcome
from engine.service.state import State
from engine.service.store import Store, StoreError
from engine.service.timetable import DAY
from engine.service.work import NOBODY, Work

log = logging.getLogger(__name__)

KEEP_RECENT: Final = 3 * DAY  # Ended matches in memory; inbound messages and mere replies on disk.
LARGEST_BATCH: Final = 200
OUTCOME_DELAY: Final = 0.02  # Seconds that a delivery's outcome waits for a commit to share.

Job = Callable[[Work], Awaitable[None] | None]
Done = asyncio.Future[list[Letter]]


class JobError(Exception):
    """A job raised, and changed nothing."""


def log_fault(what: str, error: BaseException) -> None:
    """An exception's text may hold a secret, so the default level gets only its type and place."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    log.error("%s: %s at %s:%s", what, type(error).__name__, Path(frame.filename).name, frame.lineno)
    log.debug("The fault in full", exc_info=error)


class Service:
    def __init__(self, store: Store, state: State, clock: Callable[[], float]) -> None:
        self.state = state
        self.archive = store.archive
        self.clock = clock
        self.listeners: list[Callable[[Changes], None]] = []  # Called after each commit.
        self._store = store
        self._jobs: deque[tuple[Job, Heard, Done]] = deque()
        self._batch = Changes()
        self._waiting: list[tuple[Done, list[Letter]]] = []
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
            worker = asyncio.create_task(service._work())
            try:
                if service.state.notes.get(RESTORED) == "":
                    await service.run(_note_restore)
                yield service
            finally:
                service._closing = True
                service._wanted.set()
                await worker

    def run(self, job: Job, cause: Heard = NOBODY) -> Done:
        """Queue a job. The future gives its letters once they are durable, or a JobError or StoreError.

        A job whose cause has been heard before is skipped.
        """
        done: Done = asyncio.get_running_loop().create_future()
        self._jobs.append((job, cause, done))
        self._wanted.set()
        return done

    def settle(self, letter: Letter, outcome: Outcome) -> Done:
        """Record how a delivery ended, with the next commit."""
        letter.outcome = self._batch.outcomes[letter.id] = outcome
        self.state.outbox.pop(letter.id, None)
        loop = asyncio.get_running_loop()
        done: Done = loop.create_future()
        self._waiting.append((done, []))
        loop.call_later(OUTCOME_DELAY, lambda: None if done.done() else self.hurry())
        return done

    def send_unsaved(self, address: str, *lines: Line) -> None:
        """For the one message that cannot wait for a commit: that there was none."""
        self._notify(Changes(letters=[Letter(0, int(self.clock()), address, list(lines))]))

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
            for _ in range(min(len(self._jobs), LARGEST_BATCH)):
                await self._perform(*self._jobs.popleft())
            await self._flush()
            if self._jobs or self._closing:
                self._wanted.set()

    async def _perform(self, job: Job, cause: Heard, done: Done) -> None:
        state = self.state
        if cause.key in state.heard:
            self._waiting.append((done, []))
            return
        work = Work(state, int(self.clock()), self._read, cause)
        changes = work.changes
        try:
            if (pending := job(work)) is not None:
                await pending
            changes.matches = {id_: Image.of(match) for id_, match in work.touched.items()}
        except Exception as error:
            for id_ in work.touched:
                self._restore(id_)
            log_fault("A job failed", error)
            _fail(done, error if isinstance(error, StoreError) else JobError())
            return
        for id_, image in changes.matches.items():
            before = self._batch.matches.get(id_) or state.images.get(id_)
            if not before or before.members != image.members:
                changes.rosters.add(id_)
                state.index(work.touched[id_])
        if cause.key:
            changes.heard.append(cause)
            state.heard[cause.key] = cause.at
        for account, person in changes.people.items():
            self._former.people.setdefault(account, state.person(account))
            state.people[account] = person
        for key, value in changes.notes.items():
            self._former.notes.setdefault(key, state.notes.get(key, ""))
            state.notes[key] = value
        self._batch.absorb(changes)
        self._waiting.append((done, changes.letters))

    def _restore(self, match: int) -> None:
        if image := self._batch.matches.get(match) or self.state.images.get(match):
            self.state.matches[match] = image.revive()
        else:
            self.state.matches.pop(match, None)

    async def _read(self) -> Archive:
        if error := await self._flush():
            raise error
        return self.archive

    async def _flush(self) -> StoreError | None:
        state, batch, former, waiting = self.state, self._batch, self._former, self._waiting
        if not waiting:
            return None
        self._batch, self._former, self._waiting = Changes(), Changes(), []
        try:
            await self._store.commit(batch)
        except StoreError as error:
            log.error("Nothing could be saved: %s", error)
            for id_ in batch.matches:
                self._restore(id_)
            for heard in batch.heard:
                del state.heard[heard.key]
            state.people |= former.people
            state.notes |= former.notes
            self._batch.outcomes |= {id_: outcome for id_, outcome in batch.outcomes.items() if outcome != "void"}
            for done, _ in waiting:
                _fail(done, error)
            return error
        state.images |= batch.matches
        state.outbox |= {letter.id: letter for letter in batch.letters if letter.outcome == "pending"}
        for id_, outcome in batch.outcomes.items():
            if letter := state.outbox.pop(id_, None):
                letter.outcome = outcome
        self._notify(batch)
        for done, letters in waiting:
            if not done.done():
                done.set_result(letters)
        return None


def _fail(done: Done, error: Exception) -> None:
    if not done.done():
        done.set_exception(error)
        done.exception()  # It has been logged, so nobody need await it.


async def _load(archive: Archive, now: int) -> State:
    state = State()
    for image in await archive.current_matches(ended_since=now - KEEP_RECENT):
        state.images[image.id] = image
        state.matches[image.id] = match = image.revive()
        state.index(match)
    state.people = {person.account: person for person in await archive.people()}
    state.notes = await archive.notes()
    state.heard = await archive.heard_keys()
    state.outbox = {letter.id: letter for letter in await archive.pending_letters()}
    state.last_match, state.last_letter = await archive.last_ids()
    return state


def _note_restore(work: Work) -> None:
    work.note(RESTORED, str(work.now))
    for match in work.state.matches.values():
        if match.phase == "playing":
            work.mention(match, PUBLIC, line("pace.restored", when=match.table.when))


def tidy(work: Work) -> None:
    """Forget what is no longer recent."""
    state = work.state
    work.changes.prune_before = before = work.now - KEEP_RECENT
    state.heard = {key: at for key, at in state.heard.items() if at >= before}
    busy = {letter.match for letter in state.outbox.values()}
    for match in list(state.matches.values()):
        if match.ended_at and match.ended_at < before and match.id not in busy:
            del state.matches[match.id], state.images[match.id]
