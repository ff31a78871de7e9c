"""Reading an IMAP folder by UID, with EXAMINE and PEEK so that no flag changes."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from imapclient.exceptions import IMAPClientError

from pbm.mail import arrival
from pbm.mail.account import certificate_expiry
from pbm.mail.arrival import Arrival, batches
from pbm.mail.bookmark import Bookmark
from pbm.mail.endpoints import MailError, Probe, Server
from pbm.mail.imap_search import LISTED_AT_ONCE, wanted_uids
from pbm.mail.imap_session import PASSING, Facts, Refused, Session, opened
from pbm.mail.visit import TOO_BIG, Batch, Unfetched, Visit

_LEFT_OUT = "the server lists it, and leaves it out when asked for it"
_WITNESSES = 5
_HEADER_BYTES = 2**16


def fetch(server: Server, visit: Visit) -> Iterator[Batch]:
    with opened(server) as session:
        validity = session.status[b"UIDVALIDITY"]
        place = f"imap://{server.user}@{server.host}/{server.folder};{validity}"
        if visit.bookmark.place != place:
            visit.bookmark = Bookmark(place)
        yield from _Reader(session, visit).read(wanted_uids(session, visit))
        yield []


def probe(server: Server) -> Probe:
    with opened(server) as session:
        expires = certificate_expiry(session.client.socket())
        uids = session.client.search(["UID", "*"]) if session.status.get(b"EXISTS") else []
        arrivals = []
        with suppress(Refused):  # One bad letter is no fault of the account.
            arrivals = [*map(_arrived, session.fetch(uids, "INTERNALDATE").values())]
        return Probe(expires, max(filter(None, arrivals), default=None))


class _Reader:
    """Fetches ordinary letters together, and then alone each that is large or gives trouble."""

    def __init__(self, session: Session, visit: Visit) -> None:
        self._session, self._visit, self._mark = session, visit, visit.bookmark
        self._listed: dict[int, tuple[datetime, int | None]] = {}  # Arrival and size.
        self._everyone: list[int] = []

    def read(self, uids: list[int]) -> Iterator[Batch]:
        visit, key = self._visit, self._mark.key
        troubled = [uid for uid in uids if key(uid) in self._mark.troubles]
        usual = [uid for uid in uids if key(uid) not in self._mark.troubles]
        apart: list[int] = []
        for start in range(0, len(usual), LISTED_AT_ONCE):
            yield from self._together(usual[start : start + LISTED_AT_ONCE], apart)
        apart.sort(key=self._is_large)  # A large one may be the death of the run.
        for uid in apart + sorted(troubled, key=lambda uid: visit.is_aside(key(uid))):
            spare = self._session.has_time_to_spare and not visit.rests(key(uid))
            if spare or not visit.is_aside(key(uid)):
                yield from self._alone(uid)

    def _together(self, uids: list[int], apart: list[int]) -> Iterator[Batch]:
        """Adds to `apart` those that it does not deal with."""
        with suppress(Refused):
            self._list(uids)
        old = [uid for uid in uids if self._is_old(uid)]
        self._mark.strike(old)
        left = set(uids).difference(old)
        sized = [
            (uid, self._listed[uid][1] or arrival.START_BYTES)
            for uid in sorted(left)
            if uid in self._listed and not self._is_large(uid)
        ]
        for batch in batches(sized):
            try:
                got = self._download(batch, arrival.START_BYTES)
            except Refused:
                continue
            whole = {uid: letter for uid, letter in got.items() if not letter.cut}
            left.difference_update(whole)
            self._mark.strike([*whole])
            yield [*whole.values()]
        apart += sorted(left)
        if old:
            yield []

    def _alone(self, uid: int) -> Iterator[Batch]:
        visit, key = self._visit, self._mark.key(uid)
        letter, why = None, _LEFT_OUT
        try:
            if uid not in self._listed:
                self._list([uid])
            if self._is_old(uid):
                self._mark.strike([uid])
                return
            if uid in self._listed and not self._is_large(uid):
                letter = self._download([uid], arrival.START_BYTES).get(uid)
            if self._is_large(uid) or (letter and letter.cut):
                letter, why = None, TOO_BIG
                if limit := visit.allowance(key):
                    yield from visit.risk(key)
                    try:
                        letter, why = self._download_large(uid, limit), _LEFT_OUT
                    except (Refused, MailError, OSError, IMAPClientError):
                        visit.trouble(key).deaths -= 1  # The run lives, so the try does not count.
                        yield []
                        raise
        except Refused as refusal:
            why = str(refusal)
        if letter:
            self._mark.strike([uid])
            yield [letter]
        else:
            yield from self._miss(uid, why)

    def _miss(self, uid: int, why: str) -> Iterator[Batch]:
        visit, key = self._visit, self._mark.key(uid)
        blamed = why != TOO_BIG and (why != _LEFT_OUT or visit.is_overdue(key))
        if blamed and not visit.is_aside(key) and not self._server_is_well(uid, why):
            raise MailError(
                f"{self._session.account.where} lists letters and gives none of them ({why}); "
                "if this lasts, ask the provider.",
                transient=True,
            )
        if not visit.miss(key, deadly=why == TOO_BIG):
            yield []
            return
        arrived, size = self._listed.get(uid, (None, None))
        where = f'UID {uid} in the folder "{self._session.account.server.folder}"'
        where += f", of {size:,} bytes" if size else ""
        yield [Unfetched(key, arrived, where, why, self._headers(uid))]

    def _server_is_well(self, uid: int, why: str) -> bool:
        """A letter is blamed only if the server will serve another just after failing on it."""
        visit, key = self._visit, self._mark.key
        self._everyone = self._everyone or self._session.uids_from(1)
        others = [one for one in self._everyone if one != uid and not visit.is_aside(key(one))]
        sound = [one for one in others if key(one) not in self._mark.troubles]
        if not sound and why == _LEFT_OUT:
            return True
        if not others:  # There is nothing to compare it with.
            return uid in self._listed and not PASSING.search(why)
        sound = sound or others
        spread = (sound[(len(sound) - 1) * n // (_WITNESSES - 1)] for n in range(_WITNESSES))
        for witness in sorted(set(spread), reverse=True):
            with suppress(Refused):
                if _content(self._session.fetch([witness], "BODY.PEEK[]<0.1>").get(witness, {})):
                    return True
        return False

    def _list(self, uids: list[int]) -> None:
        for uid, facts in self._session.fetch(uids, "INTERNALDATE", "RFC822.SIZE").items():
            if arrived := _arrived(facts):
                size = facts.get(b"RFC822.SIZE")
                self._listed[uid] = arrived, size if isinstance(size, int) else None

    def _is_old(self, uid: int) -> bool:
        since = self._visit.since.replace(microsecond=0)  # INTERNALDATE has whole seconds.
        return uid in self._listed and self._listed[uid][0] < since

    def _is_large(self, uid: int) -> bool:
        return uid in self._listed and (self._listed[uid][1] or 0) > arrival.START_BYTES

    def _download(self, uids: list[int], limit: int) -> dict[int, Arrival]:
        patience = 2 if limit > arrival.START_BYTES else 1
        fetched = self._session.fetch(uids, f"BODY.PEEK[]<0.{limit + 1}>", patience=patience)
        letters = {}
        for uid, facts in sorted(fetched.items()):
            (arrived, size), data = self._listed[uid], _content(facts)
            if data or (data is not None and size == 0):
                letters[uid] = Arrival.of(self._mark.key(uid), arrived, data, limit)
        return letters

    def _download_large(self, uid: int, limit: int) -> Arrival | None:
        """When the wait for it is over, its start is better than nothing."""
        if limit > arrival.START_BYTES and self._visit.is_overdue(self._mark.key(uid)):
            with suppress(Refused):
                if letter := self._download([uid], limit).get(uid):
                    return letter
            limit = arrival.START_BYTES
        return self._download([uid], limit).get(uid)

    def _headers(self, uid: int) -> bytes:
        with suppress(Refused):
            facts = self._session.fetch([uid], f"BODY.PEEK[HEADER]<0.{_HEADER_BYTES}>")
            return (_content(facts.get(uid, {})) or b"")[:_HEADER_BYTES]
        return b""


def _content(facts: Facts) -> bytes | None:
    parts = (value for name, value in facts.items() if name.startswith(b"BODY["))
    return next((part for part in parts if isinstance(part, bytes)), None)


def _arrived(facts: Facts) -> datetime | None:
    arrived: datetime | None = facts.get(b"INTERNALDATE")
    if arrived is None:
        return None
    # imapclient leaves a time naive when its zone is -0000.
    return arrived.astimezone(UTC) if arrived.tzinfo else arrived.replace(tzinfo=UTC)
