"""Filters that every template may use."""

import re
import textwrap
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from functools import lru_cache

from pbm.rules.months import NAMES, month_name

COLUMNS = 72
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def when(time: datetime) -> str:
    """Monday 25 January 2027, 18:00 CET, whatever the machine's locale."""
    day = f"{_DAYS[time.weekday()]} {time.day} {NAMES[time.month - 1]} {time.year}"
    return f"{day}, {time:%H:%M %Z}"


def number(value: Fraction | float) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def signed(value: Fraction | float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def percent(chance: Fraction | float) -> str:
    return f"{number(100 * chance)}%"


def listed(items: Iterable[object], word: str = "and") -> str:
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def wrap(text: str, first: str = "", rest: str | None = None) -> str:
    """One paragraph at 72 columns. `first` opens its first line, and `rest` the others."""
    line = " ".join(text.split())
    if len(first) + len(line) <= COLUMNS:
        return first + line
    hanging = " " * len(first) if rest is None else rest
    return _filled(line, first, hanging)


@lru_cache(maxsize=256)  # Many of a month's mails have a paragraph in common.
def _filled(line: str, first: str, hanging: str) -> str:
    return textwrap.fill(
        line, COLUMNS, initial_indent=first, subsequent_indent=hanging, break_on_hyphens=False
    )


def prose(text: str) -> str:
    """Each paragraph on one line, so that a phone can break it where it likes."""
    paragraphs = (" ".join(one.split()) for one in re.split(r"\n\s*\n", text))
    return "\n\n".join(filter(None, paragraphs)) + "\n"


FILTERS = {
    "when": when, "number": number, "signed": signed, "listed": listed, "counted": counted,
    "wrap": wrap, "prose": prose, "percent": percent, "month": month_name,
}  # fmt: skip
