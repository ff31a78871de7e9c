"""Words around some orders may show that they are a draft, an example, or another man's."""

from collections.abc import Sequence

from pbm.orders.deciding.pending import Entry
from pbm.orders.deciding.second_thoughts import doubt
from pbm.orders.peg.parser import Sentence

_HEADING = 6  # Words, in a line that is no more than a label.


class Caveats:
    """A caveat covers the orders below it. If there are none, it covers those just above."""

    def __init__(self, writer: str) -> None:
        self._signed = bool(writer)
        self._why = ""  # The doubt that is cast on whatever comes next.
        self._plain_only = False  # Quote marks round the taught form show only that it was copied.
        self._lasting = False  # It outlasts its paragraph.
        self._used = False
        self._above: list[Entry] = []  # The orders since he last merely talked.
        self._pending: list[Entry] = []

    def talk(self, sentence: Sentence, earlier: Sequence[Entry]) -> None:
        text, above = sentence.text, self._above
        self._above = above if text.endswith("?") or len(text.split()) < _HEADING else []
        runs_on = text[-1:].isalnum() and sentence.holds("running_on")
        leads = text.endswith(":") or runs_on or sentence.holds("pointing_down")
        label = text[-1:].isalnum() and len(text.split()) <= _HEADING
        if sentence.holds("putting_off"):
            doubt(above or earlier[-1:], "doubted")
        elif sentence.holds("disowning") or (leads and sentence.holds("quoting")):
            self._caveat(sentence, "framed", [] if leads else above)
        elif (leads or label or sentence.holds("pointing")) and sentence.holds("caveat"):
            self._caveat(sentence, "doubted", [] if leads else above)
        elif sentence.holds("his_own_orders") and (leads or label or sentence.holds("in_earnest")):
            self.close()
        elif (leads and sentence.holds("iffy")) or (label and self._is_headed(sentence)):
            self._caveat(sentence, "doubted", [])
        elif sentence.holds("reporting"):
            self.quotation()

    def _is_headed(self, sentence: Sentence) -> bool:
        """By another man's name. Below some orders, that may only be the rest of a list."""
        return self._signed and not self._above and bool(sentence.whole("anothers_name"))

    def _caveat(self, sentence: Sentence, why: str, above: list[Entry]) -> None:
        self.close()
        if above and sentence.holds("pointing_up"):
            doubt(above, why)
        else:
            self._open(why, lasting=sentence.holds("whole_letter"))
            self._pending = above

    def quotation(self) -> None:
        if not self._why:
            self._open("framed", plain_only=True)

    def _open(self, why: str, *, lasting: bool = False, plain_only: bool = False) -> None:
        self._why, self._lasting, self._plain_only, self._used = why, lasting, plain_only, False

    def cover(self, entries: Sequence[Entry]) -> None:
        self._above += entries
        if self._why:
            doubt([one for one in entries if not (self._plain_only and one.taught)], self._why)
            self._used, self._pending = True, []

    def blank_line(self) -> None:
        if self._used and not self._lasting:
            self.close()

    def close(self) -> None:
        doubt(self._pending, self._why)
        self._why, self._pending = "", []
