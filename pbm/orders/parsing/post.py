"""Finds the letters to other men in a text, so that nothing in them is read as an order.

They are found before anything else is read, and whether or not the game carries post.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pbm.orders.parsing.press_items import closes_item, opens_item

_MARGIN = r"(?:(?!\[)[\W\d_]){0,12}"  # A bullet or emphasis, but not the start of a comment.
_OPENING = re.compile(
    rf"(?i)(?:^{_MARGIN}|(?<=[.!;] ))" r"write\s{1,9}to\b([^:：]{0,80})[:：][*_]{0,2}"
)
# Other ways to head a letter. They count only if `End letter` follows.
_LOOSE_OPENING = re.compile(
    rf"(?i){_MARGIN}"
    r"(?:(?:please |i )?(?:w[rite]{3,5}|(?:send )?(?:a )?(?:private )?"
    r"(?:letter|message|note))(?: ?to| for)?|to|tell) (?!gm\b)([^:;,]{1,80})(?:[:;,][*_]{0,2}|$)"
)
_END = re.compile(
    r"(?i)(?:^[\W_]{0,12}|(?<=[.!?] ))end[ -]?(?:of )?(?:the |my )?letter[\W_]{0,12}$"
)
_IGNORE = re.compile(rf"(?i){_MARGIN}ignore[\s*_]{{0,4}}[:：](.*)")
_AROUND_A_NAME = " \t\xa0*_.-"


class Passage(Struct, frozen=True):
    """The lines from `Write to WHO:` to `End letter`."""

    rows: range  # Counted from 0.
    before: str  # Whatever stood before `Write to` on its line, which is no part of it.
    whom: str  # As he typed it.
    text: str
    ended: bool
    tangled: bool = False  # It holds another `Write to`, so nobody can say whose its words are.


@lru_cache(maxsize=2)  # Several stages ask it of one letter.
def passages_in(text: str) -> tuple[Passage, ...]:
    lines = [line.rstrip() for line in text.split("\n")]
    ends = {row for row, line in enumerate(lines) if _END.search(line)}
    printed = _rows_of_press(lines, ends)
    found: list[Passage] = []
    opened: tuple[int, re.Match[str]] | None = None
    tangled = False
    for row, line in enumerate(lines):
        opening = _OPENING.search(line)
        if opened and opened[1].re is _OPENING:
            tangled = tangled or bool(opening)
        elif row not in printed:
            if opening:
                opened = row, opening
            elif not opened and (loose := _LOOSE_OPENING.match(line)):
                opened = row, loose
        if row in ends and opened:
            found.append(_passage(lines[: row + 1], *opened, ended=True, tangled=tangled))
            opened, tangled = None, False
        elif row in ends and found and found[-1].tangled:  # The last one closed only the inner.
            found[-1] = replace(found[-1], rows=range(found[-1].rows.start, row + 1))
    if opened and opened[1].re is _OPENING:
        found.append(_passage(lines, *opened, ended=False, tangled=tangled))
    return tuple(found)


def _passage(
    lines: Sequence[str], first: int, opening: re.Match[str], *, ended: bool, tangled: bool
) -> Passage:
    body = [lines[first][opening.end() :].lstrip(), *lines[first + 1 :]]
    body[-1] = _END.sub("", body[-1])
    return Passage(
        rows=range(first, len(lines)),
        before=lines[first][: opening.start()],
        whom=opening[1].strip(_AROUND_A_NAME),
        text="\n".join(body).strip("\n"),
        ended=ended,
        tangled=tangled,
    )


def _rows_of_press(lines: Sequence[str], ends_of_letters: set[int]) -> set[int]:
    """The rows of each closed press item, unless it holds an `End letter`, and so may be secret."""
    rows: set[int] = set()
    opened = None
    for row, line in enumerate(lines):
        if row in ends_of_letters:
            opened = None
        elif opens_item(line):
            opened = row
        elif opened is not None and closes_item(line):
            rows.update(range(opened, row))
            opened = None
    return rows


def without(text: str, passages: Iterable[Passage], stand_in: str = "") -> str:
    """The text with these passages blank, or `stand_in` for each. Lines keep their numbers."""
    lines = text.split("\n")
    for one in passages:
        lines[one.rows.start : one.rows.stop] = [""] * len(one.rows)
        lines[one.rows.start] = one.before + stand_in
    return "\n".join(lines)


def without_post(text: str) -> str:
    return without(text, passages_in(text))


def names_in_headings(text: str) -> list[str]:
    """Whatever stands for a name in each line that might head a letter."""
    headings = filter(None, map(_LOOSE_OPENING.match, text.split("\n")))
    return [one[1].strip(_AROUND_A_NAME) for one in headings]


def ignore_lines(text: str) -> dict[int, list[str]]:
    """The names in each `Ignore:` line, by its row."""
    lines = without_post(text).split("\n")
    printed = _rows_of_press(lines, set())
    lists = {}
    for row, line in enumerate(lines):
        if row not in printed and (found := _IGNORE.match(line)):
            names = re.split(r"[,;&]|\band\b", found[1].partition("[")[0])
            lists[row] = [name for one in names if (name := one.strip(_AROUND_A_NAME))]
    return lists
