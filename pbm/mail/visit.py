"""One run's fetching from a mailbox of either kind, IMAP or Maildir.

No letter may hold up the others. One that does not come is asked for again by each run for an
hour. Then it is set aside: the GM is told once, and it is asked for less often.
"""

from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol

from msgspec import Struct

from pbm.mail import arrival
from pbm.mail.arrival import Arrival, batches
from pbm.mail.bookmark import PATIENCE, Bookmark, Trouble
from pbm.mail.endpoints import MailError

LISTED_AT_ONCE = 700  # Keeps an IMAP command within the 8,192 bytes that RFC 7162 advises.
HEADER_BYTES = 2**16
_TRIES = 2  # For the whole of a large letter, and as many again for its start.
_OTHERS_TRIED = 5  # About so many letters are asked for, to see if the mailbox works at all.
_LEFT_OUT = "the mailbox lists it, and leaves it out when asked for it"
_KILLS_RUNS = "run after run has died while fetching it"


class Refused(Exception):
    """One request failed. Whether a letter or the mailbox is at fault is still to be seen."""

    def __init__(self, why: str, *, transient: bool = False) -> None:
        super().__init__(why)
        self.transient = transient  # The server says that the fault is its own.


class Listed(NamedTuple):
    """What a mailbox says of a letter without giving it."""

    arrived: datetime
    size: int | None


class Mailbox(Protocol):
    """Letters by name. Asked for some, it may leave any out, or raise Refused."""

    def names(self) -> list[str]: ...

    def look(self, names: list[str]) -> dict[str, Listed]: ...

    def read(self, names: list[str], length: int) -> dict[str, bytes]:
        """The first `length` bytes of each letter."""

    def headers(self, names: list[str]) -> dict[str, bytes]:
        """The headers of each letter. This never raises Refused."""

    def where(self, name: str) -> str:
        """How a person would find the letter."""

    def outage(self, why: str) -> MailError:
        """The error to raise when no letter at all can be read."""


class Unfetched(Struct, frozen=True):
    """A letter that is set aside, because the mailbox will not give it up."""

    key: str
    arrived: datetime | None
    where: str  # How a person would find it.
    why: str
    headers: bytes


Batch = list[Arrival | Unfetched]


