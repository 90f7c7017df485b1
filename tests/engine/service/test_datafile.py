import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from moonwarden.engine.errors import OperatorError
from moonwarden.engine.service import datafile, schema
from tests.standins.onebot import GROUP
from tests.standins.process import BotProcess


@pytest.fixture
def database(tmp_path):
    datafile.claim(tmp_path).release()
    datafile.migrate(tmp_path / datafile.FILE_NAME)
    return tmp_path / datafile.FILE_NAME


def test_the_migrations_build_the_schema_in_a_private_file(database):
    engine = create_engine(f"sqlite:///{database}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()
    assert database.stat().st_mode & 0o077 == 0


def test_a_migration_comes_after_a_backup_and_is_all_or_nothing(database, tmp_path, monkeypatch):
    shutil.copytree(datafile.MIGRATIONS, later := tmp_path / "later")
    released = datafile.revisions()[-1]
    (later / "versions" / "9999_broken.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{released}'\n"
        "def upgrade():\n    op.drop_table('notes')\n    raise RuntimeError\n"
    )
    monkeypatch.setattr(datafile, "MIGRATIONS", later)
    with pytest.raises(RuntimeError):
        datafile.migrate(database)
    assert [datafile.revision_of(backup) for backup in (tmp_path / "backups").glob("*.db")] == [released]
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM notes").fetchone() == (0,)


def test_a_newer_or_damaged_database_is_refused_untouched(database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(OperatorError, match="newer Moonwarden"):
        datafile.migrate(database)
    database.write_bytes(b"not a database" * 100)
    with pytest.raises(OperatorError, match="Restore it from a backup"):
        datafile.migrate(database)


def test_a_backup_that_fails_leaves_no_file(database, tmp_path):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("DROP TABLE notes")  # The copy then fails at its last step.
    with pytest.raises(OperatorError, match="No backup was made"):
        datafile.back_up(database)
    assert list((tmp_path / "backups").iterdir()) == []


async def test_a_backup_of_a_running_bot_restores_the_game_without_later_orders(club, qq, tmp_path):
    seer = (await club.blood_moon())["占卜师"]
    await qq.asks(seer.user, "占卜 1")
    command = await BotProcess(tmp_path, data_dir=tmp_path).spawn("backup", "copy.db")
    assert await command.wait() == 0
    await club.until("deep")
    await qq.asks(seer.user, "占卜 2")
    await club.close()
    club.now += 1
    club.folder = tmp_path / "restored"
    club.folder.mkdir()
    shutil.copy(tmp_path / "copy.db", club.folder / datafile.FILE_NAME)
    await club.open()
    await qq.hears(GROUP, "从备份恢复到了第1夜·早夜")
    await qq.asks(seer.user, "状态", "⏳ 占卜 → 1号")
