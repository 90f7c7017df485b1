"""Send slots: when a stage opens or is recalled, every seat gets a turn, which passes in silence if it has no message.

So the moment of one's own prompt, and the time that all of them take, show nothing of who else was prompted.
"""

from collections import deque
from collections.abc import Callable
from random import Random

from moonwarden.adapters.delivery.triage import wants_only_reminders
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, OutboxMessage, platform_of
from moonwarden.engine.service.reminders import RECALLED


class Slots:
    def __init__(self, cache: Cache, platform: str, clock: Callable[[], float], chance: Random) -> None:
        self._cache, self._platform, self._clock, self._chance = cache, platform, clock, chance
        self._by_match: dict[int, deque[str]] = {}  # The match whose turn is next comes first.
        self._in_public_stage: set[int] = set()

    def __bool__(self) -> bool:
        return bool(self._by_match)

    def __contains__(self, address: str) -> bool:
        return any(address in slots for slots in self._by_match.values())

    def plan(self, changes: Changes, messages: list[OutboxMessage]) -> None:
        """`messages` are those of the commit that this platform will send."""
        for id_ in sorted({entry.match for entry in changes.entries if entry.snapshot}):
            self.open(self._cache.matches[id_], {each.address for each in messages if each.match == id_})
        for id_ in (int(key.removeprefix(RECALLED)) for key in changes.notes if key.startswith(RECALLED)):
            self._add(id_, self._seated(self._cache.matches[id_]))

    def open(self, match: Match, recipients: set[str]) -> None:
        public = match.phase == "playing" and match.rules.stage(match.state.stage).public
        accounts = [each for each in self._seated(match) if not wants_only_reminders(self._cache, match.id, each)]
        # A secret stage's results go out as the next stage opens.
        if public and match.id in self._in_public_stage:
            accounts = [account for account in accounts if account in recipients]
        (self._in_public_stage.add if public else self._in_public_stage.discard)(match.id)
        self._add(match.id, accounts)
        if match.id in self._by_match:
            self._cache.unprompted[match.id] = 0

    def _seated(self, match: Match) -> list[str]:
        return [each.account for each in match.members if each.seat and platform_of(each.account) == self._platform]

    def _add(self, match: int, accounts: list[str]) -> None:
        """A seat that still waits for a slot needs no second one."""
        if fresh := [account for account in accounts if account not in self._by_match.get(match, ())]:
            self._by_match.setdefault(match, deque()).extend(self._chance.sample(fresh, len(fresh)))

    def pop(self) -> str:
        """The games take turns."""
        match = next(iter(self._by_match))
        slots = self._by_match.pop(match)
        address = slots.popleft()
        if slots:
            self._by_match[match] = slots
        elif self._cache.unprompted.get(match) == 0:
            self._cache.unprompted[match] = int(self._clock())
        return address
