"""The game's log. It is kept apart, since an idle run logs nothing and need not import it."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from pbm.office.folder import LOG


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Ignores a failure to write the log. A full disk is reported by the work that it stops."""


def write_log(folder: Path, text: str) -> None:
    """Adds a line to the game's log.

    The file is never held open, since another process may rotate it.
    """
    handler = _Log(folder / LOG, maxBytes=1_000_000, backupCount=5, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S%z"))
    handler.handle(logging.makeLogRecord({"msg": text}))
    with suppress(OSError):
        handler.close()
