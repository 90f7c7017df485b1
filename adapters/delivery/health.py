"""Whether a platform's players can be reached. While they cannot, their games' clocks stand still."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Final

from moonwarden.adapters.background import Background
from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service import outages
from moonwarden.engine.service.records import is_room, platform_of
from moonwarden.engine.service.runner import JobError, Service
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

log = logging.getLogger(__name__)

FAILING_PEOPLE: Final = 3  # With no DM delivered in between, it is the platform that refuses DMs.
SLOWEST_PROBE: Final = 15  # Times the first wait. An account under suspicion should send little.
_BLOCKED: Final = "blocked:"  # Notes, so that a restart does not start the clocks. The rest is a platform or a room.


class Health:
    def __init__(
        self, service: Service, platform: str, delays: tuple[float, ...], probe: Callable[[str], None]
    ) -> None:
        self.connected = asyncio.Event()
        self._service, self._cache, self._platform = service, service.cache, platform
        self._delays, self._probe = delays, probe
        self._unreached: set[str] = set()  # The chats whose last send failed.
        self._failing: dict[str, int] = {}  # The people who began to fail since a DM was last delivered, and when.
        self._probing: dict[str, asyncio.Task[None]] = {}  # By room, or by the platform for its DMs.
        self._told = False  # That DMs fail.
        self._background = Background()

    def start(self, unreached: list[str]) -> None:
        self._unreached |= set(unreached)
        for key, since in list(self._cache.notes.items()):
            if not key.startswith(_BLOCKED) or platform_of(what := key.removeprefix(_BLOCKED)) != self._platform:
                continue
            if what != self._platform:
                self.lose_room(what, int(since))
            else:
                self._failing = {address: int(since) for address in unreached if not is_room(address)}
                self._told = True
                self._stop_clocks(int(since))
                self._keep_probing(what)

    async def stop(self) -> None:
        await self._background.stop()

    @property
    def dms_fail(self) -> bool:
        return len(self._failing) >= FAILING_PEOPLE

    def is_blocked(self, address: str) -> bool:
        """Whether failures of this chat, or of its kind, have stopped a clock."""
        return address in self._probing if is_room(address) else self.dms_fail

    def is_unreached(self, address: str) -> bool:
        return address in self._unreached

    def came_online(self) -> None:
        """A new connection does not show that DMs work again. Only a DM does."""
        self.connected.set()
        if self.dms_fail:
            self._probe(next(iter(self._failing)))
        else:
            self._dms_work()

    def _dms_work(self) -> None:
        self._failing.clear()
        self._told = False
        self._end_probing(self._platform)
        self._background.spawn(self._recover())

    def went_offline(self, since: int) -> None:
        self.connected.clear()
        self._stop_clocks(since)

    def delivered(self, address: str) -> None:
        self._unreached.discard(address)
        if is_room(address):
            self.regain_room(address)
        elif self._failing:
            self._dms_work()

    def failed(self, address: str, since: int) -> None:
        """The bot's own words did not get through. A chat that was failing already says nothing new."""
        if address in self._unreached:
            return
        self._unreached.add(address)
        if not is_room(address):
            self._failing[address] = since
            if self.dms_fail:
                self._stop_clocks(min(self._failing.values()))
                self._keep_probing(self._platform)

    def gave_up(self) -> None:
        """The groups are told only now, since a retry mends most failures."""
        if self.dms_fail and not self._told:
            self._told = True
            log.warning("DMs keep failing on %s. Its games' clocks are stopped.", self._platform)
            self._service.run(partial(self._tell_groups, min(self._failing.values())))

    def _tell_groups(self, since: int, work: UnitOfWork) -> None:
        work.note(_BLOCKED + self._platform, str(since))
        for match in work.cache.matches.values():
            if match.phase == "playing" and self._platform in match.platforms:
                work.mention(match, PUBLIC, line("delivery.dms_fail"))

    def lose_room(self, room: str, since: int) -> None:
        if room not in self._probing:
            log.warning("Nothing can be posted in %s. Its game's clock is stopped.", room)
            self._unreached.add(room)
            outages.lose_room(self._cache, room, since)
            self._service.run(partial(UnitOfWork.note, key=_BLOCKED + room, value=str(since)))
            self._keep_probing(room)

    def regain_room(self, room: str) -> None:
        if room in self._probing:
            self._unreached.discard(room)
            self._end_probing(room)
            self._background.spawn(self._recover_room(room))

    def _keep_probing(self, what: str) -> None:
        if what not in self._probing:
            self._probing[what] = self._background.keep(partial(self._probe_ever_less_often, what))

    def _end_probing(self, what: str) -> None:
        if task := self._probing.pop(what, None):
            task.cancel()
            self._service.run(partial(UnitOfWork.note, key=_BLOCKED + what, value=None))

    async def _probe_ever_less_often(self, what: str) -> None:
        """One send at a time: to the room, or to each of the failing people in turn."""
        tries = 0
        while True:
            await asyncio.sleep(self._delays[-1] * min(tries + 1, SLOWEST_PROBE))
            if chats := list(self._failing) if what == self._platform else [what]:
                self._probe(chats[tries % len(chats)])
            tries += 1

    def _stop_clocks(self, since: int) -> None:
        down = self._cache.down_since
        down[self._platform] = min(down.get(self._platform, since), since)

    async def _recover(self) -> None:
        def works() -> bool:
            return self.connected.is_set() and not self.dms_fail

        await self._repay(self._cache.down_since, self._platform, works, outages.recover)

    async def _recover_room(self, room: str) -> None:
        await self._repay(self._cache.lost_rooms, room, lambda: room not in self._probing, outages.regain_room)

    async def _repay(
        self, down: dict[str, int], what: str, works: Callable[[], bool], repay: Callable[[UnitOfWork, str], None]
    ) -> None:
        """The clocks stay stopped until the time that they are owed has been saved."""
        while what in down and works():
            since = down[what]
            try:
                await self._service.run(lambda work: repay(work, what) if works() else None)
            except (StoreError, JobError):
                down[what] = since
                await asyncio.sleep(self._delays[0])