@dataclass
class Visit:
    """The settings and the findings of one fetch. `bookmark` is updated before each batch."""

    since: datetime  # Older mail is not the game's.
    now: datetime
    bookmark: Bookmark
    known: Callable[[], Container[str]]  # The keys of the letters already had.
    # Says from a letter's headers whether to fetch the rest. Without it, every letter is fetched.
    sieve: Callable[[bytes], bool] | None = None
    failure: str | None = None  # Why a junk folder could not be read. An inbox raises MailError.
    incomplete: bool = False  # A letter is known to be missing, and is still worth waiting for.
    _listed: dict[str, Listed] = field(default_factory=dict)

    def collect(
        self, box: Mailbox, names: list[str], has_time: Callable[[], bool] = lambda: True
    ) -> Iterator[Batch]:
        """Fetches ordinary letters in batches, then large or troublesome ones one at a time."""
        if not names:
            return
        troubles, had = self.bookmark.troubles, self.known()
        names = [name for name in names if self.bookmark.key(name) not in had]
        usual = [name for name in names if name not in troubles]
        done: set[str] = set()
        for start in range(0, len(usual), LISTED_AT_ONCE):
            yield from self._fetch_together(box, usual[start : start + LISTED_AT_ONCE], done)
        # The riskiest come last: a large letter may kill the run, and a troubled one stall it.
        apart = [name for name in names if name not in done and not self._is_old(name)]
        apart.sort(key=lambda name: (self._is_aside(name), name in troubles, self._is_large(name)))
        for name in apart:
            if not self._is_aside(name) or (has_time() and not troubles[name].is_resting(self.now)):
                yield from self._fetch_alone(box, name)

    def _fetch_together(self, box: Mailbox, names: list[str], done: set[str]) -> Iterator[Batch]:
        """Adds to `done` the letters that need no more fetching."""
        with suppress(Refused):
            self._listed |= box.look(names)
        done.update(self._unwanted(box, names))
        names = [name for name in names if name not in done]
        for batch in batches(
            (name, self._listed[name].size or arrival.START_BYTES)
            for name in names
            if name in self._listed and not (self._is_old(name) or self._is_large(name))
        ):
            whole = {}
            with suppress(Refused):
                whole = {n: one for n, one in self._read(box, batch).items() if not one.cut}
            done.update(whole)
            yield [*whole.values()]

    def _unwanted(self, box: Mailbox, names: list[str]) -> Iterator[str]:
        """The letters that the sieve rejects. One whose headers do not come is still wanted."""
        if self.sieve is None:
            return
        recent = (name for name in names if name in self._listed and not self._is_old(name))
        for batch in batches((name, HEADER_BYTES) for name in recent):
            for name, headers in box.headers(batch).items():
                if headers and not self.sieve(headers):
                    yield name

    def _fetch_alone(self, box: Mailbox, name: str) -> Iterator[Batch]:
        trouble = self.bookmark.troubles.setdefault(name, Trouble())
        letter, why, transient = None, _LEFT_OUT, False
        try:
            if name not in self._listed:
                self._listed |= box.look([name])
            if name in self._listed and not (self._is_old(name) or self._is_large(name)):
                letter = self._read(box, [name]).get(name)
            if not self._is_old(name) and (self._is_large(name) or (letter and letter.cut)):
                if trouble.deaths >= 2 * _TRIES and not trouble.aside:
                    yield self._wait_or_set_aside(box, name, _KILLS_RUNS)
                    return
                # A process that is killed for its memory raises nothing, so store the try first.
                trouble.deaths += 1
                if trouble.aside:
                    trouble.aside = self.now
                yield []
                letter = self._read_large(box, name, trouble)
        except Refused as refusal:
            letter, why, transient = None, str(refusal), refusal.transient
        if letter or self._is_old(name):
            del self.bookmark.troubles[name]
            yield [letter] if letter else []
            return
        trouble.deaths = 0
        # Before the letter is blamed, see that the mailbox itself is not at fault.
        refused_or_overdue = why != _LEFT_OUT or trouble.age(self.now) >= PATIENCE
        in_doubt = refused_or_overdue and not trouble.aside
        if in_doubt and not self._mailbox_works(box, name, why, transient):
            yield []
            raise box.outage(why)
        yield self._wait_or_set_aside(box, name, why)

    def _read(self, box: Mailbox, names: list[str], limit: int = 0) -> dict[str, Arrival]:
        limit = limit or arrival.START_BYTES
        return {
            name: Arrival.of(self.bookmark.key(name), self._listed[name].arrived, data, limit)
            for name, data in box.read(names, limit + 1).items()
            if data or self._listed[name].size == 0
        }

    def _read_large(self, box: Mailbox, name: str, trouble: Trouble) -> Arrival | None:
        """The whole letter, or only its start if the whole has killed runs or is long overdue."""
        if trouble.deaths <= _TRIES:
            if trouble.age(self.now) < PATIENCE:
                return self._read(box, [name], arrival.MAX_LETTER_BYTES).get(name)
            with suppress(Refused):
                if letter := self._read(box, [name], arrival.MAX_LETTER_BYTES).get(name):
                    return letter
        return self._read(box, [name]).get(name)

    def _wait_or_set_aside(self, box: Mailbox, name: str, why: str) -> Batch:
        """For a letter that did not come. The batch reports it when it is first set aside."""
        trouble = self.bookmark.troubles[name]
        trouble.missed(self.now)
        if not (trouble.aside or why == _KILLS_RUNS or trouble.age(self.now) >= PATIENCE):
            self.incomplete = True
            return []
        already_reported = trouble.aside is not None
        trouble.aside = self.now
        if already_reported:
            return []
        arrived, size = self._listed.get(name, (None, None))
        where = box.where(name) + (f", of {size:,} bytes" if size else "")
        headers = box.headers([name]).get(name, b"")
        return [Unfetched(self.bookmark.key(name), arrived, where, why, headers)]

    def _mailbox_works(self, box: Mailbox, name: str, why: str, transient: bool) -> bool:
        """Whether the fault is this letter's alone, as it is if the mailbox will give another."""
        others = [one for one in box.names() if one != name and not self._is_aside(one)]
        troubles = self.bookmark.troubles
        sound = [one for one in others if one not in troubles or not troubles[one].since]
        if not sound and why == _LEFT_OUT:
            return True
        if not others:  # There is nothing to compare it with.
            return name in self._listed and not transient
        candidates = sound or others
        step = max(1, len(candidates) // _OTHERS_TRIED)
        for other in candidates[::-step]:
            with suppress(Refused):
                if box.read([other], 1).get(other):
                    return True
        return False

    def _is_aside(self, name: str) -> bool:
        return name in self.bookmark.troubles and bool(self.bookmark.troubles[name].aside)

    def _is_old(self, name: str) -> bool:
        return name in self._listed and self._listed[name].arrived < self.since

    def _is_large(self, name: str) -> bool:
        return name in self._listed and (self._listed[name].size or 0) > arrival.START_BYTES
