"""A letter's texts, sorted by whose words they are and cut to the allowance."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from pbm.allowance import Allowance
from pbm.mail.quotes import Parts, split_text


class Known(Struct, frozen=True):
    """What the game knows that helps to tell its own words from the sender's."""

    address: str = ""
    # The texts of the game's mails with these Message-IDs, the latest first.
    sent: Callable[[Sequence[str]], Sequence[str]] = lambda _: ()


class Words(Struct, frozen=True):
    body: Parts
    attached: list[str]  # As many as were reached.
    cut: bool  # The last text ends with the first line past the allowance.


def sort_words(text: str, attached: Sequence[str], known: Known, thread: Sequence[str]) -> Words:
    """`thread` is the letter's References and then its In-Reply-To."""
    whole, allowance = split_text(text), Allowance()
    own = allowance.take(whole.own)
    reached = [allowance.take(one) for one in attached if not allowance.spent]
    cut = allowance.spent
    # Neither is obeyed, so they have what is left, and nobody need hear if it is too little.
    signature, quoted = allowance.take(whole.signature), allowance.take(whole.quoted)
    return Words(Parts(own, quoted, signature), reached, cut)
