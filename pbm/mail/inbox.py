"""Fetching letters, without ever altering the mailbox."""

from collections.abc import Generator

from pbm.mail import maildir
from pbm.mail.endpoints import Maildir, Probe, Server
from pbm.mail.visit import Batch, Visit


def fetch(source: Maildir | Server, visit: Visit) -> Generator[Batch, None, None]:
    """Batches of new letters. Store each, even an empty one, with the visit's bookmark.

    Either every letter has been asked for, or MailError is raised.
    """
    if isinstance(source, Maildir):
        yield from maildir.fetch(source.path, visit)
    else:
        from pbm.mail import imap  # Late: imapclient is slow to import.

        yield from imap.fetch(source, visit)


def probe_inbox(source: Maildir | Server) -> Probe:
    """Connects, logs in and opens the folder, or raises MailError."""
    if isinstance(source, Maildir):
        return Probe(newest_arrival=maildir.newest_arrival(source.path))
    from pbm.mail import imap

    return imap.probe(source)
