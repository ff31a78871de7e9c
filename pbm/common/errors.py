"""The one exception that a user is meant to see."""

import sqlite3

from pbm.common.remedies import Door, Remedy

NOTHING_LOST = "Nothing is lost, and the next run carries on."


class PbmError(Exception):
    """Refused input or unfinished work. A remedy that differs by door is kept apart as data."""

    def __init__(self, cause: str = "", remedy: Remedy | None = None, **details: object) -> None:
        self._cause, self._remedy, self._details = cause, remedy, details
        super().__init__(self.at(Door.SHELL))

    def at(self, door: Door) -> str:
        if self._remedy is None:
            return self._cause
        return f"{self._cause} {self._remedy.at(door, **self._details)}".rstrip()


class Unconfirmed(PbmError):
    """A refusal of something that would be done if the GM said that he meant it."""


class UploadFailed(PbmError):
    """The site on the web is out of date. The game itself goes on."""


class GameFault(PbmError):
    """The game's own settings, templates or database are at fault, and not the input in hand."""


class Damaged(GameFault):
    """Something in the database is missing, or cannot be read."""

    def __init__(self, cause: str, remedy: str = "`pbm restore` brings back a backup.") -> None:
        super().__init__(f"The game's database is damaged: {cause}. {remedy}")


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the error means that the database is damaged.

    Its class does not tell: SQLite classes a missing table and garbled text with a full disk.
    """
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return not isinstance(error, sqlite3.OperationalError) or code == sqlite3.SQLITE_ERROR


def in_words(error: PbmError | sqlite3.Error | OSError, door: Door = Door.SHELL) -> str:
    """The error as a message with a cause and a remedy, even if it is the machine's own."""
    if isinstance(error, PbmError):
        return error.at(door)
    if isinstance(error, OSError):
        what = f"use {error.filename}" if error.filename else "go on"
        return (
            f"Cannot {what}: {error.strerror or error}. Check the name, its permissions and the "
            "room on the disk, and try again."
        )
    if is_damage(error):
        # Garbled text is quoted in full, and may hold a password.
        return str(Damaged(str(error).partition(" with text ")[0]))
    remedy = "Check the room on the disk and the folder's permissions"
    if error.sqlite_errorname.startswith("SQLITE_BUSY"):
        remedy = "Close whatever other program has game.db open"
    return f"The game's database cannot be used: {error}. {remedy}. {NOTHING_LOST}"


def our_fault(error: Exception) -> str:
    """The message for an error that nobody foresaw.

    The error's own words are left out, since they may quote a letter, password and all.
    """
    return (
        f"pbm has failed ({type(error).__name__}), which is a fault in pbm. "
        "Run the command again with PBM_DEBUG=1, and report what it prints."
    )
