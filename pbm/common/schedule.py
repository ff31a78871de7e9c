"""The real calendar: when deadlines fall."""

import calendar
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct

DAY = timedelta(days=1)
REMINDER = 2 * DAY  # Before the orders deadline.
CLOCK_JUMP = 31 * DAY  # A clock that was further ahead has upset the schedule too.


class Span(Struct, frozen=True):
    """Months and days are counted on the local calendar; hours are elapsed time."""

    months: int = 0
    days: int = 0
    hours: int = 0

    @classmethod
    def read(cls, text: str) -> "Span | None":
        found = re.fullmatch(r"([0-9]{0,4}) *(month|week|day|hour)s?", text.strip().lower())
        if not found:
            return None
        number, unit = int(found[1] or 1), found[2]
        return cls(days=7 * number) if unit == "week" else cls(**{unit + "s": number})

    @property
    def longest(self) -> timedelta:
        return timedelta(days=31 * self.months + self.days, hours=self.hours)

    def after(self, start: datetime, zone: ZoneInfo, times: int = 1) -> datetime:
        local = start.astimezone(zone) if start.tzinfo else start.replace(tzinfo=zone)
        year, month = divmod(local.year * 12 + local.month - 1 + self.months * times, 12)
        day = min(local.day, calendar.monthrange(year, month + 1)[1])
        moved = local.replace(year=year, month=month + 1, day=day) + self.days * times * DAY
        return moved.astimezone(UTC) + timedelta(hours=self.hours * times)


class Deadlines(Struct, frozen=True):
    announcements: datetime
    orders: datetime


class Schedule(Struct, frozen=True):
    zone: ZoneInfo
    first: datetime  # On the local clock.
    every: Span
    announcements: Span

    def exact(self, time: datetime) -> datetime:
        """The time in UTC. One that names no zone is taken to be in the game's."""
        return (time if time.tzinfo else time.replace(tzinfo=self.zone)).astimezone(UTC)

    def ending(self, orders: datetime) -> Deadlines:
        return Deadlines(self.announcements.after(orders, self.zone, -1), orders)

    def _all(self) -> Iterator[Deadlines]:
        # Each is counted from the first, so that 31 January gives 28 February and then 31 March.
        return (self.ending(self.every.after(self.first, self.zone, n)) for n in count())

    def opening(self, now: datetime, since: datetime) -> tuple[Deadlines, list[datetime]]:
        """The first deadlines that leave a day to announce, and those skipped after `since`."""
        skipped = []
        pairs = self._all()
        while (pair := next(pairs)).announcements - now < DAY:
            if pair.orders > since:
                skipped.append(pair.orders)
        return pair, skipped


def is_real_date(time: datetime) -> bool:
    """Whether the year is a real one, and not like the game's own, which is an easy slip."""
    return 1970 < time.year < 3000
