import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from db import backups, files, migrate, tables
from db.errors import StorageError
from db.store import Store
from tests.library.helpers import sql

SECOND = """
from alembic import op
revision, down_revision = "{new}", "{old}"
def upgrade():
    op.execute("CREATE TABLE extra (x)")
    op.execute("UPDATE given SET id = 'upgraded'")
    {last}
"""


@pytest.fixture
def path(tmp_path):
    Store(tmp_path / "library.db").close()
    sql(tmp_path / "library.db", "INSERT INTO given VALUES ('gear', 'mine')")
    return tmp_path / "library.db"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes the app a version newer, with a migration that ends in the given line."""

    def newer(last):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "scripts")
        script = SECOND.format(new=tables.REVISION + 1, old=tables.REVISION, last=last)
        (scripts / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)
        monkeypatch.setattr(tables, "REVISION", tables.REVISION + 1)

    return newer


def test_the_migrations_make_the_tables_that_the_code_expects(path):
    assert files.examine(path) == tables.REVISION
    store = Store(path)
    with store.transaction() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": tables.VERSION_TABLE})
        assert compare_metadata(context, tables.metadata) == []
    store.close()


def test_an_upgrade_keeps_a_backup(path, release):
    release("pass")
    Store(path).close()
    (backup,) = backups.backups(path)
    assert backup.reason == "before upgrade"
    assert [sql(each, "SELECT id FROM given") for each in (backup.path, path)] == [
        [("mine",)],
        [("upgraded",)],
    ]


def test_half_a_migration_leaves_the_old_data_whole(path, release):
    release("raise RuntimeError('midway')")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="could not be upgraded, and is unchanged: midway"):
        Store(path)
    assert path.read_bytes() == before
    assert sql(backups.newest_good(path).path, "SELECT id FROM given") == [("mine",)]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("UPDATE tiltyard_version SET version_num = '99'", "needs a newer version"),
        ("DROP TABLE tiltyard_version", "not a Tiltyard library"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_unchanged(path, statement, message):
    sql(path, statement)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=message):
        Store(path)
    assert path.read_bytes() == before


def test_an_empty_file_becomes_a_library(tmp_path):
    (tmp_path / "empty.db").touch()
    Store(tmp_path / "empty.db").close()
    assert files.examine(tmp_path / "empty.db") == tables.REVISION
