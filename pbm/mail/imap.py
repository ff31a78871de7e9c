"""Reading an IMAP folder by UID, with EXAMINE and PEEK so that no flag changes."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from pbm.mail import arrival
from pbm.mail.account import certificate_expiry
from pbm.mail.bookmark import JUNK, Bookmark
from pbm.mail.endpoints import MailError, Probe, Server
from pbm.mail.imap_search import search
from pbm.mail.imap_session import Session, opened
from pbm.mail.visit import HEADER_BYTES, LISTED_AT_ONCE, Batch, Listed, Refused, Visit

_JUNK_NAMES = ("junk", "spam", "junk email", "junk e-mail", "junk mail", "bulk mail", "bulk")


def fetch(server: Server, visit: Visit, junk: Visit | None) -> Iterator[Batch]:
    with opened(server) as session:
        yield from _read_folder(session, visit)
        if junk is None:
            return
        try:
            with session.explaining_faults():
                if folder := _junk_folder(session):
                    session.open_folder(folder)
                    yield from _read_folder(session, junk, JUNK)
        except MailError as error:
            junk.failure = str(error)
            session.hang_up()


def _read_folder(session: Session, visit: Visit, prefix: str = "") -> Iterator[Batch]:
    visit.since = visit.since.replace(microsecond=0)  # INTERNALDATE has whole seconds.
    server, validity = session.account.server, session.status[b"UIDVALIDITY"]
    place = f"{prefix}imap://{server.user}@{server.host}/{session.folder};{validity}"
    if visit.bookmark.place != place:
        visit.bookmark = Bookmark(place)
    folder, mark = _Folder(session), visit.bookmark
    found, top = search(session, folder, visit)
    wanted = sorted(uid for uid in found if uid > mark.last or str(uid) in mark.troubles)
    if not mark.last and len(wanted) > LISTED_AT_ONCE:  # A first visit to a well-used folder.
        first = min([*folder.recent(visit.since), wanted[-LISTED_AT_ONCE]])
        wanted = [uid for uid in wanted if uid >= first]
    yield from visit.collect(folder, [*map(str, wanted)], session.has_time_to_spare)
    mark.last = top
    yield []  # So that the caller stores the bookmark.


def _junk_folder(session: Session) -> str | None:
    """The one that the server marks as junk (RFC 6154), or else one with a usual name.

    imapclient's find_special_folder knows only two names, and takes up to four commands.
    """
    marked, by_name = [], {}
    for flags, separator, name in session.client.list_folders():
        flags = {flag.lower() for flag in flags}
        if flags & {rb"\noselect", rb"\nonexistent"} or name == session.folder:
            continue
        if rb"\junk" in flags:
            marked.append(name)
        # Some servers keep every folder under the inbox.
        by_name[name.lower().removeprefix(f"inbox{(separator or b'').decode()}")] = name
    named = [by_name[name] for name in _JUNK_NAMES if name in by_name]
    return next(iter(marked + named), None)


def probe(server: Server) -> Probe:
    with opened(server) as session:
        expires, newest = certificate_expiry(session.client.socket()), None
        uids = session.client.search(["UID", "*"]) if session.status.get(b"EXISTS") else []
        with suppress(Refused):  # One bad letter is no fault of the account.
            listed = _Folder(session).look([*map(str, uids)])
            newest = max((one.arrived for one in listed.values()), default=None)
        return Probe(expires, newest)


class _Folder:
    """The folder as a `Mailbox`, in which a letter's name is its UID."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def recent(self, since: datetime) -> list[int]:
        """The UIDs since a date, with two days' margin because SINCE uses the server's zone."""
        day = max(since, datetime(1971, 1, 1, tzinfo=UTC)).date() - timedelta(days=2)
        return [*self._session.client.search(["UID", "1:*", "SINCE", day])]

    def names(self) -> list[str]:
        return [*map(str, self._session.uids_from(1))]

    def look(self, names: list[str]) -> dict[str, Listed]:
        listed = {}
        for name, facts in self._session.fetch(names, "INTERNALDATE", "RFC822.SIZE").items():
            if arrived := facts.get(b"INTERNALDATE"):
                # imapclient leaves a time naive when its zone is -0000.
                arrived = arrived.replace(tzinfo=arrived.tzinfo or UTC).astimezone(UTC)
                size = facts.get(b"RFC822.SIZE")
                listed[name] = Listed(arrived, size if isinstance(size, int) else None)
        return listed

    def read(self, names: list[str], length: int, section: str = "") -> dict[str, bytes]:
        # A large letter is given twice the usual time to come.
        patience = 2 if length > arrival.START_BYTES + 1 else 1
        fetched = self._session.fetch(names, f"BODY.PEEK[{section}]<0.{length}>", patience=patience)
        return {
            name: data
            for name, facts in fetched.items()
            for item, data in facts.items()
            if item.startswith(b"BODY[") and isinstance(data, bytes)
        }

    def headers(self, names: list[str]) -> dict[str, bytes]:
        with suppress(Refused):
            fetched = self.read(names, HEADER_BYTES, "HEADER")
            return {name: headers[:HEADER_BYTES] for name, headers in fetched.items()}
        return {}

    def where(self, name: str) -> str:
        return f'UID {name} in the folder "{self._session.folder}"'

    def outage(self, why: str) -> MailError:
        return MailError(
            f"{self._session.account.where} lists letters and gives none of them ({why}); "
            "if this lasts, ask the provider.",
            transient=True,
        )
