"""Reading a notice that a mail was not delivered: which mail it was, and whose fault."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from pbm.common.link_tokens import key_in, last_key_in
from pbm.common.text import is_address
from pbm.mail.delivery import blames_the_reader
from pbm.mail.mime import Part, header_text

MAX_BOUNCES = 100
_REPORT_LENGTH = 100_000
_REASON_LENGTH = 300

_RETURNED_TYPES = ("message/rfc822", "text/rfc822-headers", "message/global", "message/headers")
_RETURNED_STARTS = re.compile(r"(?im)^(received|return-path|dkim-signature|message-id|from):")
_MAIL_SYSTEM = re.compile(r"(?i)\b(mailer-daemon|postmaster)\b")
_DELAY = re.compile(r"(?i)delay|will (retry|keep trying)|not yet been delivered|incomplete")
# These are narrower than the words of a refusal in delivery.py, since the reader's server may
# have written them, and its "quota" or "blocked" says nothing of the game's account.
_OVER_LIMIT = re.compile(
    r"(?i)\b5\.4\.5\b|\b5\.1\.90\b|\b5\.7\.23[23]\b|limit for (sending|message recipients)"
    r"|(sending|submission|relay|sender'?s?) ?(quota|limit)"
)
_BLOCKED = re.compile(
    r"(?i)answer/69585|\b5\.7\.(50[1-3]|705|708|750)\b|bad outbound sender|outbound ?spam"
    r"|(your|sending|sender'?s?) account (is|was|has been) (\w+ )?(block|suspend|disabl|restrict)"
    r"|sending (is |has been )?(paused|suspended|disabled)"
)
_MAILBOX_FULL = re.compile(r"(?i)\b[45]\.2\.2\b|(mail|in)box.{0,20}full|quota|storage")


class Bounce(Struct, frozen=True):
    address: str  # Empty if the notice names no reader.
    reason: str

    @property
    def cause(self) -> Literal["limit", "blocked", "reader", "unknown"]:
        if _OVER_LIMIT.search(self.reason):
            return "limit"
        if _BLOCKED.search(self.reason):
            return "blocked"
        if blames_the_reader(self.reason) or _MAILBOX_FULL.search(self.reason):
            return "reader"
        return "unknown"


def bounces(root: Part, text: str) -> tuple[Bounce, ...]:
    """The failures that an automatic mail reports. A warning of delay reports none."""
    # What the returned mail says is no part of the notice.
    words = _RETURNED_STARTS.split(text[:_REPORT_LENGTH], maxsplit=1)[0]
    reports = [part for part in root.walk() if part.content_type.endswith("delivery-status")]
    found = _reported(reports[0], words) if reports else _told(root, words)
    by_address = {one.address: one for one in found if is_address(one.address)}
    if by_address or reports:
        return tuple(by_address.values())[:MAX_BOUNCES]
    # Gmail's notice of its limit is a plain reply from the mail system.
    reason = _line_about_account(words)
    if reason and _MAIL_SYSTEM.search(root.first("from")) and not _DELAY.search(words):
        return (Bounce("", _reason(reason)),)
    return ()


def returned_keys(root: Part, text: str) -> tuple[str, ...]:
    """How the Message-ID of the mail that bounced may begin, the likeliest first.

    A relay may have replaced that ID, but it also ends the mail's References, and is in its links.
    Only the last of a header counts, since the others belong to earlier mails of the thread.
    """
    parts = [part.content() for part in root.walk() if part.content_type in _RETURNED_TYPES]
    returned = (parts[0].decode("latin-1") if parts else text)[:_REPORT_LENGTH]
    headers = [
        *re.findall(r"(?im)^(?:x-[\w-]{1,40}-)?message-id:(.*(?:\n[ \t].*)*)", returned)[:2],
        *re.findall(r"(?im)^references:(.*(?:\n[ \t].*)*)", returned)[:1],
        *root.all("in-reply-to")[:1],
        *root.all("references")[:1],
    ]
    keys = [key for header in headers if (key := last_key_in(header))]
    if not keys and (token := key_in(returned)):
        return (token,)
    return tuple(dict.fromkeys(keys))


def _reported(report: Part, words: str) -> Iterator[Bounce]:
    """RFC 3464: a paragraph of fields for each recipient."""
    about_account = _line_about_account(words)
    for fields in report.children:
        if fields.keyword("action") == "failed":
            # The original is the address in the roster; the final one is where it forwards to.
            recipient = fields.first("original-recipient") or fields.first("final-recipient")
            why = fields.first("diagnostic-code") or about_account or fields.first("status")
            address = recipient.rpartition(";")[2].strip(" <>")
            yield Bounce(address, _reason(re.sub(r"^[\w-]+;", "", why)))


def _told(root: Part, words: str) -> Iterator[Bounce]:
    """Exim names the failures in a header, and qmail in its text."""
    reply = re.search(r"\b5\d\d[ -].*", words)
    reason = _reason(reply[0] if reply else _line_about_account(words))
    for address in re.findall(r"[^\s,<>]+", root.first("x-failed-recipients")):
        yield Bounce(address, reason)
    if re.search(r"permanent error|unable to deliver your message", words[:1000], re.I):
        for address, why in re.findall(r"^<([^<>\s]+)>:\n(.*)", words, re.M):
            yield Bounce(address, _reason(why))


def _line_about_account(words: str) -> str:
    lines = words.splitlines()
    return next((line for line in lines if _OVER_LIMIT.search(line) or _BLOCKED.search(line)), "")


def _reason(text: str) -> str:
    return header_text(text[:_REASON_LENGTH]) or "no reason was given"
