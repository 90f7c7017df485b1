"""The one writer of the database."""

import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import aiosqlite
import msgspec
from msgspec.structs import astuple
from sqlalchemy import ClauseElement, Table, bindparam
from sqlalchemy.dialects import sqlite

from moonwarden.engine.service import datafile, schema
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.changes import Changes, encode
from moonwarden.engine.service.records import REPLY, Member

Statement = tuple[str, Sequence[Sequence[Any]]]


class StoreError(Exception):
    """A commit failed, and wrote nothing."""


def _sql(statement: ClauseElement) -> str:
    return str(statement.compile(dialect=sqlite.dialect()))


def _put(table: Table) -> str:
    return _sql(table.insert().prefix_with("OR REPLACE"))


# Compiled once, to be run on the driver.
_PUT_MATCH, _PUT_PERSON, _PUT_NOTE = map(_put, (schema.matches, schema.people, schema.notes))
_ADD_MEMBER, _ADD_ENTRY, _ADD_LETTER, _ADD_HEARD = (
    _sql(table.insert()) for table in (schema.members, schema.journal, schema.letters, schema.heard)
)
_CLEAR_MEMBERS = _sql(schema.members.delete().where(schema.members.c.match == 0))
_SET_OUTCOME = _sql(schema.letters.update().values(outcome=bindparam("new")).where(schema.letters.c.id == 0))
_UNDO = _sql(
    schema.journal.update().values(undone=True).where(schema.journal.c.match == 0, schema.journal.c.number == 0)
)
_PRUNE_HEARD = _sql(schema.heard.delete().where(schema.heard.c.at < 0))
_PRUNE_REPLIES = _sql(
    schema.letters.delete().where(
        schema.letters.c.at < 0, schema.letters.c.audience == 0, schema.letters.c.outcome != ""
    )
)


def _statements(changes: Changes) -> Iterator[Statement]:
    yield _PUT_MATCH, [stored[:-1] for stored in changes.matches.values()]
    if changes.rosters:
        yield _CLEAR_MEMBERS, [(match,) for match in changes.rosters]
        rosters = ((m, msgspec.json.decode(changes.matches[m].members, type=list[Member])) for m in changes.rosters)
        yield _ADD_MEMBER, [(m, at, *astuple(member)) for m, roster in rosters for at, member in enumerate(roster)]
    yield (
        _ADD_ENTRY,
        [
            (e.match, e.number, e.at, e.actor, e.typed, encode(e.action), encode(e.note), e.snapshot, e.undone)
            for e in changes.entries
        ],
    )
    yield (
        _ADD_LETTER,
        [(each.id, each.at, each.address, encode(each.lines), *astuple(each)[4:]) for each in changes.messages],
    )
    yield _SET_OUTCOME, [(outcome, message) for message, outcome in changes.outcomes.items()]
    yield _UNDO, [(True, *entry) for entry in changes.undone]
    yield _ADD_HEARD, [astuple(heard) for heard in changes.heard]
    yield _PUT_PERSON, [astuple(person) for person in changes.people.values()]
    yield _PUT_NOTE, list(changes.notes.items())
    if changes.prune_before:
        yield _PRUNE_HEARD, [(changes.prune_before,)]
        yield _PRUNE_REPLIES, [(changes.prune_before, REPLY, "pending")]


def _write(connection: sqlite3.Connection, statements: list[Statement]) -> None:
    with connection:  # One transaction.
        for statement, rows in statements:
            connection.executemany(statement, rows)


class Store:
    def __init__(self, archive: Archive, writer: aiosqlite.Connection) -> None:
        self.archive = archive
        self._writer = writer

    @classmethod
    @asynccontextmanager
    async def open(cls, folder: Path, durable: bool = True) -> AsyncIterator["Store"]:
        """Claim the folder, and create or migrate its database. Only a rehearsal is not `durable`."""
        lock = datafile.claim(folder)
        try:
            datafile.migrate(folder / datafile.FILE_NAME)
            async with Archive.open(folder) as archive, archive.engine.connect() as connection:
                await connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
                writer = (await connection.get_raw_connection()).driver_connection
                yield cls(archive, cast(aiosqlite.Connection, writer))
        finally:
            lock.release()

    async def commit(self, changes: Changes) -> None:
        try:
            statements = [(statement, rows) for statement, rows in _statements(changes) if rows]
            # One trip to the driver's thread, not one for each statement. aiosqlite has no public call for it.
            await self._writer._execute(_write, self._writer._conn, statements)  # type: ignore[no-untyped-call]
        except Exception as error:
            raise StoreError(str(error) if isinstance(error, sqlite3.Error) else type(error).__name__) from error
