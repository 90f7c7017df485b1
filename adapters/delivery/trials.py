"""Free text that was left out of a refused send is tried again in halves, until only the refused line is missing."""

from collections import OrderedDict
from typing import Final

from msgspec.structs import replace

from moonwarden.adapters.delivery.queues import Lane, Waiting
from moonwarden.engine.service.records import OutboxMessage

MOST_REMEMBERED: Final = 500  # Lines.
SEARCH_TURNS: Final = 90  # For which a chat's other members wait, while one member's sends find the refused line.


def _line_of(message: OutboxMessage) -> tuple[int, int]:
    """The copies of a chat line share it."""
    return (message.match, message.entry) if message.entry else (0, message.id)


def _together(items: list[Waiting], period: int = 0) -> list[Waiting]:
    trial = object()
    for item in items:
        item.trial, item.period = trial, period
    return items


def _in_halves(items: list[Waiting]) -> list[Waiting]:
    middle = len(items) // 2
    return _together(items[:middle]) + _together(items[middle:])


class Trials:
    def __init__(self) -> None:
        self._waiting: OrderedDict[tuple[int, int], list[Waiting] | None] = OrderedDict()  # None once it is refused.

    def begin(self, withheld: list[Waiting]) -> list[Waiting]:
        """Returns what to queue for these messages, which have arrived without their free text."""
        items = [
            Waiting(replace(each.message, outcome="unknown"), lane=Lane.TRIAL, resent=True)
            for each in withheld
            if self._waiting.get(_line_of(each.message), []) is not None
        ]
        searched = any(_line_of(each.message) in self._waiting for each in withheld)
        follows = searched and len(withheld) > 1 and any(each.lane is Lane.CHAT for each in withheld)
        for item in items:
            key = _line_of(item.message)
            self._waiting[key] = [*(self._waiting.get(key) or ()), *([item] if follows else [])]
        while len(self._waiting) > MOST_REMEMBERED:
            self._waiting.popitem(last=False)
        return _together(items, SEARCH_TURNS) if follows else _in_halves(items)

    def failed(self, items: list[Waiting]) -> list[Waiting]:
        """Returns what to queue now that these have been refused together."""
        if len(items) != 1:
            return _in_halves(items)
        for copy in self._waiting.get(key := _line_of(items[0].message)) or ():
            copy.message.outcome = "void"
        self._waiting[key] = None
        return []
