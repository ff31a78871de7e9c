"""`pbm run --watch`: what it prints, and how a signal ends it."""

import os
import signal
import sqlite3
import sys
import threading
from collections.abc import Callable

from pbm.cli.console import Place, warn
from pbm.common.errors import PbmError, in_words, our_fault
from pbm.office.folder import DATABASE
from pbm.office.trouble import Unfinished
from pbm.office.watch import Watch

GRACE_SECONDS = 10


def keep_watch(place: Place, run_once: Callable[[Place], None], cron: bool) -> None:
    """Runs until a signal comes. A fault is printed once, however many runs it stops."""
    if not (place.folder / DATABASE).is_file():
        place.open()  # It raises, and says how to name a game.
    printed = None

    def run() -> bool:
        nonlocal printed
        try:
            run_once(place)
        except (PbmError, sqlite3.Error, OSError) as error:
            if cron and isinstance(error, Unfinished) and not error.newsworthy:
                return False
            fault = in_words(error)
        except Exception as error:
            if os.environ.get("PBM_DEBUG"):
                raise
            fault = our_fault(error)
        else:
            printed = None
            return True
        if fault != printed:
            warn(fault)
        printed = fault
        return False

    Watch(place.folder, run, _stop_on_signal(), rehearsing=place.now is not None).keep()


def _stop_on_signal() -> Callable[[], bool]:
    """Returns a function that says whether a signal has come.

    A run is given time to finish, so that no mail is cut off and sent twice. One that takes longer
    is abandoned, which is as safe as any other killed run.
    """
    stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        last_resort = threading.Timer(GRACE_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # By nohup.
        signal.signal(signal.SIGHUP, stop)
    return lambda: stopped
