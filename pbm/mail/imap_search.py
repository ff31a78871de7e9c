"""Finding the UIDs of a folder's new letters, and keeping track of the gaps among them.

A gap is nearly always a deleted letter, but some servers leave a letter out for a while. So gaps
are kept in the bookmark, and asked for again. A gap is known to hide a letter only if the folder
holds more letters than a search for all of them finds.
"""

from contextlib import suppress
from datetime import timedelta
from itertools import islice

from pbm.mail.bookmark import PATIENCE, Trouble
from pbm.mail.imap_session import Session
from pbm.mail.visit import LISTED_AT_ONCE, Mailbox, Refused, Visit

_GAP_KEPT = timedelta(days=60)
_MOST_GAPS = 200  # Besides those that are known to hide letters.


def search(session: Session, folder: Mailbox, visit: Visit) -> tuple[set[int], int]:
    """The UIDs of new and awaited letters, and the highest UID that the server has given out."""
    uids = _Uids(session, visit)
    hidden = uids.look_into_gaps(folder) if uids.has_gap_to_look_into() else 0
    uids.remember_gaps(hidden)
    return uids.found, max([uids.highest, *uids.found])


class _Uids:
    """What one visit has learnt of the folder's UIDs. It begins with a search for the new ones."""

    def __init__(self, session: Session, visit: Visit) -> None:
        self._session, self._visit, self._mark = session, visit, visit.bookmark
        self._awaited = {*map(int, self._mark.troubles)}
        self._letters_held = int(session.status.get(b"EXISTS", 0))
        uid_next = session.status.get(b"UIDNEXT")
        self._searched_from = min([*self._awaited, self._mark.last + 1]) if uid_next else 1
        self.found = set(session.uids_from(self._searched_from))
        self.highest: int = max((uid_next or 1) - 1, self._mark.last, *self.found)
        # Without UIDNEXT, a letter left out at the end leaves no gap unless one is made for it.
        last_is_missing = not uid_next and len(self.found) < self._letters_held
        self._end = self.highest + 1 if last_is_missing else self.highest

    def has_gap_to_look_into(self) -> bool:
        """A gap is looked into while it is new, and once more before it is forgotten."""
        ages = map(self._age, self._gaps(_MOST_GAPS))
        return any(age < PATIENCE or age >= _GAP_KEPT for age in ages)

    def look_into_gaps(self, folder: Mailbox) -> int:
        """Finds what more it can, and returns how many letters are still hidden."""
        if self._searched_from > 1:
            self.found.update(self._session.uids_from(1))
        if self._count_hidden():  # FETCH may find a letter that SEARCH leaves out.
            names = [str(uid) for uid in self._gaps(LISTED_AT_ONCE)]
            with suppress(Refused):
                self.found.update(map(int, folder.look(names)))
        return self._count_hidden()

    def remember_gaps(self, hidden: int) -> None:
        """Puts the gaps in the bookmark. Old ones are forgotten, unless a letter is hidden."""
        troubles = self._mark.troubles
        gaps = self._gaps(_MOST_GAPS + hidden)
        kept = {uid for uid in gaps if hidden or self._age(uid) < _GAP_KEPT}
        for uid in self._awaited - self.found - kept:
            del troubles[str(uid)]
        for uid in sorted(kept):
            troubles.setdefault(str(uid), Trouble()).missed(self._visit.now)
            if hidden and self._age(uid) < PATIENCE:
                self._visit.incomplete = True

    def _gaps(self, most: int) -> list[int]:
        """The UIDs, new or awaited, that have not been found. The highest come first."""
        new = (uid for uid in range(self._end, self._mark.last, -1) if uid not in self.found)
        old = self._awaited - self.found
        return sorted({*islice(new, most), *old}, reverse=True)[:most]

    def _age(self, uid: int) -> timedelta:
        return self._mark.troubles.get(str(uid), Trouble()).age(self._visit.now)

    def _count_hidden(self) -> int:
        """How many letters the folder holds that were not found. Later arrivals do not count."""
        return max(0, self._letters_held - len([uid for uid in self.found if uid <= self._end]))
