"""The game's months, their drafts, and the large documents that belong to each."""

import zlib
from datetime import datetime
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct
from sqlite_utils import Database

from pbm.common.codec import decode, encode
from pbm.common.errors import Damaged
from pbm.store.older_documents import updated
from pbm.store.restores import Restore
from pbm.store.rows import UNREADABLE, Rows

T = TypeVar("T")


class Facts(Struct, frozen=True, kw_only=True):
    """The one row about the game as a whole."""

    id: int = 1
    secret: str
    began: datetime
    bookmark: str = ""
    read_to: datetime | None = None  # Every letter that arrived before this has been fetched.
    last_run: datetime | None = None
    paused: datetime | None = None
    challenges: int = 0  # The last number given.
    mail_held: bool = False  # After a restore.
    outage_since: datetime | None = None
    outage_told: datetime | None = None
    outage_seen: datetime | None = None  # When a run last failed.
    outage_seconds: int = 0  # How long runs have been failing, without the time spent asleep.
    site_due: bool = False
    strangers_told: datetime | None = None  # When the GM last heard of unsolicited letters,
    strangers_told_to: int = 0  # and the number of the last of them.
    junk_bookmark: str = ""
    junk_senders: str = ""  # A digest of the addresses by which the junk folder has been sifted.
    junk_failing_since: datetime | None = None
    junk_failure_told: bool = False
    site_settings: str = ""  # Digests of the settings,
    site_world: str = ""  # and of the world, from which the site was last written.
    upload_tried: str = ""  # A digest of the files that publish_command was last run on.
    upload_fault: str = ""  # Why it failed, if it did.
    upload_hung: datetime | None = None  # When, if it failed by running out of time.
    ended: bool = False  # The last month is published, and no run has played on since.
    last_month_told: str | None = None  # The last month, as the players know it.


class Switch(Struct, frozen=True):
    """Whether a chapter of the rules is on, as the GM and the players were last told."""

    on: bool = False
    month: str | None = None  # The first since then, unless the game began so.
    number: int = 0  # How often it has been switched.


class Stage(StrEnum):
    CURRENT = "current"
    PUBLISHED = "published"
    WAITING = "waiting"  # It had opened, and then the month before it was taken back.


class Month(Struct, frozen=True, kw_only=True):
    month: str
    number: int
    state: Stage = Stage.CURRENT
    announcements: datetime
    deadline: datetime
    revision: int = 0  # Rises with every change to what the month is made from.
    balloted: int | None = None  # The revision when the ballot was last considered.
    reminded: bool = False
    editorial: str = ""
    drafts: int = 0  # How many have been made.
    corrections: int = 0
    moves: int = 0  # How often the GM has moved or stopped its clock.


class Draft(Struct, frozen=True, kw_only=True):
    month: str
    number: int
    made: datetime
    revision: int
    rule_changes: str
    approved: bool = False
    answered: bool = False  # The GM replied without approving, so he is not silent.
    reminders: int = 0


def revise(db: Database, month: str) -> None:
    """Raises the month's revision, which makes its draft stale.

    Every table that a month is made from calls this when it is written.
    """
    db.execute("UPDATE months SET revision = revision + 1 WHERE month = ?", [month])


class Months(Rows[Month]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "months", Month, "month")

    def current(self) -> Month:
        if month := self._first("state = ?", Stage.CURRENT):
            return month
        raise Damaged("the current month is missing")

    def all(self) -> list[Month]:
        return self._where("1 ORDER BY number")

    def published(self) -> list[Month]:
        return self._where("state = ? ORDER BY number", Stage.PUBLISHED)

    def change(self, key: object, **cells: object) -> None:
        super().change(key, **cells)
        if cells.keys() & {"editorial", "corrections"}:
            revise(self._db, str(key))

    def revise(self, month: str) -> None:
        revise(self._db, month)

    def rename(self, old: str, new: str) -> None:
        """Renames a month in every table. Only the first month is, before the first run."""
        for table in (
            "months",
            "documents",
            "entries",
            "letters",
            "rulings",
            "rewrites",
            "imports",
            "asides",
        ):
            self._run(f"UPDATE {table} SET month = ? WHERE month = ?", new, old)


Name = Literal[
    "world", "standing",  # As the month opened, with the GM's changes to the roster.
    "papers", "rules", "record", "issue", "reports", "digest", "phrases",  # Its latest draft.
    "history",  # Its page of the public history, as of its latest draft.
    "page",  # As published, or as its latest draft would be.
    "announcements",  # When challenges were to close, if its deadline has been moved.
    "versions",  # Each man as an export of the roster has shown him, by his row's version.
    "exported",  # Only 0.1.0 wrote it: next month's world, by the draft that it was exported from.
    "switch", "court switch", "restore",  # Of the whole game.
]  # fmt: skip
SWITCHES: dict[str, Name] = {"society": "switch", "court": "court switch"}  # Their documents.
_WHOLE_GAME = "the game"  # In place of a month.


class Documents:
    def __init__(self, db: Database) -> None:
        self._db, self.writes = db, 0

    def save(self, month: str, name: Name, document: object) -> None:
        self.writes += 1
        content = zlib.compress(encode(document), 1)
        self._db.execute(
            "INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", [month, name, content]
        )

    def load(self, month: str, name: Name, kind: type[T]) -> T:
        sql = "SELECT content FROM documents WHERE month = ? AND name = ?"
        row = self._db.execute(sql, [month, name]).fetchone()
        if row is None:
            raise self._damaged(month, name, "is missing")
        try:
            return decode(updated(name, zlib.decompress(row[0])), kind)
        except UNREADABLE as error:
            raise self._damaged(month, name, "cannot be read") from error

    def find(self, month: str, name: Name, kind: type[T]) -> T | None:
        sql = "SELECT 1 FROM documents WHERE month = ? AND name = ?"
        saved = self._db.execute(sql, [month, name]).fetchone()
        return self.load(month, name, kind) if saved else None

    def months_with(self, name: Name) -> set[str]:
        rows = self._db.execute("SELECT month FROM documents WHERE name = ?", [name])
        return {month for (month,) in rows}

    def switch(self, chapter: str) -> Switch:
        return self.find(_WHOLE_GAME, SWITCHES[chapter], Switch) or Switch()

    def save_switch(self, chapter: str, switch: Switch) -> None:
        self.save(_WHOLE_GAME, SWITCHES[chapter], switch)

    def restore(self) -> Restore | None:
        """The record of the latest restore, if the game has ever been restored."""
        return self.find(_WHOLE_GAME, "restore", Restore)

    def save_restore(self, restore: Restore) -> None:
        self.save(_WHOLE_GAME, "restore", restore)

    def _damaged(self, month: str, name: Name, how: str) -> Damaged:
        cause = f'the document "{name}" of {month} {how}'
        if name not in ("world", "standing") and month == Months(self._db).current().month:
            return Damaged(cause, "It is part of the draft, which `pbm resolve` makes again.")
        return Damaged(cause)

    def drop(self, month: str, name: Name) -> None:
        self._db.execute("DELETE FROM documents WHERE month = ? AND name = ?", [month, name])
