"""A letter's texts, sorted by whose words they are and cut to the allowance."""

from collections.abc import Sequence

from msgspec import Struct

from pbm.allowance import Allowance
from pbm.mail.echoes import Sent, foreign, quote_copies, take_filled_blanks
from pbm.mail.known import Known
from pbm.mail.quotes import Parts, Sorting

__all__ = ["Known", "Words", "sort_words"]

_MAILS = 4  # Of the game's in one thread, that are looked for in the quote.


class Words(Struct, frozen=True):
    body: Parts
    attached: list[str]  # As many as were reached.
    cut: bool  # The last text ends with the first line past the allowance.


def sort_words(text: str, attached: Sequence[str], known: Known, thread: Sequence[str]) -> Words:
    """`thread` is the letter's References and then its In-Reply-To."""
    letter, texts = Sorting(text, known), known.sent(thread)[:_MAILS]
    mails = [Sent(one) for one in texts if one]
    if any(letter.quoted):
        direct = known.sent(thread[-1:])
        take_filled_blanks(letter, (direct or texts or [""])[0], known, direct=bool(direct))
    for mail in mails:
        quote_copies(letter, mail)
    # The game's mail that is no longer kept cannot be told from what he wrote in it.
    untold = not texts[0] if texts else known.is_named_in(letter.introduced)
    strays = "" if untold else "\n".join(foreign(letter.quoted, mails)).rstrip()

    whole, allowance = letter.parts(), Allowance()
    own = allowance.take(whole.own)
    reached = [allowance.take(one) for one in attached if not allowance.spent]
    cut = allowance.spent
    # None is obeyed, so they have what is left, and nobody need hear if it is too little.
    signature, strays = allowance.take(whole.signature), allowance.take(strays)
    quoted = allowance.take(whole.quoted)
    return Words(Parts(own, quoted, signature, quoted if untold else strays, untold), reached, cut)
