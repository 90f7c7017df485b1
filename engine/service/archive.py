"""Reading the database. Safe beside a running bot."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import URL, ColumnElement, Executable, Text, cast, func, or_, select, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from moonwarden.engine.core.actions import Action
from moonwarden.engine.core.notices import PUBLIC, Line
from moonwarden.engine.service import datafile
from moonwarden.engine.service.changes import StoredMatch, encode
from moonwarden.engine.service.records import REPLY, Entry, InboundRecord, Match, OutboxMessage, Person
from moonwarden.engine.service.schema import heard, journal, matches, members, messages, notes, people

_action = msgspec.json.Decoder(Action | None).decode
_note = msgspec.json.Decoder(Line | None).decode
_lines = msgspec.json.Decoder(list[Line]).decode
_when = msgspec.json.Decoder(tuple[int, str]).decode
_HAS_SNAPSHOT = journal.c.snapshot.is_not(None)
_PENDING = text("outcome = 'pending'")  # A literal, or SQLite would not use the partial index.
_STILL_STANDS = ~(
    select(journal.c.number)
    .where(journal.c.match == messages.c.match, journal.c.number == messages.c.entry, journal.c.undone)
    .exists()
)


def _played_in(room: str) -> ColumnElement[bool]:
    rooms = func.json_each(cast(matches.c.head, Text), "$.rooms").table_valued("value")
    return select(rooms.c.value).where(rooms.c.value == room).correlate(matches).exists()


class Archive:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine

    @classmethod
    @asynccontextmanager
    async def open(cls, folder: Path) -> AsyncIterator["Archive"]:
        url = URL.create("sqlite+aiosqlite", database=str(folder / datafile.FILE_NAME))
        engine = create_async_engine(url, connect_args={"isolation_level": "IMMEDIATE"}, hide_parameters=True)
        try:
            yield cls(engine)
        finally:
            await engine.dispose()

    async def _rows(self, query: Executable) -> Sequence[Any]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def _stored(self, which: ColumnElement[bool]) -> list[StoredMatch]:
        rosters = defaultdict(list)
        wanted = members.c.match.in_(select(matches.c.id).where(which))
        for row in await self._rows(select(members).where(wanted).order_by(members.c.match, members.c.position)):
            rosters[row.match].append(msgspec.Raw(row.record))
        rows = await self._rows(select(matches).where(which).order_by(matches.c.id))
        return [StoredMatch._make((*row, encode(rosters[row.id]))) for row in rows]

    async def current_matches(self, ended_since: int) -> list[StoredMatch]:
        """Those that are open, have lately ended, or still have messages to deliver."""
        undelivered = matches.c.id.in_(select(messages.c.match).where(_PENDING))
        return await self._stored(or_(matches.c.ended_at.is_(None), matches.c.ended_at >= ended_since, undelivered))

    async def match(self, number: int) -> Match | None:
        return next((stored.revive() for stored in await self._stored(matches.c.id == number)), None)

    async def ended_matches(self, account: str | None = None, room: str | None = None) -> list[Match]:
        """All of them, or those that an account took part in, or those of one group."""
        which: ColumnElement[bool] = matches.c.ended_at.is_not(None)
        if account:
            which &= matches.c.id.in_(select(members.c.match).where(members.c.account == account))
        if room:
            which &= _played_in(room)
        return [stored.revive() for stored in await self._stored(which)]

    async def last_dealt(self, room: str) -> Match | None:
        [(number,)] = await self._rows(
            select(func.max(matches.c.id)).where(matches.c.state.is_not(None), _played_in(room))
        )
        return await self.match(number) if number else None

    async def last_ids(self) -> tuple[int, int]:
        """Of matches and of messages."""
        highest = (select(func.coalesce(func.max(table.c.id), 0)).scalar_subquery() for table in (matches, messages))
        match, message = (await self._rows(select(*highest)))[0]
        return match, message

    async def people(self) -> list[Person]:
        return [msgspec.json.decode(row.record, type=Person) for row in await self._rows(select(people))]

    async def notes(self) -> dict[str, str]:
        return {row.key: row.value for row in await self._rows(select(notes))}

    async def heard_keys(self) -> dict[str, int]:
        return {row.key: row.at for row in await self._rows(select(heard.c.key, heard.c.at))}

    async def entries(self, match: int, since: int = 0) -> list[Entry]:
        query = select(journal).where(journal.c.match == match, journal.c.number >= since).order_by(journal.c.number)
        return [
            Entry(r.match, r.number, r.at, r.actor, r.typed, _action(r.action), _note(r.note), r.snapshot, r.undone)
            for r in await self._rows(query)
        ]

    async def openings(self, match: int, count: int) -> dict[int, tuple[int, str]]:
        """The last standing entries that have a snapshot, by number, with its day and stage."""
        when = func.json_extract(cast(journal.c.snapshot, Text), "$.day", "$.stage")
        query = select(journal.c.number, when).where(journal.c.match == match, _HAS_SNAPSHOT, ~journal.c.undone)
        return {row[0]: _when(row[1]) for row in await self._rows(query.order_by(journal.c.number.desc()).limit(count))}

    async def snapshot(self, match: int, number: int) -> bytes:
        [row] = await self._rows(select(journal.c.snapshot).where(journal.c.match == match, journal.c.number == number))
        return bytes(row.snapshot)

    async def deeds(self, match: int, since: int) -> list[Entry]:
        """The standing entries but for talk, which cannot be unsaid. A snapshot is left empty."""
        kind = func.json_extract(cast(journal.c.action, Text), "$.type")
        query = select(journal.c.number, journal.c.at, journal.c.action, journal.c.note, _HAS_SNAPSHOT).where(
            journal.c.match == match, journal.c.number >= since, ~journal.c.undone, kind.is_distinct_from("say")
        )
        return [
            Entry(match, number, at, action=_action(action), note=_note(note), snapshot=b"" if opens else None)
            for number, at, action, note, opens in await self._rows(query.order_by(journal.c.number))
        ]

    async def told(self, match: int, since: int) -> list[OutboxMessage]:
        """Every copy of what the group and the seats were sent, from an entry on."""
        return await self._messages(
            select(messages).where(messages.c.match == match, messages.c.audience >= PUBLIC, messages.c.entry >= since)
        )

    async def _messages(self, query: Executable) -> list[OutboxMessage]:
        found = [OutboxMessage(**row._asdict() | {"lines": _lines(row.lines)}) for row in await self._rows(query)]
        return sorted(found, key=lambda message: message.id)

    async def pending_messages(self) -> list[OutboxMessage]:
        return await self._messages(select(messages).where(_PENDING))

    async def missed_messages(self) -> list[OutboxMessage]:
        """The messages to the seats and groups of open matches that were given up on."""
        open_ = messages.c.match.in_(select(matches.c.id).where(matches.c.ended_at.is_(None)))
        given_up = messages.c.outcome.in_(("failed", "unknown")) & (messages.c.audience >= PUBLIC)
        return await self._messages(select(messages).where(open_, messages.c.entry > 0, given_up, _STILL_STANDS))

    async def undelivered(self, match: int) -> list[OutboxMessage]:
        missing = messages.c.outcome.in_(("pending", "failed", "unknown"))
        return await self._messages(
            select(messages).where(messages.c.match == match, messages.c.audience != REPLY, missing)
        )

    async def story(self, match: int, audiences: Collection[int], since: int = 0) -> list[OutboxMessage]:
        """What these audiences were told from an entry on, and what has not been undone: each message once."""
        query = select(messages).where(messages.c.match == match, messages.c.audience.in_(audiences))
        query = query.where(messages.c.entry >= max(since, 1), _STILL_STANDS)
        return await self._messages(query.group_by(messages.c.audience, messages.c.entry))

    async def page(self, match: int, audience: int, skip: int, count: int) -> list[OutboxMessage]:
        """Part of one audience's `story`, counted from its end."""
        query = select(messages).where(messages.c.match == match, messages.c.audience == audience, messages.c.entry > 0)
        query = query.where(_STILL_STANDS).group_by(messages.c.entry).order_by(messages.c.entry.desc())
        return await self._messages(query.offset(skip).limit(count))

    async def exchanges(self, match: int, account: str, count: int) -> list[tuple[InboundRecord, list[OutboxMessage]]]:
        """An account's last DMs in a match, oldest first, each with what it was answered."""
        mine = (messages.c.match == match, messages.c.address == account)
        query = select(heard).where(
            heard.c.account == account, heard.c.key.in_(select(messages.c.answers).where(*mine))
        )
        last = [InboundRecord(*row) for row in await self._rows(query.order_by(text("heard.rowid DESC")).limit(count))]
        answers = await self._messages(
            select(messages).where(*mine, messages.c.answers.in_([each.key for each in last]))
        )
        return [(each, [message for message in answers if message.answers == each.key]) for each in reversed(last)]
