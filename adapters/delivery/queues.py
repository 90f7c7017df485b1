"""What waits to be sent to one chat, and which of it goes next."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from math import inf

from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.records import OutboxMessage, is_room


class Rank(IntEnum):
    """How urgent a message is, the most urgent first."""

    ANNOUNCEMENT = auto()
    RECEIPT = auto()
    LOOKUP = auto()
    NOTICE = auto()
    CHAT = auto()


class Lane(Enum):
    """Messages keep their order within a lane, and may overtake those in another."""

    GAME = auto()
    LOOKUP = auto()
    CHAT = auto()
    TRIAL = auto()


@dataclass(slots=True, eq=False)
class Waiting:
    message: OutboxMessage
    rank: Rank = Rank.NOTICE
    lane: Lane = Lane.GAME
    period: int = 0  # In a digest: the turns from one to the next. It leaves earlier if it fits in another send.
    note: Line | None = None  # Tells the readers of a slow digest when the next will come.
    opens: bool = False  # It announces a new stage, whose first digest need not wait.
    awaited: bool = False  # In a digest that is its asker's only receipt.
    asker: str = ""  # The account whose message it answers.
    resent: bool = False  # It was given up on before.
    trial: object = (
        None  # It has arrived without its free text, and is tried with it. Those with one trial go together.
    )


@dataclass(slots=True, eq=False)
class ChatQueue:
    address: str
    items: list[Waiting] = field(default_factory=list)
    served: bool = False  # A task is sending from it.
    sending: list[Waiting] = field(default_factory=list)  # They may need more turns: for further parts, or retries.
    digested_at: float = -inf  # The turn of its last digest.
    acknowledged_at: float = -inf  # The turn on which its owner was last promised a receipt for a big channel's line.
    left_out: int = 0  # Chat lines that the next digest had no room for.
    window: asyncio.Event = field(default_factory=asyncio.Event)  # Set by a sign that a held send may work now.

    def _ready(self, turn: float) -> list[Waiting]:
        return [item for item in self.items if turn - self.digested_at >= item.period]

    def rank(self, turn: float) -> Rank | None:
        """That of the most urgent thing that may be sent on this turn."""
        return min((item.rank for item in (*self.sending, *self._ready(turn))), default=None)

    def take(self, turn: float, joins: Callable[[Waiting], bool]) -> list[Waiting]:
        """Remove the messages of one send, oldest first. `joins` is asked about each, and must accept the first."""
        self.items = [item for item in self.items if item.message.outcome != "void"]
        if not (ready := self._ready(turn)):
            return []
        lead = min(ready, key=lambda item: item.rank).lane
        # In a group, one person's look-up must not clutter an announcement.
        others = [] if is_room(self.address) else [lane for lane in Lane if lane is not lead]
        chosen = set()
        for lane in (lead, *others):
            for item in (each for each in self.items if each.lane is lane):
                if not joins(item):
                    break
                chosen.add(item)
        taken = [item for item in self.items if item in chosen]
        self.items = [item for item in self.items if item not in chosen]
        if any(item.opens for item in taken):
            self.digested_at = -inf
        elif any(item.period for item in taken) and not any(item.period for item in self.items):
            self.digested_at = turn
        return taken
