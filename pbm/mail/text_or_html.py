"""Choosing between a text part and its HTML twin, and the limits within which HTML is read."""

import re
from typing import TYPE_CHECKING

from pbm.mail.quotes import SIGNED, letters_of, split_text

if TYPE_CHECKING:
    from pbm.mail.html_text import TextLine

# Parsing takes time as the square of the depth, which only the count of tags is sure to bound,
# and as the square of one tag's attributes.
MAX_TAGS = 30_000
MAX_ATTRIBUTES = 200
MAX_MARKUP = 3 * 2**20  # Characters within tags.
MAX_TAG_WORDS = 250_000  # No fewer than the attributes, each of which costs 200 bytes.
MAX_ROWS = 20_001  # One more than a letter may have, so that it is seen to be over.
MAX_COMPARED = 2**20  # Characters.

# Up to its closing >, unless it has too many attributes. ~ stands for HTML's white space.
_TAG = re.compile(
    r"""</?[a-zA-Z][^~/>]*+(?:[~/]*+[^~/>][^~/>=]*+(?:[~]*+=[~]*+(?:"[^"]*+"?|'[^']*+'?|[^~>]*+))?)"""
    rf"{{0,{MAX_ATTRIBUTES}}}+[~/]*+".replace("~", r" \t\n\f\r")
)
_TAG_WORD = re.compile(r"""[^\s/"']+""", re.A)
_STAND_IN = re.compile(r"[^:]{0,200}\bHTML\b[^:]{0,200}", re.I)
_DEEPEST_MARK = 9
_LIST_NUMBER = 3  # Letters that a text part may add before a quoted row,
_STRAY = 200  # and before any other.


class Twins:
    """Reads one letter's passages. They share its limits, so that many cost no more than one."""

    def __init__(self) -> None:
        self.clipped = False  # HTML was taken that had been read only in part.
        self._tags_left, self._markup_left = MAX_TAGS, MAX_MARKUP
        self._words_left, self._comparing_left = MAX_TAG_WORDS, MAX_COMPARED

    def text_of(self, plain: str, html: str) -> str:
        """The lines that the writer saw. Either source may be empty."""
        if not html:
            return plain
        from pbm.mail.html_text import rows_of  # Late: many letters have no HTML.

        end = self._within_limits(html)
        rows = rows_of(html[:end])
        whole, rows = end == len(html) and len(rows) <= MAX_ROWS, rows[:MAX_ROWS]
        if plain.strip():
            self._comparing_left -= max(len(plain), sum(len(row.shown) for row in rows))
            truer = False
            if whole and self._comparing_left >= 0:
                rows, truer = _compared(rows, plain)
            # The text part shows struck-out words and a signature like any others.
            if not (truer or any(row.signed or row.text != row.shown for row in rows)):
                return plain
        self.clipped |= not whole
        return _marked(rows)

    def _within_limits(self, html: str) -> int:
        """Where the first tag begins that is past a limit. Any < is taken to begin one."""
        for opening in re.finditer("<", html):
            at = opening.start()
            tag = _TAG.match(html, at)
            self._tags_left -= 1
            self._markup_left -= tag.end() - at if tag else 0
            self._words_left -= _TAG_WORD.subn("", tag[0])[1] if tag else 0
            crowded = tag and html[tag.end() : tag.end() + 1] not in (">", "")
            if crowded or min(self._tags_left, self._markup_left, self._words_left) < 0:
                return at
        return len(html)


def _marked(rows: "list[TextLine]") -> str:
    def mark(row: "TextLine") -> str:
        if row.depth:
            return ">" * min(row.depth, _DEEPEST_MARK) + " "
        return SIGNED if row.signed else ""

    return "".join(f"{mark(row)}{row.text}\n" for row in rows)


def _compared(rows: "list[TextLine]", plain: str) -> "tuple[list[TextLine], bool]":
    """The rows as the text part corrects them, and whether they are then the better witness.

    Programs wrap the text part, star its bold words, run its lines together and lose its quote
    marks. The HTML is taken when it says the same, or knows better where the quote begins.
    """
    if not any(row.shown for row in rows):
        return rows, False
    if _STAND_IN.fullmatch(plain):
        return rows, True
    plain_own = letters_of(split_text(plain).own)
    if _own(rows) == plain_own:
        return rows, True
    rows = _unwrapped(rows, plain_own)
    own = _own(rows)
    if own == plain_own:
        return rows, True
    if not any(row.old or (own and row.depth) for row in rows):
        return rows, False
    unmarked = not plain.startswith(">") and "\n>" not in plain
    return rows, unmarked or (bool(own) and plain_own.startswith(own))


def _own(rows: "list[TextLine]") -> str:
    """What a text part made from these rows would show as the sender's."""
    shown = [row._replace(text=row.shown, signed=False) for row in rows]
    return letters_of(split_text(_marked(shown)).own)


def _unwrapped(rows: "list[TextLine]", plain_own: str) -> "list[TextLine]":
    """Apple Mail and Gmail may wrap his own text in a quote element. The text part shows which."""
    mended, at = [], 0
    for row in rows:
        letters = "" if row.old else letters_of(row.shown)
        reach = at + len(letters) + (_LIST_NUMBER if row.depth else _STRAY)
        found = plain_own.find(letters, at, reach) if letters else -1
        mended.append(row if found < 0 else row._replace(depth=0))
        at = at if found < 0 else found + len(letters)
    return mended
