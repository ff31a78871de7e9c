"""What became of a mail, and what an SMTP server's refusal means for it."""

import re
from enum import StrEnum

from msgspec import Struct


class Fate(StrEnum):
    SENT = "sent"
    DEFERRED = "deferred"  # This mail may go later.
    REFUSED = "refused"  # This mail, or any to this recipient, will never go.
    QUOTA = "quota"  # The provider's cap is reached: no mail will go for a while.


class Delivery(Struct, frozen=True):
    outcome: Fate
    reason: str = ""


_TOO_LARGE = r"^5\.(3\.4|2\.3)\b|(message|mail) (size|(file )?(is )?too (big|large))"

# Providers choose their codes freely, so the words decide. The first match is taken.
# None means that the sending account is at fault, and not this mail.
_MEANINGS: tuple[tuple[str, Fate | None], ...] = (
    (_TOO_LARGE, Fate.REFUSED),
    (r"^5\.4\.5\b|(sending|submission|relay|sender'?s?) ?(quota|limit|rate)", Fate.QUOTA),
    (
        r"^[45]\.2\.2\b|^4\.2\.1\b|(mail|in)box.{0,20}(full|quota|exceed)|over ?quota|storage",
        Fate.DEFERRED,
    ),
    (
        r"quota|rate.?limit|throttl|too (many|much) (e-?mail|mail|messag|recipi|connec)"
        r"|(daily|hourly|messages?|mails?|recipients?|connections?) (rate|limit)"
        r"|per (minute|hour|day)|^[45]\.7\.(28|23[23])\b",
        Fate.QUOTA,
    ),
    (
        r"^5\.1\.[78]\b|^5\.7\.(8|57|60)\b|sendasdenied|not authenticated"
        r"|authentication (is )?required|sender (address )?(rejected|verify failed)"
        r"|client host rejected|relay(ing)? (access )?(is )?(denied|not (permitted|allowed))"
        r"|(unable|not permitted|not allowed) to relay"
        r"|outboundspam|submission\.exception|address is not verified|bad outbound sender"
        r"|(your|sending|sender'?s?) account|sending (is |has been )?(paused|suspended|disabled)",
        None,
    ),
)
_BAD_RECIPIENT = (
    r"\b5\.(1\.[0-46]|1\.10|2\.1)\b|no such|not a mail address"
    r"|(unknown|invalid|bad|disabled) (user|recipient|mailbox|address|domain)"
    r"|(user|recipient|mailbox|address|domain).{0,40}(unknown|not found|not exist|unavailable)"
)


def meaning(code: int, text: str, *, of_sender: bool) -> Fate | None:
    """What a refusal means for one mail, or None if the fault is the account's.

    `of_sender` says that it answered MAIL FROM, before any recipient was named.
    """
    words = " ".join(word for word in text.lower().split() if "@" not in word)
    for pattern, outcome in _MEANINGS:
        if re.search(pattern, words):
            if outcome is Fate.REFUSED and code < 500:
                return Fate.DEFERRED
            return outcome
    if of_sender or code in (530, 534, 535, 538):
        return None
    return Fate.REFUSED if code >= 500 else Fate.DEFERRED


def gist(reason: str) -> str:
    """A refusal without its addresses, hosts and numbers, so that like ones compare equal."""
    code, *words = reason.lower().split() or [""]
    return " ".join([code, *(word for word in words if word.strip(".,;:").isalpha())][:12])


def blames_the_reader(reason: str) -> bool:
    """Whether a refusal says that this address, or this one mail, is at fault."""
    words = reason.lower()
    after_code = words[len("550 ") :]
    return bool(re.search(_BAD_RECIPIENT, words) or re.search(_TOO_LARGE, after_code))
