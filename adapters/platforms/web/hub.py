"""All the open pages. It hands each commit to the matches that it touches, and minds the clocks of the web's rooms."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.platforms.web import notes
from moonwarden.adapters.platforms.web.accounts import is_web_room
from moonwarden.adapters.platforms.web.live import LiveMatch
from moonwarden.adapters.platforms.web.page import Page
from moonwarden.adapters.platforms.web.site import Site
from moonwarden.engine.service import access, outages
from moonwarden.engine.service.changes import Changes, StoredMatch
from moonwarden.engine.service.records import Match, OutboxMessage, platform_of
from moonwarden.engine.service.timetable import HOUR
from moonwarden.engine.service.work import UnitOfWork


class Hub:
    def __init__(self, site: Site) -> None:
        self._site, self._service, self._cache = site, site.service, site.cache
        self._live: dict[int, LiveMatch] = {}
        self._keepers: dict[int, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for message in list(self._cache.outbox.values()):
            if platform_of(message.address) == access.PLATFORM:
                self._service.settle(message, "sent")  # Pages read the archive.
        await self._service.run(partial(outages.recover, platform=access.PLATFORM))
        for match in self._cache.matches.values():
            self._mind_clock(match)
        self._service.listeners.append(self._on_commit)
        self._site.dispatcher.overheard.append(self._overhear)
        self._site.background.keep(self._tick)
        try:
            yield
        finally:
            self._service.listeners.remove(self._on_commit)
            self._site.dispatcher.overheard.remove(self._overhear)
            await self._site.background.stop()

    def count(self) -> int:
        return sum(len(live.pages) for live in self._live.values())

    def pages_of(self, match: int) -> list[Page]:
        return self._live[match].pages if match in self._live else []

    def live(self, stored: StoredMatch) -> LiveMatch:
        """Pass it to `attend` before awaiting anything."""
        if stored.id not in self._live:
            live = self._live[stored.id] = LiveMatch(self._site, stored)
            self._keepers[stored.id] = asyncio.create_task(live.keep_views())
        return self._live[stored.id]

    async def attend(self, page: Page) -> None:
        live = page.live
        live.pages.append(page)
        live.check_clock()
        self._mind_clock(live.match)
        try:
            await page.run()
        finally:
            live.pages.remove(page)
            self._mind_clock(live.match)
            if not live.pages:
                del self._live[live.id]
                self._keepers.pop(live.id).cancel()

    def _is_deserted(self, id_: int) -> bool:
        match = self._cache.matches.get(id_)
        if not match or match.phase != "playing" or not match.setup.timetable.quick:
            return False
        return not any(page.account for page in self.pages_of(match.id))

    def _mind_clock(self, match: Match) -> None:
        """A quick game in a web room waits while none of its people has a page open."""
        if is_web_room(match) and self._is_deserted(match.id):
            outages.stop_clock(self._cache, match, int(self._service.clock()))
        elif match.id in self._cache.unattended:
            self._service.run(partial(self._restart_clock, match.id))

    def _restart_clock(self, id_: int, work: UnitOfWork) -> None:
        if (match := work.cache.matches.get(id_)) and not self._is_deserted(id_):
            outages.restart_clock(work, match)

    def _overhear(self, inbound: Inbound) -> None:
        post = self._site.group_talk.hear(inbound, int(self._service.clock()))
        if post and (live := self._live.get(post.message.match)):
            live.on_group_talk(post)

    def _on_commit(self, changes: Changes) -> None:
        messages: dict[int, list[OutboxMessage]] = defaultdict(list)
        for message in changes.messages:
            messages[message.match].append(message)
        # First, so that nobody who has been cut off hears of this commit.
        signed_in = access.matches_with_new_sessions(changes)
        for id_ in (changes.rosters | signed_in) & self._live.keys():
            self._live[id_].check_members(id_ in signed_in)
        for id_ in (changes.matches.keys() | messages.keys()) & self._live.keys():
            self._live[id_].on_commit(changes, messages[id_])
        if changes.outcomes or changes.people:
            failures = any(outcome in ("failed", "unknown") for outcome in changes.outcomes.values())
            for live in self._live.values():
                live.on_deliveries(failures)
                for page in live.pages if changes.people else ():
                    page.take_preferences(changes.people)
        for id_ in changes.rosters & self._cache.matches.keys():
            self._on_roster(self._cache.matches[id_])

    def _on_roster(self, match: Match) -> None:
        self._mind_clock(match)
        if any(not access.takes_part(m) and access.has_page(self._cache, match.id, m.account) for m in match.members):
            self._service.run(access.sweep)
        for live in self._live.values() if match.phase == "lobby" else ():
            if live.id < match.id and live.match.rooms == match.rooms:
                live.look_again()  # Its pages offer the room's next game.

    async def _tick(self) -> None:
        while True:
            self._service.run(access.sweep)
            self._service.run(notes.sweep)
            self._site.group_talk.forget_past_games()
            for _ in range(HOUR):
                await asyncio.sleep(1)
                for live in self._live.values():
                    live.check_clock()
