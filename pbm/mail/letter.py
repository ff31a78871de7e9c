"""Reading a raw mail: who sent it, what it answers, and what he wrote."""

import re

from msgspec import Struct

from pbm.mail.automatic import Bounce, automatic_reason, bounces
from pbm.mail.body import AttachedText, Contents
from pbm.mail.charsets import decode_header
from pbm.mail.forgery import forgery
from pbm.mail.mime import Headers, Unreadable, parse
from pbm.mail.quotes import Parts
from pbm.mail.words import Known, sort_words
from pbm.text import is_address

__all__ = ["AttachedText", "Bounce", "Letter", "Parts", "Unreadable", "read_letter"]

MAX_THREAD = 100  # Message-IDs kept from one header: the first and the latest.

_OF_ANY_MAIL = ("from", "to", "date", "message-id", "received", "return-path", "subject")
_MESSAGE_ID = re.compile(r"<[^<>]{1,900}>")
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()]*\)')


class Letter(Struct, frozen=True, kw_only=True):
    sender: str  # A bare address as he spelt it, or "" if there is none or are several.
    sender_name: str
    subject: str
    message_id: str | None
    in_reply_to: tuple[str, ...]
    references: tuple[str, ...]
    body: Parts
    attached: tuple[AttachedText, ...]
    unread: tuple[str, ...]  # The names of the other attachments.
    automatic: str | None  # What kind of automatic mail it is, and how that shows.
    own: bool  # A game sent it.
    bounces: tuple[Bounce, ...]
    forged: str | None
    clipped: bool  # Its text is over the limit, and only the start is here.
    # Its last text, the body or an attachment, ends with the first line past the allowance.
    cut: bool = False
    unreached: tuple[str, ...] = ()  # The names of the attached texts beyond that line.


def read_letter(raw: bytes, *, provider: str | None = None, known: Known | None = None) -> Letter:
    """`provider` is the name under which the GM's provider signs Authentication-Results."""
    root = parse(raw)
    headers = root.headers
    if not any(name in headers for name in _OF_ANY_MAIL):
        raise Unreadable("This is not a mail, for it has no headers; send the orders in a mail.")
    contents = Contents(root)
    automatic = automatic_reason(root)
    name, address = _sender(headers)
    in_reply_to = _message_ids(headers, "in-reply-to")
    references = _message_ids(headers, "references")
    texts = [one.text for one in contents.attached]
    words = sort_words(contents.text, texts, known or Known(), references + in_reply_to)
    attached = [
        AttachedText(one.name, text)
        for one, text in zip(contents.attached, words.attached, strict=False)
    ]
    return Letter(
        sender=address,
        sender_name=name,
        subject=decode_header(headers.first("subject")),
        message_id=next(iter(_message_ids(headers, "message-id")), None),
        in_reply_to=in_reply_to,
        references=references,
        body=words.body,
        attached=tuple(attached),
        unread=tuple(contents.unread),
        automatic=automatic,
        own="x-pbm-kind" in headers,
        bounces=bounces(root, contents.text) if automatic else (),
        forged=forgery(headers.all("authentication-results"), provider) if provider else None,
        clipped=contents.clipped,
        cut=words.cut,
        unreached=tuple(one.name for one in contents.attached[len(attached) :]),
    )


def _sender(headers: Headers) -> tuple[str, str]:
    """The name and the address. email.utils differs between releases on an unquoted comma."""
    value = headers.first("from")
    bare = _QUOTED_OR_COMMENT.sub(" ", value)
    words = re.split(r"[\s,;:<>]+", bare)
    addresses = {word.lower(): word for word in words if "@" in word}
    if len(headers.all("from")) != 1 or len(addresses) != 1:
        return "", ""
    (address,) = addresses.values()
    bracketed = re.findall(r"<([^<>]*)>", bare)
    if not is_address(address) or any("@" not in one for one in bracketed[-1:]):
        return "", ""
    name = value.rpartition("<")[0] if bracketed else value.replace(address, "").strip(" ()")
    return decode_header(re.sub(r'\\(.)|"', r"\1", name)), address


def _message_ids(headers: Headers, name: str) -> tuple[str, ...]:
    value = " ".join(headers.all(name))
    ids = ["".join(one.split()) for one in _MESSAGE_ID.findall(value)]  # Some fold inside one.
    if not ids and re.fullmatch(r"[^\s<>@]{1,450}@[^\s<>@]{1,450}", value):
        ids = [f"<{value}>"]
    del ids[1 : 1 - MAX_THREAD]
    return tuple(ids)
