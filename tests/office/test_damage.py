"""A database that is damaged or cannot be written: the advice, the doctor, and the restore."""

import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.table import FRIENDLY, day

DAMAGE = {
    "schema": lambda data: data.replace(b"CREATE TABLE", b"CREATE TABLX"),
    "schema not text": lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"),
    "truncated": lambda data: data[: len(data) // 2],
    "pages": lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
    "table": "DROP TABLE entries",
    "column": "ALTER TABLE entries DROP COLUMN content",
    "no game": "DELETE FROM game",
    "no month": "DELETE FROM months",
    "row": "UPDATE months SET deadline = 'soon'",
    "no document": "DELETE FROM documents WHERE name = 'world'",
    "zlib": "UPDATE documents SET content = x'00ff' WHERE name = 'standing'",
    "order": "UPDATE entries SET content = '{}'",
    "time": "UPDATE entries SET arrived = NULL",
    "text": "UPDATE entries SET content = CAST(x'ff' AS TEXT)",
    "ruling": "INSERT INTO rulings VALUES (1, '1630-01', '2021-01-02T00:00:00', '', '', '[', NULL)",
}


def spoil(database, damage):
    if callable(damage):
        database.write_bytes(damage(database.read_bytes()))
    else:
        with closing(sqlite3.connect(database)) as db:
            db.executescript(damage)


def as_owner(table, *words):
    """Root heeds a file's mode only once it has given up the power to ignore it."""
    humbly = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    program = [*humbly, sys.executable, "-m", "pbm", *table.arguments(*words)]
    return subprocess.run(program, capture_output=True, text=True)


def files(table):
    return {
        path: (path.stat().st_mode, path.read_bytes())
        for path in table.folder.iterdir()
        if path.is_file()
    }


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_a_restore_mends_it(table, damage):
    table.ask("AV", "Weapon: foil")
    backup, live = table.pbm("backup").strip(), table.folder / "game.db"
    spoil(live, DAMAGE[damage])
    before, table.now = files(table), day(26)
    assert "pbm restore" in table.pbm("doctor", status=1)
    assert files(table) == before
    assert "pbm restore" in table.pbm("run", status=1)
    damaged = live.read_bytes()
    table.pbm("restore", backup)
    assert [path.read_bytes() for path in table.folder.glob("backups/*.old")] == [damaged]
    assert table.orders("AV") == ["Weapon: foil"]


def test_a_damaged_draft_is_made_again(table):
    results = table.draft(FRIENDLY)
    spoil(table.folder / "game.db", "UPDATE documents SET content = '' WHERE name = 'record'")
    for words in ("doctor", "approve", "results"):
        assert "pbm resolve" in table.pbm(words, status=1)
    table.pbm("resolve")
    assert table.json("results") == results
    table.pbm("doctor")


def test_the_doctor_reads_the_history(table):
    table.play(FRIENDLY)
    spoil(table.folder / "game.db", "UPDATE documents SET content = '[1]' WHERE name = 'history'")
    assert "history" in table.pbm("doctor", status=1)
    spoil(table.folder / "game.db", "DELETE FROM documents WHERE name = 'history'")
    table.pbm("doctor")


def test_the_doctor_reads_the_roster_changes_that_wait(table):
    spoil(table.folder / "game.db", "INSERT INTO imports VALUES (9, '1630-02', '[1]')")
    assert "roster for 1630-02" in table.pbm("doctor", status=1)


def test_each_damaged_file_is_kept_with_its_wal(table):
    backup = table.pbm("backup").strip()
    for junk in (b"first", b"second"):
        (table.folder / "game.db").write_bytes(junk * 999)
        (table.folder / "game.db-wal").write_bytes(junk)
        table.pbm("restore", backup)
    kept = sorted(table.folder.glob("backups/*.old-wal"))
    assert [path.read_bytes() for path in kept] == [b"first", b"second"]


def test_a_backup_in_the_first_format_is_restored(table, tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "store/format-1.zip") as saved:
        name = next(one for one in saved.namelist() if one.endswith("game.db"))
        said = table.pbm("restore", saved.extract(name, tmp_path / "old"))
    assert "before-restore" in said and "fault" not in said
    assert table.json("results")["month"] >= "1630-01"


def test_a_backup_is_refused_if_unsound_and_flagged_if_flawed(table):
    backup = Path(table.pbm("backup").strip())
    spoil(backup, DAMAGE["zlib"])
    assert "a fault of its own" in table.pbm("restore", backup)
    spoil(backup, DAMAGE["table"])
    assert "Choose another" in table.pbm("restore", backup, status=1)


def test_a_read_only_database_is_named_and_leaves_nothing_in_the_way(table):
    live = table.folder / "game.db"
    live.chmod(0o400)
    before = files(table)
    assert f"chmod u+rwX {live}" in as_owner(table, "doctor").stderr
    assert files(table) == before
    assert f"chmod u+rwX {live}`" in as_owner(table, "run").stderr
    live.chmod(0o600)
    (table.folder / ".game.lock").chmod(0o400)
    (table.folder / ".sending.lock").write_text("left by something else" * 99)
    assert "game.db-shm" in as_owner(table, "doctor").stdout
    assert as_owner(table, "run").returncode == 0
    table.pbm("doctor")


def test_a_read_only_database_is_restored_over_but_a_closed_folder_is_named(table):
    backup = table.pbm("backup").strip()
    table.folder.chmod(0o500)
    assert f"chmod u+rwX {table.folder}`" in as_owner(table, "status").stderr
    table.folder.chmod(0o700)
    (table.folder / "game.db").chmod(0o400)
    assert as_owner(table, "restore", backup).returncode == 0
    assert (table.folder / "game.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["game.db-shm", "game.db-wal", ".game.lock"])
def test_a_folder_in_a_files_place_is_named(table, name):
    (table.folder / name).unlink(missing_ok=True)
    (table.folder / name).mkdir()
    for words in ("run", "doctor"):
        assert f"{name} should be a file" in table.pbm(words, status=1)


def test_the_crontab_names_the_gm_only_if_cron_can_write_to_him(table):
    table.change_settings("gm@", "the.gm+paris@")
    assert "\nMAILTO=the.gm+paris@example.org\n" in table.pbm("cron")
    table.change_settings("the.gm+paris@", "-o`id`@")
    assert "\nMAILTO" not in table.pbm("cron")
