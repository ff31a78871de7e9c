"""Cuts a letter into plain lines, and sets apart each passage that is kept as it was typed."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from pbm.common.reading_limit import ReadingLimit
from pbm.orders.layout.forms import form_lines
from pbm.orders.layout.headings import values_beside_weeks
from pbm.orders.layout.lines import PressItem, SplitLetter, TypedLine, typed_line
from pbm.orders.layout.lists import plain_lists
from pbm.orders.layout.tables import plain_tables

# It is given a line, that line as typed from the end of any comment that ran into it, and the lines
# below. If a passage opens there, it returns the passage and how many of those lines it takes.
PassageFinder = Callable[[TypedLine, str, Iterator[TypedLine]], tuple[PressItem, int] | None]

_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_BRACKET = re.compile(r"[\[\]]")
_NOTE = re.compile(r"[^:]{0,20}\bgm\b[^:]{0,8}: ?\S", re.IGNORECASE)


def split_letter(text: str, find_passage: PassageFinder, cut: bool = False) -> SplitLetter:
    """If the text was `cut` from a longer one, its last line is the first that is not read."""
    scanned = _Scanner(text, cut).split(find_passage)
    parts: list[TypedLine | PressItem] = []
    for left_alone, marked in groupby(_marked(scanned.parts), key=lambda pair: pair[0]):
        run = [part for _, part in marked]
        lines = [part for part in run if isinstance(part, TypedLine)]
        parts += run if left_alone else _plain_lines(lines)
    return SplitLetter(tuple(parts), scanned.cut)


def _marked(
    parts: tuple[TypedLine | PressItem, ...],
) -> Iterator[tuple[bool, TypedLine | PressItem]]:
    """Each part, with whether its layout is to be left alone, as a table in a note is."""
    in_note = False
    for part in parts:
        if isinstance(part, PressItem) or part.unclosed or part.overlong:
            yield True, part
        else:
            goes_on = in_note and bool(part.text) and ":" not in part.text
            in_note = goes_on or bool(_NOTE.match(part.bare))
            yield in_note, part


def _plain_lines(lines: list[TypedLine]) -> list[TypedLine]:
    lines = [piece for line in lines for piece in form_lines(line)]
    return values_beside_weeks(plain_lists(plain_tables(lines)))


def _closing_brackets(text: str, end: int) -> dict[int, int]:
    """For the place of each [ that is closed before `end`, the place of its ]."""
    closers, opened = {}, []
    for bracket in _BRACKET.finditer(text, 0, end):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            closers[opened.pop()] = bracket.start()
    return closers


class _Scanner:
    """Goes through a text from the top, and leaves out its comments, which may span lines."""

    def __init__(self, text: str, cut: bool) -> None:
        self._text = text
        self._rows: list[tuple[int, int, int]] = []  # Each line's number, start and end.
        self._cut: TypedLine | None = None
        self._measure(len(text.rstrip()) if cut else None)
        self._closers = _closing_brackets(text, self._rows[-1][2] if self._rows else 0)
        self._resume = 0  # Where the last comment ended.

    def _measure(self, stop: int | None) -> None:
        """Finds the rows, as far as the reading limit allows and none that reaches `stop`."""
        number, start, allowance, after_blank = 1, 0, ReadingLimit(), True
        for found in _BREAK.finditer(self._text + "\n"):
            typed = self._text[start : found.start()]
            blank = not typed.strip()
            if not allowance.admits(typed) or (stop is not None and found.start() >= stop):
                self._cut = TypedLine(number, typed)
                return
            if not (blank and after_blank):
                self._rows.append((number, start, found.start()))
            if found[0][-1] in "\r\n":  # Other breaks part orders, but he sees no new line.
                number += 1
            start, after_blank = found.end(), blank

    def split(self, find_passage: PassageFinder) -> SplitLetter:
        parts: list[TypedLine | PressItem] = []
        row = 0
        while row < len(self._rows):
            number, start, end = self._rows[row]
            row += 1
            resumed = self._resume
            if resumed > end:
                continue
            typed = self._text[start:end]
            said, unclosed = self._uncommented(max(start, resumed), end)
            line = typed_line(number, typed, said, unclosed)
            if found := find_passage(line, self._text[max(start, resumed) : end], self._below(row)):
                parts.append(found[0])
                self._resume, row = 0, row + found[1]
            elif line.text or unclosed or (said == typed and resumed <= start):
                parts.append(line)  # A line that is all comment does not even part two others.
        return SplitLetter(tuple(parts), self._cut)

    def _uncommented(self, start: int, end: int) -> tuple[str, bool]:
        """The text with a newline for each comment, and whether a comment is never closed."""
        pieces = []
        while (opener := self._text.find("[", start, end)) >= 0:
            pieces.append(self._text[start:opener])
            if opener not in self._closers:
                return "\n".join(pieces), True
            start = self._resume = self._closers[opener] + 1
        return "\n".join([*pieces, self._text[start:end]]), False

    def _below(self, row: int) -> Iterator[TypedLine]:
        for place in range(row, len(self._rows)):
            number, start, end = self._rows[place]
            yield typed_line(number, self._text[start:end], self._text[start:end])
