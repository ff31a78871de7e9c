"""Writing a mail as bytes: 7-bit, CRLF, and the same for the same arguments."""

import base64
import email.policy
import io
import quopri
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from email.generator import BytesGenerator
from email.header import Header
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import MIMEPart
from email.utils import format_datetime, formataddr
from functools import lru_cache

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.text import is_address

# In characters.
MAX_SUBJECT = 400
MAX_NAME = 100

MAX_REFERENCES = 20

_MESSAGE_ID = re.compile(r"<(?!.*=\?)[!-;=?-~]{1,900}>")
_CONTENT_TYPE = re.compile(r"(?!multipart/|message/)[\w.+-]{1,30}/[\w.+-]{1,100}", re.ASCII)
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


class _Headers(HeaderRegistry):
    """The email package parses a part's Content-Type each time that it looks at it."""

    def __init__(self) -> None:
        super().__init__()
        self._parsed = lru_cache(maxsize=64)(super().__call__)

    def __call__(self, name: str, value: str) -> BaseHeader:
        return self._parsed(name, value)


class _Writer(BytesGenerator):
    """The email package writes a part a line at a time, which is half the cost of a gazette."""

    def _write_lines(self, lines: str) -> None:
        self.write(lines.replace("\n", "\r\n"))  # Every part is encoded, so it has no bare CR.


# The mail's own headers are set raw and are not folded again. Otherwise the email package would
# obey an encoded word that a player typed, line breaks and all, and break up a long Message-ID.
_POLICY = email.policy.SMTP.clone(
    max_line_length=76, refold_source="none", header_factory=_Headers()
)
# Boundaries are fixed, so that a mail sent twice is the same mail. They begin with this, which
# neither base64 nor quoted-printable can produce.
_BOUNDARY = "=_"
_LARGE_PAGE = 10_000
# quopri encodes a space that ends a line without seeing whether the line has room for it.
_OVERHANG = re.compile(rb"=(?:20|09)\n(?<=[^\n]{77}\n)")
# What SMTP can carry with no encoding.
_PLAIN_LINES = re.compile(r"(?:[ -~]{0,998}+\n)*+[ -~]{0,998}")


class Attachment(Struct, frozen=True):
    name: str
    content_type: str  # Text is taken to be UTF-8.
    data: bytes


def compose(
    *,
    sender: str,
    sender_name: str,
    recipient: str,
    subject: str,
    message_id: str,
    date: datetime,
    kind: str,
    text: str,
    html: str | None = None,
    attachments: Sequence[Attachment] = (),
    in_reply_to: str | None = None,
    references: Sequence[str] = (),
) -> bytes:
    """A whole mail. Message-IDs have their brackets; a malformed one in a thread is left out."""
    for address in (sender, recipient):
        if not is_address(address):
            raise PbmError(f"{address!r} is not a mail address; write it as name@example.org.")
    if not _MESSAGE_ID.fullmatch(message_id):
        raise ValueError(f"{message_id!r} is not a Message-ID")
    answers = in_reply_to is not None or kind == "receipt"
    parent = in_reply_to if in_reply_to and _MESSAGE_ID.fullmatch(in_reply_to) else None
    headers = {
        "From": _mailbox(_one_line(sender_name, MAX_NAME), sender),
        "To": recipient,
        "Subject": _header_text(_one_line(subject, MAX_SUBJECT)),
        "Date": format_datetime(date if date.tzinfo else date.replace(tzinfo=UTC)),
        "Message-ID": message_id,
        "In-Reply-To": parent,
        "References": "\n ".join(_thread(references, parent, message_id)),
        "Auto-Submitted": "auto-replied" if answers else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # Bounces are still wanted.
        "X-PBM-Kind": _header_text(_one_line(kind, MAX_NAME)),
        "MIME-Version": "1.0",
    }
    mail = _text_part(text)
    if html is not None:
        mail = _multipart("alternative", mail, _html_part(html))
    if attachments:
        mail = _multipart("mixed", mail, *map(_attached, attachments))
    for name, value in headers.items():
        if value is not None:
            mail.set_raw(name, value)
    raw = io.BytesIO()
    _Writer(raw, mangle_from_=False, policy=_POLICY).flatten(mail)
    return raw.getvalue()


def _part(content_type: str, encoding: str, encoded: bytes) -> MIMEPart:
    """`set_content` would encode the text itself, but in Python, and five times as slowly."""
    part = MIMEPart(_POLICY)
    part.set_raw("Content-Type", f'{content_type}; charset="utf-8"')
    part.set_raw("Content-Transfer-Encoding", encoding)
    part.set_payload(encoded.decode())
    return part


def _text_part(text: str) -> MIMEPart:
    lines = text.encode(errors="replace").splitlines()  # UTF-8 has no lone surrogates.
    encoded = quopri.encodestring(b"\n".join(lines) + b"\n")
    return _part("text/plain", "quoted-printable", _OVERHANG.sub(rb"=\n\g<0>", encoded))


def _html_part(html: str) -> MIMEPart:
    """Base64 adds a third, which would take a long ballot past the size at which Gmail clips."""
    if len(html) > _LARGE_PAGE and _needs_no_encoding(html):
        return _part("text/html", "7bit", html.removesuffix("\n").encode() + b"\n")
    return _part("text/html", "base64", base64.encodebytes(html.encode(errors="replace")))


def _needs_no_encoding(text: str) -> bool:
    return _BOUNDARY not in text and _PLAIN_LINES.fullmatch(text) is not None


@lru_cache(maxsize=1)  # Every copy of a gazette has the same attachment.
def _attached(file: Attachment) -> MIMEPart:
    content_type = file.content_type.partition(";")[0].strip().lower()
    if not _CONTENT_TYPE.fullmatch(content_type):
        content_type = "application/octet-stream"
    maintype, subtype = content_type.split("/")
    name = _one_line(file.name, MAX_NAME).replace("=?", "=_")  # It must not be an encoded word.
    params = {"charset": "utf-8"} if maintype == "text" else {}
    part = MIMEPart(_POLICY)
    part.set_content(file.data, maintype, subtype, filename=name, params=params)
    return part


def _multipart(subtype: str, *parts: MIMEPart) -> MIMEPart:
    whole = MIMEPart(_POLICY)
    whole.set_raw("Content-Type", f'multipart/{subtype}; boundary="{_BOUNDARY}{subtype}"')
    for part in parts:
        whole.attach(part)
    return whole


def _thread(references: Sequence[str], parent: str | None, own: str) -> list[str]:
    """The References. The mail's own ID is last, since some providers replace the Message-ID."""
    chain = [one for one in references if one != parent and _MESSAGE_ID.fullmatch(one)]
    chain += [parent, own] if parent else [own]
    del chain[1 : 1 - MAX_REFERENCES]  # The root and the latest are what threading needs.
    return chain


def _one_line(text: str, limit: int) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()[:limit].rstrip()


def _header_text(text: str) -> str:
    """A header's value, encoded unless it is ASCII that can be folded and read back as it is."""
    is_plain = text.isascii() and not re.search(r"=\?|\S{66}", text)
    return Header(text, "us-ascii" if is_plain else "utf-8", header_name="Subject").encode()


def _mailbox(name: str, address: str) -> str:
    if name.isascii() and "=?" not in name:
        return formataddr((name, address))
    return f"{_header_text(name)}\n <{address}>"
