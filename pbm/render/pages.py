"""What goes into a template from the office, and what comes out."""

from datetime import datetime

from msgspec import Struct


class Diary(Struct, frozen=True):
    """A month's deadlines, in the game's zone."""

    month: str
    announcements: datetime
    orders: datetime
    paused: bool = False  # So they will move.
    last_month: str | None = None

    @property
    def ended(self) -> bool:
        """Whether the game ended before this month, so that its deadlines will not come."""
        return self.last_month is not None and self.month > self.last_month


class Page(Struct, frozen=True):
    """The same thing in both forms."""

    text: str
    html: str


class Enclosure(Struct, frozen=True):
    name: str
    html: str


class Mail(Struct, frozen=True):
    subject: str
    text: str
    html: str | None = None
    enclosure: Enclosure | None = None


class Topic(Struct, frozen=True):
    """Things of one kind that need the GM's eye."""

    title: str
    lines: list[str]
