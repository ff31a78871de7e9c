"""Several letters, as the GM names them: "5, 6", "8-10" or "all"."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from pbm.errors import PbmError
from pbm.orders.gm_commands import spans_in
from pbm.store.letters import StoredLetter


class Choice(Struct, frozen=True):
    spans: tuple[tuple[int, int], ...] | None  # The first and last of each. None is all.
    seen: datetime | None = None  # "All" cannot mean a letter that he had yet to hear of.

    @property
    def only(self) -> int | None:
        """The number, if he named just one."""
        match self.spans:
            case [(first, last)] if first == last:
                return first
        return None

    def among(self, waiting: Sequence[StoredLetter]) -> tuple[list[int], list[int]]:
        """Those chosen, and those too new for "all". A range passes over any that does not wait."""
        arrivals = {one.number: one.arrived for one in waiting if one.number}
        if self.spans is None:
            unseen = {n for n, arrived in arrivals.items() if self.seen and arrived > self.seen}
            chosen = arrivals.keys() - unseen
        else:
            unseen, chosen = set(), {first for first, last in self.spans if first == last}
            chosen |= {n for n in arrivals if any(a <= n <= b for a, b in self.spans)}
        if not (chosen or unseen):
            which = "No letter" if self.spans is None else "None of those letters"
            raise PbmError(f"{which} waits for your word, so nothing was done.")
        return sorted(chosen), sorted(unseen)


def choice_in(text: str, seen: datetime | None = None) -> tuple[Choice, str]:
    """The letters that the text begins with, and the rest of it."""
    spans, rest = spans_in(text)
    return Choice(spans, seen), rest
