"""Finding the UIDs to fetch, on a server whose SEARCH may leave a letter out."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice

from pbm.mail.bookmark import Bookmark, Span
from pbm.mail.imap_session import Refused, Session
from pbm.mail.visit import PATIENCE, Visit

LISTED_AT_ONCE = 700  # Keeps a command within the 8,192 bytes that RFC 7162 advises.
_GAP_KEPT = timedelta(days=60)
_MOST_GAPS = 200


def wanted_uids(session: Session, visit: Visit) -> list[int]:
    """The letters not yet had. A gap in the UIDs stays in the bookmark, in case it fills.

    A gap is nearly always a deleted letter. It is known to hide one only if the folder holds more
    letters than a search for all of them finds.
    """
    mark, status, now = visit.bookmark, session.status, visit.now
    fresh, counted = not mark.last, not mark.last or b"UIDNEXT" not in status
    first = 1 if counted else min((span.first for span in mark.unfetched), default=mark.last + 1)
    found = session.uids_from(first)
    short = counted and len(found) < status.get(b"EXISTS", 0)
    # Without UIDNEXT, a letter left out at the end leaves no gap unless one is made for it.
    top = max(status.get(b"UIDNEXT", max(found, default=0) + short + 1) - 1, *found[-1:], 0)
    if top > mark.last:
        mark.unfetched.append(Span(mark.last + 1, top))
        mark.last = top
    gaps = _gaps(mark, found, now)
    if any(not PATIENCE <= _age(gap, now) < _GAP_KEPT for gap in gaps):
        found = found if first == 1 else sorted({*found, *session.uids_from(1)})
        if short := _is_short(session, found, top):
            found = sorted({*found, *_hidden(session, gaps)})
            short = _is_short(session, found, top)
        gaps = _gaps(mark, found, now)
    if short and any(_age(gap, now) < PATIENCE for gap in gaps):
        visit.incomplete = True
    wanted = [uid for span in mark.unfetched for uid in span.among(found)]
    for span in mark.unfetched:
        for uid in span.among(found) if span.missed else ():  # Its hour has already begun.
            trouble = visit.trouble(mark.key(uid))
            trouble.since = trouble.since or span.missed
    kept = [gap for gap in gaps if short or _age(gap, now) < _GAP_KEPT][-_MOST_GAPS:]
    mark.unfetched = sorted(kept + _spans(mark, wanted), key=lambda span: span.first)
    keys = set(map(mark.key, wanted))
    mark.troubles = {key: one for key, one in mark.troubles.items() if key in keys or short}
    return _without_old_mail(session, visit, wanted) if fresh else wanted


def _gaps(mark: Bookmark, found: list[int], now: datetime) -> list[Span]:
    return [
        Span(gap.first, gap.last, min(gap.missed or now, now))
        for span in mark.unfetched
        for gap in span.without(found)
    ]


def _age(gap: Span, now: datetime) -> timedelta:
    return now - (gap.missed or now)


def _is_short(session: Session, found: list[int], top: int) -> bool:
    return len(Span(1, top).among(found)) < int(session.status.get(b"EXISTS", 0))


def _hidden(session: Session, gaps: list[Span]) -> list[int]:
    """What SEARCH leaves out, FETCH may still own to."""
    newest = (uid for gap in reversed(gaps) for uid in range(gap.last, gap.first - 1, -1))
    with suppress(Refused):
        return list(session.fetch(sorted(islice(newest, LISTED_AT_ONCE)), "INTERNALDATE"))
    return []


def _spans(mark: Bookmark, uids: list[int]) -> list[Span]:
    """A letter that was missed before gets no second hour if a search then leaves it out."""
    spans: list[Span] = []
    for uid in uids:
        trouble = mark.troubles.get(mark.key(uid))
        missed = trouble.since if trouble else None
        joins = spans and (spans[-1].last, spans[-1].missed) == (uid - 1, missed)
        spans.append(Span(spans.pop().first if joins else uid, uid, missed))
    return spans


def _without_old_mail(session: Session, visit: Visit, uids: list[int]) -> list[int]:
    """Spares listing years of mail from before the game. The newest are listed in any case."""
    if len(uids) <= LISTED_AT_ONCE:
        return uids
    # SINCE compares dates in whatever zone the server chose, so it can only narrow the search.
    day = max(visit.since, datetime(1971, 1, 1, tzinfo=UTC)).date() - timedelta(days=2)
    recent = session.client.search(["UID", "1:*", "SINCE", day])
    first = min([*recent, uids[-LISTED_AT_ONCE]])
    visit.bookmark.strike([uid for uid in uids if uid < first])
    return [uid for uid in uids if uid >= first]
