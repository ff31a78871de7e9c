"""Copies of the database."""

from datetime import UTC, datetime
from pathlib import Path

from pbm.store.database import Store

BACKUPS = "backups"
KEPT = 6  # Of each occasion.


def back_up(store: Store, folder: Path, now: datetime, occasion: str) -> Path:
    path = new_path(folder, now, occasion)
    store.copy_to(path)
    # Any that a wrong clock has dated later must not crowd out the true ones.
    earlier = sorted(one for one in path.parent.glob(f"*Z-{occasion}.db") if one <= path)
    for old in earlier[:-KEPT]:
        old.unlink()
    return path


def backups(folder: Path) -> list[Path]:
    """The backups in the game's folder, oldest first."""
    return sorted((folder / BACKUPS).glob("*.db"))


def new_path(folder: Path, now: datetime, occasion: str) -> Path:
    (folder / BACKUPS).mkdir(0o700, exist_ok=True)
    return folder / BACKUPS / f"{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{occasion}.db"
