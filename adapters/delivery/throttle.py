"""Whose turn it is, on a platform that paces its sends.

A player can time their own messages, so the wait must not show what the others are sent. Turns come at a steady rate,
whether or not they are used. Announcements, receipts, slots and look-ups never wait for a secret message: those outside
a slot get only the spare turns, and a fixed share of the others.
"""

import asyncio
from collections.abc import Callable
from random import Random
from typing import Final

from moonwarden.adapters.delivery.queues import ChatQueue, Rank
from moonwarden.adapters.delivery.slots import Slots
from moonwarden.engine.service.cache import Cache

SHORTEST_TICK: Final = 0.001  # Seconds. Any less, and the loop would spin.
MOST_UNANSWERED: Final = 3  # Sends that a stalled gateway may hold. It lets them all go at once when it recovers.

# However busy the ranks above are, these get one turn in so many.
SLOTS_AMONG_RECEIPTS: Final = 5
LOOKUPS_AMONG_SLOTS: Final = 12
SPARE_AMONG_LOOKUPS: Final = 4
SPARE_AMONG_ALL: Final = 30
RECEIPTS_TO_ONE_CHAT: Final = 3  # And one chat's receipts get no more than this, while slots or look-ups wait.


class Throttle:
    def __init__(self, cache: Cache, platform: str, clock: Callable[[], float]) -> None:
        self.chance = Random()
        self.slots = Slots(cache, platform, clock, self.chance)
        self.turn = 0
        self.unanswered = 0
        self._waiting: dict[str, tuple[ChatQueue, asyncio.Event]] = {}  # The longest waiting first.
        self._recent: dict[str, int] = {}  # The chats that have just had a receipt, and on which turn.
        self._slot_at = self._lookup_at = self._spare_at = 0

    async def wait(self, queue: ChatQueue) -> None:
        given = asyncio.Event()
        self._waiting[queue.address] = queue, given
        await given.wait()

    def is_waiting(self, address: str) -> bool:
        return address in self._waiting

    async def keep_time(self, pace: float, connected: asyncio.Event) -> None:
        """Each sleep starts after the last turn, so a stall is never made up for with a burst."""
        while True:
            await connected.wait()
            await asyncio.sleep(max(pace, SHORTEST_TICK))
            if connected.is_set() and self.unanswered < MOST_UNANSWERED:
                self.tick()

    def tick(self) -> None:
        self.turn += 1
        ready: dict[Rank | None, list[str]] = {rank: [] for rank in (*Rank, None)}
        for address, (queue, _) in self._waiting.items():
            ready[queue.rank(self.turn)].append(address)
        if (address := self._choose(ready)) in self._waiting:
            self._waiting.pop(address)[1].set()

    def _choose(self, ready: dict[Rank | None, list[str]]) -> str:
        turn, lookups, receipts = self.turn, ready[Rank.LOOKUP], ready[Rank.RECEIPT]
        self._recent = {address: at for address, at in self._recent.items() if turn - at < RECEIPTS_TO_ONE_CHAT}
        if not self.slots:
            self._slot_at = turn
        if not lookups:
            self._lookup_at = turn
        if self.slots or lookups:
            receipts = [address for address in receipts if address not in self._recent]

        if ready[Rank.ANNOUNCEMENT]:
            return ready[Rank.ANNOUNCEMENT][0]
        if turn - self._spare_at >= SPARE_AMONG_ALL:
            return self._spare(ready)
        lookups_overdue = turn - self._lookup_at >= LOOKUPS_AMONG_SLOTS
        if receipts and turn - self._slot_at < SLOTS_AMONG_RECEIPTS and not lookups_overdue:
            self._recent[receipts[0]] = turn
            return receipts[0]
        if self.slots and not lookups_overdue:
            self._slot_at = turn
            return self.slots.pop()
        if lookups and (lookups_overdue or turn - self._spare_at < SPARE_AMONG_LOOKUPS):
            self._lookup_at = turn
            return lookups[0]
        return self._spare(ready)

    def _spare(self, ready: dict[Rank | None, list[str]]) -> str:
        self._spare_at = self.turn
        for rank in (Rank.NOTICE, Rank.CHAT):
            if unslotted := [address for address in ready[rank] if address not in self.slots]:
                return self.chance.choice(unslotted)
        return ""
