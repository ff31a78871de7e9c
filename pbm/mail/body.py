"""Finding the text of a letter among its parts."""

import re
from itertools import islice

from msgspec import Struct

from pbm.mail.charsets import decode_text
from pbm.mail.flowed import unwrap
from pbm.mail.html_text import html_to_text
from pbm.mail.mime import Part
from pbm.mail.quotes import split_text

MAX_TEXT = 2**20  # Characters, of the body and the attached texts together.
MAX_SOURCE = 3 * MAX_TEXT  # Bytes decoded to find them, counting markup and every alternative.
MAX_LINES = 20_000  # Likewise, counting those that are blank or quoted.
MAX_TAGS = 80_000

_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_TAG = re.compile("<")
_SEALS = re.compile(r"application/(x-)?(pkcs7|pgp)-signature")
_EMBEDDED_PICTURE = re.compile(rb"data:image/[\w.+-]{1,20};base64,[\w+/=\r\n]+")
# What a program adds when it makes a text part from HTML.
_ADDED = re.compile(r"<(?:https?|mailto|tel):[^<>]*>|\[(?:image|cid):[^\[\]]*]")
_STAND_IN = re.compile(r"[^:]{0,200}\bHTML\b[^:]{0,200}", re.I)


class AttachedText(Struct, frozen=True):
    name: str
    text: str


class Contents:
    """What one letter holds."""

    def __init__(self, root: Part) -> None:
        self.attached: list[AttachedText] = []
        self.unread: list[str] = []
        self.clipped = False
        self._source_left = MAX_SOURCE
        self._text_left = MAX_TEXT
        self._comparing_left = MAX_TEXT
        self._marks_left = {_BREAK: MAX_LINES, _TAG: MAX_TAGS}
        self.text = self._clip(self._text_of(root))
        self.attached = [AttachedText(one.name, self._clip(one.text)) for one in self.attached]

    def _text_of(self, part: Part) -> str:
        if part.content_type == "multipart/alternative":
            return self._best_of(part.children)
        if part.children:  # Apple Mail splits its text around each picture.
            texts = (text for text in map(self._text_of, part.children) if text.strip())
            return "".join(text.removesuffix("\n") + "\n" for text in texts)
        name = part.filename
        apart = name or part.headers.keyword("content-disposition") == "attachment"
        if not apart and part.content_type == "text/html":
            return self._ration(_BREAK, html_to_text(self._ration(_TAG, self._decode(part))))
        if not apart and part.content_type == "text/plain":
            return self._plain(part)
        if name.lower().endswith(".txt") or (part.content_type == "text/plain" and "." not in name):
            self.attached.append(AttachedText(name or "attachment.txt", self._plain(part)))
        elif not _SEALS.fullmatch(part.content_type):
            self.unread.append(name or f"unnamed {part.content_type[:80]}")
        return ""

    def _best_of(self, alternatives: tuple[Part, ...]) -> str:
        best, clipped = "", self.clipped
        for part in sorted(alternatives, key=lambda one: one.content_type != "text/plain"):
            text = self._text_of(part)
            if not best.strip() or self._prefers(text, best):
                best, clipped = text, self.clipped
        self.clipped = clipped
        return best

    def _prefers(self, rich: str, plain: str) -> bool:
        """A letter's comparisons share one allowance, so that many cost no more than one."""
        if self.clipped or not rich.strip():
            return False
        self._comparing_left -= max(len(rich), len(plain))
        return self._comparing_left >= 0 and _is_truer(rich, plain)

    def _plain(self, part: Part) -> str:
        text = self._ration(_BREAK, self._decode(part))
        if part.headers.parameter("content-type", "format").lower() != "flowed":
            return text
        delete_space = part.headers.parameter("content-type", "delsp").lower() == "yes"
        return unwrap(text[: MAX_TEXT + 1], delete_space=delete_space) + text[MAX_TEXT + 1 :]

    def _decode(self, part: Part) -> str:
        data = part.content()
        is_html = part.content_type == "text/html"
        if is_html:
            data = _EMBEDDED_PICTURE.sub(b"", data)
        room = self._source_left
        self._source_left = max(0, room - len(data))
        if len(data) <= room:
            return decode_text(data, part.charset())
        self.clipped = True
        # Back to a line's end, so that no character and no order is left in half.
        end = max(data.rfind(b"\n", 0, room), data.rfind(b"<div", 0, room) if is_html else 0, 0)
        return decode_text(data[:end], part.charset())

    def _ration(self, mark: re.Pattern[str], text: str) -> str:
        """The text before the first such mark that is one too many for the letter."""
        room = self._marks_left[mark]
        starts = [found.start() for found in islice(mark.finditer(text), room + 1)]
        self._marks_left[mark] = max(0, room - len(starts))
        if len(starts) <= room:
            return text
        self.clipped = True
        return text[: starts[-1]]

    def _clip(self, text: str) -> str:
        if len(text) > self._text_left:
            self.clipped = True
            text = text[: text.rfind("\n", 0, self._text_left) + 1]
        self._text_left -= len(text)
        return text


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
