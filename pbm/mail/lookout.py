"""Noticing that a mailbox has changed, without reading any letter."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pbm.mail.endpoints import Maildir, MailError, Server
from pbm.mail.imap_session import Session

# All in seconds.
TICK = 0.5  # Between looks at the clock and the disk.
POLL = 10  # Between looks at a server that has no IDLE.
LONGEST_IDLE = 60  # Routers drop a silent connection, and tell neither end.
FIRST_RECONNECTION, LAST_RECONNECTION = 1, 120
AFTER_REFUSED_LOGIN = 1800  # Providers lock an account that keeps giving a wrong password.

Interrupted = Callable[[], bool]


def pause(seconds: float, interrupted: Interrupted) -> None:
    ends = time.monotonic() + seconds
    while time.monotonic() < ends and not interrupted():
        time.sleep(TICK)


class Lookout:
    """Watches no mailbox, as while the settings cannot be read. The others build on it."""

    def look(self) -> object:
        """A value that changes when a letter comes. It never raises: runs report the faults."""
        return None

    def wait(self, interrupted: Interrupted) -> None:
        """Returns when it is worth looking again, or soon after `interrupted` becomes true."""
        pause(TICK, interrupted)

    def mailbox_works(self) -> None:
        """Takes note that a run has just read the mailbox, so an outage is over."""

    def close(self) -> None:
        """Drops any connection."""


class _MaildirLookout(Lookout):
    def __init__(self, path: Path) -> None:
        self._folders = [box / part for box in (path, path / ".Junk") for part in ("new", "cur")]

    def look(self) -> object:
        seen = {}
        for folder in self._folders:
            with suppress(OSError):  # Files are counted, as some disks keep only whole seconds.
                seen[folder] = folder.stat().st_mtime_ns, len(os.listdir(folder))  # noqa: PTH208
        return seen


class _ImapLookout(Lookout):
    """Keeps a connection of its own, and makes it again when it drops."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._session: Session | None = None
        self._seen: object = None
        self._connect_at = self._rested_at = time.monotonic()
        self._delay: float = FIRST_RECONNECTION

    def look(self) -> object:
        if self._session or time.monotonic() >= self._connect_at:
            try:
                self._session = self._session or Session(self._server)
                self._seen = self._session.look_again()
            except MailError as error:
                self._give_up_for_now(error)
        return self._seen

    def wait(self, interrupted: Interrupted) -> None:
        if self._session is None:
            pause(self._connect_at - time.monotonic(), interrupted)
            return
        # A server that never stops talking must not keep us busy.
        time.sleep(max(0, self._rested_at - time.monotonic()))
        self._rested_at = time.monotonic() + TICK
        try:
            if not self._session.idle(LONGEST_IDLE, TICK, interrupted):
                pause(POLL, interrupted)
        except MailError as error:
            self._give_up_for_now(error)
        else:
            self._delay = FIRST_RECONNECTION

    def mailbox_works(self) -> None:
        self._connect_at = time.monotonic()

    def close(self) -> None:
        if self._session:
            self._session.hang_up()
        self._session = None

    def _give_up_for_now(self, error: MailError) -> None:
        self.close()
        delay = self._delay if error.transient else AFTER_REFUSED_LOGIN
        self._connect_at = time.monotonic() + delay
        self._delay = min(self._delay * 2, LAST_RECONNECTION)


def lookout_for(source: Maildir | Server | None) -> Lookout:
    if source is None:
        return Lookout()
    return _MaildirLookout(source.path) if isinstance(source, Maildir) else _ImapLookout(source)
