"""The tables. Times are UTC seconds, and blobs are JSON."""

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text

metadata = MetaData()

matches = Table(
    "matches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("deadline", Integer),
    Column("ended_at", Integer),
    Column("head", LargeBinary, nullable=False),
    Column("state", LargeBinary),
)
members = Table(
    "members",
    metadata,
    Column("match", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("account", Text, nullable=False, index=True),
    Column("record", LargeBinary, nullable=False),
)
journal = Table(
    "journal",
    metadata,
    Column("match", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Integer, nullable=False),
    Column("actor", Text, nullable=False),
    Column("typed", Text, nullable=False),
    Column("action", LargeBinary, nullable=False),
    Column("note", LargeBinary, nullable=False),
    Column("snapshot", LargeBinary),
    Column("undone", Boolean, nullable=False),
)
messages = Table(
    "messages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Integer, nullable=False),
    Column("address", Text, nullable=False),
    Column("lines", LargeBinary, nullable=False),
    Column("audience", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("match", Integer, nullable=False),
    Column("entry", Integer, nullable=False),
    Column("answers", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Index("ix_letters_history", "match", "audience", "entry"),
    Index("ix_letters_pending", "id", sqlite_where=text("outcome = 'pending'")),
)
heard = Table(
    "heard",
    metadata,
    Column("key", Text, nullable=False),
    Column("at", Integer, nullable=False),
    Column("account", Text, nullable=False),
    Column("text", Text, nullable=False),
)
people = Table(
    "people",
    metadata,
    Column("account", Text, primary_key=True),
    Column("record", LargeBinary, nullable=False),
)
notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
