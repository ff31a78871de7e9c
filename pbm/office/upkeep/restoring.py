"""Going back to a backup, whatever has become of the database."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from pbm.common.errors import Damaged, GameFault, PbmError, in_words, is_damage
from pbm.office.backups import back_up, new_path
from pbm.office.catching_up import fingerprint_of_paper
from pbm.office.folder import DATABASE, SIDE_FILES, holding, obstacles
from pbm.office.log import write_log
from pbm.office.month.archive import GAZETTES
from pbm.office.upkeep.carrying_over import carry_over, continues
from pbm.office.upkeep.proofreading import proofread
from pbm.rules.months import is_month
from pbm.store.database import Store
from pbm.store.restores import Restore

_PARTS = [name.removeprefix(DATABASE) for name in (*SIDE_FILES, DATABASE)]


class Restored(Struct, frozen=True, kw_only=True):
    replaced: Path | None  # Where the database that was replaced has been put.
    flaw: str | None  # Of the backup.
    undone: list[str] | None  # The GM's work since the backup, or None if there is no knowing.
    to_publish: list[str]  # The months that had been published since.


def restore_backup(folder: Path, backup: Path, now: datetime) -> Restored:
    if not backup.is_file():
        raise PbmError(f"There is no backup at {backup}. `pbm backup --list` shows them.")
    copy = folder / f".{DATABASE}.part"
    with holding(folder, "game"), holding(folder, "sending"):
        _discard(copy)  # That of a restore that was killed.
        try:
            flaw = _prepare(copy, backup)
            replaced = _back_up_live(folder, now)
            with closing(Store(copy)) as restored:
                undone = _carry_over(replaced, restored, now) if replaced and not flaw else None
                with restored.transaction():
                    if undone is None:
                        restored.documents.save_restore(_by_the_gazettes(folder, restored, now))
                    restored.hold_everything(now)
                restore = restored.documents.restore()
                assert restore
                if replaced:
                    with closing(Store(folder / DATABASE)) as live:
                        restored.overwrite(live)
            if not replaced:
                replaced = _set_aside(folder, now)
                copy.replace(folder / DATABASE)
        finally:
            _discard(copy)
    write_log(folder, f"Restored {backup.name}.")
    for lost in undone or ():
        write_log(folder, f"Undone by the restore: {lost}.")
    return Restored(
        replaced=replaced, flaw=flaw, undone=undone, to_publish=sorted(restore.published)
    )


def _carry_over(copy: Path, restored: Store, now: datetime) -> list[str] | None:
    with closing(Store(copy, read_only=True)) as replaced:
        if replaced.outdated or not continues(replaced, restored):
            return None
        return carry_over(replaced, copy, restored, now)


def _by_the_gazettes(folder: Path, restored: Store, now: datetime) -> Restore:
    """The record of a restore when the old database is lost.

    The issues on the disk then show which months had been published.
    """
    first, gazettes = restored.months.current().month, folder / GAZETTES
    issues = [path for path in gazettes.glob("*.txt") if is_month(path.stem) and path.stem >= first]
    return Restore(
        at=now,
        mail_kept=False,
        published={
            path.stem: fingerprint_of_paper(path.read_text("utf-8-sig", "replace"))
            for path in issues
        },
        in_the_dark=not gazettes.is_dir(),
    )


def _discard(database: Path) -> None:
    for part in _PARTS:
        Path(f"{database}{part}").unlink(missing_ok=True)


def _prepare(copy: Path, backup: Path) -> str | None:
    """Copies the backup and checks the copy. Returns what is damaged in it, if anything.

    One unreadable record is no reason to refuse it: every backup may have the same.
    """
    copy.touch(0o600)
    shutil.copyfile(backup, copy)
    with suppress(FileNotFoundError):  # A copy of the whole folder has its latest changes there.
        shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
    refusal = PbmError(f"{backup} is damaged, or is no game. Choose another backup.")
    try:
        with closing(Store(copy)) as store:
            if not store.format:
                raise refusal
            if store.outdated:
                store.migrate()
            store.check()
            _ = store.facts, store.months.current()
            return _flaw(store)
    except Damaged:
        raise refusal from None
    except GameFault as error:
        raise PbmError(str(error).replace(str(copy), str(backup))) from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise refusal from None
        raise


def _flaw(store: Store) -> str | None:
    try:
        proofread(store)
    except (Damaged, sqlite3.Error) as error:
        return in_words(error)
    return None


def _back_up_live(folder: Path, now: datetime) -> Path | None:
    """Returns the backup made of the live database, or None if that is not sound enough."""
    live = folder / DATABASE
    if not live.is_file() or not live.stat().st_size:
        return None
    if any(obstacles(folder, [DATABASE, *SIDE_FILES])):
        return None
    with suppress(GameFault, sqlite3.Error, UnicodeDecodeError):
        # Read-only, or closing it would fold a bad WAL into the file.
        with closing(Store(live, read_only=True)) as game:
            game.check()
            if not game.format or (not game.outdated and _flaw(game)):
                return None
        with closing(Store(live)) as game:
            return back_up(game, folder, now, "before-restore")
    return None


def _set_aside(folder: Path, now: datetime) -> Path | None:
    """Moves a damaged database aside for good, and returns its new path.

    Its write-ahead log goes too, or SQLite would replay that into the backup.
    """
    names = (new_path(folder, now, f"damaged-{n}").with_suffix(".old") for n in count(1))
    aside = next(name for name in names if not any(name.parent.glob(f"{name.name}*")))
    for part in _PARTS:
        with suppress(FileNotFoundError):
            shutil.move(folder / f"{DATABASE}{part}", f"{aside}{part}")
    return aside if aside.exists() else None
