"""A letter's parts, as the email package finds them, within limits that it does not have itself."""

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
MAX_HEADERS = 5000  # Of all parts together, as is the next.
MAX_HEADER_BYTES = 2**19
MAX_FIELD = 2000  # Characters that are read of any one header,
MAX_PARAMETERS = 40  # and parameters.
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
        """Each such header, whole, topmost first. These are for headers that hold ASCII."""
        values = (value for key, value in self.raw_items() if key.lower() == name)
        return [re.sub(r"[^\t -~]", "", value) for value in values]

    def first(self, name: str) -> str:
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
        """So that the parser leaves an attached mail shut, like any other file."""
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
        if self.keyword("content-transfer-encoding") != "base64":
            return cast(bytes, self.get_payload(decode=True) or b"")
        # Some programs pad every line. Of two such lines of orders, get_payload() gave only the
        # first, and no error.
        runs = self.encoded().translate(None, _NOT_BASE64).split(b"=", MAX_RAW_LINES)
        whole = (run[:-1] if len(run) % 4 == 1 else run for run in runs[:MAX_RAW_LINES] if run)
        return b"".join(binascii.a2b_base64(run + b"==") for run in whole)


class _Unparsed(Compat32):
    """Headers as they came. The newer policies take seconds over some, and raise on others."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = re.sub(r"[\r\n\0]", "", value[:MAX_FIELD]).strip()
        return ";".join(value.split(";")[:MAX_PARAMETERS])


def parse(raw: bytes) -> Part:
    """Lines are counted before the parser is fed them, and the rest before it may keep them."""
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

    parser, lines, clipped, fed = BytesFeedParser(Counted, policy=_Unparsed()), 0.0, False, []
    for found in _WHOLE_LINES.finditer(raw, _LEAD.match(raw).end()):  # type: ignore[union-attr]
        if clipped := found.end() - found.start() > MAX_LINE_BYTES:
            break
        piece = found[0]
        # The parser takes over a second on 25 MB of photographs. With no boundary in these lines,
        # they are all the same file's.
        if parts and b"--" not in piece and parts[-1].is_passed_over():
            continue
        ends = max(piece.count(b"\n"), piece.count(b"\r"))
        lines += ends * max(1, parts[-1].depth / USUAL_DEPTH if parts else 0)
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
    """The parser leaves a header's 8-bit bytes as surrogates. RFC 6532 makes them UTF-8."""
    return decode_text(value.encode("utf-8", "surrogateescape"), "utf-8")


def header_text(value: str) -> str:
    """On one line, with its RFC 2047 words decoded."""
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
