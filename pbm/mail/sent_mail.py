"""Recognising the words of a mail that the game sent, however a reply has rewrapped them."""

from collections.abc import Sequence
from itertools import accumulate

from pbm.mail.quotes import letters_of

OPENING = 40  # Letters. So many from the start of a mail are not typed by chance.
LONG = 20  # Letters. A longer line is known wherever it comes.
WRAPPED = 50  # Characters. A mail program may have broken a line that is longer than this.
_NEAR = 300  # Letters that may be missing from a copy before a short line of it.
_MOST_SENT = 400_000  # Characters of one mail that are searched.


class SentMail:
    """A mail that the game sent, as letters and digits only, so that a rewrapped copy matches."""

    def __init__(self, text: str) -> None:
        lines = [letters_of(line) for line in text[:_MOST_SENT].split("\n")]
        self.letters, self._lines = "".join(lines), set(lines)
        self.ends = set(accumulate(map(len, lines)))
        self.opening = self.letters[:OPENING]

    def find(self, letters: str, start: int) -> int:
        """Where these letters end in the mail, searching from `start`, or 0 if they are absent."""
        reach = None if len(letters) > LONG else start + _NEAR
        found = self.letters.find(letters, start, reach)
        return 0 if found < 0 else found + len(letters)

    def holds(self, letters: str, following: str) -> bool:
        """Whether the game wrote this quoted line. `following` is the letters of the next one.

        Part of a line counts only if it ends that line or the rest follows. Otherwise the sender
        has edited it.
        """
        if letters in self._lines:
            return True
        if (found := self.letters.find(letters)) < 0:
            return False
        runs_on = bool(following) and self.letters.find(letters + following[:3], found) >= 0
        return runs_on or found + len(letters) in self.ends


def not_the_games(quoted: Sequence[str], mails: Sequence[SentMail]) -> list[str]:
    """The quoted lines, with those that the game wrote left empty."""
    kept, following = list(quoted), ""
    for at in reversed(range(len(quoted))):
        if letters := letters_of(quoted[at]):
            if any(mail.holds(letters, following) for mail in mails):
                kept[at] = ""
            elif "[" not in quoted[at]:  # The end of a comment that the game's own line opened.
                kept[at] = quoted[at].rstrip().removesuffix("]")
            following = letters
    return kept
