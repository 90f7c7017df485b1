"""The first format."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Integer, LargeBinary, Text, text

revision = "0001"
down_revision = None


def _columns(key: int, nullable: tuple[str, ...] = (), /, **types: Any) -> list[Column[Any]]:
    """The first `key` of them are the primary key."""
    return [
        Column(name, type_, primary_key=at < key, nullable=name in nullable)
        for at, (name, type_) in enumerate(types.items())
    ]


def upgrade() -> None:
    blob, number, flag = LargeBinary, Integer, Boolean
    optional = ("deadline", "ended_at", "state", "snapshot")
    op.create_table(
        "matches", *_columns(1, optional, id=number, deadline=number, ended_at=number, head=blob, state=blob)
    )
    op.create_table(
        "members",
        *_columns(2, match=number, position=number, account=Text, name=Text, place=Text, seat=number),
        *_columns(0, directs=flag, saw_secrets=flag, active_day=number),
    )
    op.create_index("ix_members_account", "members", ["account"])
    op.create_table(
        "journal",
        *_columns(2, match=number, number=number, at=number, actor=Text, typed=Text),
        *_columns(0, optional, action=blob, note=blob, snapshot=blob, undone=flag),
    )
    op.create_table(
        "letters",
        *_columns(1, id=number, at=number, address=Text, lines=blob, audience=number, game=Text, match=number),
        *_columns(0, entry=number, answers=Text, purpose=Text, outcome=Text),
    )
    op.create_index("ix_letters_history", "letters", ["match", "audience", "entry"])
    op.create_index("ix_letters_pending", "letters", ["id"], sqlite_where=text("outcome = 'pending'"))
    op.create_table("heard", *_columns(0, key=Text, at=number, account=Text, text=Text))
    op.create_table("people", *_columns(1, account=Text, language=Text, reminders=flag, focus=number, pending=Text))
    op.create_table("notes", *_columns(1, key=Text, value=Text))
