"""What the game knows that helps to tell a sender's own words from what he quotes."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct


class GameKnowledge(Struct, frozen=True):
    """The office fills this in. With the defaults, a letter is sorted by its shape alone."""

    address: str = ""
    # The texts of the game's mails among these Message-IDs, latest first. One not kept is "".
    sent: Callable[[Sequence[str]], Sequence[str]] = lambda _: ()
    # Whether a label begins an order or a command. No mail program's header does.
    is_keyword: Callable[[str], bool] = lambda _: False
    # The texts that are kept of the game's mails to the player at this address.
    sent_to: Callable[[str], Sequence[str]] = lambda _: ()
    # Whether a line opens, or closes, a text that is to be kept as it was typed.
    opens_verbatim: Callable[[str], bool] = lambda _: False
    closes_verbatim: Callable[[str], bool] = lambda _: False
    # Given the sender and his own lines: which lines are the text of a Notice, Tell or the like.
    gm_texts: Callable[[str, Sequence[str]], Iterable[range]] = lambda _sender, _lines: ()

    def is_named_in(self, text: str) -> bool:
        """Whether the text holds the game's address."""
        return bool(self.address) and self.address.lower() in text.lower()
