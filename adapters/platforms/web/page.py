"""One open page: one socket, in one language, for one member or for the public. To change any, it connects again."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

from msgspec import Raw
from starlette.websockets import WebSocket, WebSocketDisconnect

from moonwarden.adapters.platforms.web import director_view, feed, intents, notes, seat_view
from moonwarden.adapters.platforms.web.live import LiveMatch, News
from moonwarden.engine.core.notices import DIRECTOR, LEDGER, PUBLIC
from moonwarden.engine.service import access
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import REPLY, Match, Member, OutboxMessage, Person, platform_of
from moonwarden.engine.service.runner import log_fault

# The codes with which a socket is closed.
CHANGED: Final = 4001  # The browser's session has begun or ended.
NO_SUCH_CHAIR: Final = 4003
TRY_LATER: Final = 1013
MOST_UNSENT: Final = 500  # Frames. A page that falls this far behind is closed, and starts afresh.
_START: Final = None


class Page:
    def __init__(self, live: LiveMatch, socket: WebSocket, tokens: Sequence[str], chair: int, language: str) -> None:
        self.live, self.site, self.language, self.socket = live, live.site, language, socket
        self.stale = False  # Whether its own parts of the view may have changed.
        self.watched = 0  # The seat whose menu a director has open.
        self._hashes, self._closed = [access.digest(token) for token in tokens], False
        self._accounts = self._find_accounts(access.sessions_in(self.site.cache, live.match))
        self.account = self._accounts[chair] if chair < len(self._accounts) else ""
        self._person = self.site.cache.person(self.account)
        self._audiences = self._find_audiences()
        self._entries: set[int] = set()  # Those of the private messages that it shows.
        self._arrived: list[OutboxMessage] | None = []  # While the history is being read.
        self._shown: dict[str, Raw] = {}
        self._frames: asyncio.Queue[str | int | None] = asyncio.Queue()  # A frame, a code to close with, or _START.
        self._starts = 0
        self._start_again()

    # Who it is

    def _find_accounts(self, sessions: Mapping[str, Member]) -> list[str]:
        return [sessions[hashed].account if hashed in sessions else "" for hashed in self._hashes]

    def _find_audiences(self) -> tuple[int, ...]:
        if not (member := self.member):
            return ()
        if member.seat:
            return (member.seat,)
        return (DIRECTOR, LEDGER) if member.impartial else (LEDGER,) if member.spectates == "seeing" else ()

    @property
    def member(self) -> Member | None:
        return self.live.match.member(self.account) if self.account and not self._closed else None

    @property
    def sees_all(self) -> bool:
        """A director who does not play, or a spectator with leave."""
        return LEDGER in self._audiences

    def check_session(self, sessions: Mapping[str, Member]) -> None:
        if self._find_accounts(sessions) != self._accounts:
            self.close(CHANGED)
        elif (audiences := self._find_audiences()) != self._audiences:
            self._audiences, self.watched = audiences, 0
            self._start_again()

    def close(self, code: int) -> None:
        """What has not been sent yet never is."""
        if not self._closed:
            while not self._frames.empty():
                self._frames.get_nowait()
            self._frames.put_nowait(code)
        self._closed, self._audiences = True, ()

    # The socket

    async def run(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            while (event := await self.socket.receive())["type"] == "websocket.receive":
                if not self._closed:
                    await self.live.loaded
                    await intents.answer(self, event.get("text") or "")
        finally:
            writer.cancel()

    def send(self, kind: str, **fields: Any) -> None:
        if self._frames.qsize() >= MOST_UNSENT:
            self.close(TRY_LATER)
        if not self._closed:
            self._frames.put_nowait(encode({"type": kind, **fields}).decode())

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The page has gone.
            while not isinstance(frame := await self._frames.get(), int):
                await (self._start() if frame is _START else self.socket.send_text(frame))
            await self.socket.close(frame)

    # The history

    def _start_again(self) -> None:
        self._arrived = []
        self._starts += 1
        self._frames.put_nowait(_START)

    async def private_story(self) -> list[OutboxMessage]:
        return await self.site.service.archive.story(self.live.id, self._audiences) if self._audiences else []

    def history(self, private: Sequence[OutboxMessage]) -> list[feed.Post]:
        talk = self.site.group_talk.of(self.live.id) if self.member else []
        story = self.live.story
        posts = [*story.posts, *(post for message in private for post in story.private_posts(message)), *talk]
        return sorted(posts, key=lambda post: post.message.id)

    async def _start(self) -> None:
        try:
            await asyncio.shield(self.live.loaded)
            private = await self.private_story()
            await self.live.read_archive()
            self._starts -= 1
            if not self._starts and not self._closed:  # Else what was read is already out of date.
                self._send_start(feed.once_each([*private, *(self._arrived or ())]))
        except Exception as error:
            log_fault("A page could not be shown", error)
            self.close(TRY_LATER)

    def _send_start(self, private: list[OutboxMessage]) -> None:
        match = self.live.match
        self._arrived, self._entries = None, {message.entry for message in private}
        self._shown = {"table": self.live.table(self.language), **self._own_parts(match)}
        self.send(
            "start",
            now=self.site.service.clock(),
            notes=notes.of(self.site.cache, match.id, self.account),
            **self._shown,
            **feed.latest(self.history(private), self.site.renderer(match, self.language)),
        )

    # What follows a commit. Nothing may be sent that does not hold news: a frame by itself shows that somebody acted.

    def take(self, news: News) -> None:
        own = [message for message in news.told if message.audience in self._audiences]
        if news.retold or news.undone & self._entries or (news.undone and self._arrived is not None):
            self._start_again()
        elif self._arrived is not None:
            self._arrived += own
        else:
            self._entries.update(message.entry for message in own)
            if posts := [news.render(post, self.language) for post in news.posts if self._is_for_me(post.message)]:
                self.send("posts", posts=posts)
        # A seat's view changes only with something that it or everybody is told.
        concerned = own or PUBLIC in news.audiences or news.undone or len(self._accounts) > 1
        only_talk = news.posts and not news.acted and all(post.style == "said" for post in news.posts)
        self.stale = self.stale or bool(news.acted and concerned) or (self.sees_all and not only_talk)

    def _is_for_me(self, message: OutboxMessage) -> bool:
        if message.audience != REPLY:
            return message.audience == PUBLIC or message.audience in self._audiences
        if platform_of(message.address) == access.PLATFORM:
            return message.address == self.account or message.address in self.live.match.rooms
        # An answer to a DM is that chat's, and may hold a link. What comes unasked is news here too.
        return message.address == self.account and message.kind in ("notice", "chat")

    def take_preferences(self, people: Mapping[str, Person]) -> None:
        if (person := people.get(self.account)) and person != self._person:
            if person.language not in (self._person.language, self.language, ""):
                self.send("language", language=person.language)
            self._person, self.stale = person, True
            self.refresh()

    def refresh(self) -> bool:
        """Send the parts of the view that have changed. Returns whether any had to be worked out."""
        if self._closed or self._arrived is not None:
            return False
        table = self.live.table(self.language)
        if not (self.stale or table != self._shown["table"]):
            return False
        self.stale, parts = False, {"table": table, **self._own_parts(self.live.match)}
        if changed := {name: part for name, part in parts.items() if part != self._shown[name]}:
            self._shown = parts
            self.send("view", **changed)
        return True

    def _own_parts(self, match: Match) -> dict[str, Raw]:
        parts: dict[str, Any] = dict.fromkeys(("me", "seat", "console", "proxy"))
        if member := self.member:
            renderer, chairs = self.site.renderer(match, self.language), [match.member(each) for each in self._accounts]
            parts["me"] = seat_view.me(self.site, match, member, chairs, renderer)
            if member.seat:
                parts["seat"] = seat_view.seat(match, match.seat_view(member.seat), renderer)
            elif self.sees_all and match.state is not None:
                parts["console"] = director_view.console(self.site, match, member, self.live.unreachable, renderer)
                if self.watched:
                    parts["proxy"] = seat_view.seat(match, match.director_view.seat(self.watched), renderer)
        return {name: Raw(encode(part)) for name, part in parts.items()}
