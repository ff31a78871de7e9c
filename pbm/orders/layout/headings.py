"""Weeks written as headings, each with a blank line or an underline above its activity."""

from itertools import pairwise

from pbm.orders.layout.labels import WEEK
from pbm.orders.layout.lines import TypedLine


def values_beside_weeks(lines: list[TypedLine]) -> list[TypedLine]:
    """Puts each activity on one line with its week.

    It takes two such weeks running, since a single "Week 4:" over "Thanks" is only a blank.
    """
    written = [at for at, line in enumerate(lines) if line.text]
    values = {
        place: below
        for place, (at, below) in enumerate(pairwise(written))
        if _week(lines[at]) and _is_value(lines[below])
    }
    result = list(lines)
    headings: set[int] = set()
    for place, below in values.items():
        at, value = written[place], lines[below]
        if below > at + 1 and (place - 2 in values or place + 2 in values):
            result[below] = value.read_as(f"{_week(lines[at])} - {value.bare}")
            headings.update(range(at, below))
    return [line for at, line in enumerate(result) if at not in headings]


def _week(line: TypedLine) -> str:
    found = WEEK.fullmatch(line.bare.strip("#*_= "))
    return f"Week {found[1]}" if found else ""


def _is_value(line: TypedLine) -> bool:
    return ":" not in line.text and not WEEK.search(line.text) and not line.text[0].isdigit()
