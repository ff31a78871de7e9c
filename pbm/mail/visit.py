"""One run's fetching, and its patience with a letter that does not come."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec import Struct

from pbm.mail import arrival
from pbm.mail.arrival import Arrival
from pbm.mail.bookmark import Bookmark, Trouble

PATIENCE = timedelta(hours=1)
TOO_BIG = "run after run has died while fetching it"
_TRIES = 2  # For the whole of a large letter, and as many again for its start.


class Unfetched(Struct, frozen=True):
    """A letter that is set aside, because the mailbox will not give it up."""

    key: str
    arrived: datetime | None
    where: str  # How a person would find it.
    why: str
    headers: bytes = b""


Batch = list[Arrival | Unfetched]


@dataclass
class Visit:
    """What a fetch is told, and what it finds out. It moves `bookmark` before each batch."""

    since: datetime  # Older mail is not the game's.
    now: datetime
    bookmark: Bookmark
    known: Callable[[], Container[str]]  # The keys of the letters already had.
    frugal: bool = False  # Memory has run out, so take only the start of a large letter.
    incomplete: bool = False  # A letter is known to be missing, and is still worth waiting for.

    def trouble(self, key: str) -> Trouble:
        return self.bookmark.troubles.setdefault(key, Trouble())

    def rests(self, key: str) -> bool:
        return key in self.bookmark.troubles and self.trouble(key).rests(self.now)

    def is_aside(self, key: str) -> bool:
        return key in self.bookmark.troubles and self.trouble(key).aside is not None

    def is_overdue(self, key: str) -> bool:
        trouble = self.bookmark.troubles.get(key, Trouble())
        return self.now - (trouble.since or self.now) >= PATIENCE

    def miss(self, key: str, *, deadly: bool = False) -> bool:
        """Notes that the letter did not come. Returns whether this is the time to set it aside."""
        trouble = self.trouble(key)
        trouble.since = min(trouble.since or self.now, self.now)
        if not deadly:
            trouble.deaths = 0
        if not (trouble.aside or deadly or self.is_overdue(key)):
            self.incomplete = True
            return False
        news, trouble.aside = trouble.aside is None, self.now
        return news

    def allowance(self, key: str) -> int:
        """How many bytes of a large letter to risk fetching. None at all, if it is deadly."""
        trouble = self.trouble(key)
        if trouble.deaths >= 2 * _TRIES and not trouble.aside:
            return 0
        whole = trouble.deaths < _TRIES and not self.frugal
        return arrival.MAX_LETTER_BYTES if whole else arrival.START_BYTES

    def risk(self, key: str) -> Iterator[Batch]:
        """A process that is killed for its memory raises nothing, so the try is stored first."""
        trouble = self.trouble(key)
        trouble.deaths += 1
        trouble.aside = trouble.aside and self.now
        yield []
