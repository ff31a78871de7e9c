"""Making a run whenever a letter comes, something falls due, or the GM edits his files."""

import gc
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbm.common.errors import PbmError
from pbm.mail.endpoints import Maildir, Server
from pbm.mail.lookout import Lookout, lookout_for
from pbm.office.appointments import next_appointment
from pbm.office.folder import DATABASE
from pbm.office.game import Game
from pbm.settings import FILE, BadSettings, read_settings

# For the junk folder, and for whatever else gives no sign.
LONGEST_WAIT = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=15)


def _now() -> datetime:
    """The time of day. Unlike a timer, it goes on while a laptop sleeps."""
    return datetime.now(UTC)


class Watch:
    """Calls `run`, which returns whether it finished, again and again until `stopped` is true.

    The game is closed between runs. In a rehearsal its clock stands still, so nothing falls due.
    """

    def __init__(
        self, folder: Path, run: Callable[[], bool], stopped: Callable[[], bool], rehearsing: bool
    ) -> None:
        self._folder, self._run, self._stopped, self._rehearsing = folder, run, stopped, rehearsing
        self._lookout = Lookout()
        self._inbox: Maildir | Server | None = None
        self._files_seen: object = None
        self._database_seen: object = None
        self._began = self._run_by = _now()
        self._appointment: datetime | None = None

    def keep(self) -> None:
        retry = FIRST_RETRY
        try:
            while not self._stopped():
                # Both are noted before the run, so that a change during it brings another.
                self._files_seen = self._gms_files()
                self._follow_settings()
                mailbox_seen = self._lookout.look()
                self._began = _now()
                if self._run():
                    self._lookout.mailbox_works()
                    wait, retry = LONGEST_WAIT, FIRST_RETRY
                else:
                    wait, retry = retry, min(retry * 2, LONGEST_WAIT)
                self._run_by, self._database_seen = _now() + wait, None
                gc.collect()  # A run leaves its templates behind, in cycles.
                while not self._should_wake() and self._lookout.look() == mailbox_seen:
                    self._lookout.wait(self._should_wake)
        finally:
            self._lookout.close()

    def _follow_settings(self) -> None:
        try:
            inbox = read_settings(self._folder).inbox
        except BadSettings:  # The run reports it.
            inbox = None
        if inbox != self._inbox:
            self._lookout.close()
            self._inbox, self._lookout = inbox, lookout_for(inbox)

    def _should_wake(self) -> bool:
        """Whether there is any reason to stop waiting, other than a letter."""
        if self._stopped() or self._gms_files() != self._files_seen:
            return True
        self._follow_appointments()
        wake_at = min(self._run_by, self._appointment or self._run_by)
        return not self._began <= _now() < wake_at  # The clock may have been put back.

    def _follow_appointments(self) -> None:
        """Looks up the next appointment whenever the database changes, since it may have moved."""
        database = _stamps([self._folder / DATABASE])
        if self._rehearsing or database == self._database_seen:
            return
        self._database_seen, self._appointment = database, None
        with suppress(PbmError, sqlite3.Error, OSError), Game(self._folder) as game:
            self._appointment = next_appointment(game, self._began)

    def _gms_files(self) -> object:
        copies: list[Path] = []
        with suppress(OSError):
            copies = list((self._folder / "templates").rglob("*.j2"))
        return _stamps([self._folder / FILE, *copies])


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    """When each file that exists was last written, and its size."""
    stamps = {}
    for path in paths:
        with suppress(OSError):
            found = path.stat()
            stamps[path] = found.st_mtime_ns, found.st_size
    return stamps
