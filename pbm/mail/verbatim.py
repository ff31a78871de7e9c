"""Keeping lines that the sender himself began with ">", in a press item or a text of the GM's.

A line that quotes the game's mail is still left out, since it may hold secrets.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.quotes import SortedLines, letters_of

_MOST_LINES = 500  # Given back in one letter, since each is sought in all the game's mail to him.
_DISTINCT = 12  # Letters. Fewer may be part of a line of the game's by chance.
# An address, a time or a year of our own age: a mail program wrote this line, to introduce a quote.
_INTRODUCTION = re.compile(r"\w@\w|\d:\d\d|\b20\d\d\b")
# A receipt or a gazette that gives his own quotation back does not make it the game's.
_HIS_OWN = re.compile(r"[\s|]*>")


def restore_typed_lines(
    letter: SortedLines, known: GameKnowledge, sender: str, *, unsure: bool
) -> tuple[int, ...]:
    """Moves such lines back among the sender's own, and says where any were left out.

    It returns the number of the first line of each run that is left out. If `unsure`, the letter
    quotes a mail whose text is not kept, so any line may be the game's and none is moved.
    """
    mails, room, left_out = _MailToSender(known, sender), _MOST_LINES, []
    for run in _runs_set_apart(letter, known, sender):
        room -= len(run)
        lines = [letter.typed[at] for at in run]
        quoted = [letter.quoted[at] for at in run]  # Less any line such as "The Major wrote:".
        if unsure or room < 0 or _looks_like_quoted_mail(lines, known) or mails.hold_any(quoted):
            left_out.append(run[0] + 1)
            continue
        for at in run:
            letter.own[at], letter.quoted[at] = letter.typed[at], ""
    return tuple(left_out)


def left_out_of(text: str, known: GameKnowledge) -> tuple[int, ...]:
    """The number of the first line of each quoted run in a press item of an attached text."""
    return tuple(run[0] + 1 for run in _runs_set_apart(SortedLines(text, known), known, ""))


def _runs_set_apart(
    letter: SortedLines, known: GameKnowledge, sender: str
) -> list[tuple[int, ...]]:
    """The runs of lines that were not taken as the sender's, inside texts to be kept as typed.

    A run goes on over blank lines, and is judged as a whole: one line gives a quoted report away.
    """
    if not any(letter.quoted):
        return []
    runs = set()  # A set, since a press item may lie inside a text of the GM's.
    for text in (*_press_items(letter.own, known), *known.gm_texts(sender, letter.own)):
        filled = (at for at in text if letter.typed[at].strip())
        for is_own, run in groupby(filled, lambda at: bool(letter.own[at])):
            if not is_own:
                runs.add(tuple(run))
    return sorted(runs)


def _press_items(lines: Sequence[str], known: GameKnowledge) -> Iterator[range]:
    """For each item, the numbers of the lines between its opening and its closing line."""
    opened = None
    for at, line in enumerate(lines):
        if known.opens_verbatim(line):
            opened = at
        elif opened is not None and known.closes_verbatim(line):
            yield range(opened + 1, at)
            opened = None


def _looks_like_quoted_mail(lines: Sequence[str], known: GameKnowledge) -> bool:
    """Whether the lines introduce a mail, or quote an older press item's first or last line."""
    for line in lines:
        bare = line.lstrip("> \t")
        may_introduce = not line.lstrip().startswith(">") or bare.rstrip().endswith(":")
        if may_introduce and _INTRODUCTION.search(bare):
            return True
        if known.opens_verbatim(bare) or known.closes_verbatim(bare):
            return True
    return False


class _MailToSender:
    """All the kept mail to the sender, who may paste from one that he is not answering."""

    def __init__(self, known: GameKnowledge, sender: str) -> None:
        self._known, self._sender = known, sender

    @cached_property
    def _letters(self) -> tuple[set[str], str]:
        """The letters of each line, and those of all the lines run together."""
        texts = self._known.sent_to(self._sender)
        lines = (line for text in texts for line in text.split("\n") if not _HIS_OWN.match(line))
        letters = [letters_of(line) for line in lines]
        return set(letters), "".join(letters)

    def hold_any(self, lines: Sequence[str]) -> bool:
        """Whether the game wrote any of these lines to him."""
        whole_lines, run_together = self._letters
        return any(
            letters in whole_lines or (len(letters) >= _DISTINCT and letters in run_together)
            for letters in filter(None, map(letters_of, lines))
        )
