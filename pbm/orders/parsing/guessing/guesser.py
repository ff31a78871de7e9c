"""What a sentence most likely means, as entries that can only be offered."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from pbm.orders.context import Context
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.account import Entry, Fit
from pbm.orders.parsing.guessing.phrases import name_of
from pbm.orders.parsing.guessing.rewording import Reworder
from pbm.orders.peg.parser import Sentence
from pbm.orders.peg.tree import Tree
from pbm.rules.requests import NewAddress, Retire

# These cues may be left over beside a statement, since they are no part of another order.
_IDLE = {"joint", "filler", "aside", "there", "then"}


class Guesser:
    """Guesses at the sentences of one letter, from the top.

    `read` makes a text into a sentence, and `entries` gives the orders in a clear statement.
    """

    def __init__(
        self,
        context: Context,
        read: Callable[[str], Sentence],
        entries: Callable[[Context, Tree, TypedLine], Iterable[Entry]],
    ) -> None:
        self._context, self._read, self._entries = context, read, entries
        self._reworder = Reworder(context)

    def guess(self, sentence: Sentence, line: TypedLine) -> list[Entry]:
        """The orders of the whole sentence, or none."""
        weeks_above = dict(self._context.weeks)
        for statements in (self._statement_within, self._reworded):
            found = [
                replace(entry, said=sentence.text, fit=Fit.PARTLY)
                for statement in statements(sentence)
                for entry in self._entries(self._context, statement, line)
            ]
            weeks_now, self._context.weeks = self._context.weeks, dict(weeks_above)
            if found and all(map(_may_be_offered, found)):
                # Its weeks are spoken for, but a "ditto" below must not make a guess an order.
                changed = (week for week in weeks_now if weeks_now[week] != weeks_above.get(week))
                self._context.weeks.update(dict.fromkeys(changed))
                return found
        return []

    def _statement_within(self, sentence: Sentence) -> list[Tree]:
        """A statement that leaves words over, none of which could bear on an order."""
        if not (likely := sentence.opening("likely_statement")):
            return []
        statement, text = likely["statement"], sentence.text
        around = self._read(f"{text[: statement.start]} {text[statement.end :]}")
        is_idle = all(name_of(cue) in _IDLE for cue in around.everywhere("cue"))
        return [statement] if is_idle else []

    def _reworded(self, sentence: Sentence) -> list[Tree]:
        texts = self._reworder.clear_sentences(sentence)
        statements = [self._read(text).whole("statement") for text in texts]
        return [one for one in statements if one] if all(statements) else []


def _may_be_offered(entry: Entry) -> bool:
    """What cannot be undone is offered only from a sentence that is wholly accounted for."""
    is_for_good = any(isinstance(one, Retire | NewAddress) for one in entry.meant)
    return not (entry.fault or is_for_good)
