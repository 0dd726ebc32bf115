import json
import os
import shutil
import sqlite3
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from db import files
from desktop_app.core.errors import BadInput
from desktop_app.library import edits
from desktop_app.library.change import Kind
from desktop_app.library.errors import DamagedLibrary
from desktop_app.library.library import Library, restore_backup
from desktop_app.library.transfer.exporting import everything, export
from desktop_app.rulesets.styles.sheet import StylesFighter
from tests.library.helpers import AXE, FRANK, WULF, added, contents, do, edit, names, sql

DAMAGE = {
    "header": lambda data: b"junk" * 25 + data[100:],
    "cut short": lambda data: data[: len(data) // 2],
    "middle": lambda data: data[:20480] + b"\xff" * 40960 + data[61440:],
    "emptied": lambda data: b"",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_library_is_kept_and_the_newest_good_backup_offered(path, damage):
    with Library(path) as library:
        edit(library, Kind.FIGHTER, WULF, health=30)
        good, bad = library.back_up(), library.back_up()
    for later in library.backups():
        if later.made >= bad.made:
            later.path.write_bytes(b"spoilt" * 100)
    path.write_bytes(spoilt := DAMAGE[damage](path.read_bytes()))
    with pytest.raises(DamagedLibrary, match="newest good backup") as caught:
        Library(path)
    assert (caught.value.backup, path.read_bytes()) == (good, spoilt)
    kept = restore_backup(path, good.path)
    assert not spoilt or kept.read_bytes() == spoilt
    with Library(path) as library:
        assert library.fighter(WULF).health == 30


def test_restoring_keeps_what_it_replaces(library):
    backup, heard = library.back_up(), []
    edit(library, Kind.FIGHTER, WULF, health=30)
    library.listeners.append(heard.append)
    with Library(library.path) as second:
        kept = library.restore(backup.path)
        assert second.poll()
        assert library.fighter(WULF).health == second.fighter(WULF).health == 11
    assert heard[-1].everything
    assert library.backups()[0].path == kept
    library.restore(kept)
    with pytest.raises(BadInput, match="cannot be used"):
        library.restore(library.path.with_name("lost.db"))
    assert library.fighter(WULF).health == 30


def test_closing_backs_up_only_after_a_change(path):
    counts = []
    for health in (11, 11, 12):
        with Library(path) as library:
            edit(library, Kind.FIGHTER, WULF, health=health)
        counts.append(len(library.backups()))
    assert counts == [1, 1, 2]


@pytest.mark.parametrize(
    "spoilt", ["body = x'ff'", "body = '{}'", "body = 3", "portraits = '['", "tags = '{'"]
)
def test_one_unreadable_record_stops_nothing_else(library, spoilt):
    listed = names(library)
    sql(library.path, f"UPDATE documents SET {spoilt} WHERE id = ?", WULF)
    assert names(library) == listed
    edit(library, Kind.GEAR, AXE, kg=2)
    made = export(library, everything(library, [Kind.FIGHTER]))
    assert len(json.loads(made.data)["fighters"]) == len(listed) - len(made.left_out)
    if not spoilt.startswith("tags"):  # which the body has too
        assert made.left_out[0].startswith("“Wulf” cannot be read")
        with pytest.raises(BadInput, match="“Wulf” cannot be read"):
            library.fighter(WULF)
    library.apply(do(library, edits.delete(library, Kind.FIGHTER, [WULF])).reversed())
    do(library, edits.restore_shipped(library))
    assert library.fighter(WULF).name == "Wulf"


def test_a_full_disk(library):
    before = contents(library)
    with library.transaction() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")  # it stops at the present size
    change = edits.make_like(library, library.fighter(WULF), 200)
    with pytest.raises(BadInput, match="the disk is full"):
        library.apply(change)
    assert contents(library) == before
    with library.transaction() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1000000")
    library.apply(change)
    assert len(contents(library)) == len(before) + 200


@contextmanager
def read_only(folder):
    folder.chmod(0o555)
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)  # permissions mean nothing to root
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        folder.chmod(0o755)


@pytest.mark.skipif(sys.platform == "win32", reason="chmod does not lock a folder there")
def test_a_read_only_folder(first_start):
    with tempfile.TemporaryDirectory() as name:
        path = shutil.copy(first_start, Path(name) / "library.db")
        with read_only(path.parent):
            for wanted in (path, path.with_name("new.db")):
                with pytest.raises(BadInput, match="read-only"):
                    Library(wanted)
        assert path.read_bytes() == first_start.read_bytes()


def test_a_busy_library_can_be_read_and_says_why_it_cannot_be_written(path, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE", 0.01)
    with closing(sqlite3.connect(path)) as busy, Library(path) as library:
        busy.execute("BEGIN IMMEDIATE")
        with pytest.raises(BadInput, match="another program is busy"):
            edit(library, Kind.FIGHTER, FRANK, health=3)
        with pytest.raises(BadInput, match="another program is busy"):
            library.restore(library.backups()[0].path)
        busy.rollback()
        edit(library, Kind.FIGHTER, FRANK, health=3)
        assert library.fighter(FRANK).health == 3


def test_several_first_starts_at_once_lose_nothing(tmp_path):
    def work(writer):
        with Library(tmp_path / "new.db") as library:
            for n in range(10):
                added(library, StylesFighter(name=f"Writer {writer}-{n}"))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    with Library(tmp_path / "new.db") as library:
        assert sum(name.startswith("Writer") for name in names(library)) == 40
