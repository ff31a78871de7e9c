"""The one exception that a user is meant to see."""

import sqlite3


class PbmError(Exception):
    """Refused input or unfinished work. Its text names the cause and the remedy."""


class GameFault(PbmError):
    """The game's own settings, templates or database are at fault, and not the input in hand."""


def in_words(error: PbmError | sqlite3.Error | OSError) -> str:
    """The machine's own failures get a cause and a remedy too."""
    if isinstance(error, PbmError):
        return str(error)
    if isinstance(error, OSError):
        what = f"use {error.filename}" if error.filename else "go on"
        return (
            f"Cannot {what}: {error.strerror or error}. Check the name, its permissions and the "
            "room on the disk, and try again."
        )
    if isinstance(error, sqlite3.OperationalError):
        return (
            f"The game's database cannot be used: {error}. Check the room on the disk and the "
            "folder's permissions. Nothing is lost, and the next run carries on."
        )
    return f"The game's database is damaged: {error}. `pbm restore` brings back a backup."
