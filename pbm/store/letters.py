"""Every letter that has arrived, what it said, and how it was dealt with."""

import zlib
from contextlib import suppress
from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from sqlite_utils import Database

from pbm.common.errors import Damaged
from pbm.store.rows import Rows


class LetterState(StrEnum):
    UNREAD = "unread"
    APPLIED = "applied"
    HELD = "held"
    REJECTED = "rejected"
    IGNORED = "ignored"  # Automatic mail, and the game's own.


class Why(StrEnum):
    """Why a letter was held."""

    STRANGER = "stranger"
    NO_PASSWORD = "no_password"
    WRONG_PASSWORD = "wrong_password"
    GUESSING = "guessing"
    WHICH_MAN = "which_man"
    NOT_HIS = "not_his"
    FORGED = "forged"
    NOT_A_REPLY = "not_a_reply"
    UNREADABLE = "unreadable"
    MAY_BE_AUTOMATIC = "may_be_automatic"
    UNFETCHED = "unfetched"
    JOIN = "join"


class StoredLetter(Struct, frozen=True, kw_only=True):
    id: int = 0
    digest: str
    arrived: datetime
    cut: bool = False  # Only its start was fetched.
    number: int | None = None  # Given as it is read, in order of arrival.
    state: LetterState = LetterState.UNREAD
    sender: str = ""
    mailbox: str = ""
    subject: str = ""
    who: str | None = None
    month: str | None = None  # The one that it counts for.
    why: Why | None = None
    detail: str = ""
    tries: int = 0  # Runs that began to read it and never came back,
    first_try: datetime | None = None  # and when the first of them began.
    whole: bool = False  # It was stored by format 1, and keeps its attachments.
    unsolicited: bool = False  # It is a stranger's, and shows no sign of playing.
    newcomer: str | None = None  # The man whom it asked for, if the rest of it is to be his.
    in_junk: bool = False  # It was found only there, so it is forgotten unless it is accepted.


class Letters(Rows[StoredLetter]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "letters", StoredLetter)

    def receive(self, key: str, letter: StoredLetter, raw: bytes) -> None:
        """Keeps the letter, unless it has been here before under this key or another."""
        self._run("INSERT OR IGNORE INTO seen VALUES (?)", key)
        if not self._count("digest = ?", letter.digest):
            self.keep(letter, raw)
        elif not letter.in_junk:
            self._run("UPDATE letters SET in_junk = 0 WHERE digest = ?", letter.digest)

    def forget(self, letter: StoredLetter) -> None:
        """Deletes the letter, and keeps only its key.

        It is therefore a new letter if it turns up in another place.
        """
        self._run("DELETE FROM raw_letters WHERE id = ?", letter.id)
        self.remove(letter.id)

    def keep(self, letter: StoredLetter, raw: bytes) -> int:
        id = self.put(letter)
        self._run("INSERT INTO raw_letters (id, raw) VALUES (?, ?)", id, raw)
        return id

    def keys(self) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM seen")}

    def raw(self, letter: StoredLetter) -> bytes:
        sql = "SELECT raw, said FROM raw_letters WHERE id = ?"
        with suppress(TypeError, zlib.error):
            raw, said = self._db.execute(sql, [letter.id]).fetchone()
            return bytes(raw) if said is None else zlib.decompress(said)
        raise Damaged(f"the text of letter {letter.number} cannot be read")

    def start(self, letter: StoredLetter, size: int) -> bytes:
        """The letter's first `size` bytes, without loading all of it."""
        if self._db.execute(
            "SELECT 1 FROM raw_letters WHERE id = ? AND said NOT NULL", [letter.id]
        ).fetchall():
            return self.raw(letter)[:size]
        with self._db.conn.blobopen("raw_letters", "raw", letter.id, readonly=True) as blob:
            return bytes(blob.read(size))

    def keep_only(self, letter: StoredLetter, said: bytes) -> None:
        """Stores what the letter said in place of its raw bytes, which the mailbox still holds."""
        if not letter.whole:
            sql = "UPDATE raw_letters SET raw = NULL, said = ? WHERE id = ?"
            self._run(sql, zlib.compress(said, 1), letter.id)

    def next_number(self) -> int:
        return int(self._db.execute("SELECT max(number) FROM letters").fetchone()[0] or 0) + 1

    def numbered(self, number: int) -> StoredLetter | None:
        return self._first("number = ?", number)

    def in_state(self, state: LetterState) -> list[StoredLetter]:
        return self._where("state = ? ORDER BY arrived, id", state)

    def unsolicited(self) -> list[StoredLetter]:
        return self._where("state = ? AND unsolicited ORDER BY number", LetterState.HELD)

    def of_newcomers(self) -> list[StoredLetter]:
        """Accepted letters to join, that have yet to be read for the new man."""
        return self._where("newcomer IS NOT NULL AND who IS NOT newcomer ORDER BY id")

    def any_held(self, mailbox: str, since: datetime) -> bool:
        """Whether a letter from this mailbox was held after `since`, whatever then became of it."""
        return self._count("mailbox = ? AND arrived > ? AND why IS NOT NULL", mailbox, since) > 0

    def before(self, letter: StoredLetter, since: datetime) -> StoredLetter | None:
        """The letter before this one from the same mailbox, if it arrived after `since`."""
        condition = "mailbox = ? AND arrived > ? AND number < ? ORDER BY arrived DESC, id DESC"
        return self._first(condition, letter.mailbox, since, letter.number)

    def all(self) -> list[StoredLetter]:
        return self._where("number IS NOT NULL ORDER BY number")

    def applied(self, month: str) -> list[StoredLetter]:
        """The players' letters that count for a month."""
        condition = "month = ? AND +state = ? AND who IS NOT NULL ORDER BY arrived, id"
        return self._where(condition, month, LetterState.APPLIED)

    def wrong_passwords(self, mailbox: str, since: datetime, until: datetime) -> int:
        condition = "mailbox = ? AND arrived > ? AND arrived <= ? AND why = ?"
        return self._count(condition, mailbox, since, until, Why.WRONG_PASSWORD)


class JunkGuess(Struct, frozen=True, kw_only=True):
    """All that is kept of a letter in the junk folder that had a wrong password."""

    id: int = 0
    mailbox: str
    arrived: datetime


class JunkGuesses(Rows[JunkGuess]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "junk_guesses", JunkGuess)

    def between(self, mailbox: str, since: datetime, until: datetime) -> int:
        return self._count("mailbox = ? AND arrived > ? AND arrived <= ?", mailbox, since, until)


class SparRequest(Struct, frozen=True, kw_only=True):
    id: int = 0
    who: str
    arrived: datetime


class Spars(Rows[SparRequest]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "spars", SparRequest)

    def since(self, who: str, time: datetime) -> int:
        return self._count("who = ? AND arrived > ?", who, time)
