"""Parsing a mail with the email package, within limits on its size, and decoding its text."""

import binascii
import codecs
import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesFeedParser
from email.policy import Compat32
from typing import Any, cast

from pbm.common.errors import PbmError
from pbm.common.text import decode

MAX_DEPTH = 20
MAX_PARTS = 500
MAX_HEADERS = 5000  # Of all parts together.
MAX_HEADER_BYTES = 2**19  # Of all parts together.
MAX_FIELD = 2000  # Characters that are read of any one header.
MAX_PARAMETERS = 40  # Parameters that are read of any one header.
MAX_LINE_BYTES = 8 * 2**20
MAX_RAW_LINES = 200_000  # Not counting those of files that are passed over.
USUAL_DEPTH = 3  # The parser tries a line at every level, so one that lies deeper counts for more.

_LEAD = re.compile(rb"(?:\xef\xbb\xbf)?[\r\n]*")
_WHOLE_LINES = re.compile(rb"(?s).{0,16384}\n|[^\n]+\n?")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")  # Notes apps paste the last two.
_UNSTORABLE = re.compile(r"\A\ufeff|[\x00\ud800-\udfff]")
_ENCODED_WORDS = re.compile(r"(?:=\?[\w*.:-]+\?[bq]\?[ ->@-~]*\?=(?:\s+(?==\?))?)+", re.I | re.A)
_NOT_BASE64 = re.sub(rb"[A-Za-z0-9+/=]", b"", bytes(range(256)))
# Mail programs put these labels on UTF-8 too, so they count as no label.
_DEFAULT_CHARSETS = ("ascii", "iso8859-1", "cp1252")
# Python has codecs by these names, but they are not charsets.
_NOT_CHARSETS = ("unicode-escape", "raw-unicode-escape", "punycode", "idna")


class Unreadable(PbmError):
    """Not a mail, or one past a limit."""


class Part(Message):
    """A letter or one of its parts. Its own methods give text that is safe to store."""

    depth = 0
    clipped = False  # Of the letter: it is past a limit on lines, and only its start was parsed.
    source = b""  # Of the letter: the bytes that were parsed.
    _payload: Any

    def all(self, name: str) -> list[str]:
        """The whole value of each header of this name, topmost first, with only its ASCII kept."""
        values = (value for key, value in self.raw_items() if key.lower() == name)
        return [re.sub(r"[^\t -~]", "", value) for value in values]

    def first(self, name: str) -> str:
        """The value of the topmost header of this name, or nothing if there is none."""
        return _from_8_bit(self.get(name, ""))

    def keyword(self, name: str) -> str:
        """The value in lower case, without parameters or comments."""
        return re.split(r"[^!-'*-:<-~]", self.get(name, ""), maxsplit=1)[0].lower()

    def parameter(self, name: str, key: str) -> str:
        try:
            value = self.get_param(key, "", name)
        except (TypeError, ValueError):  # Pieces that are numbered wrongly.
            return ""
        if isinstance(value, tuple):
            return decode_text(value[2].encode("latin-1", "surrogateescape"), value[0] or "")
        return _from_8_bit(value)

    def get_content_type(self) -> str:
        kind = self.keyword("content-type").replace("/global-", "/")
        return kind if kind.count("/") == 1 else "text/plain"

    def get_content_maintype(self) -> str:
        """Calls an attached mail "application", so that the parser treats it as any other file."""
        kind = super().get_content_maintype()
        return "application" if kind == "message" else kind

    @property
    def content_type(self) -> str:
        lost_boundary = self.get_content_maintype() == "multipart" and not self.children
        return "text/plain" if lost_boundary else self.get_content_type()

    @property
    def children(self) -> list["Part"]:
        return self._payload if self.is_multipart() else []

    @property
    def filename(self) -> str:
        name = self.parameter("content-disposition", "filename")
        return header_text(name or self.parameter("content-type", "name"))

    @property
    def is_text(self) -> bool:
        """Whether it is plain text, by its name if that has an ending."""
        name = self.filename.lower()
        return name.endswith(".txt") or (self.content_type == "text/plain" and "." not in name)

    def is_passed_over(self) -> bool:
        """Whether it is a picture or another file of which only the name is wanted."""
        is_file = self.get_content_maintype() in ("image", "audio", "video", "application")
        return is_file and not self.is_text

    def encoded(self) -> bytes:
        """The body as it stands in the letter."""
        return b"" if self.children else (self._payload or "").encode("ascii", "surrogateescape")

    def content(self) -> bytes:
        """The body's bytes, with base64 or quoted-printable undone."""
        if self.keyword("content-transfer-encoding") != "base64":
            return cast(bytes, self.get_payload(decode=True) or b"")
        # Some programs pad every line. get_payload() stops at the first padding, with no error,
        # and would lose every order after it.
        runs = self.encoded().translate(None, _NOT_BASE64).split(b"=", MAX_RAW_LINES)
        whole = (run[:-1] if len(run) % 4 == 1 else run for run in runs[:MAX_RAW_LINES] if run)
        return b"".join(binascii.a2b_base64(run + b"==") for run in whole)


