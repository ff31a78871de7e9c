"""Sorts plain sentences into the clear, the likely, and those that are no order."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from pbm.orders import limits
from pbm.orders.deciding.caveats import Caveats
from pbm.orders.deciding.collector import Collector
from pbm.orders.deciding.pending import Entry, PendingOrders
from pbm.orders.deciding.second_thoughts import (
    doubt,
    meant_by,
    outdated,
    reworded,
    supersede,
    take_back,
)
from pbm.orders.faults import Fault
from pbm.orders.kinds.challenges import CHALLENGE
from pbm.orders.kinds.routines import DEFAULT
from pbm.orders.layout.lines import TypedLine
from pbm.orders.layout.sentences import sentences_of
from pbm.orders.parsing.context import Context
from pbm.orders.parsing.statements import entries, kind_of_order
from pbm.orders.peg.parser import Sentence, Tree

Diagnosis = Callable[[Sentence, TypedLine], Entry | Fault | None]

_BRIEF = 4  # Words.
_LONGEST_RUN = 8  # Sentences in one statement, as in "Challenge Fabre. Sabres. Week 2."


class PlainReader:
    """Reads the passages of one letter, from the top. A sentence may bear on those around it."""

    def __init__(
        self, context: Context, pending: PendingOrders, collector: Collector, diagnose: Diagnosis
    ) -> None:
        self._context, self._pending, self._collector = context, pending, collector
        self._diagnose = diagnose
        self._sentence = lru_cache(maxsize=64)(
            lambda text, him: Sentence(text, context.lexicon, him)
        )
        self._him = ""  # The one other man whom the last sentence named.
        self._last: list[Entry] = []  # What the sentence just above came to.
        self._correction: Tree | None = None  # One that has yet to say what he meant.
        self._begun = False  # He has written more than a greeting.
        self._unread: list[str] = []
        self._taught: set[tuple[str, str]] = set()
        self.caveats = Caveats(context.writer)

    def sentence(self, text: str) -> Sentence:
        return self._sentence(text, self._him)

    def statement(self, text: str) -> Tree | None:
        if len(text) > limits.SENTENCE:
            return None
        found = self.sentence(text).whole("statement")
        if not found and text.endswith("?") and self.sentence(text).opening("polite_request"):
            return self.sentence(text.rstrip("?")).whole("statement")
        return found

    def enter(self, found: Sequence[Entry]) -> None:
        """Orders that were read, here or in the taught form."""
        if self._correction and self._last and found:
            self._last[-1].doubt = self._last[-1].doubt.replace("corrected", "")
            supersede(self._correction, self._last[-1], found, self._pending.entries)
        self.caveats.cover(found)
        doubt(outdated(self._pending.entries, [one for one in found if one.doubt == "partly"]))
        self._pending.entries += found
        self._last, self._correction = list(found), None
        self._begun |= any(entry.meant for entry in found)

    def read(self, passage: str, line: TypedLine) -> list[str]:
        """Gives the sentences that it made nothing of."""
        texts, self._unread = sentences_of(passage), []
        if line.text.startswith(('"', "'")) and ":" not in line.text:
            self.caveats.quotation()
        while texts:
            alone = self._correction or self._is_assent(texts[0])
            count, statement = (0, None) if alone else self._run(texts)
            if statement:
                self._obey(statement, line)
            else:
                count = 1
                self._one(texts[0], line)
            self._him = self._other_man(" ".join(texts[:count])) or self._him * (not statement)
            if statement and statement.find("third_person"):  # Then "he" is still his own man.
                self._him = ""
            texts = texts[count:]
        return self._unread

    def _is_assent(self, text: str) -> bool:
        return not self._begun and bool(self.sentence(text[: limits.SENTENCE]).whole("assent"))

    def is_corrected(self, text: str) -> bool:
        """Whether it is an order, and then second thoughts about it."""
        return self._before_turn(self.sentence(text[: limits.SENTENCE])) is not None

    def _run(self, texts: list[str]) -> tuple[int, Tree | None]:
        """The longest run of sentences, from the first, that is one statement."""
        first = texts[0]
        request = self.statement(first) if first.endswith("?") and texts[1:] else None
        if request and not request.text.endswith("?"):
            first = f"{request.text}."
        runs = list(accumulate(texts[1:_LONGEST_RUN], "{} {}".format, initial=first))
        runs = [run for run in runs if len(run) <= limits.SENTENCE]
        reach = self.sentence(runs[-1]).opening("statement") if runs[1:] else None
        for count, run in reversed(list(enumerate(runs, 1))):
            within = reach is not None and len(run.rstrip(".!? ")) <= reach.end
            if (count == 1 or within) and (statement := self.statement(run)):
                return count, statement
        return 0, None

    def _other_man(self, text: str) -> str:
        text, lexicon = text[: limits.SENTENCE], self._context.lexicon
        return lexicon.spoken_of(lexicon.speller.mended(text), text)

    def _obey(self, statement: Tree, line: TypedLine, partly: str = "") -> None:
        """`partly` is the whole sentence, if the statement is not."""
        found = list(entries(self._context, statement, line))
        for entry in found if partly else ():
            entry.doubt, entry.said = "partly", partly
        # Below a challenge, "week 2, sabre" may be its terms.
        if self._last and self._last[-1].kind is CHALLENGE and statement.find("bare_subject"):
            doubt(found, "partly")
        if self._is_afterthought(statement):
            doubt(found, "framed")
        self.enter(found)

    def _is_afterthought(self, statement: Tree) -> bool:
        """After a week's order, "otherwise rest" is not about fencing."""
        above = self._last[-1].kind if self._last else None
        for order in statement.every("order"):
            kind = kind_of_order(order)
            if kind is DEFAULT and above and not above.in_block:
                return self.sentence(order.text).opening("fallback_word") is not None
            above = kind
        return False

    def _one(self, text: str, line: TypedLine) -> None:
        """A sentence that is no plain statement, or that follows a correction."""
        sentence = self.sentence(text[: limits.SENTENCE])
        if len(text) > limits.SENTENCE:
            self._pass_over(sentence, line)
        elif self._is_assent(text):
            self._collector.assent = self._begun = True
        elif correction := sentence.opening("correction"):
            self._collector.assent &= bool(self._last)  # With no order above, it corrects the Yes.
            self._correct(correction, text, line)
        elif not (self._correction and self._amend(text, line)):
            self._correction = None
            self._uncorrected(sentence, line)

    def _uncorrected(self, sentence: Sentence, line: TypedLine) -> None:
        if self._last and sentence.whole("recanting"):
            take_back(self._last)
        elif statement := self.statement(sentence.text):
            self._obey(statement, line)
        elif sentence.opening("misgiving"):
            for entry in self._last:
                entry.doubt = "corrected" if entry.taught else "framed"
            self._collector.assent &= bool(self._last)
            self._pass_over(sentence, line)
        elif found := self._before_turn(sentence):
            self._obey(found[0], line)
            self._one(found[1], line)
        elif weeks := _by_weeks(sentence):
            for week in weeks:
                self._uncorrected(self.sentence(week), line)
        elif statement := self._within(sentence):
            self._look_back(sentence)
            self._obey(statement, line, partly=sentence.text)
            rest = self.sentence(sentence.text[statement.end :].strip(" ,;-"))
            if rest.holds("topic"):
                self._collector.warn(line, Fault("prose.left_over"), rest.text)
        else:
            self._pass_over(sentence, line)

    def _look_back(self, sentence: Sentence) -> None:
        """Words that are not understood may still show that an order above was not meant."""
        if not sentence.holds("unsaying") or sentence.holds("other_letter"):
            return
        if len(sentence.text.split()) <= _BRIEF or sentence.holds("unsaid"):
            doubt(meant_by(sentence, self._pending.entries))

    def _before_turn(self, sentence: Sentence) -> tuple[Tree, str] | None:
        """The statement before a correction, and the rest."""
        turn = next((one for one in sentence.everywhere("turn") if one.start), None)
        before = turn and self.statement(sentence.text[: turn.start])
        return (before, sentence.text[turn.start :].lstrip(" ,.;-(")) if turn and before else None

    def _within(self, sentence: Sentence) -> Tree | None:
        """A statement that leaves words over, none of which shows that it is no order."""
        if not (likely := sentence.opening("likely_statement")):
            return None
        found, text = likely["statement"], sentence.text
        around = self.sentence(f"{text[: found.start]} {text[found.end :]}")
        return None if around.holds("no_order") else found

    def _correct(self, correction: Tree, text: str, line: TypedLine) -> None:
        self._correction, rest = correction, text[correction.end :].lstrip(" .,;:!-")
        if correction.find("everything_above"):
            take_back(self._pending.entries)
        if rest and self._amend(rest, line):
            return
        if correction.find("cancelling"):
            take_back(self._pending.entries[-2:] if correction.find("a_pair") else self._last[-1:])
        elif not rest or self.sentence(rest).holds("bearing_word"):
            doubt(self._last[-1:])
        if rest:
            self._correction = None
            self._uncorrected(self.sentence(rest), line)
        elif not self._last:
            self._pass_over(self.sentence(text), line)

    def _amend(self, text: str, line: TypedLine) -> bool:
        """Whether the text says what he did mean."""
        replacement = self.sentence(text).whole("replacement") if self._last else None
        words = reworded(self._last[-1], replacement, self.sentence) if replacement else ""
        if statement := self.statement(words):
            self._pending.entries.remove(self._last[-1])
            self._correction = None
        if statement := statement or self.statement(text):
            self._obey(statement, line)
        return statement is not None

    def _pass_over(self, sentence: Sentence, line: TypedLine) -> None:
        found = self._diagnose(sentence, line)
        self._look_back(sentence)
        self._last = []
        if isinstance(found, Entry):
            self.enter([found])
            return
        self.caveats.talk(sentence, self._pending.entries)
        self._unread.append(sentence.text)
        self._begun |= not sentence.whole("salutation")
        if found:
            self._collector.warn(line, self._untaught(found), sentence.text)

    def _untaught(self, hint: Fault) -> Fault:
        """Each thing is taught once in a receipt."""
        if not isinstance(topics := hint.details.get("topics"), dict):
            return hint
        fresh = {topic: man for topic, man in topics.items() if (topic, man) not in self._taught}
        self._taught.update(fresh.items())
        return Fault(hint.kind, topics=fresh, again=not fresh)


def _by_weeks(sentence: Sentence) -> list[str]:
    """Where several weeks are run together, one that is not understood should spoil no other."""
    starts = [one.start for one in sentence.everywhere("numbered_weeks")]
    if len(starts) < 2 or starts[0] or sentence.holds("no_order"):
        return []
    return [sentence.text[start:end].strip(" ,;") for start, end in pairwise([*starts, None])]
