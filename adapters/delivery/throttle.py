"""Whose turn it is, on a platform that paces its sends.

A player can time their own messages, so the wait must not show what the others are sent. Turns come on a steady beat,
whether or not they are used, and go first to those who expect a message, then to the roll, then to the rest by lot.
"""

import asyncio
from collections import deque
from random import Random
from typing import Final

from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import OutboxMessage, is_room, platform_of

SHORTEST_BEAT: Final = 0.001  # Seconds. Any less, and the loop would spin.
LONGEST_RUN: Final = 3  # Turns for those who expect a message. The next is never theirs, so they cannot jam the rest.
LONGEST_ROLL: Final = 64  # Past this, so many games are waiting that silent turns would make prompts late.


class Throttle:
    def __init__(self, cache: Cache, platform: str) -> None:
        self._cache, self._platform = cache, platform
        self._waiting: dict[str, asyncio.Event] = {}
        self._expecting: set[str] = set()  # Rooms, and those who have written to the bot.
        self._roll: deque[str] = deque()  # A turn for each seat, which passes in silence if it has no letter.
        self._run = 0
        self._chance = Random()

    def plan(self, messages: list[OutboxMessage], changes: Changes) -> None:
        senders = {heard.account for heard in changes.heard}
        openings = {(entry.match, entry.number) for entry in changes.entries if entry.snapshot}
        # The two moments that everybody can time: a stage's opening, and its reminders.
        called = {match for match, _ in openings}
        for message in messages:
            # A director who plays may have opened the stage. Their own prompt is no answer to that.
            asked = message.address in senders and (message.match, message.entry) not in openings
            if asked or is_room(message.address) or not message.match:
                self._expecting.add(message.address)
            if any(each.key == "reminder" for each in message.lines):
                called.add(message.match)
        for match in sorted(called):
            members = self._cache.matches[match].members
            seated = [each.account for each in members if each.seat and platform_of(each.account) == self._platform]
            if len(self._roll) < LONGEST_ROLL:
                self._roll += self._chance.sample(seated, len(seated))

    async def turn(self, address: str) -> None:
        self._waiting[address] = given = asyncio.Event()
        await given.wait()

    def served(self, address: str) -> None:
        """It has no more letters."""
        self._expecting.discard(address)

    async def keep_time(self, pace: float, connected: asyncio.Event) -> None:
        while True:
            await asyncio.sleep(max(pace, SHORTEST_BEAT))
            await connected.wait()
            self.beat()

    def beat(self) -> None:
        if given := self._waiting.pop(self._next(), None):
            given.set()

    def _next(self) -> str:
        if self._run < LONGEST_RUN and (address := next(filter(self._expecting.__contains__, self._waiting), "")):
            self._run += 1
            return address
        self._run = 0
        if self._roll:
            return self._roll.popleft()
        rest = [address for address in self._waiting if address not in self._expecting]
        return self._chance.choice(rest) if rest else ""
