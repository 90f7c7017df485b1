"""Wakes the process at the next deadline. The deadlines themselves are in the database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Final

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from moonwarden.engine.service import deadlines, outages
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.runner import JobError, Service, log_fault, tidy
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.timetable import HOUR
from moonwarden.engine.service.work import UnitOfWork

PULSE: Final = 20  # Seconds between notes that the bot is up.
STALL: Final = 3 * PULSE  # A longer gap is a sleeping machine, a jump of its clock, or a database that takes no writes.
RETRY: Final = 2


class Clock:
    def __init__(self, service: Service, platforms: list[str]) -> None:
        self._service, self._platforms = service, platforms
        # A job that is late still runs: by default it would be dropped after a second.
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "max_instances": 3})
        self._last_pulse = int(service.clock())
        self._wake_at: float | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._service.listeners.append(self._on_commit)
        self._scheduler.add_job(self.pulse, "interval", seconds=PULSE)
        self._scheduler.add_job(self._tidy, "interval", seconds=HOUR)
        self._scheduler.start()
        self._schedule(deadlines.next_wake(self._service.cache, self._service.cache.matches.values()))
        try:
            yield
        finally:
            self._service.listeners.remove(self._on_commit)
            self._scheduler.shutdown(wait=False)
            with suppress(StoreError):
                await self._service.run(self._note_pulse)

    def _on_commit(self, changes: Changes) -> None:
        cache = self._service.cache
        if cache.unwritable_since and (changes.matches or changes.heard):  # Writes work again, and time is owed.
            self._schedule(self._service.clock())
            return
        # A note is how the end of an outage shows, and that frees deadlines without changing them.
        changed = cache.matches.values() if changes.notes else (cache.matches[id_] for id_ in changes.matches)
        soonest = deadlines.next_wake(cache, changed)
        if soonest and (self._wake_at is None or soonest < self._wake_at):
            self._schedule(soonest)

    def _schedule(self, moment: float | None) -> None:
        self._wake_at = moment
        if moment:
            when = datetime.fromtimestamp(moment, UTC)
            self._scheduler.add_job(self.wake, "date", run_date=when, id="wake", replace_existing=True)

    def _note_pulse(self, work: UnitOfWork) -> None:
        cache = work.cache
        since = self._last_pulse if work.now - self._last_pulse > STALL else work.now
        since = min(since, cache.unwritable_since or since)
        for match in list(cache.matches.values()) if since < work.now else ():
            if cache.reachable(match):
                outages.repay(work, match, since)
        outages.note_reachable(work, self._platforms)

    async def pulse(self) -> bool:
        """Returns whether the bot can take orders."""
        now, cache = int(self._service.clock()), self._service.cache
        if cache.unwritable_since or any(match.phase != "ended" for match in cache.matches.values()):
            try:
                await self._service.run(self._note_pulse)
            except (StoreError, JobError):
                return False
        self._last_pulse, cache.unwritable_since = now, 0
        return True

    async def wake(self) -> None:
        service, cache = self._service, self._service.cache
        try:
            saved = await self._wake_those_due()
        except Exception as error:  # Without a next wake, no stage would ever close again.
            log_fault("The clock failed", error)
            saved = False
        self._schedule(deadlines.next_wake(cache, cache.matches.values()) if saved else service.clock() + RETRY)

    async def _wake_those_due(self) -> bool:
        service, cache = self._service, self._service.cache
        saved = await self.pulse()
        due = [id_ for id_, match in cache.matches.items() if saved and deadlines.is_due(cache, match, service.clock())]
        for id_, done in [(id_, service.run(partial(_wake_match, id_))) for id_ in due]:
            try:
                try:
                    await done
                except JobError:
                    await service.run(partial(_halt_match, id_))
            except (StoreError, JobError):
                saved = False
        return saved

    async def _tidy(self) -> None:
        self._service.run(tidy)


def _wake_match(id_: int, work: UnitOfWork) -> None:
    if not work.cache.unwritable_since:  # Else a commit has failed since the pulse, and its time is owed first.
        deadlines.wake(work, work.cache.matches[id_])


def _halt_match(id_: int, work: UnitOfWork) -> None:
    deadlines.halt(work, work.cache.matches[id_])
