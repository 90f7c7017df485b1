"""Computer players. Each hears the group and its own seat, and sends its orders to the dispatcher as anyone does."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Final
from uuid import uuid4

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.games import computer_for
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.runner import Done, log_fault

MOST_ORDERS: Final = 10  # From one seat in one stage, so that two computers cannot answer each other for ever.


def _computer_seats(match: Match) -> dict[str, int]:
    return {m.account: m.seat for m in match.members if m.seat and m.computer}


class _Team:
    """The computers of one match."""

    def __init__(self, match: Match) -> None:
        self.seats = _computer_seats(match)
        self.players = {seat: computer_for(match.game, seat, secrets.token_hex(8)) for seat in self.seats.values()}
        self.stage_entry = match.stage_entry
        self.sent: Counter[int] = Counter()  # By seat, in this stage.
        self._last_heard = 0

    def hear(self, messages: Iterable[OutboxMessage]) -> set[int]:
        """Returns the seats that were told something in private."""
        messages = [message for message in messages if message.id > self._last_heard]
        for message in messages:
            self._last_heard = message.id
            for seat, player in self.players.items():
                for each in message.lines if message.audience in (PUBLIC, seat) else ():
                    player.hear(each.key, each.values)
        return {message.audience for message in messages} & self.players.keys()


class Computers:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._service = dispatcher, dispatcher.service
        self._teams: dict[int, _Team] = {}
        self._unheard: dict[int, list[OutboxMessage]] = {id_: [] for id_ in self._service.cache.matches}
        self._wanted, self._resting = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        self._service.listeners.append(self._on_commit)
        self._wanted.set()
        task = asyncio.create_task(self._play())
        try:
            yield
        finally:
            self._service.listeners.remove(self._on_commit)
            task.cancel()

    async def finished(self) -> None:
        """Wait until they have answered all that they have been told."""
        await self._resting.wait()

    def _on_commit(self, changes: Changes) -> None:
        for id_, _ in changes.undone:
            self._teams.pop(id_, None)
            self._unheard.setdefault(id_, [])
        for message in changes.messages:
            if message.entry and message.audience >= PUBLIC:
                self._unheard.setdefault(message.match, []).append(message)
        if self._unheard:
            self._resting.clear()
            self._wanted.set()

    async def _play(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            for id_ in list(self._unheard):
                try:
                    await self._take_turn(id_)
                except Exception as error:
                    log_fault("The computer players missed a turn", error)
            if not self._wanted.is_set():
                self._resting.set()

    def _committed(self, id_: int) -> Match | None:
        """The match as last saved, so that no computer acts on what a crash could take back."""
        match = self._service.cache.matches.get(id_)
        if not match or match.phase != "playing" or not _computer_seats(match):
            return None
        saved = self._service.cache.stored[id_].revive()
        return saved if saved.phase == "playing" else None

    async def _take_turn(self, id_: int) -> None:
        asked: set[int] = set()
        while (match := self._committed(id_)) and id_ not in self._teams:
            asked = await self._sit_down(match)
        messages = self._unheard.pop(id_)
        if not match:
            self._teams.pop(id_, None)
            return
        team = self._teams[id_]
        asked |= team.hear(messages)
        if match.stage_entry != team.stage_entry:
            team.stage_entry, team.sent, asked = match.stage_entry, Counter(), set(team.players)
        sent = [done for seat in sorted(asked) for done in self._ask(match, team, seat)]
        await asyncio.gather(*sent, return_exceptions=True)

    async def _sit_down(self, match: Match) -> set[int]:
        """At the deal, after a restart and after an undo. Returns the seats that have yet to act in this stage."""
        team = self._teams[match.id] = _Team(match)
        team.hear(await self._service.archive.story(match.id, [PUBLIC, *team.players]))
        entries = await self._service.archive.entries(match.id, since=match.stage_entry)
        team.sent = Counter(team.seats[entry.actor] for entry in entries if entry.actor in team.seats)
        return team.players.keys() - team.sent.keys()

    def _ask(self, match: Match, team: _Team, seat: int) -> list[Done]:
        sent = []
        for order in team.players[seat].act(SeatView(match.rules, match.state, seat))[
            : max(MOST_ORDERS - team.sent[seat], 0)
        ]:
            team.sent[seat] += 1
            inbound = Inbound(f"computer:{uuid4().hex}", match.holder(seat).account, "", "", reading=Orders((order,)))
            inbound.match, inbound.stage_entry = match.id, match.stage_entry
            if done := self._dispatcher.dispatch(inbound).done:
                sent.append(done)
        return sent
