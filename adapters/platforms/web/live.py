"""One match while any page shows it: what has been committed, and passing each commit on to the pages."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from msgspec import Raw

from moonwarden.adapters import replay
from moonwarden.adapters.platforms.web import feed, public_view
from moonwarden.adapters.platforms.web.accounts import is_web_room
from moonwarden.adapters.platforms.web.site import Site
from moonwarden.engine.core.notices import PUBLIC, Line
from moonwarden.engine.service import access, outages
from moonwarden.engine.service.changes import Changes, StoredMatch, encode
from moonwarden.engine.service.records import REPLY, Match, OutboxMessage
from moonwarden.engine.service.runner import log_fault

if TYPE_CHECKING:
    from moonwarden.adapters.platforms.web.page import Page

SETTLING: Final = 0.02  # Seconds that the views wait, so that one shows many commits and the posts go out first.
_ALL: Final = 1_000_000


def _places(match: Match) -> list[tuple[object, ...]]:
    return [
        (m.account, m.name, m.signup_status, m.seat, m.lent_seat, m.directs, m.impartial, m.spectates)
        for m in match.members
    ]


class LiveMatch:
    def __init__(self, site: Site, stored: StoredMatch) -> None:
        self.site, self.id = site, stored.id
        self.pages: list[Page] = []
        self.story = feed.PublicStory()
        self.openings: list[int] = []  # The entries that opened a stage. A page knows them only by their place here.
        self.unreachable: set[int] = set()
        self.loaded = asyncio.ensure_future(self._load())
        self._stored, self._match = stored, stored.revive()
        self._state, self._places = stored.state, _places(self._match)  # As of the last commit that was passed on.
        self._undone: set[int] = set()
        self._tables: dict[str, Raw] = {}
        self._recap: list[Line] = []
        self._stopped = False
        self._check_deliveries = True
        self._wanted = asyncio.Event()
        self.committed = asyncio.Event()  # Set at each commit, for whoever has cleared it.

    @property
    def match(self) -> Match:
        """As last committed, so that no page shows what a crash could take back."""
        if (stored := self.site.cache.stored.get(self.id, self._stored)) is not self._stored:
            self._stored, self._match = stored, stored.revive()
            self._tables.clear()
        return self._match

    async def _load(self) -> None:
        """Commits go on meanwhile, so what they have added or undone is merged with what was read."""
        archive = self.site.service.archive
        told, openings = await archive.story(self.id, [PUBLIC]), await archive.openings(self.id, _ALL)
        self.story.retell(each for each in (*told, *self.story.messages) if each.entry not in self._undone)
        self.openings = sorted({*openings, *self.openings} - self._undone)

    async def read_archive(self) -> None:
        """Fetch the parts of the views that are not in the match."""
        archive = self.site.service.archive
        if self.match.phase == "ended" and self.match.state is not None and not self._recap:
            self._recap = await replay.recap(archive, self.id)
            self._tables.clear()
        if self._check_deliveries and any(page.sees_all for page in self.pages):
            self._check_deliveries = False
            before = self.unreachable
            missed = await archive.undelivered(self.id)
            self.unreachable = {each.audience for each in missed if each.outcome != "pending"}
            for page in self.pages:
                page.stale = page.stale or (page.sees_all and self.unreachable != before)

    def table(self, language: str) -> Raw:
        match = self.match
        if language not in self._tables:
            renderer, turn = self.site.renderer(match, language), len(self.openings)
            shown = public_view.table(self.site, match, renderer, turn, self._stopped, self.story.verdict, self._recap)
            self._tables[language] = Raw(encode(shown))
        return self._tables[language]

    def check_members(self, new_sessions: bool) -> None:
        """Most changes to the list of members, such as who has been active today, concern no page."""
        before, self._places = self._places, _places(self.site.cache.matches.get(self.id, self._match))
        if new_sessions or self._places != before:
            sessions = access.sessions_in(self.site.cache, self.match)
            for page in self.pages:
                page.check_session(sessions)
                page.stale = page.stale or page.sees_all or self._places != before
            self._wanted.set()

    def on_commit(self, changes: Changes, messages: Sequence[OutboxMessage]) -> None:
        stored = changes.matches.get(self.id)
        acted = bool(stored and stored.state != self._state)
        self._state = stored.state if stored else self._state
        undone = {entry for match, entry in changes.undone if match == self.id}
        opened = [entry.number for entry in changes.entries if entry.match == self.id and entry.snapshot]
        self._undone |= undone
        self.openings = [entry for entry in (*self.openings, *opened) if entry not in undone]
        retold = bool(undone) and any(message.entry in undone for message in self.story.messages)
        if retold:
            self.story.retell([message for message in self.story.messages if message.entry not in undone])
        self._tables.clear()

        told = feed.once_each(each for each in messages if each.entry and each.entry not in undone)
        posts = [
            post
            for message in (*told, *(each for each in messages if each.audience == REPLY))
            for post in (self.story.add(message) if message.audience == PUBLIC else self.story.private_posts(message))
        ]
        news = News(self, told, posts, undone, retold, acted)
        for page in self.pages:
            page.take(news)
        self.committed.set()
        self._wanted.set()

    def on_group_talk(self, post: feed.Post) -> None:
        """The public page gets none, since its address may travel beyond the group."""
        news = News(self, told=(), posts=[post], undone=set(), retold=False, acted=False)
        for page in self.pages:
            if page.member:
                page.take(news)

    def on_deliveries(self, failures: bool) -> None:
        if failures or self.unreachable:
            self._check_deliveries = True
            self._wanted.set()

    def look_again(self) -> None:
        """Something that the views show has changed outside the match."""
        for page in self.pages:
            page.stale = True
        self._tables.clear()
        self._wanted.set()

    def check_clock(self) -> None:
        """An outage begins with no commit."""
        match = self._match
        restarting = is_web_room(match) and any(page.account for page in self.pages)
        stopped = match.phase == "playing" and outages.stopped_since(self.site.cache, match) is not None
        if (stopped := stopped and not restarting) != self._stopped:
            self._stopped = stopped
            self.look_again()

    async def keep_views(self) -> None:
        await self.loaded
        while True:
            await self._wanted.wait()
            await asyncio.sleep(SETTLING)
            self._wanted.clear()
            try:
                await self.read_archive()
                for page in list(self.pages):
                    if page.refresh():
                        await asyncio.sleep(0)  # Sixty views take a while, and other games must not wait for them.
            except Exception as error:
                log_fault("A page's view could not be made", error)


class News:
    """One commit's part for one match."""

    def __init__(
        self,
        live: LiveMatch,
        told: Sequence[OutboxMessage],
        posts: Sequence[feed.Post],
        undone: set[int],
        retold: bool,
        acted: bool,
    ) -> None:
        self.told, self.posts, self.undone = told, posts, undone
        self.retold = retold  # The undo has taken back something public.
        self.acted = acted  # The game's state has changed.
        self.audiences = {message.audience for message in told}
        self._live = live
        self._rendered: dict[tuple[int, str], Raw] = {}

    def render(self, post: feed.Post, language: str) -> Raw:
        """Once, however many pages get it."""
        if (key := (id(post), language)) not in self._rendered:
            site = self._live.site  # Within a commit, the cache's own match is the committed one.
            renderer = site.renderer(site.cache.matches.get(self._live.id), language, post.message.game)
            self._rendered[key] = Raw(encode(post.render(renderer)))
        return self._rendered[key]
