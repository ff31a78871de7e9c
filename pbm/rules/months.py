"""The game's months, written like 1625-04."""

import re
from functools import lru_cache

NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip

WEEKS = (1, 2, 3, 4)
MONTHS_END = WEEKS[-1] + 1  # The "week" of whatever happens after the last.


def is_month(text: str) -> bool:
    return re.fullmatch(r"[0-9]{4}-(0[1-9]|1[0-2])", text) is not None


def year_of(month: str) -> int:
    return int(month[:-3])


def is_december(month: str) -> bool:
    return month.endswith("-12")


@lru_cache(maxsize=1024)
def month_index(month: str) -> int:
    return year_of(month) * 12 + int(month[-2:]) - 1


def months_after(month: str, count: int = 1) -> str:
    year, within = divmod(month_index(month) + count, 12)
    return f"{year:04}-{within + 1:02}"


def calendar_month(month: str) -> str:
    """Its name without the year, such as April."""
    return NAMES[int(month[-2:]) - 1]


def month_name(month: str) -> str:
    """April 1625."""
    return f"{calendar_month(month)} {year_of(month)}"
