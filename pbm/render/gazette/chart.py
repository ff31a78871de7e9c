"""Where the marks go on a career's chart of SL by month."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from msgspec import Struct

# The plot's edges, in a picture 320 by 150: about a phone's width, so its type stays legible there.
LEFT, RIGHT, TOP, BOTTOM = 26, 310, 10, 126
_MOST_LINES = 6


class Mark(Struct, frozen=True):
    month: str
    sl: int
    x: int
    y: int


class Chart(Struct, frozen=True):
    marks: tuple[Mark, ...]
    turns: tuple[Mark, ...]  # The first month, and each in which his SL changed.
    lines: tuple[tuple[int, int], ...]  # The SL and the height of each.
    left: int = LEFT
    right: int = RIGHT


def chart(levels: Sequence[tuple[str, int]]) -> Chart:
    """From his SL at the end of each month, in order. There must be at least one."""
    low = max(min(sl for _, sl in levels) - 1, 0)
    span = max(sl for _, sl in levels) + 1 - low
    step = ceil(span / (_MOST_LINES - 1))
    span = step * ceil(span / step)

    def across(n: int) -> int:
        share = n / (len(levels) - 1) if levels[1:] else 0.5
        return round(LEFT + (RIGHT - LEFT) * share)

    def up(sl: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (sl - low) / span)

    marks = tuple(Mark(month, sl, across(n), up(sl)) for n, (month, sl) in enumerate(levels))
    return Chart(
        marks,
        tuple(next(run) for _, run in groupby(marks, key=lambda mark: mark.sl)),
        tuple((sl, up(sl)) for sl in range(low, low + span + 1, step)),
    )
