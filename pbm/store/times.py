"""The times at which things happened, across all the tables."""

from collections.abc import Mapping
from datetime import datetime

from sqlite_utils import Database

from pbm.store.rows import cell

_STAMPS = (
    ("letters", "arrived"), ("letters", "first_try"), ("entries", "arrived"), ("spars", "arrived"),
    ("drafts", "made"), ("rulings", "made"), ("rulings", "undone"), ("outbox", "queued"),
    ("outbox", "sent"), ("outbox", "bounced"), ("alerts", "made"), ("alerts", "told"),
    ("postings", "arrived"), ("ignore_lists", "arrived"), ("junk_guesses", "arrived"),
)  # fmt: skip
_ALL = " UNION ".join(f"SELECT {column} AS time FROM {table}" for table, column in _STAMPS)


class Times:
    """Finds and mends the times that a wrong clock has stamped, in every table."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def after(self, time: datetime) -> list[datetime]:
        """Every stored time that is later than `time`, earliest first."""
        sql = f"SELECT time FROM ({_ALL}) WHERE time > ? ORDER BY time"
        return [datetime.fromisoformat(one) for (one,) in self._db.execute(sql, [cell(time)])]

    def latest(self, until: datetime) -> datetime | None:
        sql = f"SELECT max(time) FROM ({_ALL}) WHERE time <= ?"
        (latest,) = self._db.execute(sql, [cell(until)]).fetchone()
        return datetime.fromisoformat(latest) if latest else None

    def mail_was_made(self, after: datetime, until: datetime) -> bool:
        sql = "SELECT 1 FROM outbox WHERE queued > ? AND queued <= ?"
        return bool(self._db.execute(sql, [cell(after), cell(until)]).fetchone())

    def correct(self, times: Mapping[datetime, datetime]) -> None:
        """Replaces each stored time that is a key of `times` with its value."""
        cells = {cell(wrong): str(cell(right)) for wrong, right in times.items()}
        self._db.conn.create_function("corrected", 1, lambda time: cells.get(time))
        for table, column in _STAMPS:
            right = f"corrected({column})"
            self._db.execute(f"UPDATE {table} SET {column} = {right} WHERE {right} IS NOT NULL")
