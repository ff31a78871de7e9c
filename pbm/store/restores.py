"""What a restored game remembers of the one that it replaced."""

import os
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

# What the GM and the dice made. The other tables record mail, which cannot be undone.
_GOES_BACK = {"months", "drafts", "documents", "rulings", "rewrites", "imports"}


class Restore(Struct, frozen=True, kw_only=True):
    at: datetime
    mail_kept: bool  # False if the replaced database could not be used, so letters are read again.
    # The months that are to be published again, each with a fingerprint of its issue.
    published: dict[str, str] = {}
    unchanged: tuple[str, ...] = ()  # Those that have been, and came out the same.
    in_the_dark: bool = False  # Nothing was left to show which months had been published.


def take_correspondence(db: Database, replaced: Path) -> None:
    """Swaps in the other database's letters, orders, mail and passwords. Both are in one format."""
    tables = [table for table in db.tables if not table.name.startswith(("_", "sqlite_"))]
    copied = {
        table.name: ", ".join(f"[{name}]" for name in table.columns_dict)
        for table in tables
        if table.name not in _GOES_BACK
    }
    db.execute("ATTACH CAST(? AS TEXT) AS replaced", [os.fsencode(replaced)])
    with db.atomic():
        for name, columns in copied.items():
            db.execute(f"DELETE FROM main.{name}")
            db.execute(f"INSERT INTO main.{name} ({columns}) SELECT {columns} FROM replaced.{name}")
    db.execute("DETACH replaced")
