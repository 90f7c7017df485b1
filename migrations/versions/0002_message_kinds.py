"""Each message gets a kind, and members and people become records, so that a new field needs no migration."""

from alembic import op
from sqlalchemy import Column, LargeBinary

revision = "0002"
down_revision = "0001"

_KIND = """
UPDATE messages SET kind = CASE
    WHEN audience = -3 THEN 'receipt'
    WHEN audience = -2 THEN 'ledger'
    WHEN audience = 0 THEN 'announcement'
    WHEN json_extract(CAST(lines AS TEXT), '$[0][0]') = 'chat' THEN 'chat'
    ELSE 'notice'
END WHERE kind = ''
"""


def _flag(column: str) -> str:
    return f"json(CASE WHEN {column} THEN 'true' ELSE 'false' END)"


def _to_record(table: str, **fields: str) -> None:
    """`fields` gives each field's SQL. Of the old columns, only the keys and the account stay."""
    op.add_column(table, Column("record", LargeBinary))
    pairs = ", ".join(f"'{name}', {value}" for name, value in fields.items())
    op.execute(f"UPDATE {table} SET record = CAST(json_object('account', account, {pairs}) AS BLOB)")
    with op.batch_alter_table(table) as batch:
        batch.alter_column("record", nullable=False)
        for name, value in fields.items():
            batch.drop_column(value if value.isidentifier() else name)


def upgrade() -> None:
    op.rename_table("letters", "messages")
    op.execute("ALTER TABLE messages RENAME COLUMN purpose TO kind")
    op.execute(_KIND)
    _to_record(
        "members",
        name="name",
        signup_status="place",
        seat="seat",
        directs=_flag("directs"),
        saw_secrets=_flag("saw_secrets"),
        active_day="active_day",
    )
    _to_record("people", language="language", reminders=_flag("reminders"), focus="focus", pending="pending")
