"""The record of an ended match: all that the replay shows, and all that `verify` needs. It holds no account ids."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from typing import Final
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from moonwarden.adapters.replay.privacy import Mask
from moonwarden.adapters.text import catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.actions import Action, Order, Say
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line, refusal
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.records import Entry, Match, OutboxMessage, Setup

FORMAT: Final = 1
FINGERPRINT_DIGITS: Final = 20


class Told(Struct, array_like=True, gc=False):
    """A message, with every audience that got the same one."""

    to: list[int]
    lines: list[Line]


class Step(Struct, omit_defaults=True, gc=False):
    """An entry of the journal. The first is the deal."""

    at: int
    action: Action | None = None
    note: Line | None = None  # The director's intervention.
    undone: bool = False
    told: list[Told] = []  # Empty once undone.

    def lines(self, audience: int) -> list[Line]:
        return next((told.lines for told in self.told if audience in told.to), [])


class Record(Struct):
    match: int
    game: str
    rules_version: int  # At the deal.
    seed: str
    setup: Setup
    names: list[str]  # By seat, at the deal.
    winners: list[str]
    steps: list[Step]

    @property
    def seal(self) -> str:
        """The hash that the group was shown at the deal."""
        deals = self.of_kind(self.steps[0].lines(PUBLIC), LineKind.DEAL)
        return str(deals[0].values["seal"]) if deals else ""

    @property
    def file_stem(self) -> str:
        return f"moonwarden-{self.game}-{self.match}-{self.moment(self.steps[-1].at):%Y%m%d}"

    def moment(self, timestamp: int) -> datetime:
        return datetime.fromtimestamp(timestamp, ZoneInfo(self.setup.timetable.timezone))

    def kind(self, said: Line | None) -> LineKind:
        return catalogue(self.game).kind(said.key) if said else LineKind.PLAIN

    def of_kind(self, lines: Iterable[Line], *kinds: LineKind) -> list[Line]:
        return [each for each in lines if self.kind(each) in kinds]

    def said(self, audience: int, *kinds: LineKind) -> list[Line]:
        """All that an audience was told of these kinds."""
        return self.of_kind((each for step in self.steps for each in step.lines(audience)), *kinds)

    def as_json(self) -> str:
        """The JSON holds no "<", so that nobody's text can end the element that holds it."""
        return msgspec.json.encode(self).decode().replace("<", "\\u003c")


def fingerprint(record_json: str) -> str:
    """The hash posted with the recap. It covers names, talk and the choice of orders, which no re-run can check."""
    return sha256(record_json.encode()).hexdigest()[:FINGERPRINT_DIGITS]


async def load(archive: Archive, match_id: int) -> Record:
    match = await archive.match(match_id)
    if not match or match.phase != "ended" or match.state is None:
        raise refusal("why.no_replay")
    entries = await archive.entries(match_id)
    # One audience at a time, so that a long game never holds up the event loop.
    audiences = (LEDGER, *range(PUBLIC, len(match.names) + 1))
    messages = [message for audience in audiences for message in await archive.story(match_id, [audience])]
    return await asyncio.to_thread(_compile, match, entries, messages)


def _compile(match: Match, entries: list[Entry], messages: list[OutboxMessage]) -> Record:
    mask, state = Mask(match), match.state

    def masked(said: Line) -> Line:
        return Line(said.key, mask.values(said.values))

    told: dict[int, dict[bytes, Told]] = defaultdict(dict)
    for message in messages:
        alike, content = told[message.entry], msgspec.json.encode(message.lines)
        if content not in alike:
            alike[content] = Told([], [masked(each) for each in message.lines])
        alike[content].to.append(message.audience)

    steps = []
    for entry in entries:
        action, note = entry.action, entry.note and masked(entry.note)
        if isinstance(action, Order | Say):
            action = replace(action, text=mask.text(action.text))
        if action or note or told[entry.number]:  # An appeal has none of these.
            steps.append(Step(entry.at, action, note, entry.undone, list(told[entry.number].values())))

    names = [mask.name(name) for name in match.names]
    setup = replace(match.setup, options=state.options)
    record = Record(match.id, match.game, match.rules_version, state.seed, setup, names, state.winners, steps)
    for upgrade in record.of_kind((step.note for step in steps if step.note), LineKind.UPGRADE)[:1]:
        record.rules_version = upgrade.values["old"]
    for change in reversed(record.said(PUBLIC, LineKind.SUBSTITUTION)):
        names[change.values["number"] - 1] = change.values["old"]
    return record
