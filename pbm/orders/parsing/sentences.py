"""Cuts a passage of plain words into sentences."""

import re
from itertools import pairwise

from pbm.orders.peg.parser import parse
from pbm.orders.peg.words import tokens

_STOP = re.compile(r"""(?:[.!?]+["')]*|:-?\)) +|(?<=[a-z]{3})(?:[!?]+|\.\.+)(?=[A-Za-z])""")
_WEEK = re.compile("week(?! ?[0-9])")


def sentences_of(passage: str) -> list[str]:
    """It cuts wherever it can, since an order that runs over a stop is put together again."""
    cuts = [stop.end() for stop in _STOP.finditer(passage) if not _shortens(passage, stop)]
    pieces = (passage[start:end].strip() for start, end in pairwise([0, *cuts, len(passage)]))
    return [piece for piece in pieces if tokens(piece)]


def _shortens(passage: str, stop: re.Match[str]) -> bool:
    """The stop of "M. Fabre", "No. 2" or a list's "1." ends nothing. Nor do opening dots."""
    if stop.start() == 0 and stop[0].startswith(".."):
        return True
    before = passage[max(0, stop.start() - 8) : stop.start()].split()[-1:]
    if stop[0].strip() != "." or not before:
        return False
    if before[0].isdigit():
        return stop.start() == len(before[0]) or bool(_WEEK.match(passage, stop.end()))
    numbered = before[0].lower() == "no" and passage[stop.end() :][:1].isdigit()
    return numbered or parse("shortened", before[0]) is not None


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"') ")[-1:] in (".", "!", "?", ":")
