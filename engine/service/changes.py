"""What one commit writes."""

from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from moonwarden.engine.service.records import Entry, InboundRecord, Match, Member, OutboxMessage, Outcome, Person

encode = msgspec.json.Encoder().encode


class StoredMatch(NamedTuple):
    """A match as it is stored. It is also what a failed action falls back to."""

    id: int
    deadline: int | None
    ended_at: int | None
    head: bytes
    state: bytes | None
    members: bytes

    @classmethod
    def of(cls, match: Match) -> "StoredMatch":
        head = encode(replace(match, members=[], state=None))
        state = None if match.state is None else encode(match.state)
        return cls(match.id, match.deadline, match.ended_at, head, state, encode(match.members))

    def revive(self) -> Match:
        match = msgspec.json.decode(self.head, type=Match)
        match.members = msgspec.json.decode(self.members, type=list[Member])
        if self.state:
            match.state = msgspec.json.decode(self.state, type=match.rules.state_type)
        return match


@dataclass(slots=True)
class Changes:
    matches: dict[int, StoredMatch] = field(default_factory=dict)
    rosters: set[int] = field(default_factory=set)  # The matches whose members changed.
    entries: list[Entry] = field(default_factory=list)
    messages: list[OutboxMessage] = field(default_factory=list)
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    undone: list[tuple[int, int]] = field(default_factory=list)  # Match and entry.
    heard: list[InboundRecord] = field(default_factory=list)
    people: dict[str, Person] = field(default_factory=dict)
    notes: dict[str, str | None] = field(default_factory=dict)
    prune_before: int = 0

    def absorb(self, later: "Changes") -> None:
        self.matches |= later.matches
        self.rosters |= later.rosters
        self.entries += later.entries
        self.messages += later.messages
        self.outcomes |= later.outcomes
        self.undone += later.undone
        self.heard += later.heard
        self.people |= later.people
        self.notes |= later.notes
        self.prune_before = max(self.prune_before, later.prune_before)
