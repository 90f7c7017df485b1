"""One open page, in one chair and one language. To change either, the page connects again."""

import asyncio
from typing import Any, Final

import msgspec
from fastapi import WebSocket, WebSocketDisconnect
from msgspec.structs import replace

from moonwarden.adapters import replay
from moonwarden.adapters.parser import Request
from moonwarden.adapters.platforms.web import feed, intents, opening, requests
from moonwarden.adapters.platforms.web.addresses import HOST, ROOM, message, person, saved_match
from moonwarden.adapters.platforms.web.transport import WebTransport
from moonwarden.adapters.platforms.web.view import Json, view
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, Refusal, line, refusal
from moonwarden.engine.service.changes import Changes, encode
from moonwarden.engine.service.records import Match, Member, OutboxMessage
from moonwarden.engine.service.runner import JobError, log_fault
from moonwarden.engine.service.store import StoreError

_WORDS: Final = catalogue().terms("local.page")
MOST_PAGES: Final = 64
SETTLING: Final = 0.03  # Seconds that a view waits, so that one shows many commits and receipts go out first.


class Page:
    def __init__(self, room: WebTransport, socket: WebSocket, chair: int, language: str) -> None:
        self._room, self._socket, self._chair, self._language = room, socket, chair, language
        self._cache = room.service.cache
        self._match: Match | None = None  # As last shown. None until a game has been dealt.
        self._member = Member(person(HOST), "")
        self._view: Json | None = None
        self._turns: list[tuple[int, int]] = []  # The match and stage entry of each turn that this page has seen.
        self._in_history: set[int] = set()
        self._post: asyncio.Queue[OutboxMessage | str | None] = asyncio.Queue()  # A message, a language, or a refresh.
        self._settling = False

    async def run(self) -> None:
        if len(self._room.readers) >= MOST_PAGES:
            await self._socket.close()
            return
        await self._socket.accept()
        listeners = self._room.service.listeners
        with self._room.attended(self._take):
            listeners.append(self._on_commit)
            writer = asyncio.create_task(self._write())
            try:
                while (event := await self._socket.receive())["type"] == "websocket.receive":
                    await self._receive(event.get("text") or "")
            finally:
                listeners.remove(self._on_commit)
                writer.cancel()

    # To the page

    def _take(self, outgoing: OutboxMessage) -> None:
        if outgoing.address in (ROOM, self._member.account, person(self._chair)):
            self._post.put_nowait(outgoing)

    def _on_commit(self, changes: Changes) -> None:
        if (chosen := changes.people.get(self._member.account)) and chosen.language not in ("", self._language):
            self._post.put_nowait(chosen.language)
        if changes.matches and not self._settling:
            self._settling = True
            asyncio.get_running_loop().call_later(SETTLING, self._post.put_nowait, None)

    async def _send(self, kind: str, **fields: Any) -> None:
        await self._socket.send_text(encode({"type": kind, **fields}).decode())

    async def _write(self) -> None:
        try:
            words = {key.rpartition(".")[2]: catalogue().text(key, self._language) for key in _WORDS}
            await self._send("hello", words=words, games=opening.choices(self._language))
            await self._show_game()
            while True:
                if isinstance(outgoing := await self._post.get(), str):
                    await self._send("language", language=outgoing)
                elif outgoing:
                    await self._show_message(outgoing)
                else:
                    self._settling = False
                    await self._refresh()
        except (WebSocketDisconnect, RuntimeError):  # The page has gone.
            pass
        except Exception as error:
            log_fault("A page could not be shown", error)
            await self._socket.close()

    def _renderer(self, game: str = "") -> Renderer:
        renderer = Renderer(catalogue(game), self._language, now=self._room.service.clock())
        if match := self._match:
            renderer.catalogue = catalogue(game or match.game)
            renderer.names, renderer.timezone = match.names, match.setup.timetable.timezone
        return renderer

    def _dealt(self) -> Match | None:
        match = saved_match(self._cache)
        return match if match and match.state is not None else None

    def _look(self, match: Match | None) -> Json | None:
        self._match = match
        if not match:
            return None
        self._member = match.member(person(self._chair)) or match.member(person(HOST)) or self._member
        if (turn := (match.id, match.stage_entry)) not in self._turns[-1:]:
            self._turns.append(turn)
        return {"turn": len(self._turns), **view(match, self._member, self._renderer())}

    async def _show_game(self) -> None:
        """All of it afresh, with the chat so far."""
        self._view, history = self._look(match := self._dealt()), []
        if match:
            history = await self._room.service.archive.story(match.id, [PUBLIC, self._member.seat or DIRECTOR])
        self._in_history = {outgoing.id for outgoing in history}
        renderer = self._renderer()
        await self._send("table", view=self._view, posts=[p for each in history for p in feed.posts(each, renderer)])

    async def _refresh(self) -> None:
        """Only a change is sent: a frame that followed every commit would show when others act in secret."""
        match = self._dealt()
        if (match and match.id) != (self._match and self._match.id):
            await self._show_game()
        elif (latest := self._look(match)) != self._view:
            self._view = latest
            await self._send("view", view=latest)

    async def _show_message(self, outgoing: OutboxMessage) -> None:
        if outgoing.entry and outgoing.match != (self._match and self._match.id):
            await self._refresh()
            if outgoing.match != (self._match and self._match.id):
                return
        if outgoing.id in self._in_history or outgoing.address not in (ROOM, self._member.account):
            return
        if outgoing.kind == "replay":  # The page has a button for the file.
            outgoing = replace(outgoing, lines=await replay.recap(self._room.service.archive, outgoing.match))
        if posts := feed.posts(outgoing, self._renderer(outgoing.game)):
            await self._send("posts", posts=posts)

    # From the page

    async def _receive(self, text: str) -> None:
        try:
            try:
                if len(text) > requests.LONGEST_REQUEST:
                    raise refusal("local.why.too_long")
                await self._carry_out(requests.decode(text))
            except msgspec.DecodeError:
                raise refusal("local.why.bad_request") from None
            except (StoreError, JobError):
                raise refusal("refused.unsaved") from None
        except Refusal as refused:
            self._take(OutboxMessage(0, 0, self._member.account, [line("refused.aloud"), *refused.lines]))

    async def _carry_out(self, request: requests.PageRequest) -> None:
        if isinstance(request, requests.Open):
            async with self._room.opening:
                await opening.open_game(self._room.dispatcher, request, self._language)
            return
        if not (match := self._match):
            raise refusal("why.not_begun")
        if isinstance(request, requests.Write):
            self._room.dispatcher.dispatch(intents.writing(match, self._member, request.tab, request.text))
            return
        if not 0 < request.turn <= len(self._turns):
            raise refusal("local.why.bad_request")
        if isinstance(request, requests.Pace):
            # However fast the person is, no stage closes on the computers' answers.
            await self._room.computers.finished()
            inbound = message(person(HOST), reading=Request(request.command), room=ROOM)
        else:
            inbound = intents.order(match, self._member, self._renderer(), request)
        inbound.match, inbound.stage_entry = self._turns[request.turn - 1]
        self._room.dispatcher.dispatch(inbound)
