"""The game's own form, which some phones open as a single line."""

import re
from itertools import pairwise

from pbm.orders.layout.lines import TypedLine, typed_line

_LABEL = re.compile(r"\b(?:week|vote) [0-9]{1,6}:", re.IGNORECASE)
_WHOSE = re.compile(r"character:", re.IGNORECASE)


def form_lines(line: TypedLine) -> list[TypedLine]:
    """The lines that were run together in this one. Any other line is given back alone."""
    text = line.spaced
    labels = list(_LABEL.finditer(text))
    if len(labels) < 2:
        return [line]
    opening = text[: labels[0].start()].strip()
    has_blank = any(not text[a.end() : b.start()].strip() for a, b in pairwise(labels))
    has_blank = has_blank or not text[labels[-1].end() :].partition("\n")[0].strip()
    # Other words before the first label may disown the rest, so they must be read with it.
    if not (_WHOSE.match(opening) if opening else has_blank):
        return [line]
    cuts = [0, *(label.start() for label in labels), len(text)]
    *pieces, last = (text[start:end] for start, end in pairwise(cuts))
    pieces += last.split("\n", 1)  # The form ends with a comment, and his other orders follow it.
    said = (" ".join(piece.split()) for piece in pieces)
    return [typed_line(line.number, one, one) for one in said if one]
