"""`pbm run --watch` over Dovecot: how soon a receipt comes, and whether its memory grows."""

import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

from tests import servers

LETTER = "Week 1: practise sabre\nWeek 3: rest\nSurrender: endurance < {}\n"
PATIENCE_SECONDS = 120


@contextmanager
def watched(seat):
    """The table that `seat` makes on real servers, and the process that watches it."""
    with servers.authority() as ca, servers.dovecot(ca) as imap, servers.smtp(ca) as smtp:
        table = seat(inbox=imap.fresh(), outbox=smtp)
        smtp.mails.clear()
        words = [sys.executable, "-m", "pbm", *table.arguments("run", "--watch")]
        with subprocess.Popen(words) as watcher:
            try:
                yield table, watcher
            finally:
                watcher.terminate()


def wait_for_mails(table, count):
    ends = time.monotonic() + PATIENCE_SECONDS
    while len(table.outbox.mails) < count:
        assert time.monotonic() < ends, "A receipt never came."
        time.sleep(0.005)


def seconds_to_receipt(table, men):
    """The median, from a letter's reaching Dovecot to its receipt's reaching the SMTP server."""
    seconds = []
    for count, who in enumerate(men, len(table.outbox.mails) + 1):
        time.sleep(1)  # So that the letter finds it waiting.
        table.write(who, LETTER.format(1))
        arrived = time.perf_counter()
        wait_for_mails(table, count)
        seconds.append(time.perf_counter() - arrived)
    return statistics.median(seconds)


def megabytes_after(table, watcher, men):
    """Its memory once each of `men` has written, ten at a time, and has been answered."""
    for count, who in enumerate(men, len(table.outbox.mails) + 1):
        table.write(who, LETTER.format(1 + count % 90))
        if count % 10 == 0:
            wait_for_mails(table, count)
    wait_for_mails(table, count)
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(watcher.pid)])) / 2**10
