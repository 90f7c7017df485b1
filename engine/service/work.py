"""One job's changes. They are committed whole, or not at all."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Final

from moonwarden.engine.core.actions import Action
from moonwarden.engine.core.notices import DIRECTOR, LEDGER, PUBLIC, Line, Notice
from moonwarden.engine.core.state import OVER
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import (
    REPLY,
    Entry,
    InboundRecord,
    Match,
    MessageKind,
    OutboxMessage,
    Person,
    is_computer,
)

NOBODY: Final = InboundRecord("", 0, "", "")


class UnitOfWork:
    __slots__ = ("_by_recipient", "archive", "cache", "cause", "changes", "now", "touched")

    def __init__(self, cache: Cache, now: int, archive: Callable[[], Awaitable[Archive]], cause: InboundRecord) -> None:
        self.cache = cache
        self.now = now
        self.archive = archive  # Await it before changing anything: it first commits the jobs that came earlier.
        self.cause = cause
        self.changes = Changes()
        self.touched: dict[int, Match] = {}
        self._by_recipient: dict[tuple[int, int, int, str], OutboxMessage] = {}

    def touch(self, match: Match) -> None:
        """Call it before changing a match, so that the match is saved, or restored after a fault."""
        self.touched[match.id] = match

    def record(self, match: Match, action: Action | None = None, note: Line | None = None) -> Entry:
        self.touch(match)
        match.entries += 1
        entry = Entry(match.id, match.entries, self.now, self.cause.account, self.cause.text, action, note)
        self.changes.entries.append(entry)
        return entry

    def post(self, match: Match, notices: Iterable[Notice], kind: MessageKind = "notice") -> None:
        """Send notices to their audiences, as part of the latest journal entry. The group's go first."""
        by_audience: dict[int, list[Line]] = {PUBLIC: []}
        for notice in notices:
            by_audience.setdefault(notice.to, []).append(Line(notice.key, notice.values))
        for audience, lines in by_audience.items():
            if lines:
                self.tell(match, audience, *lines, kind=kind)

    def tell(self, match: Match, audience: int, *lines: Line, kind: MessageKind = "notice") -> None:
        """Send lines that become part of an audience's history, under the latest journal entry.

        `kind` is what they are to a person who did not cause them.
        """
        set_deadlines(match, lines)
        for address in _addresses(match, audience):
            key = (match.id, match.entries, audience, address)
            if key not in self._by_recipient:
                its_kind = self._kind(audience, address, kind)
                self._by_recipient[key] = self._message(address, match, audience, match.entries, its_kind)
            self._by_recipient[key].lines += lines

    def mention(self, match: Match, audience: int, *lines: Line) -> None:
        """Send lines that are not worth keeping."""
        for address in _addresses(match, audience):
            self.reply(address, match, *lines, kind=self._kind(audience, address, "notice"))

    def reply(self, address: str, match: Match | None, *lines: Line, kind: MessageKind = "receipt") -> OutboxMessage:
        if match:
            set_deadlines(match, lines)
        message = self._message(address, match, REPLY, 0, kind)
        message.lines += lines
        return message

    def reply_unsaved(self, address: str, match: Match | None, *lines: Line) -> None:
        """Send lines that must not reach the disk, such as a link's token. A crash loses them."""
        self.reply(address, match, *lines).id = 0

    def _kind(self, audience: int, address: str, to_others: MessageKind) -> MessageKind:
        if audience in (PUBLIC, LEDGER):
            return "announcement" if audience == PUBLIC else "ledger"
        return "receipt" if address == self.cause.account else to_others

    def _message(
        self, address: str, match: Match | None, audience: int, entry: int, kind: MessageKind
    ) -> OutboxMessage:
        self.cache.last_message += 1
        message = OutboxMessage(
            self.cache.last_message, self.now, address, [], audience, entry=entry, answers=self.cause.key, kind=kind
        )
        if match:
            message.game, message.match = match.game, match.id
        if not address or is_computer(address) or address.startswith("local:"):  # These read each commit.
            message.outcome = "sent"
        self.changes.messages.append(message)
        return message

    def save_person(self, person: Person) -> None:
        self.changes.people[person.account] = person

    def note(self, key: str, value: str | None) -> None:
        """Keep a small fact for an adapter, to be read from `Cache.notes` once the job is done. None forgets it."""
        self.changes.notes[key] = value


def _addresses(match: Match, audience: int) -> list[str]:
    if audience == PUBLIC:
        return match.rooms
    if audience == DIRECTOR:
        return [member.account for member in match.members if member.impartial]
    return [""] if audience == LEDGER else [match.holder(audience).account]


def set_deadlines(match: Match, lines: Iterable[Line]) -> None:
    """The rules know no clock: they name the stage, in a value called `due`."""
    for each in lines:
        if isinstance(stage := each.values.get("due"), str):
            each.values["due"] = (
                None
                if match.deadline is None or match.state.stage == OVER
                else match.setup.timetable.project(match.rules, match.state.stage, match.deadline, stage)
            )
