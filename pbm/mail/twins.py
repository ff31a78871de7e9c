"""Choosing between a text part and its HTML twin."""

import re
from itertools import islice

from pbm.mail.html_text import html_to_text
from pbm.mail.quotes import split_text

MAX_TAGS = 80_000
MAX_COMPARED = 2**20  # Characters.

# What a program adds when it makes a text part from HTML.
_ADDED = re.compile(r"<(?:https?|mailto|tel):[^<>]*>|\[(?:image|cid):[^\[\]]*]")
_STAND_IN = re.compile(r"[^:]{0,200}\bHTML\b[^:]{0,200}", re.I)


class Twins:
    """Reads one letter's passages. They share its limits, so that many cost no more than one."""

    def __init__(self) -> None:
        self.clipped = False  # HTML with no text part beside it was read only in part.
        self._tags_left = MAX_TAGS
        self._comparing_left = MAX_COMPARED

    def text_of(self, plain: str, html: str) -> str:
        """The lines that the writer saw. Either source may be empty."""
        if not html:
            return plain
        tags = [found.start() for found in islice(re.finditer("<", html), self._tags_left + 1)]
        whole = len(tags) <= self._tags_left
        self._tags_left = max(0, self._tags_left - len(tags))
        rich = html_to_text(html if whole else html[: tags[-1]])
        if not plain.strip():
            self.clipped |= not whole
            return rich
        self._comparing_left -= max(len(rich), len(plain))
        comparable = whole and rich.strip() and self._comparing_left >= 0
        return rich if comparable and _is_truer(rich, plain) else plain


def _is_truer(rich: str, plain: str) -> bool:
    """Whether the HTML is a better witness than the text part made from it.

    Programs wrap the text part, star its bold words, run its lines together and lose its quote
    marks. The HTML is taken when it says the same, or knows better where the quote begins.
    """
    if _STAND_IN.fullmatch(plain):
        return True
    from_rich, from_plain = split_text(rich), split_text(plain)
    own, plain_own = _letters(from_rich.own), _letters(from_plain.own)
    if own == plain_own:
        return True
    if not from_rich.quoted:
        return False
    unmarked = not plain.startswith(">") and "\n>" not in plain
    return unmarked or (bool(own) and plain_own.startswith(own))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", _ADDED.sub("", text))
