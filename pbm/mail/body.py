"""Finding the text of a letter among its parts."""

import re

from msgspec import Struct

from pbm.mail.mime import Part, decode_text
from pbm.mail.text_or_html import TextOrHtml

MAX_TEXT = 2**20  # Characters, of the body and the attached texts together.
MAX_SOURCE = 3 * MAX_TEXT  # Bytes decoded to find them, counting markup and every alternative.
MAX_LINES = 20_000  # Likewise, counting those that are blank or quoted.

_SIGNATURE_TYPES = re.compile(r"application/(x-)?(pkcs7|pgp)-signature")
EMBEDDED_PICTURE = re.compile(rb"data:image/[\w.+-]{1,20};base64,[\w+/=\r\n]+")
_LABELLED = re.compile(r"[A-Za-z][\w -]{0,30}:\s")
_SHORTEST_WRAP = 40


class AttachedText(Struct, frozen=True):
    name: str
    text: str


class _Passage(Struct, frozen=True):
    """A stretch of the body as text, as HTML, or as both."""

    plain: str = ""
    html: str = ""


class Contents:
    """A letter's text, its attached texts, and the names of the attachments that are not read."""

    def __init__(self, root: Part) -> None:
        self.attached: list[AttachedText] = []
        self.unread: list[str] = []
        self.clipped = False
        self._source_left = MAX_SOURCE
        self._text_left = MAX_TEXT
        self._lines_left = MAX_LINES
        chooser = TextOrHtml()
        texts = [chooser.text_of(one.plain, one.html) for one in self._passages(root)]
        self.clipped |= chooser.clipped or root.clipped
        self.text = self._within_limits(_joined(texts))
        self.attached = [
            AttachedText(one.name, self._within_limits(one.text)) for one in self.attached
        ]

    def _passages(self, part: Part) -> list[_Passage]:
        """The stretches of body text in this part. Attachments are noted on the way."""
        if part.content_type == "multipart/alternative":
            return [self._alternatives(part.children)]
        if part.content_type.startswith("multipart/"):  # Apple Mail splits text at each picture.
            return [passage for child in part.children for passage in self._passages(child)]
        if part.keyword("content-disposition") == "reaction":
            return []
        name = part.filename
        is_attachment = name or part.keyword("content-disposition") == "attachment"
        if not is_attachment and part.content_type == "text/html":
            return [_Passage(html=self._decode(part))]
        if not is_attachment and part.content_type == "text/plain":
            return [_Passage(self._plain(part))]
        if part.is_text:
            self.attached.append(AttachedText(name or "attachment.txt", self._plain(part)))
        elif not _SIGNATURE_TYPES.fullmatch(part.content_type):
            self.unread.append(name or f"unnamed {part.content_type[:80]}")
        return []

    def _alternatives(self, alternatives: list[Part]) -> _Passage:
        """The first plain text and the first HTML among the parts of a multipart/alternative."""
        plain = html = ""
        for part in sorted(alternatives, key=lambda one: one.content_type != "text/plain"):
            clipped, passages = self.clipped, self._passages(part)
            if self.clipped and plain.strip():  # Prefer a whole text to half of another.
                self.clipped = clipped
                continue
            plain = plain if plain.strip() else _joined([one.plain for one in passages])
            html = html or "<div></div>".join(one.html for one in passages if one.html)
        return _Passage(plain, html)

    def _plain(self, part: Part) -> str:
        text = self._decode(part)
        if part.parameter("content-type", "format").lower() != "flowed":
            return text
        delete_space = part.parameter("content-type", "delsp").lower() == "yes"
        return _unflow(text[: MAX_TEXT + 1], delete_space=delete_space) + text[MAX_TEXT + 1 :]

    def _decode(self, part: Part) -> str:
        """The part's text, or as much of it as the letter's limit on bytes still allows."""
        data, charset = part.content(), part.parameter("content-type", "charset")
        is_html = part.content_type == "text/html"
        if is_html:
            data = EMBEDDED_PICTURE.sub(b"", data)
        room = self._source_left
        self._source_left = max(0, room - len(data))
        if len(data) <= room:
            return decode_text(data, charset)
        self.clipped = True
        # Back to a line's end, so that no character and no order is left in half.
        end = max(data.rfind(b"\n", 0, room), data.rfind(b"<div", 0, room) if is_html else 0, 0)
        return decode_text(data[:end], charset)

    def _within_limits(self, text: str) -> str:
        """As many whole lines of the text as the letter's limits still allow."""
        lines = text.split("\n", self._lines_left + 1)
        kept = "\n".join(lines[: self._lines_left + 1])
        if len(kept) > self._text_left:
            kept = kept[: kept.rfind("\n", 0, self._text_left) + 1]
        self._lines_left -= kept.count("\n")
        self._text_left -= len(kept)
        self.clipped |= len(kept) < len(text)
        return kept


def _joined(texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return "".join(text.removesuffix("\n") + "\n" for text in texts if text.strip())


def _unflow(text: str, *, delete_space: bool) -> str:
    """The text with the soft line breaks of format=flowed undone (RFC 3676)."""
    lines: list[tuple[int, list[str]]] = []  # Each line's depth of quotation, and its pieces.
    soft = False
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if soft and depth == lines[-1][0] and _continues(lines[-1][1][-1], content):
            pieces = lines[-1][1]
            pieces[-1:] = [pieces[-1][:-1] if delete_space else pieces[-1], content]
        else:
            lines.append((depth, [content]))
        soft = content.endswith(" ") and content != "-- "
    return "\n".join(
        (">" * depth + " " if depth else "") + "".join(pieces) for depth, pieces in lines
    )


def _continues(previous: str, line: str) -> bool:
    """Whether `line` is the rest of `previous`, which ends in a space.

    Some programs leave in a space that was typed at a line's end, which must not join two orders.
    """
    if line in ("", "-- "):
        return False
    return len(previous) >= _SHORTEST_WRAP or not _LABELLED.match(line)
