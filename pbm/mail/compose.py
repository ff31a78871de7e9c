"""Writing a mail as bytes: 7-bit, CRLF, and the same for the same arguments.

EmailMessage takes longer to write a mail than a server takes to accept it, so the few shapes
that the game needs are written directly. The tests read them back with the email package.
"""

import binascii
import re
import struct
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from email.utils import format_datetime
from urllib.parse import quote

from msgspec import Struct

from pbm.errors import PbmError
from pbm.text import is_address

MAX_SUBJECT = 400  # Characters, as are the next two.
MAX_NAME = 100
MAX_ADDRESS = 254
MAX_REFERENCES = 20

_MESSAGE_ID = re.compile(r"<(?!.*=\?)[!-;=?-~]{1,900}>")
_CONTENT_TYPE = re.compile(r"(?!multipart/|message/)[\w.+-]{1,30}/[\w.+-]{1,100}", re.ASCII)
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_OVERLONG = re.compile(rb"(=(?:20|09)\n)(?<=[^\n]{77}\n)")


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
        if not is_address(address) or len(address) > MAX_ADDRESS:
            raise PbmError(f"{address!r} is not a mail address; write it as name@example.org.")
    if not _MESSAGE_ID.fullmatch(message_id):
        raise ValueError(f"{message_id!r} is not a Message-ID")
    answers = in_reply_to is not None or kind == "receipt"
    headers = [
        f"From:{_display_name(sender_name)} <{sender}>",
        f"To: {recipient}",
        f"Subject: {_unstructured(subject)}",
        f"Date: {format_datetime(date if date.tzinfo else date.replace(tzinfo=UTC))}",
        f"Message-ID: {message_id}",
        *_thread(message_id, in_reply_to, references),
        f"Auto-Submitted: {'auto-replied' if answers else 'auto-generated'}",
        "X-Auto-Response-Suppress: OOF, AutoReply, RN, NRN",  # Bounces are still wanted.
        f"X-PBM-Kind: {_unstructured(kind)}",
        "MIME-Version: 1.0\r\n",
    ]
    body = _text_part(text)
    if html is not None:
        body = _multipart("alternative", [body, _base64_part("text/html", "", _utf8(html))])
    if attachments:
        body = _multipart("mixed", [body, *map(_attached, attachments)])
    return b"".join(["\r\n".join(headers).encode("ascii"), *body])


def _thread(own: str, in_reply_to: str | None, references: Sequence[str]) -> Iterator[str]:
    """Its own ID ends References, from where a reply copies it even if Message-ID is replaced."""
    parent = [in_reply_to] if in_reply_to and _MESSAGE_ID.fullmatch(in_reply_to) else []
    chain = [one for one in references if one not in parent and _MESSAGE_ID.fullmatch(one)]
    chain += [*parent, own]
    del chain[1 : 1 - MAX_REFERENCES]  # The root and the latest are what threading needs.
    if parent:
        yield f"In-Reply-To: {parent[0]}"
    yield "References: " + "\r\n ".join(chain)


def _one_line(text: str, limit: int) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()[:limit].rstrip()


def _unstructured(text: str) -> str:
    text = _one_line(text, MAX_SUBJECT)
    if not text.isascii() or "=?" in text or re.search(r"\S{66}", text):
        return _encoded_words(text, 39)
    return "\r\n ".join(re.findall(r"(\S.{0,64})(?: |$)", text))


def _display_name(name: str) -> str:
    name = _one_line(name, MAX_NAME)
    if not name.isascii() or "=?" in name:
        return f" {_encoded_words(name, 42)}\r\n"
    return ' "{}"'.format(re.sub(r'["\\]', r"\\\g<0>", name)) if name else ""


def _encoded_words(text: str, size: int) -> str:
    """RFC 2047 words of at most `size` bytes, never parting the bytes of a character."""
    chunks = re.findall(rb"(?s).{1,%d}(?![\x80-\xbf])" % size, text.encode())
    encoded = (binascii.b2a_base64(chunk, newline=False).decode() for chunk in chunks)
    return "\r\n ".join(f"=?utf-8?b?{word}?=" for word in encoded)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _text_part(text: str) -> list[bytes]:
    data = _utf8(text)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    encoded = binascii.b2a_qp(data if data.endswith(b"\n") else data + b"\n")
    encoded = _OVERLONG.sub(rb"=\n\1", encoded)  # b2a_qp overruns when it escapes a last space.
    return [
        b"Content-Type: text/plain; charset=utf-8\r\n"
        b"Content-Transfer-Encoding: quoted-printable\r\n\r\n",
        encoded.replace(b"\n", b"\r\n"),
    ]


def _base64_part(content_type: str, headers: str, data: bytes) -> list[bytes]:
    charset = "; charset=utf-8" if content_type.startswith("text/") else ""
    head = f"Content-Type: {content_type}{charset}\r\n{headers}Content-Transfer-Encoding: base64"
    encoded = binascii.b2a_base64(data, newline=False)
    whole, rest = divmod(len(encoded), 76)
    # Several times faster than slicing the lines in Python, as base64.encodebytes does.
    lines = struct.Struct("76s" * whole + (f"{rest}s" if rest else "")).unpack(encoded)
    return [head.encode(), b"\r\n\r\n", b"\r\n".join(lines), b"\r\n"]


def _attached(attachment: Attachment) -> list[bytes]:
    content_type = attachment.content_type.partition(";")[0].strip().lower()
    if not _CONTENT_TYPE.fullmatch(content_type):
        content_type = "application/octet-stream"
    name = _one_line(attachment.name, MAX_NAME)
    if re.fullmatch(r"[\w .,()+-]{0,60}", name, re.ASCII):
        parameters = [f'filename="{name}"']
    else:  # RFC 2231, in pieces short enough for a line even if each character takes four bytes.
        pieces = [quote(name[at : at + 4], safe="") for at in range(0, len(name), 4)]
        pieces[0] = "utf-8''" + pieces[0]
        parameters = [f"filename*{number}*={piece}" for number, piece in enumerate(pieces)]
    disposition = ";\r\n ".join(["Content-Disposition: attachment", *parameters])
    return _base64_part(content_type, disposition + "\r\n", attachment.data)


def _multipart(subtype: str, parts: list[list[bytes]]) -> list[bytes]:
    boundary = f"=_{subtype}"  # Neither base64 nor quoted-printable can hold "=_".
    pieces = [f'Content-Type: multipart/{subtype}; boundary="{boundary}"\r\n'.encode()]
    for part in parts:
        pieces += [f"\r\n--{boundary}\r\n".encode(), *part]
    return [*pieces, f"\r\n--{boundary}--\r\n".encode()]