class _Unparsed(Compat32):
    """Leaves headers as text. The newer policies take seconds over some, and raise on others."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = re.sub(r"[\r\n\0]", "", value[:MAX_FIELD]).strip()
        return ";".join(value.split(";")[:MAX_PARAMETERS])


def parse(raw: bytes) -> Part:
    """Parses a mail. Past a limit on lines it is clipped; past any other it is Unreadable.

    The parser has no limits of its own, so it is fed a piece at a time, and each part and header is
    counted as it is added.
    """
    parts: list[Part] = []
    headers = header_bytes = 0

    class Counted(Part):
        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            parts.append(payload)
            _at_most(MAX_DEPTH, payload.depth, "levels of nested parts")
            _at_most(MAX_PARTS, len(parts) + 1, "parts")
            super().attach(payload)

        def set_raw(self, name: str, value: str) -> None:
            nonlocal headers, header_bytes
            headers, header_bytes = headers + 1, header_bytes + len(name) + len(value)
            _at_most(MAX_HEADERS, headers, "headers")
            _at_most(MAX_HEADER_BYTES, header_bytes, "bytes of headers")
            super().set_raw(name, value)

    parser = BytesFeedParser(Counted, policy=_Unparsed())
    lines, clipped, fed = 0.0, False, []
    for found in _WHOLE_LINES.finditer(raw, _LEAD.match(raw).end()):  # type: ignore[union-attr]
        if clipped := found.end() - found.start() > MAX_LINE_BYTES:
            break
        piece = found[0]
        # An attached file's lines do not count against the limit, so the parser is not given them:
        # it needs over 300 MB for the largest letter. With no boundary, they are all one file's.
        if parts and b"--" not in piece and parts[-1].is_passed_over():
            continue
        ends = max(piece.count(b"\n"), piece.count(b"\r"))
        depth = parts[-1].depth if parts else 0
        lines += ends * max(1, depth / USUAL_DEPTH)
        if clipped := lines > MAX_RAW_LINES:
            break
        parser.feed(piece)
        fed.append(piece)
    root = cast(Part, parser.close())
    root.clipped, root.source = clipped, b"".join(fed)
    return root


def _at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Unreadable(
            f"The letter has more than {limit:,} {what}; send the orders in a new, plain mail."
        )


def decode_text(data: bytes, label: str) -> str:
    """The bytes as text that can be stored: plain line endings, and no NULs or surrogates."""
    return _UNSTORABLE.sub("", _LINE_END.sub("\n", _by_label_or_content(data, label)))


def _by_label_or_content(data: bytes, label: str) -> str:
    """The bytes as text. A label that is unknown, or that they do not fit, counts as no label."""
    with suppress(LookupError, ValueError):
        charset = codecs.lookup(label.lower().removeprefix("x-").replace("cp-", "cp")).name
        if charset not in _DEFAULT_CHARSETS + _NOT_CHARSETS:
            return data.decode(charset)
    return decode(data)


def _from_8_bit(value: str) -> str:
    """Decodes a header's 8-bit bytes, which the parser leaves as surrogates (RFC 6532)."""
    return decode_text(value.encode("utf-8", "surrogateescape"), "utf-8")


def header_text(value: str) -> str:
    """A header's value on one line, with its encoded words decoded (RFC 2047)."""
    text = _ENCODED_WORDS.sub(lambda words: _decode_words(words[0]), value)
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip()


def _decode_words(words: str) -> str:
    try:
        pieces = decode_header(words)
    except HeaderParseError:
        return words
    return "".join(
        piece if isinstance(piece, str) else decode_text(piece, (charset or "").partition("*")[0])
        for piece, charset in pieces
    )
