"""Setting people's words so that they stay words, in plain text and in HTML."""

import re
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from markupsafe import Markup

from pbm.render.wording import COLUMNS

_FENCE = "| "  # No order opens with it, and none of the paper's headings.
_DEEPEST_INDENT = 24
_GUTTER = "  "  # Between the columns of a table.
# Codes that would drive a terminal, or turn the lines after them right to left.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
# Something that must stay as it was, or can be, typed; or else an apostrophe in a word. Each
# alternative begins with a fixed character, which makes the search ten times as quick.
_APOSTROPHE = re.compile(
    r"""<(?:(style|pre|code)\b.*?</\1|a href="mailto:.*?</a|article class="press">.*?</article)>"""
    r"|'(?<=[^\W\d]')(?=[^\W\d])(?![^<>]*>)"
    r"|&#39;(?<=[^\W\d]&#39;)(?=[^\W\d])(?![^<>]*>)",
    re.DOTALL,
)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def quotable(grievance: str) -> str:
    """Ready to stand between quotation marks, inside a sentence."""
    return " ".join(printable(grievance).split()).rstrip(". ")


def column(text: str, first: str = "") -> str:
    """A paragraph that may quote a player. The paper's own words have no colon, as an order has."""
    words, hanging = " ".join(text.split()), " " * len(first)
    fence = _FENCE if ":" in words else ""
    return "\n".join(_wrapped(words, first + fence, hanging + fence))


def verse(text: str, margin: str = "") -> str:
    """With the writer's own line breaks and indentation."""
    lines = []
    for indent, words in _lines(text):
        lines += _wrapped(words, margin + " " * indent, margin + " " * indent)
    return "\n".join(lines)


def fenced(text: str) -> str:
    return verse(text, "  " + _FENCE)


def centred(text: str) -> str:
    """In lines of even length, so that no word is left alone on the last."""
    words = " ".join(text.splitlines())
    lines = textwrap.wrap(words, COLUMNS - 4, break_on_hyphens=False)
    if lines[1:]:
        for width in range(len(words) // max(len(lines), 1), COLUMNS - 4):
            even = textwrap.wrap(words, width, break_on_hyphens=False, break_long_words=False)
            if len(even) == len(lines) and max(map(len, even)) <= COLUMNS:
                lines = even
                break
    return "\n".join(line.center(COLUMNS).rstrip() for line in lines)


def tabulated(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table as wide as the page. It has no colon, so no line can pass for an order."""
    cells = [[cell.replace(":", " ") for cell in row] for row in rows]
    widths = _column_widths([heads, *cells])
    lines = []
    for row in (heads, ["-" * width for width in widths], *cells):
        for parts in zip_longest(*map(textwrap.wrap, row, widths), fillvalue=""):
            lines.append(_GUTTER.join(map(str.ljust, parts, widths)).rstrip())
    return "\n".join(lines)


def _column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """As even as they can be while each holds its longest word, if the page has room for that."""
    words = (" ".join(cells).split() for cells in zip(*rows, strict=True))
    widths = [min(max(map(len, its_words)), COLUMNS) for its_words in words]
    room = COLUMNS - len(_GUTTER) * (len(widths) - 1)
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    while sum(widths) < room:
        widths[widths.index(min(widths))] += 1
    return widths


def broken(text: str) -> Markup:
    """Escaped, with its line breaks and indentation, in a way that every mail program keeps."""
    return Markup("<br>\n").join("\u00a0" * indent + words for indent, words in _lines(text))


def curled(html: str) -> str:
    """With the printer's apostrophe throughout."""
    return _APOSTROPHE.sub(lambda found: found[0] if found[0].startswith("<") else "’", html)


def _lines(text: str) -> list[tuple[int, str]]:
    lines = text.strip("\n").expandtabs(4).splitlines()
    return [(min(len(line) - len(line.lstrip()), _DEEPEST_INDENT), line.strip()) for line in lines]


def _wrapped(words: str, first: str, rest: str) -> list[str]:
    if len(first) + len(words) <= COLUMNS:
        return [(first + words).rstrip()]
    return textwrap.wrap(
        words, COLUMNS, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
