"""Giving a sender back the lines that only look quoted, in a text that is to be kept as typed."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from pbm.mail.known import Known
from pbm.mail.quotes import Sorting, letters_of

_MOST_LINES = 500  # Given back in one letter, since each is sought in all the game's mail to him.
_DISTINCT = 12  # Letters. Fewer may be part of a line of the game's by chance.
# An address, a time or a year of our own age: a mail program wrote this line, to introduce a quote.
_INTRODUCTION = re.compile(r"\w@\w|\d:\d\d|\b20\d\d\b")
# A receipt or a gazette that gives his own quotation back does not make it the game's.
_HIS_OWN = re.compile(r"[\s|]*>")


def give_back(letter: Sorting, known: Known, sender: str, *, unsure: bool) -> tuple[int, ...]:
    """Returns the number of the first line of each run that stays out.

    If `unsure`, he quotes a mail whose text is not kept, so any line may be the game's.
    """
    mails, room, left_out = _MailToHim(known, sender), _MOST_LINES, []
    for run in _runs_set_apart(letter, known, sender):
        room -= len(run)
        lines = [letter.typed[at] for at in run]
        quoted = [letter.quoted[at] for at in run]  # Less any line such as "The Major wrote:".
        if unsure or room < 0 or _is_of_a_mail(lines, known) or mails.hold_any(quoted):
            left_out.append(run[0] + 1)
            continue
        for at in run:
            letter.own[at], letter.quoted[at] = letter.typed[at], ""
    return tuple(left_out)


def left_out_of(text: str, known: Known) -> tuple[int, ...]:
    """As `give_back` returns, for a text that is sorted by its shape alone."""
    return tuple(run[0] + 1 for run in _runs_set_apart(Sorting(text, known), known, ""))


def _runs_set_apart(letter: Sorting, known: Known, sender: str) -> list[tuple[int, ...]]:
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


def _press_items(lines: Sequence[str], known: Known) -> Iterator[range]:
    """For each item, the numbers of the lines between its opening and its closing line."""
    opened = None
    for at, line in enumerate(lines):
        if known.opens_verbatim(line):
            opened = at
        elif opened is not None and known.closes_verbatim(line):
            yield range(opened + 1, at)
            opened = None


def _is_of_a_mail(lines: Sequence[str], known: Known) -> bool:
    """Whether it is introduced as one, or quotes an older letter's own opening or closing line."""
    for line in lines:
        bare = line.lstrip("> \t")
        may_introduce = not line.lstrip().startswith(">") or bare.rstrip().endswith(":")
        if may_introduce and _INTRODUCTION.search(bare):
            return True
        if known.opens_verbatim(bare) or known.closes_verbatim(bare):
            return True
    return False


class _MailToHim:
    """All that is kept, since he may paste from a mail that he is not answering."""

    def __init__(self, known: Known, sender: str) -> None:
        self._known, self._sender = known, sender

    @cached_property
    def _letters(self) -> tuple[set[str], str]:
        """Those of each line, and of all the lines run together."""
        texts = self._known.sent_to(self._sender)
        lines = (line for text in texts for line in text.split("\n") if not _HIS_OWN.match(line))
        letters = [letters_of(line) for line in lines]
        return set(letters), "".join(letters)

    def hold_any(self, lines: Sequence[str]) -> bool:
        whole_lines, run_together = self._letters
        return any(
            letters in whole_lines or (len(letters) >= _DISTINCT and letters in run_together)
            for letters in filter(None, map(letters_of, lines))
        )
