"""Writing a mail as bytes: 7-bit, CRLF, and the same for the same arguments."""

import base64
import binascii
import email.policy
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from email.header import Header
from email.message import MIMEPart
from email.utils import format_datetime, formataddr
from functools import lru_cache

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.text import is_address

MAX_SUBJECT = 400  # Characters, as is the next.
MAX_NAME = 100
MAX_REFERENCES = 20

_MESSAGE_ID = re.compile(r"<(?!.*=\?)[!-;=?-~]{1,900}>")
_CONTENT_TYPE = re.compile(r"(?!multipart/|message/)[\w.+-]{1,30}/[\w.+-]{1,100}", re.ASCII)
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
# Headers are set raw and left so. Otherwise the email package would obey an encoded word that a
# player typed, line breaks and all, and would break up a long Message-ID.
_POLICY = email.policy.SMTP.clone(max_line_length=76, refold_source="none")
_BODY = "\0"  # Keeps a body's place. No header can hold it.
_LARGE, _LONGEST_LINE = 10_000, 998
_SEVEN_BIT = bytes([10, *range(32, 127)])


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
        "Subject": _as_text(_one_line(subject, MAX_SUBJECT)),
        "Date": format_datetime(date if date.tzinfo else date.replace(tzinfo=UTC)),
        "Message-ID": message_id,
        "In-Reply-To": parent,
        "References": "\n ".join(_thread(references, parent, message_id)),
        "Auto-Submitted": "auto-replied" if answers else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # Bounces are still wanted.
        "X-PBM-Kind": _as_text(_one_line(kind, MAX_NAME)),
        "MIME-Version": "1.0",
    }
    pages = [] if html is None else [_page(html)]
    mail = _frame([encoding for encoding, _ in pages], attachments)
    for name, value in headers.items():
        if value is not None:
            mail.set_raw(name, value)
    # The email package encodes and writes a body line by line in Python, which takes 12 ms for a
    # gazette of 300 KB. So it writes the frame, and binascii fills that in.
    files = (_shared_base64(one.data) for one in attachments)
    bodies = [_quoted_printable(text), *(body for _, body in pages), *files, b""]
    pieces = mail.as_bytes().split(_BODY.encode())
    return b"".join(piece + body for piece, body in zip(pieces, bodies, strict=True))


def _page(html: str) -> tuple[str, bytes]:
    """Its encoding, and its body. A large one that is fit to go as it is saves a quarter."""
    data = html.encode(errors="replace")
    if len(data) > _LARGE and not data.translate(None, _SEVEN_BIT) and b"=_" not in data:
        lines = data.split(b"\n")
        if max(map(len, lines)) <= _LONGEST_LINE:
            return "7bit", b"\r\n".join(lines)
    return "base64", _base64(data)


def _frame(html_encodings: Sequence[str], attachments: Sequence[Attachment]) -> MIMEPart:
    """The boundaries can be fixed, since no body can hold "=_"."""
    mail = _part("text/plain", "quoted-printable")
    for encoding in html_encodings:
        mail = _multipart("alternative", mail, _part("text/html", encoding))
    return _multipart("mixed", mail, *map(_attached, attachments)) if attachments else mail


def _multipart(kind: str, *parts: MIMEPart) -> MIMEPart:
    whole = MIMEPart(_POLICY)
    whole.set_raw("Content-Type", f'multipart/{kind}; boundary="=_{kind}"')
    whole.set_payload([*parts])
    return whole


def _part(kind: str, encoding: str) -> MIMEPart:
    part = MIMEPart(_POLICY)
    part.set_raw("Content-Type", kind + '; charset="utf-8"' * kind.startswith("text/"))
    part.set_raw("Content-Transfer-Encoding", encoding)
    part.set_payload(_BODY)
    return part


def _attached(file: Attachment) -> MIMEPart:
    kind = file.content_type.partition(";")[0].strip().lower()
    part = _part(kind if _CONTENT_TYPE.fullmatch(kind) else "application/octet-stream", "base64")
    name = _one_line(file.name, MAX_NAME).replace("=?", "=_")
    part.add_header("Content-Disposition", "attachment", filename=name)
    return part


def _quoted_printable(text: str) -> bytes:
    lines = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    encoded = binascii.b2a_qp(lines.removesuffix(b"\n") + b"\n")
    # binascii escapes a blank at a line's end without counting it against the line's length.
    return re.sub(rb"=(20|09)\n", rb"=\n=\1\n", encoded).replace(b"\n", b"\r\n")


def _base64(data: bytes) -> bytes:
    return base64.encodebytes(data).replace(b"\n", b"\r\n")


_shared_base64 = lru_cache(maxsize=1)(_base64)  # Every copy of a gazette has the same attachment.


def _thread(references: Sequence[str], parent: str | None, own: str) -> list[str]:
    """Its own ID ends References, from where a reply copies it even if Message-ID is replaced."""
    chain = [one for one in references if one != parent and _MESSAGE_ID.fullmatch(one)]
    chain += [parent, own] if parent else [own]
    del chain[1 : 1 - MAX_REFERENCES]  # The root and the latest are what threading needs.
    return chain


def _one_line(text: str, limit: int) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()[:limit].rstrip()


def _as_text(text: str) -> str:
    is_plain = text.isascii() and not re.search(r"=\?|\S{66}", text)
    return Header(text, "us-ascii" if is_plain else "utf-8", header_name="Subject").encode()


def _mailbox(name: str, address: str) -> str:
    if name.isascii() and "=?" not in name:
        return formataddr((name, address))
    return f"{_as_text(name)}\n <{address}>"
