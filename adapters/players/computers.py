"""Computer players. Each hears the group and its own seat, and sends its orders to the dispatcher as anyone does."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.parser import Orders
from moonwarden.adapters.platforms.web.addresses import PLATFORM, chair_of, message, saved_match
from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.games import computer_for
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, OutboxMessage, platform_of
from moonwarden.engine.service.runner import Done, log_fault

MOST_ORDERS: Final = 10  # From one seat in one stage, so that two computers cannot answer each other for ever.


class Computers:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._service = dispatcher, dispatcher.service
        self._players: dict[int, Computer] = {}
        self._match = 0  # Whose story the players have heard,
        self._heard = 0  # and up to which message.
        self._stage_entry = 0
        self._sent: Counter[int] = Counter()  # By seat, in this stage.
        self._post: list[OutboxMessage] = []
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
        if changes.undone:
            self._match = 0
        told = [each for each in changes.messages if each.entry and each.audience >= PUBLIC]
        if told := [each for each in told if platform_of(each.address) == PLATFORM]:
            self._post += told
            if changes.undone or any(not chair_of(each.address) for each in told):
                self._resting.clear()
                self._wanted.set()

    async def _play(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            try:
                await self._take_turn()
            except Exception as error:
                log_fault("The computer players missed a turn", error)
            if not self._wanted.is_set():
                self._resting.set()

    async def _take_turn(self) -> None:
        asked: set[int] = set()
        while (match := saved_match(self._service.cache)) and match.phase == "playing" and match.id != self._match:
            asked = await self._sit_down(match)
        post, self._post = self._post, []
        if not match or match.phase != "playing":
            return
        asked |= self._hear([outgoing for outgoing in post if outgoing.match == match.id])
        if match.stage_entry != self._stage_entry:
            self._stage_entry, self._sent, asked = match.stage_entry, Counter(), set(self._players)
        sent = [done for seat in sorted(asked) for done in self._ask(match, seat)]
        await asyncio.gather(*sent, return_exceptions=True)

    async def _sit_down(self, match: Match) -> set[int]:
        """At the deal, after a restart and after an undo. Returns the seats that have yet to act in this stage."""
        seats = {m.account: m.seat for m in match.members if m.seat and not chair_of(m.account)}
        self._players = {seat: computer_for(match.game, seat, secrets.token_hex(8)) for seat in seats.values()}
        self._match, self._heard, self._stage_entry = match.id, 0, match.stage_entry
        self._hear(await self._service.archive.story(match.id, [PUBLIC, *self._players]))
        entries = await self._service.archive.entries(match.id, since=match.stage_entry)
        self._sent = Counter(seats[entry.actor] for entry in entries if entry.actor in seats)
        return self._players.keys() - self._sent.keys()

    def _hear(self, outgoing_messages: list[OutboxMessage]) -> set[int]:
        """Returns the seats that were told something in private."""
        outgoing_messages = [outgoing for outgoing in outgoing_messages if outgoing.id > self._heard]
        for outgoing in outgoing_messages:
            self._heard = outgoing.id
            for seat, player in self._players.items():
                for each in outgoing.lines if outgoing.audience in (PUBLIC, seat) else ():
                    player.hear(each.key, each.values)
        return {outgoing.audience for outgoing in outgoing_messages} & self._players.keys()

    def _ask(self, match: Match, seat: int) -> list[Done]:
        sent = []
        for order in self._players[seat].act(SeatView(match.rules, match.state, seat))[
            : max(MOST_ORDERS - self._sent[seat], 0)
        ]:
            self._sent[seat] += 1
            inbound = message(match.holder(seat).account, reading=Orders((order,)), match=match.id)
            inbound.stage_entry = match.stage_entry
            if done := self._dispatcher.dispatch(inbound).done:
                sent.append(done)
        return sent
