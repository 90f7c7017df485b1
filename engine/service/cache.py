"""What the service holds in memory: a copy of the database's current part."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final

from moonwarden.engine.service.changes import StoredMatch
from moonwarden.engine.service.datafile import RESTORED
from moonwarden.engine.service.records import Match, OutboxMessage, Person

UNNOTICED_OUTAGE: Final = 300  # Seconds for which a connection may be dead before it shows.


@dataclass(slots=True)
class Cache:
    matches: dict[int, Match] = field(default_factory=dict)
    stored: dict[int, StoredMatch] = field(default_factory=dict)  # As last committed.
    people: dict[str, Person] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    heard: dict[str, int] = field(default_factory=dict)
    outbox: dict[int, OutboxMessage] = field(default_factory=dict)
    down_since: dict[str, int] = field(default_factory=dict)  # The platforms on which players cannot reach the bot.
    lost_rooms: dict[str, int] = field(default_factory=dict)  # The groups in which the bot cannot post, and since when.
    unattended: dict[int, int] = field(default_factory=dict)  # The web rooms with no page open, and since when.
    pace: dict[str, float] = field(default_factory=dict)  # Seconds between sends, by platform.
    unprompted: dict[int, int] = field(default_factory=dict)  # By match: when its seats' slots ended, or 0 until then.
    unwritable_since: int = 0  # When the first of a run of failed commits began.
    refused_until: dict[str, int] = field(default_factory=dict)  # See `datafile.mark_refusal`.
    last_match: int = 0
    last_message: int = 0
    _known_at: dict[str, set[int]] = field(
        default_factory=lambda: defaultdict(set)
    )  # May hold too much, never too little.

    def index(self, match: Match) -> None:
        for address in (*match.rooms, *(member.account for member in match.members)):
            self._known_at[address].add(match.id)

    def _newest_first(self, address: str) -> Iterable[Match]:
        return (
            self.matches[id_] for id_ in sorted(self._known_at.get(address, ()), reverse=True) if id_ in self.matches
        )

    def match_in(self, room: str) -> Match | None:
        """The room's open match, or else its last."""
        found = [match for match in self._newest_first(room) if room in match.rooms]
        return min(found, key=lambda match: match.phase == "ended", default=None)

    def matches_of(self, account: str) -> list[Match]:
        """Those that an account plays, directs or has signed up for, oldest first. Failing any, its last one."""
        found = [
            match
            for match in self._newest_first(account)
            if (member := match.member(account))
            and (member.directs or member.spectates or member.signup_status not in ("none", "replaced"))
        ]
        return [match for match in reversed(found) if match.phase != "ended"] or found[:1]

    def in_several(self, account: str) -> bool:
        return len(self._known_at.get(account, ())) > 1 and len(self.matches_of(account)) > 1

    def set_notes(self, notes: Mapping[str, str | None]) -> None:
        for key, value in notes.items():
            if value is None:
                self.notes.pop(key, None)
            else:
                self.notes[key] = value

    def person(self, account: str) -> Person:
        return self.people.get(account) or Person(account)

    def missed_since(self, platform: str, now: int) -> int:
        """From when a platform's messages are to be fetched.

        Those sent before a restore were for later stages, and those up to an unrecorded refusal have had their answer.
        """
        judged = max(int(self.notes.get(RESTORED) or 0), self.refused_until.get(platform, 0))
        return max(self.down_since.get(platform, now) - UNNOTICED_OUTAGE, judged)

    def reachable(self, match: Match) -> bool:
        online = not self.down_since or self.down_since.keys().isdisjoint(match.platforms)
        return online and self.lost_rooms.keys().isdisjoint(match.rooms) and match.id not in self.unattended
