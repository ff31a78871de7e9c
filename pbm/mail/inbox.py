"""Fetching letters, without ever altering the mailbox."""

from collections.abc import Generator

from pbm.mail import maildir
from pbm.mail.endpoints import Maildir, MailError, Probe, Server
from pbm.mail.visit import Batch, Visit


def fetch(
    source: Maildir | Server, visit: Visit, junk: Visit | None = None
) -> Generator[Batch, None, None]:
    """Batches of new letters. Store the visits' bookmarks with each, even with an empty one.

    Either every letter of the inbox has been asked for, or MailError is raised. Then `junk` visits
    the junk folder, if there is one. A fault there is not raised, but left in its `failure`.
    """
    if isinstance(source, Maildir):
        yield from maildir.fetch(source.path, visit)
        if junk:
            try:
                yield from maildir.fetch_junk(source.path, junk)
            except (MailError, OSError) as error:
                junk.failure = str(error)
    else:
        from pbm.mail import imap  # Late: imapclient is slow to import.

        yield from imap.fetch(source, visit, junk)
    if junk:
        yield []


def probe_inbox(source: Maildir | Server) -> Probe:
    """Connects, logs in and opens the folder, or raises MailError."""
    if isinstance(source, Maildir):
        return Probe(newest_arrival=maildir.newest_arrival(source.path))
    from pbm.mail import imap

    return imap.probe(source)
