"""One run's fetching from any mailbox, and its patience with a letter that does not come."""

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
_WITNESSES = 5
_LEFT_OUT = "the mailbox lists it, and leaves it out when asked for it"
_DEADLY = "run after run has died while fetching it"


class Refused(Exception):
    """One request failed. Whether a letter or the mailbox is at fault is still to be seen."""

    def __init__(self, why: str, passing: bool = False) -> None:
        super().__init__(why)
        self.passing = passing  # The server says that the fault is its own.


class Listed(NamedTuple):
    arrived: datetime
    size: int | None


class Mailbox(Protocol):
    """Letters by name. Asked for some, it may leave any out, or raise Refused."""

    def names(self) -> list[str]: ...
    def look(self, names: list[str]) -> dict[str, Listed]: ...
    def read(self, names: list[str], length: int) -> dict[str, bytes]: ...
    def headers(self, names: list[str]) -> dict[str, bytes]: ...  # It never raises Refused.
    def where(self, name: str) -> str: ...
    def outage(self, why: str) -> MailError: ...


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
    """What a fetch is told, and what it finds out. It moves `bookmark` before each batch."""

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
        """Ordinary letters come together, and then alone each that is large or gives trouble."""
        troubles, had = self.bookmark.troubles, self.known() if names else ()
        names = [name for name in names if self.bookmark.key(name) not in had]
        usual, done = [name for name in names if name not in troubles], set[str]()
        for start in range(0, len(usual), LISTED_AT_ONCE):
            yield from self._together(box, usual[start : start + LISTED_AT_ONCE], done)
        # A large one may be the death of the run, and a troubled one may use up its time.
        apart = [name for name in names if name not in done and not self._is_old(name)]
        apart.sort(key=lambda name: (self._is_aside(name), name in troubles, self._is_large(name)))
        for name in apart:
            if not self._is_aside(name) or (has_time() and not troubles[name].rests(self.now)):
                yield from self._alone(box, name)

    def _together(self, box: Mailbox, names: list[str], done: set[str]) -> Iterator[Batch]:
        with suppress(Refused):
            self._listed |= box.look(names)
        done.update(self._sifted_out(box, names))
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

    def _sifted_out(self, box: Mailbox, names: list[str]) -> Iterator[str]:
        """A letter whose headers do not come is not among them, so it is asked for whole."""
        if self.sieve is None:
            return
        recent = (name for name in names if name in self._listed and not self._is_old(name))
        for batch in batches((name, HEADER_BYTES) for name in recent):
            for name, headers in box.headers(batch).items():
                if headers and not self.sieve(headers):
                    yield name

    def _alone(self, box: Mailbox, name: str) -> Iterator[Batch]:
        trouble = self.bookmark.troubles.setdefault(name, Trouble())
        letter, why, passing = None, _LEFT_OUT, False
        try:
            if name not in self._listed:
                self._listed |= box.look([name])
            if name in self._listed and not (self._is_old(name) or self._is_large(name)):
                letter = self._read(box, [name]).get(name)
            if not self._is_old(name) and (self._is_large(name) or (letter and letter.cut)):
                if trouble.deaths >= 2 * _TRIES and not trouble.aside:
                    yield self._miss(box, name, _DEADLY)
                    return
                # A process that is killed for its memory raises nothing, so store the try first.
                trouble.deaths, trouble.aside = trouble.deaths + 1, trouble.aside and self.now
                yield []
                letter = self._read_large(box, name, trouble)
        except Refused as refusal:
            letter, why, passing = None, str(refusal), refusal.passing
        if letter or self._is_old(name):
            del self.bookmark.troubles[name]
            yield [letter] if letter else []
            return
        trouble.deaths = 0
        blamed = not trouble.aside and (why != _LEFT_OUT or trouble.age(self.now) >= PATIENCE)
        if blamed and not self._is_well(box, name, why, passing):
            yield []
            raise box.outage(why)
        yield self._miss(box, name, why)

    def _read(self, box: Mailbox, names: list[str], limit: int = 0) -> dict[str, Arrival]:
        limit = limit or arrival.START_BYTES
        return {
            name: Arrival.of(self.bookmark.key(name), self._listed[name].arrived, data, limit)
            for name, data in box.read(names, limit + 1).items()
            if data or self._listed[name].size == 0
        }

    def _read_large(self, box: Mailbox, name: str, trouble: Trouble) -> Arrival | None:
        """Its start is better than nothing, when the whole is deadly or has been long awaited."""
        if trouble.deaths <= _TRIES:
            if trouble.age(self.now) < PATIENCE:
                return self._read(box, [name], arrival.MAX_LETTER_BYTES).get(name)
            with suppress(Refused):
                if letter := self._read(box, [name], arrival.MAX_LETTER_BYTES).get(name):
                    return letter
        return self._read(box, [name]).get(name)

    def _miss(self, box: Mailbox, name: str, why: str) -> Batch:
        """Waits for the letter, or sets it aside and says so once."""
        trouble = self.bookmark.troubles[name]
        trouble.missed(self.now)
        if not (trouble.aside or why == _DEADLY or trouble.age(self.now) >= PATIENCE):
            self.incomplete = True
            return []
        told, trouble.aside = trouble.aside, self.now
        if told:
            return []
        arrived, size = self._listed.get(name, (None, None))
        where = box.where(name) + (f", of {size:,} bytes" if size else "")
        headers = box.headers([name]).get(name, b"")
        return [Unfetched(self.bookmark.key(name), arrived, where, why, headers)]

    def _is_well(self, box: Mailbox, name: str, why: str, passing: bool) -> bool:
        """A letter is blamed only if the mailbox will serve another just after failing on it."""
        others = [one for one in box.names() if one != name and not self._is_aside(one)]
        troubles = self.bookmark.troubles
        sound = [one for one in others if one not in troubles or not troubles[one].since]
        if not sound and why == _LEFT_OUT:
            return True
        if not others:  # There is nothing to compare it with.
            return name in self._listed and not passing
        sound = sound or others
        for witness in sound[:: -max(1, len(sound) // _WITNESSES)]:
            with suppress(Refused):
                if box.read([witness], 1).get(witness):
                    return True
        return False

    def _is_aside(self, name: str) -> bool:
        return name in self.bookmark.troubles and bool(self.bookmark.troubles[name].aside)

    def _is_old(self, name: str) -> bool:
        return name in self._listed and self._listed[name].arrived < self.since

    def _is_large(self, name: str) -> bool:
        return name in self._listed and (self._listed[name].size or 0) > arrival.START_BYTES
