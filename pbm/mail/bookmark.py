"""What one run's fetching leaves for the next: how far it read, and what it must ask for again."""

from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

PATIENCE = timedelta(hours=1)  # How long a missing letter is waited for before it is set aside.
JUNK = "junk:"  # Begins the place of a junk folder, and so the key of each letter in it.


class Trouble(Struct, omit_defaults=True):
    """A letter that has not been fetched, or a gap in the UIDs that may hide one."""

    since: datetime | None = None  # When it was first asked for in vain.
    deaths: int = 0  # How many runs have died while fetching it.
    aside: datetime | None = None  # When it was set aside, or last asked for since.

    def age(self, now: datetime) -> timedelta:
        return now - (self.since or now)

    def missed(self, now: datetime) -> None:
        self.since = min(self.since or now, now)  # The clock may have been put back.

    def is_resting(self, now: datetime) -> bool:
        """Whether it is too soon to ask again for a letter that was set aside.

        It is asked for hourly, or daily if it kills runs or has been missing for a week.
        """
        if self.aside is None:
            return False
        hopeless = self.deaths or self.age(now) > timedelta(weeks=1)
        return self.aside <= now < self.aside + timedelta(hours=24 if hopeless else 1)


class Bookmark(Struct, omit_defaults=True):
    """Stored as text, in the same transaction as the letters that it accounts for."""

    place: str = ""  # The IMAP folder, with its UIDVALIDITY. A Maildir's inbox has none.
    last: int = 0  # Every UID up to this has been dealt with, or is among the troubles.
    troubles: dict[str, Trouble] = {}  # By the letter's name: its UID, or its file's.
    sifted: frozenset[str] = frozenset()  # The files dealt with, in a Maildir's junk folder.

    @classmethod
    def read(cls, text: str) -> "Bookmark":
        if text.startswith("{"):
            return msgspec.json.decode(text, type=cls)
        place, _, last = text.rpartition("/")
        return cls(place, int(last or 0))

    def __str__(self) -> str:
        """With nothing outstanding, it is just the key of the last letter."""
        if self.troubles or self.sifted:
            return msgspec.json.encode(self).decode()
        return self.key(str(self.last)) if self.place else ""

    def key(self, name: str) -> str:
        return f"{self.place}/{name}" if self.place else name
