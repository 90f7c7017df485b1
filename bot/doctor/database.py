"""The data folder."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from moonwarden.bot.doctor.findings import FAULT, NOTE, OK, Finding
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.service import datafile


def is_running(folder: Path) -> bool:
    database = folder / datafile.FILE_NAME
    if database.is_file() and os.access(database, os.W_OK) and os.access(folder, os.W_OK):
        try:
            datafile.claim(folder).release()
        except OperatorError:
            return True
    return False


def check(folder: Path, running: bool) -> Finding:
    database = folder / datafile.FILE_NAME
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not all(os.access(path, os.W_OK) for path in (nearest, database) if path.exists()):
        return FAULT, f"Cannot write in {folder}. Set MOONWARDEN_DATA_DIR to a folder of your own."
    if not database.is_file():
        return NOTE, f"There is no database yet. The first start makes {database}."
    try:
        revision = datafile.revision_of(database)
        with closing(sqlite3.connect(database)) as connection:
            [health] = connection.execute("PRAGMA quick_check(1)").fetchone()
    except OperatorError as error:
        return FAULT, str(error)
    except sqlite3.DatabaseError as error:
        health = str(error)
    if health != "ok":
        return FAULT, f"{database} is damaged ({' '.join(health.split())}). Restore it from a backup."
    if revision not in (None, *datafile.revisions()):
        return FAULT, f"{database} was written by a newer Moonwarden (format {revision}). Upgrade to open it."
    if revision != datafile.revisions()[-1]:
        return NOTE, f"{database} has an older format. The next start backs it up and upgrades it."
    return OK, f"{database} is sound{', and a bot is running on it' if running else ''}."
