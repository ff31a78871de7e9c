"""The game folder's database and its locks."""

import os
import shlex
import sqlite3
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from pbm.common.errors import NOTHING_LOST, GameFault, PbmError
from pbm.store.database import Store, lock

DATABASE = "game.db"
SIDE_FILES = (f"{DATABASE}-wal", f"{DATABASE}-shm", f"{DATABASE}-journal")  # SQLite's own.
LOCKS = {"game": ".game.lock", "sending": ".sending.lock", "uploading": ".uploading.lock"}
LOG = "pbm.log"
WAIT_SECONDS = 120

Work = Literal["game", "sending", "uploading"]


class Busy(PbmError):
    pass


def obstacles(folder: Path, files: Iterable[str], folders: Iterable[str] = ()) -> Iterator[str]:
    """Why pbm could not write to the folder, or to what is named in it, each with its remedy."""
    wanted = {folder / name: False for name in files} | {folder / name: True for name in folders}
    for path, is_folder in ({folder: True} | wanted).items():
        with suppress(FileNotFoundError):  # SQLite's own come and go with each process.
            if text := _obstacle(path, is_folder):
                yield text


def _obstacle(path: Path, is_folder: bool) -> str | None:
    found, quoted = path.stat(), shlex.quote(str(path))
    if stat.S_ISDIR(found.st_mode) != is_folder:
        return f"{path} should be a {'folder' if is_folder else 'file'}. Move it out of the way."
    if os.access(path, os.R_OK | os.W_OK | (os.X_OK if is_folder else 0)):
        return None
    if os.name == "posix" and os.statvfs(path).f_flag & os.ST_RDONLY:
        return f"{path} is on a disk that is mounted read-only. Mount it for writing."
    if os.name == "posix" and found.st_uid != os.geteuid():
        return (
            f"{path} belongs to another user, as happens after sudo. "
            f"Run pbm as that user, or run `sudo chown {os.geteuid()} {quoted}`."
        )
    if ~found.st_mode & (stat.S_IRWXU if is_folder else stat.S_IRUSR | stat.S_IWUSR):
        return f"{path} is closed to writing. Run `chmod u+rwX {quoted}`."
    return None


def _insist_on_writing(folder: Path, *files: str) -> None:
    if found := " ".join(obstacles(folder, files)):
        raise GameFault(f"{found} {NOTHING_LOST}")


def _make_writable(path: Path) -> None:
    """Makes one of pbm's own files readable and writable, if it can.

    A failure is reported later, when the file is needed.
    """
    if not os.access(path, os.R_OK | os.W_OK):
        with suppress(OSError):
            path.chmod(path.stat().st_mode | stat.S_IRUSR | stat.S_IWUSR)


def open_database(folder: Path) -> Store:
    """Opens the game's database. One that is read-only can still be looked at."""
    if os.access(folder / DATABASE, os.W_OK):
        for name in SIDE_FILES:  # They take the database's mode, and keep it after it is mended.
            _make_writable(folder / name)
    try:
        store = Store(folder / DATABASE)
    except sqlite3.OperationalError:
        _insist_on_writing(folder, DATABASE, *SIDE_FILES)
        raise
    if not store.format:  # To SQLite, an empty file is a new database.
        store.close()
        raise GameFault(f"{folder / DATABASE} holds no game. `pbm restore` brings back a backup.")
    return store


@contextmanager
def exclusively(folder: Path, work: Work, wait: bool = True) -> Iterator[None]:
    """Checks that the database can be written, and holds the lock for `work`."""
    _insist_on_writing(folder, DATABASE)
    _insist_on_writing(folder, *SIDE_FILES)
    with holding(folder, work, wait):
        yield


@contextmanager
def holding(folder: Path, work: Work, wait: bool = True) -> Iterator[None]:
    """Holds the lock for one kind of work.

    Sending and uploading have their own, so that a slow server never keeps the GM waiting.
    """
    path = folder / LOCKS[work]
    _make_writable(path)
    _insist_on_writing(folder, path.name)
    if path.exists() and path.stat().st_size:  # SQLite would take it for a damaged database.
        os.truncate(path, 0)
    with lock(path, WAIT_SECONDS if wait else 0) as had:
        if not had:
            raise Busy(
                f"Another pbm has been at work on this game for over {WAIT_SECONDS} seconds. "
                "Nothing was changed. Try again when it has finished."
            )
        yield
