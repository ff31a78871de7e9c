"""What each month is made from: orders, announcements, rulings and the GM's edits."""

from collections import Counter
from datetime import datetime
from typing import cast

from msgspec import Struct
from sqlite_utils import Database

from pbm.common.codec import encode
from pbm.common.errors import Damaged
from pbm.rules.duelling.arms import Weapon
from pbm.rules.orders import Entry, Order, Terms
from pbm.rules.rulings import Ruling
from pbm.store.months import revise
from pbm.store.rows import UNREADABLE, Rows, V, cell, stored


class Entries:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.writes: Counter[str] = Counter()  # By month.

    def add(self, month: str, letter: int | None, entries: list[Entry]) -> None:
        if entries:
            self.writes[month] += 1
            revise(self._db, month)
        self._db.conn.executemany(
            "INSERT INTO entries (month, letter, who, arrived, content) VALUES (?, ?, ?, ?, ?)",
            [
                (month, letter, one.who, cell(one.arrived), encode(one.order).decode())
                for one in entries
            ],
        )

    def of_month(self, month: str) -> list[Entry]:
        return self._select("month", month)

    def take_back(self, letter: int) -> list[Entry]:
        """Deletes and returns a letter's entries, so that it can count for another month."""
        entries = self._select("letter", letter)
        months = self._db.execute("SELECT DISTINCT month FROM entries WHERE letter = ?", [letter])
        self.writes.update(month for (month,) in months)
        self._db.execute("DELETE FROM entries WHERE letter = ?", [letter])
        return entries

    def just_after(self, letter: int, who: str, arrived: datetime) -> list[Entry]:
        """The entries of his later letters that arrived at the same instant as this one."""
        sql = "SELECT DISTINCT letter FROM entries WHERE letter > ? AND who = ? AND arrived = ?"
        later = self._db.execute(sql, [letter, who, cell(arrived)]).fetchall()
        return [entry for (one,) in later for entry in self._select("letter", one)]

    def _select(self, column: str, value: object) -> list[Entry]:
        sql = f"SELECT who, arrived, content FROM entries WHERE {column} = ? ORDER BY id"
        what, kind = f"an order of {column} {value}", cast(type[Order], Order)
        try:
            return [
                Entry(who, datetime.fromisoformat(arrived), stored(content, kind, what))
                for who, arrived, content in self._db.execute(sql, [value])
            ]
        except UNREADABLE as error:
            raise Damaged(f"{what} cannot be read") from error


class Announcement(Struct, frozen=True, kw_only=True):
    """A challenge, or the terms of a cause, as a ballot printed it."""

    id: int = 0
    month: str
    batch: str
    challenger: str
    challenged: str
    number: int | None
    sword: Weapon
    terms: str

    @property
    def printed_terms(self) -> Terms:
        return stored(self.terms, Terms, f"an announcement of {self.month}")

    def prints(self, challenger: str, challenged: str, number: int | None, terms: Terms) -> bool:
        same = (self.challenger, self.challenged, self.number) == (challenger, challenged, number)
        return same and self.printed_terms == terms


class Announcements(Rows[Announcement]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "announcements", Announcement)

    def of_month(self, month: str) -> list[Announcement]:
        return self._where("month = ? ORDER BY id", month)


class StoredRuling(Struct, frozen=True, kw_only=True):
    number: int = 0
    month: str
    made: datetime
    text: str
    why: str
    content: str
    undone: datetime | None = None

    @property
    def ruling(self) -> Ruling:
        return stored(self.content, cast(type[Ruling], Ruling), f"ruling {self.number}")


class Rulings(Rows[StoredRuling]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "rulings", StoredRuling, "number")

    def put(self, row: StoredRuling) -> int:
        revise(self._db, row.month)
        return super().put(row)

    def of_month(self, month: str) -> list[StoredRuling]:
        return self._where("month = ? ORDER BY number", month)


class StoredRewrite(Struct, frozen=True):
    month: str
    key: str
    headline: str
    text: str


class Rewrites(Rows[StoredRewrite]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "rewrites", StoredRewrite, "key")

    def put(self, row: StoredRewrite) -> int:
        revise(self._db, row.month)
        return super().put(row)

    def of_month(self, month: str) -> list[StoredRewrite]:
        return self._where("month = ? AND (text != '' OR headline != '')", month)


class Import(Struct, frozen=True, kw_only=True):
    """Changes to the roster, applied to a month's world as it opens or while it is open."""

    id: int = 0
    month: str
    patches: str

    def read(self, kind: type[V]) -> V:
        """Its patches, whose type the store does not know."""
        return stored(self.patches, kind, f"a change to the roster for {self.month}")


class Imports(Rows[Import]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "imports", Import)

    def add(self, month: str, patches: str, *, changes_results: bool) -> None:
        self.put(Import(month=month, patches=patches))
        if changes_results:
            revise(self._db, month)

    def of_month(self, month: str) -> list[Import]:
        return self._where("month = ? ORDER BY id", month)
