"""What one run's fetching leaves for the next: how far it read, and what it must ask for again."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct


class Span(Struct, frozen=True, array_like=True):
    """A run of UIDs that have not been fetched. Each may be a letter, or a deleted one."""

    first: int
    last: int
    missed: datetime | None = None  # When a search first came back without them.

    def among(self, uids: list[int]) -> list[int]:
        """Those of the sorted `uids` that lie in it."""
        return uids[bisect_left(uids, self.first) : bisect_right(uids, self.last)]

    def without(self, uids: list[int]) -> Iterator["Span"]:
        first = self.first
        for uid in [*self.among(uids), self.last + 1]:
            if first < uid:
                yield Span(first, uid - 1, self.missed)
            first = uid + 1


class Trouble(Struct, omit_defaults=True):
    """A letter that is in the mailbox and has not been had."""

    since: datetime | None = None  # When it was first asked for in vain.
    deaths: int = 0  # Runs that began to fetch it and never came back.
    aside: datetime | None = None  # When it was set aside, or last asked for since.

    def rests(self, now: datetime) -> bool:
        """A letter set aside is asked for hourly, or daily if it kills runs or is a week old."""
        if self.aside is None:
            return False
        hopeless = self.deaths or now - (self.since or now) > timedelta(weeks=1)
        return self.aside <= now < self.aside + timedelta(hours=24 if hopeless else 1)


class Bookmark(Struct, omit_defaults=True):
    """Stored as text, in the same transaction as the letters that it accounts for."""

    place: str = ""  # The IMAP folder, with its UIDVALIDITY.
    last: int = 0  # Every UID up to this has been fetched, or is in `unfetched`.
    unfetched: list[Span] = []
    troubles: dict[str, Trouble] = {}  # By the letter's key.

    @classmethod
    def read(cls, text: str) -> "Bookmark":
        if text.startswith("{"):
            return msgspec.json.decode(text, type=cls)
        place, _, last = text.rpartition("/")
        return cls(place, int(last or 0))

    def __str__(self) -> str:
        """With nothing outstanding, it is just the key of the last letter."""
        if self.unfetched or self.troubles:
            return msgspec.json.encode(self).decode()
        return self.key(self.last) if self.place else ""

    def key(self, uid: int) -> str:
        return f"{self.place}/{uid}"

    def strike(self, uids: list[int]) -> None:
        """These need not be asked for again."""
        uids = sorted(uids)
        self.unfetched = [part for span in self.unfetched for part in span.without(uids)]
        for uid in uids:
            self.troubles.pop(self.key(uid), None)
