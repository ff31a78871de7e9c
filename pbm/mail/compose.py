"""Writing a mail as bytes: 7-bit, CRLF, and the same for the same arguments."""

import email.policy
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from email.header import Header
from email.message import MIMEPart
from email.utils import format_datetime, formataddr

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
# Headers are set raw and left so. Otherwise the email package would obey an encoded word that a
# player typed, line breaks and all, and would break up a long Message-ID.
_POLICY = email.policy.SMTP.clone(max_line_length=76, refold_source="none")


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
    mail = _body(text, html, attachments)
    for name, value in headers.items():
        if value is not None:
            mail.set_raw(name, value)
    return mail.as_bytes()


def _body(text: str, html: str | None, attachments: Sequence[Attachment]) -> MIMEPart:
    """The boundaries can be fixed, since neither base64 nor quoted-printable can hold "=_"."""
    mail, utf8 = MIMEPart(_POLICY), {"charset": "utf-8"}
    mail.set_content(text.encode(errors="replace").decode(), cte="quoted-printable")
    if html is not None:
        mail.make_alternative("=_alternative")
        mail.add_alternative(html.encode(errors="replace"), "text", "html", params=utf8)
    if attachments:
        mail.make_mixed("=_mixed")
    for one in attachments:
        kind = one.content_type.partition(";")[0].strip().lower()
        kind = kind if _CONTENT_TYPE.fullmatch(kind) else "application/octet-stream"
        name = _one_line(one.name, MAX_NAME).replace("=?", "=_")
        params = utf8 if kind.startswith("text/") else None
        mail.add_attachment(one.data, *kind.split("/"), filename=name, params=params)
    return mail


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
