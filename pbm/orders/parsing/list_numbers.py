"""Whether the number before a vote, as in "5) I vote for", is its challenge's or only a bullet."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pbm.orders.kinds.votes import VOTE
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.account import Entry
from pbm.rules.orders import Vote

_NUMBER = re.compile(r"\W*([0-9]{1,2})[.)]")


def list_number(line: TypedLine) -> int:
    """The number that the line is listed under, or 0 if it has none."""
    found = _NUMBER.match(line.text) if line.bare != line.text else None
    return int(found[1]) if found else 0


class ListNumbers:
    """Follows the numbered lines of one letter, from the top."""

    def __init__(self) -> None:
        self._other_order = 0  # The number of the last item, if it gave an order that is no vote.

    def counts_on(self, line: TypedLine) -> bool:
        """Whether the line's number only counts on from an order of another kind."""
        return bool(self._other_order) and list_number(line) - self._other_order in (0, 1)

    def with_votes_numbered(self, entries: Sequence[Entry]) -> list[Entry]:
        """Notes the entries, and gives its line's number to a vote that names no challenge."""
        numbered = []
        for entry in entries:
            number = list_number(entry.line)
            if number and entry.kind is VOTE:
                if not self.counts_on(entry.line):
                    entry = _with_number(entry, number)
                    self._other_order = 0
            elif number and entry.kind:
                self._other_order = number
            numbered.append(entry)
        return numbered


def _with_number(entry: Entry, number: int) -> Entry:
    """A bullet never matters in the taught form. And any list may begin at 1."""
    match entry.meant:
        case [Vote(stance, number=None, parties=None, among="")] if number > 1 and not entry.taught:
            return replace(entry, meant=[Vote(stance, number)])
    return entry
