"""The SQLite file: one owner at a time, backups, and migrations."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, create_engine

from moonwarden.engine.errors import OperatorError

FILE_NAME: Final = "moonwarden.db"
RESTORED: Final = "restored"  # A note: empty in a backup, and then the time at which it was first opened.
MIGRATIONS: Final = Path(str(files("moonwarden.migrations")))


def claim(folder: Path) -> BaseFileLock:
    """Hold the folder for this process. The system releases it when the process dies."""
    lock = FileLock(folder / "moonwarden.lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise OperatorError(
            f"Another Moonwarden is already running on {folder}. Stop it, or set another MOONWARDEN_DATA_DIR."
        ) from None
    except OSError as error:
        raise OperatorError(f"Cannot use {folder} ({error.strerror}). Set MOONWARDEN_DATA_DIR to a folder.") from error
    # The file holds every secret of every game.
    (folder / FILE_NAME).touch(mode=0o600)
    return lock


def mark_refusal(folder: Path, platform: str, until: int) -> None:
    """Remember that a platform's messages were answered "not saved", so that a restart does not fetch and run them.

    The time is that of an empty file, since a full disk or a locked database can still take that.
    """
    marker = folder / f"{platform}.refused"
    with suppress(OSError):
        marker.touch()
        os.utime(marker, (until, until))


def refusals(folder: Path) -> dict[str, int]:
    return {marker.stem: int(marker.stat().st_mtime) for marker in folder.glob("*.refused")}


def existing(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise OperatorError(f"There is no database in {folder}. Set MOONWARDEN_DATA_DIR to the bot's data folder.")
    return folder / FILE_NAME


def back_up(database: Path, target: Path | None = None) -> Path:
    """A consistent copy, even while the bot is writing."""
    target = target or database.parent / "backups" / f"moonwarden-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.db"
    if target.exists():
        raise OperatorError(f"{target} exists already. Name a new file.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # The copy gets its name only once it is whole, so that no failure leaves what looks like a backup.
        with TemporaryDirectory(".partial", dir=target.parent) as scratch:
            (draft := Path(scratch, "draft")).touch(mode=0o600)
            with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                with copy:
                    copy.execute("INSERT OR REPLACE INTO notes (key, value) VALUES (:key, '')", {"key": RESTORED})
                copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Closing would do it too, but would hide a failure.
            draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"No backup was made in {target.parent}: {error}. Check the free space there.") from error
    return target


def revisions() -> list[str]:
    """Oldest first. Read from the files' names, since importing Alembic would slow every start."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision_of(database: Path) -> str | None:
    try:
        with closing(sqlite3.connect(database)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
                return None
            return str(connection.execute("SELECT version_num FROM alembic_version").fetchone()[0])
    except sqlite3.DatabaseError as error:
        raise OperatorError(f"{database} cannot be read ({error}). Restore it from a backup.") from error


def migrate(database: Path) -> None:
    current = revision_of(database)
    if current == revisions()[-1]:
        return
    if current:
        if current not in revisions():
            raise OperatorError(f"{database} was written by a newer Moonwarden (format {current}). Upgrade to open it.")
        back_up(database)
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    engine = create_engine(URL.create("sqlite", database=str(database)), connect_args={"isolation_level": None})
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # The driver would leave DDL outside the transaction, and a crash would leave half a migration.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()
    engine.dispose()
