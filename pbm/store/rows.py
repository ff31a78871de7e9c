"""A table whose rows are a typed record."""

import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Generic, TypeVar

import msgspec
from sqlite_utils import Database

from pbm.common.codec import decode
from pbm.common.errors import Damaged

T = TypeVar("T", bound=msgspec.Struct)
V = TypeVar("V")

# What reading a garbled or emptied cell raises.
UNREADABLE = zlib.error, msgspec.DecodeError, ValueError, TypeError


def stored(content: str, kind: type[V], what: str) -> V:
    """The record in a cell of JSON. `what` names it, should it be damaged."""
    try:
        return decode(content, kind)
    except UNREADABLE as error:
        raise Damaged(f"{what} cannot be read") from error


def cell(value: object) -> object:
    if isinstance(value, datetime):  # Of one width, so that times sort as text.
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    return value


class Rows(Generic[T]):
    """A table whose rows are read and written as structs of one type.

    It writes its own statements, since sqlite-utils inspects the table anew for each row.
    """

    def __init__(self, db: Database, table: str, kind: type[T], key: str = "id") -> None:
        self._db, self._table, self._kind, self._key = db, table, kind, key
        self.writes = 0  # By this connection, so that what was read from it is known to be stale.

    def put(self, row: T) -> int:
        """Adds the row, or replaces the one with its key. A key of 0 takes the next number."""
        cells = msgspec.structs.asdict(row)
        cells[self._key] = cells[self._key] or None
        sql = f"INSERT OR REPLACE INTO {self._table} ({', '.join(cells)}) VALUES ({_marks(cells)})"
        self.writes += 1
        return self._db.execute(sql, [cell(value) for value in cells.values()]).lastrowid or 0

    def change(self, key: object, **cells: object) -> None:
        settings = ", ".join(f"{column} = ?" for column in cells)
        self._run(
            f"UPDATE {self._table} SET {settings} WHERE {self._key} = ?", *cells.values(), key
        )

    def get(self, key: object) -> T | None:
        return self._first(f"{self._key} = ?", key)

    def remove(self, key: object) -> None:
        self._run(f"DELETE FROM {self._table} WHERE {self._key} = ?", key)

    def proofread(self) -> None:
        """Raises if any row is damaged."""
        for row in self._db.query(f"SELECT * FROM {self._table}"):
            self._record(row)

    def _record(self, row: dict[str, object]) -> T:
        try:
            return msgspec.convert(row, self._kind, strict=False)
        except msgspec.ValidationError as error:
            what = f"row {row.get(self._key)} of its table {self._table}"
            raise Damaged(f"{what} cannot be read") from error

    def _where(self, condition: str, *values: object) -> list[T]:
        sql = f"SELECT * FROM {self._table} WHERE {condition}"
        rows = self._db.execute(sql, [*map(cell, values)])
        columns = [column[0] for column in rows.description]
        return [self._record(dict(zip(columns, row, strict=True))) for row in rows]

    def _first(self, condition: str, *values: object) -> T | None:
        return next(iter(self._where(f"{condition} LIMIT 1", *values)), None)

    def _count(self, condition: str, *values: object) -> int:
        sql = f"SELECT count(*) FROM {self._table} WHERE {condition}"
        return int(self._db.execute(sql, [*map(cell, values)]).fetchone()[0])

    def _run(self, sql: str, *values: object) -> None:
        self.writes += 1
        self._db.execute(sql, [*map(cell, values)])


def _marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)
