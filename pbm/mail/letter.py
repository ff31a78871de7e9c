"""Reading a raw mail: who sent it, what it answers, and what he wrote."""

import re
from collections.abc import Sequence

from msgspec import Struct

from pbm.common.link_tokens import key_in, pasted_key_in, without_button_links, without_token
from pbm.common.reading_limit import ReadingLimit
from pbm.common.text import ascii_address, is_address
from pbm.mail.automatic import Stamp, automatic_reason, stamp_on
from pbm.mail.body import AttachedText, Contents
from pbm.mail.bounces import Bounce, bounces, returned_keys
from pbm.mail.forgery import forgery
from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.mime import Part, Unreadable, header_text, parse
from pbm.mail.own_words import find_own_words
from pbm.mail.quotes import Parts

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
    stamp: Stamp | None = None
    unreached: tuple[str, ...] = ()  # The names of the attached texts beyond that line.
    tapped: str | None = None  # How the Message-ID begins of the mail whose link wrote it.
    returned: tuple[str, ...] = ()  # Likewise of the mail that bounced, the likeliest first.


def read_letter(
    raw: bytes, *, provider: str | None = None, known: GameKnowledge | None = None
) -> Letter:
    """`provider` is the name under which the GM's provider signs Authentication-Results."""
    return letter_of(parse(raw), provider=provider, known=known)


def letter_of(
    root: Part, *, provider: str | None = None, known: GameKnowledge | None = None
) -> Letter:
    if not any(name in root for name in _OF_ANY_MAIL):
        raise Unreadable("This is not a mail, for it has no headers; send the orders in a mail.")
    contents = Contents(root)
    name, address = _sender(root)
    in_reply_to = _message_ids(root, "in-reply-to")
    references = _message_ids(root, "references")
    thread = references + in_reply_to
    whole = find_own_words(
        without_button_links(contents.text), known or GameKnowledge(), thread, address
    )
    body, attached, cut = _allowed(whole, contents.attached)
    automatic = automatic_reason(root, body.own)
    failures = bounces(root, contents.text) if automatic else ()
    subject = header_text(root.first("subject"))
    return Letter(
        sender=address,
        sender_name=name,
        subject=without_token(subject),
        message_id=next(iter(_message_ids(root, "message-id")), None),
        in_reply_to=in_reply_to,
        references=references,
        body=body,
        attached=attached,
        unread=tuple(contents.unread),
        automatic=automatic,
        own="x-pbm-kind" in root,
        bounces=failures,
        returned=returned_keys(root, contents.text) if failures else (),
        forged=forgery(root.all("authentication-results"), provider) if provider else None,
        clipped=contents.clipped,
        cut=cut,
        stamp=stamp_on(root),
        unreached=tuple(one.name for one in contents.attached[len(attached) :]),
        tapped=key_in(subject) or pasted_key_in(contents.text),
    )


def _allowed(
    whole: Parts, attached: Sequence[AttachedText]
) -> tuple[Parts, tuple[AttachedText, ...], bool]:
    """The body and the attached texts within the reading limit, and whether his words were cut."""
    allowance = ReadingLimit()
    take = allowance.take
    own = take(whole.own)
    reached = tuple(
        AttachedText(one.name, take(one.text)) for one in attached if not allowance.spent
    )
    cut = allowance.spent
    # Signatures and quotes are never obeyed, so they get what is left, and a cut is not reported.
    signature, strays, quoted = map(take, (whole.signature, whole.foreign, whole.quoted))
    foreign = quoted if whole.unsure else strays
    return Parts(own, quoted, signature, foreign, whole.unsure, whole.left_out), reached, cut


def _sender(root: Part) -> tuple[str, str]:
    """The name and the address.

    On Python 3.11.7, email.utils.getaddresses() makes two senders of `Roux, Anne <a@example.org>`
    and five of `Anne [Paris] <a@example.org>`, and raises RecursionError on 600 brackets.
    """
    value = root.first("from")
    bare = _QUOTED_OR_COMMENT.sub(" ", value)
    words = re.split(r"[\s,;:<>]+", bare)
    addresses = {ascii_address(word).lower(): word for word in words if "@" in word}
    if len(root.all("from")) != 1 or len(addresses) != 1:
        return "", ""
    (written,) = addresses.values()
    address = ascii_address(written)
    bracketed = re.findall(r"<([^<>]*)>", bare)
    if not is_address(address) or any("@" not in one for one in bracketed[-1:]):
        return "", ""
    name = value.rpartition("<")[0] if bracketed else value.replace(written, "").strip(" ()")
    return header_text(re.sub(r'\\(.)|"', r"\1", name)), address


def _message_ids(root: Part, name: str) -> tuple[str, ...]:
    value = " ".join(root.all(name))
    ids = ["".join(one.split()) for one in _MESSAGE_ID.findall(value)]  # Some fold inside one.
    if not ids and re.fullmatch(r"[^\s<>@]{1,450}@[^\s<>@]{1,450}", value):
        ids = [f"<{value}>"]
    del ids[1 : 1 - MAX_THREAD]
    return tuple(ids)
