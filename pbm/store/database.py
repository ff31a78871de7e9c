"""Opening game.db, and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from pbm.common.errors import Damaged, GameFault, is_damage
from pbm.common.files import replacing
from pbm.store import schema
from pbm.store.accounts import Accounts
from pbm.store.asides import Asides
from pbm.store.letters import JunkGuesses, Letters, Spars
from pbm.store.log import Announcements, Entries, Imports, Rewrites, Rulings
from pbm.store.months import Documents, Draft, Facts, Months
from pbm.store.offers import Offers
from pbm.store.outbox import Alerts, Outbox
from pbm.store.post import IgnoreList, Postings
from pbm.store.restores import take_correspondence
from pbm.store.rows import Rows, cell
from pbm.store.times import Times

BUSY_SECONDS = 120


class Store:
    def __init__(self, path: Path, read_only: bool = False) -> None:
        """Opens the database. A file that is refused is left untouched."""
        address = path.absolute().as_uri() + ("?mode=ro" if read_only else "")
        connection = sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)
        self._db = db = Database(connection, execute_plugins=False)
        try:
            self.format: int = db.execute("PRAGMA user_version").fetchone()[0]
            if self.format <= schema.FORMAT:
                db.execute("PRAGMA synchronous = FULL")  # The first to read the schema.
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # Its words quote the damage.
            db.close()
            if isinstance(error, sqlite3.Error) and not is_damage(error):
                raise
            raise GameFault(
                f"{path} is damaged, or is no game. `pbm restore` brings back a backup."
            ) from None
        if self.format > schema.FORMAT:
            db.close()
            raise GameFault(
                f"{path} was made by a newer pbm (format {self.format}; this one reads up to "
                f"{schema.FORMAT}). It has not been touched. Upgrade pbm."
            )
        db.execute("PRAGMA secure_delete = FAST")  # Passwords pass through on their way out.
        db.execute("PRAGMA fullfsync = ON")  # Or macOS leaves commits in the drive's cache.
        self._game = Rows(db, "game", Facts)
        self.months, self.documents = Months(db), Documents(db)
        self.drafts = Rows(db, "drafts", Draft, "month")
        self.letters, self.entries, self.spars = Letters(db), Entries(db), Spars(db)
        self.announcements, self.rulings = Announcements(db), Rulings(db)
        self.rewrites, self.imports = Rewrites(db), Imports(db)
        self.outbox, self.alerts, self.accounts = Outbox(db), Alerts(db), Accounts(db)
        self.offers, self.asides, self.times = Offers(db), Asides(db), Times(db)
        self.junk_guesses = JunkGuesses(db)
        self.postings = Postings(db)
        self.ignore_lists = Rows(db, "ignore_lists", IgnoreList, "who")
        self._invalidations = 0  # Rollbacks, and turns that other processes may have had.

    @property
    def version(self) -> tuple[int, ...]:
        """A value that changes whenever the world or a month's deadlines may have changed."""
        return self._invalidations, self.months.writes, self.documents.writes

    @property
    def outdated(self) -> bool:
        return self.format < schema.FORMAT

    def migrate(self) -> None:
        schema.migrate(self._db)
        self.format = schema.FORMAT

    def take_turn(self) -> None:
        """Prepares to write, once the game's lock is held.

        What was cached is dropped, since others may have written until now. They may still read.
        """
        self._db.enable_wal()  # The file remembers it; a copy does not.
        self._invalidations += 1

    def begin(self, facts: Facts) -> None:
        self._game.put(facts)

    @property
    def facts(self) -> Facts:
        if facts := self._game.get(1):
            return facts
        raise Damaged("the row about the game itself is missing")

    def note(self, **facts: object) -> None:
        self._game.change(1, **facts)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all that is done inside, or none of it. A nested one is part of the outer."""
        outermost = not self._db.conn.in_transaction
        try:
            if outermost:  # A deferred start would fail at once if the sender were writing.
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.commit()
            else:
                with self._db.atomic():
                    yield
        except BaseException:
            if outermost:
                self._db.rollback()
            self._invalidations += 1
            raise

    def copy_to(self, path: Path) -> None:
        """Writes a whole, compact copy of the database.

        Copying the file itself would lose what is in the write-ahead log.
        """
        with replacing(path) as scratch:
            scratch.touch(0o600)
            # As bytes, for a name that the locale cannot read.
            self._db.conn.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(scratch)])

    def overwrite(self, other: "Store") -> None:
        """Replaces the contents of `other` with this database's, in one transaction.

        Unlike a rename, this is seen by a process that has `other` open.
        """
        self._db.conn.backup(other._db.conn)

    def take_correspondence(self, replaced: Path) -> None:
        take_correspondence(self._db, replaced)

    def hold_everything(self, now: datetime) -> None:
        """Holds a restored game's mail and withdraws any approval, until the GM gives the word."""
        self._db.execute("UPDATE game SET mail_held = 1, site_due = 1")
        self._db.execute("UPDATE drafts SET approved = 0")
        self._db.execute("UPDATE outbox SET next_try = ? WHERE state = 'waiting'", [cell(now)])

    def check(self) -> None:
        """Raises if the file is unsound or, in today's format, lacks a table or a column."""
        (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
        if self.outdated:
            return
        with closing(Database(memory=True, execute_plugins=False)) as model:
            schema.migrate(model)
            for table in model.tables:
                if not table.columns_dict.keys() <= self._db[table.name].columns_dict.keys():
                    raise Damaged(f"its table {table.name} is missing, or lacks a column")

    def proofread(self) -> None:
        """Raises if a row of any table is damaged."""
        for table in vars(self).values():
            if isinstance(table, Rows):
                table.proofread()

    def close(self) -> None:
        self._db.close()


@contextmanager
def lock(path: Path, seconds: float) -> Iterator[bool]:
    """Holds a lock on the file, and yields whether it was had in time.

    It is SQLite's lock, which dies with its process on any system.
    """
    with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as holder:
        try:
            holder.execute("PRAGMA journal_mode = OFF")  # So that it needs no room on the disk.
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            had = False
        else:
            had = True
        yield had
