"""The one writer of the database."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import ClauseElement, Table, bindparam
from sqlalchemy.dialects import sqlite

from moonwarden.engine.service import datafile
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.changes import Changes, encode
from moonwarden.engine.service.records import REPLY, Member
from moonwarden.engine.service.schema import heard, journal, matches, members, messages, notes, people

Statement = tuple[str, list[dict[str, Any]]]


class StoreError(Exception):
    """A commit failed, and wrote nothing."""


def _sql(statement: ClauseElement) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def _put(table: Table) -> str:
    return _sql(table.insert().prefix_with("OR REPLACE"))


# Compiled once, to be run on the driver.
_PUT_MATCH, _PUT_PERSON, _PUT_NOTE = map(_put, (matches, people, notes))
_ADD_MEMBER, _ADD_ENTRY, _ADD_MESSAGE, _ADD_HEARD = (_sql(t.insert()) for t in (members, journal, messages, heard))
_CLEAR_MEMBERS = _sql(members.delete().where(members.c.match == bindparam("match")))
_DROP_NOTE = _sql(notes.delete().where(notes.c.key == bindparam("key")))
_SET_OUTCOME = _sql(messages.update().values(outcome=bindparam("new")).where(messages.c.id == bindparam("which")))
_UNDO = _sql(
    journal.update()
    .values(undone=bindparam("new"))
    .where(journal.c.match == bindparam("game"), journal.c.number == bindparam("entry"))
)
_PRUNE_HEARD = _sql(heard.delete().where(heard.c.at < bindparam("before")))
_PRUNE_REPLIES = _sql(
    messages.delete().where(
        messages.c.at < bindparam("before"),
        messages.c.audience == bindparam("audience"),
        messages.c.outcome != bindparam("kept"),
    )
)


def _member_rows(changes: Changes) -> Iterator[dict[str, Any]]:
    for match in changes.rosters:
        for position, member in enumerate(msgspec.json.decode(changes.matches[match].members, type=list[Member])):
            yield {"match": match, "position": position, "account": member.account, "record": encode(member)}


def _statements(changes: Changes) -> Iterator[Statement]:
    yield _PUT_MATCH, [stored._asdict() for stored in changes.matches.values()]
    yield _CLEAR_MEMBERS, [{"match": match} for match in changes.rosters]
    yield _ADD_MEMBER, list(_member_rows(changes))
    yield _ADD_ENTRY, [asdict(e) | {"action": encode(e.action), "note": encode(e.note)} for e in changes.entries]
    yield _ADD_MESSAGE, [asdict(each) | {"lines": encode(each.lines)} for each in changes.messages if each.id]
    yield _SET_OUTCOME, [{"which": message, "new": outcome} for message, outcome in changes.outcomes.items()]
    yield _UNDO, [{"game": match, "entry": entry, "new": True} for match, entry in changes.undone]
    yield _ADD_HEARD, [asdict(record) for record in changes.heard]
    yield _PUT_PERSON, [{"account": account, "record": encode(person)} for account, person in changes.people.items()]
    yield _PUT_NOTE, [{"key": key, "value": value} for key, value in changes.notes.items() if value is not None]
    yield _DROP_NOTE, [{"key": key} for key, value in changes.notes.items() if value is None]
    if changes.prune_before:
        yield _PRUNE_HEARD, [{"before": changes.prune_before}]
        yield _PRUNE_REPLIES, [{"before": changes.prune_before, "audience": REPLY, "kept": "pending"}]


class Store:
    def __init__(self, folder: Path, archive: Archive, writer: sqlite3.Connection, thread: Executor) -> None:
        self.folder, self.archive = folder, archive
        self._writer, self._thread = writer, thread

    @classmethod
    @asynccontextmanager
    async def open(cls, folder: Path, durable: bool = True) -> AsyncIterator["Store"]:
        """Claim the folder, and create or migrate its database. Only a rehearsal is not `durable`."""
        database = folder / datafile.FILE_NAME
        async with AsyncExitStack() as stack:
            stack.callback(datafile.claim(folder).release)
            datafile.migrate(database)
            writer = sqlite3.connect(database, isolation_level="IMMEDIATE", check_same_thread=False)
            stack.callback(writer.close)
            writer.execute(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
            archive = await stack.enter_async_context(Archive.open(folder))
            yield cls(folder, archive, writer, stack.enter_context(ThreadPoolExecutor(1, "moonwarden-writer")))

    async def commit(self, changes: Changes) -> None:
        """One transaction, in one trip to the writer's thread."""
        try:
            statements = [(statement, rows) for statement, rows in _statements(changes) if rows]
            await asyncio.get_running_loop().run_in_executor(self._thread, self._write, statements)
        except Exception as error:
            raise StoreError(str(error) if isinstance(error, sqlite3.Error) else type(error).__name__) from error

    def _write(self, statements: list[Statement]) -> None:
        with self._writer:
            for statement, rows in statements:
                self._writer.executemany(statement, rows)
