"""Wakes the process at the next deadline. The deadlines themselves are in the database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Final

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from engine.service import pace
from engine.service.changes import Changes
from engine.service.runner import JobError, Service, tidy
from engine.service.store import StoreError
from engine.service.timetable import HOUR
from engine.service.work import Work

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
        self._schedule(pace.next_wake(self._service.state, self._service.state.matches.values()))
        try:
            yield
        finally:
            self._service.listeners.remove(self._on_commit)
            self._scheduler.shutdown(wait=False)
            with suppress(StoreError):
                await self._service.run(self._note_pulse)

    def _on_commit(self, changes: Changes) -> None:
        state = self._service.state
        # A note is how the end of an outage shows, and that frees deadlines without changing them.
        changed = state.matches.values() if changes.notes else (state.matches[id_] for id_ in changes.matches)
        soonest = pace.next_wake(state, changed)
        if soonest and (self._wake_at is None or soonest < self._wake_at):
            self._schedule(soonest)

    def _schedule(self, moment: float | None) -> None:
        self._wake_at = moment
        if moment:
            when = datetime.fromtimestamp(moment, UTC)
            self._scheduler.add_job(self.wake, "date", run_date=when, id="wake", replace_existing=True)

    def _note_pulse(self, work: Work) -> None:
        if work.now - self._last_pulse > STALL:
            for match in list(work.state.matches.values()):
                if work.state.reachable(match):
                    pace.repay(work, match, self._last_pulse)
        pace.note_reachable(work, self._platforms)

    async def pulse(self) -> bool:
        """Returns whether the bot can take orders."""
        now = int(self._service.clock())
        if any(match.phase != "ended" for match in self._service.state.matches.values()):
            try:
                await self._service.run(self._note_pulse)
            except (StoreError, JobError):
                return False
        self._last_pulse = now
        return True

    async def wake(self) -> None:
        service, state = self._service, self._service.state
        saved = await self.pulse()
        due = [id_ for id_, match in state.matches.items() if saved and pace.is_due(state, match, service.clock())]
        for id_, done in [(id_, service.run(partial(_wake_match, id_))) for id_ in due]:
            try:
                try:
                    await done
                except JobError:
                    await service.run(partial(_halt_match, id_))
            except (StoreError, JobError):
                saved = False
        self._schedule(pace.next_wake(state, state.matches.values()) if saved else service.clock() + RETRY)

    async def _tidy(self) -> None:
        self._service.run(tidy)


def _wake_match(id_: int, work: Work) -> None:
    pace.wake(work, work.state.matches[id_])


def _halt_match(id_: int, work: Work) -> None:
    pace.halt(work, work.state.matches[id_])
