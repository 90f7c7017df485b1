"""A match's past, stage by stage, as far as the group or one seat was told of it."""

from bisect import bisect_left
from dataclasses import dataclass, field

import msgspec

from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.skills import AT_ONCE
from moonwarden.engine.core.state import OVER
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.records import Entry, Match


class _Opening(msgspec.Struct):
    """All that is read of a snapshot."""

    day: int
    stage: str
    orders: list[Order] = []


@dataclass(slots=True)
class Told:
    """What an audience was told while a stage was open, or as it closed."""

    when: tuple[int, str]
    day: int  # The day to whose news it belongs: what ends a night is the next day's.
    entry: int
    lines: list[Line]


@dataclass(slots=True)
class Deed:
    """An order that stood when its time came."""

    when: tuple[int, str]
    order: Order
    told: list[Line] = field(default_factory=list)  # All that its sender was told at that moment.


class Chronicle:
    def __init__(self, archive: Archive, match: Match, entries: list[Entry]) -> None:
        self._archive, self._match = archive, match
        self._entries = [entry for entry in entries if not entry.undone]
        snapshots = ((entry.number, entry.snapshot) for entry in self._entries if entry.snapshot)
        self._openings = {number: msgspec.json.decode(snapshot, type=_Opening) for number, snapshot in snapshots}
        self._numbers = list(self._openings)

    @classmethod
    async def read(cls, archive: Archive, match: Match) -> "Chronicle":
        return cls(archive, match, await archive.entries(match.id))

    def _open_at(self, entry: int) -> _Opening:
        return self._openings[self._numbers[max(bisect_left(self._numbers, entry) - 1, 0)]]

    def is_night(self, stage: str) -> bool:
        return stage != OVER and self._match.rules.stage(stage).night

    async def told(self, audience: int) -> list[Told]:
        found = []
        for message in await self._archive.story(self._match.id, [audience]):
            during = self._open_at(message.entry)
            after = self._openings.get(message.entry, during)
            day = after.day if self.is_night(during.stage) else during.day
            found.append(Told((during.day, during.stage), day, message.entry, message.lines))
        return found

    async def deeds(self, seat: int) -> list[Deed]:
        """By what the seat sent, never by what came of it in secret."""
        rules, told = self._match.rules, {each.entry: each.lines for each in await self.told(seat)}
        waiting: list[Order] = []
        done: list[Deed] = []
        for entry in self._entries:
            action, due = entry.action, []
            if isinstance(action, Order) and action.seat == seat and not action.standing:
                if rules.skills[action.skill].resolves == AT_ONCE:
                    due = [action]
                else:
                    waiting = [*(order for order in waiting if not rules.clash(order, action)), action]
            elif isinstance(action, Withdraw) and action.seat == seat:
                named = [o for o in waiting if action.skill in (o.skill, o.via, rules.skills[o.skill].slot)]
                waiting = [order for order in waiting if order not in (named if action.skill else waiting[-1:])]
            if opening := self._openings.get(entry.number):
                queued = {order.skill for order in opening.orders if order.seat == seat and not order.standing}
                due += [order for order in waiting if order.skill not in queued]
                waiting = [order for order in waiting if order.skill in queued]
            during = self._open_at(entry.number)
            done += [Deed((during.day, during.stage), order, told.get(entry.number, [])) for order in due]
        return done
