"""Choosing between the plain text and the HTML of a letter, and limiting the HTML read."""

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
_SEE_THE_HTML = re.compile(r"[^:]{0,200}\bHTML\b[^:]{0,200}", re.I)
_DEEPEST_MARK = 9
_LIST_NUMBER = 3  # Letters that a text part may add before a quoted row.
_STRAY = 200  # Letters that it may add before any other row.


class TextOrHtml:
    """Reads the passages of one letter. They share its limits, so many cost no more than one."""

    def __init__(self) -> None:
        self.clipped = False  # HTML was taken that had been read only in part.
        self._tags_left, self._markup_left = MAX_TAGS, MAX_MARKUP
        self._words_left, self._comparing_left = MAX_TAG_WORDS, MAX_COMPARED

    def text_of(self, plain: str, html: str) -> str:
        """The lines that the writer saw, with ">" before quoted ones. A source may be empty."""
        if not html:
            return plain
        from pbm.mail.html_text import rows_of  # Late: many letters have no HTML.

        end = self._within_limits(html)
        rows = rows_of(html[:end])
        whole, rows = end == len(html) and len(rows) <= MAX_ROWS, rows[:MAX_ROWS]
        if plain.strip():
            self._comparing_left -= max(len(plain), sum(len(row.shown) for row in rows))
            html_is_better = False
            if whole and self._comparing_left >= 0:
                rows, html_is_better = _compare_with_text(rows, plain)
            # The text part shows struck-out words and a signature like any others.
            if not (html_is_better or any(row.signed or row.text != row.shown for row in rows)):
                return plain
        self.clipped |= not whole
        return _as_marked_text(rows)

    def _within_limits(self, html: str) -> int:
        """How many characters of the HTML may be parsed. Every "<" is counted as a tag."""
        for opening in re.finditer("<", html):
            at = opening.start()
            tag = _TAG.match(html, at)
            self._tags_left -= 1
            if tag:
                self._markup_left -= tag.end() - at
                _, words = _TAG_WORD.subn("", tag[0])  # This counts them without keeping them.
                self._words_left -= words
            crowded = tag and html[tag.end() : tag.end() + 1] not in (">", "")
            if crowded or min(self._tags_left, self._markup_left, self._words_left) < 0:
                return at
        return len(html)


def _as_marked_text(rows: "list[TextLine]") -> str:
    """The rows as plain text, with a mark before each that is quoted or is in a signature."""

    def mark(row: "TextLine") -> str:
        if row.depth:
            return ">" * min(row.depth, _DEEPEST_MARK) + " "
        return SIGNED if row.signed else ""

    return "".join(f"{mark(row)}{row.text}\n" for row in rows)


def _compare_with_text(rows: "list[TextLine]", plain: str) -> "tuple[list[TextLine], bool]":
    """The HTML's rows, corrected by the text part, and whether to prefer them to that part.

    Programs wrap the text part, star its bold words, run its lines together and lose its quote
    marks. The HTML is preferred when it says the same, or shows better where the quote begins.
    """
    if not any(row.shown for row in rows):
        return rows, False
    if _SEE_THE_HTML.fullmatch(plain):
        return rows, True
    plain_own = letters_of(split_text(plain).own)
    if _own_letters(rows) == plain_own:
        return rows, True
    rows = _without_false_quotes(rows, plain_own)
    own = _own_letters(rows)
    if own == plain_own:
        return rows, True
    if not any(row.old or (own and row.depth) for row in rows):
        return rows, False
    unmarked = not plain.startswith(">") and "\n>" not in plain
    return rows, unmarked or (bool(own) and plain_own.startswith(own))


def _own_letters(rows: "list[TextLine]") -> str:
    """The letters of the sender's own words, in a text part made from these rows."""
    shown = [row._replace(text=row.shown, signed=False) for row in rows]
    return letters_of(split_text(_as_marked_text(shown)).own)


def _without_false_quotes(rows: "list[TextLine]", plain_own: str) -> "list[TextLine]":
    """The rows, with those unquoted that the text part shows to be the sender's own.

    Apple Mail and Gmail sometimes put what he typed inside a quote element.
    """
    corrected, at = [], 0
    for row in rows:
        letters = "" if row.old else letters_of(row.shown)
        reach = at + len(letters) + (_LIST_NUMBER if row.depth else _STRAY)
        found = plain_own.find(letters, at, reach) if letters else -1
        corrected.append(row if found < 0 else row._replace(depth=0))
        at = at if found < 0 else found + len(letters)
    return corrected
