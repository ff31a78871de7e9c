"""Reads plain sentences, and notes each as orders, as a correction or as prose."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec.structs import replace

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.faults import Fault
from pbm.orders.kinds.challenges import CHALLENGE
from pbm.orders.kinds.routines import DEFAULT
from pbm.orders.kinds.weeks import reserve_weeks
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.account import Correction, Entry, Fit, Force, Notebook, Orders, Prose
from pbm.orders.parsing.guessing.guesser import Guesser
from pbm.orders.parsing.list_numbers import ListNumbers
from pbm.orders.parsing.prose import prose_in
from pbm.orders.parsing.second_thoughts import force_of, loose_correction, reworded
from pbm.orders.parsing.sentences import sentences_of
from pbm.orders.parsing.statements import entries, kind_of_order
from pbm.orders.peg.parser import Sentence
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.vocabulary import literals
from pbm.orders.peg.words import words

Diagnosis = Callable[[Sentence, TypedLine], Entry | Fault | None]

_UNCLEAR_WEEKS = {"meaning.which_week", "meaning.half_activity", "meaning.nothing_to_repeat"}
_BRIEF = 4  # Words.
_LONGEST_RUN = 8  # Sentences in one statement, as in "Challenge Fabre. Sabres. Week 2."


class PlainReader:
    """Reads the passages of one letter, from the top. A sentence may bear on those around it."""

    def __init__(self, context: Context, notes: Notebook, diagnose: Diagnosis) -> None:
        self._context, self._notes = context, notes
        self._diagnose = diagnose
        self._sentence = lru_cache(maxsize=64)(
            lambda text, him: Sentence(text, context.lexicon, him)
        )
        self._guesser = Guesser(context, self.sentence, entries)
        self.list_numbers = ListNumbers()
        self._him = ""  # The one other man whom the last sentence named.
        self._last: Sequence[Entry] = ()  # What the sentence just above came to.
        self._correcting = False  # A correction has yet to say what he meant.
        self._begun = False  # He has written more than a greeting.
        self._unread: list[str] = []
        self._hinted: set[tuple[str, str]] = set()  # Each hint's topic, and the man that it names.
        self._running = False  # The passage in hand has several sentences.
        self._quoting = False  # A line of this paragraph began with a quote mark.

    def sentence(self, text: str) -> Sentence:
        return self._sentence(text, self._him)

    def statement(self, text: str) -> Tree | None:
        if len(text) > limits.SENTENCE:
            return None
        found = self.sentence(text).whole("statement")
        if not found and text.endswith("?") and self._ends_with_request(text):
            return self.sentence(text.rstrip("?")).whole("statement")
        return found

    def _ends_with_request(self, text: str) -> bool:
        """In a run of sentences, the question mark belongs to the last."""
        return any(self.sentence(one).opening("polite_request") for one in sentences_of(text)[-1:])

    def enter(self, entry: Entry, nearest: Sequence[Entry] = ()) -> None:
        """Notes a line that was read elsewhere, such as one in the taught form."""
        self._running = False
        self._note_orders([entry, *nearest], entry.said)

    def guess(self, text: str, line: TypedLine) -> list[Entry]:
        if len(text) > limits.SENTENCE:
            return []
        return self._guesser.guess(self.sentence(text), line)

    def end_paragraph(self) -> None:
        self._notes.paragraph += 1
        self._quoting = False

    def note_prose(self, text: str) -> None:
        sentence = self.sentence(text[-limits.SENTENCE :])
        if self._context.new_club and sentence.holds("somewhere"):
            self._context.new_club = ""
        may_head = bool(self._context.writer) and not self._last
        month = self._context.month
        self._notes.add(prose_in(sentence, self._notes.paragraph, month, may_head=may_head))
        self._last = ()

    def note_title(self, text: str) -> None:
        """A section's title means nothing, but "Orders:" shows where his own begin."""
        if self.sentence(text[: limits.SENTENCE]).whole("own_title"):
            paragraph = self._notes.paragraph
            self._notes.add(Prose(text=text, paragraph=paragraph, leads=True, earnest=True))

    def _note_orders(self, found: Sequence[Entry], text: str, *, rewords: bool = False) -> None:
        found = self.list_numbers.with_votes_numbered(found)
        orders = Orders(
            text=text,
            paragraph=self._notes.paragraph,
            entries=tuple(found),
            running=self._running,
            quoted=self._quoting and not any(entry.taught for entry in found),
            answers_correction=self._correcting and bool(found),
            reworded=rewords,
        )
        self._notes.add(orders)
        self._last, self._correcting = found, False
        self._begun |= any(entry.meant for entry in found)

    def _note_correction(
        self, text: str, force: Force, *, alone: bool = False, strays: bool = False
    ) -> None:
        paragraph = self._notes.paragraph
        self._notes.add(
            Correction(text=text, paragraph=paragraph, force=force, alone=alone, strays=strays)
        )
        if not self._last:  # With no order above, it corrects the Yes.
            self._notes.assent = False

    def read(self, passage: str, line: TypedLine) -> list[str]:
        """Notes what a passage says, and returns the sentences that it made nothing of."""
        texts, self._unread = sentences_of(passage), []
        if line.text.startswith(('"', "'")) and ":" not in line.text:
            self._quoting = True
        self._running = len(texts) > 1
        while texts:
            alone = self._correcting or self._is_assent(texts[0])
            count, statement = (0, None) if alone else self._run(texts)
            if statement:
                self._note_statement(statement, line)
            else:
                count = 1
                self._one(texts[0], line)
            other_man = self._other_man(" ".join(texts[:count]))
            if other_man or statement:  # Prose that names nobody leaves "him" as he was.
                self._him = other_man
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
        request = self.statement(first) if first.endswith("?") and len(texts) > 1 else None
        if request and not request.text.endswith("?"):
            first = f"{request.text}."
        runs = list(accumulate(texts[1:_LONGEST_RUN], "{} {}".format, initial=first))
        runs = [run for run in runs if len(run) <= limits.SENTENCE]
        reach = self.sentence(runs[-1]).opening("statement") if len(runs) > 1 else None
        for count, run in reversed(list(enumerate(runs, 1))):
            within = reach is not None and len(run.rstrip(".!? ")) <= reach.end
            if (count == 1 or within) and (statement := self.statement(run)):
                return count, statement
        return 0, None

    def _other_man(self, text: str) -> str:
        text, lexicon = text[: limits.SENTENCE], self._context.lexicon
        return lexicon.spoken_of(lexicon.speller.mended(text), text)

    def _note_statement(self, statement: Tree, line: TypedLine, *, rewords: bool = False) -> None:
        found = self._entries(statement, line)
        # Below a challenge, "week 2, sabre" may be its terms.
        if self._last and self._last[-1].kind is CHALLENGE and statement.find("bare_subject"):
            found = [replace(entry, fit=Fit.PARTLY) for entry in found]
        if found and self._echoes_talk(statement):
            found[0] = replace(found[0], fit=Fit.PARTLY)
        if self._is_afterthought(statement):
            found = [replace(entry, fit=Fit.DANGLING) for entry in found]
        self._note_orders(found, statement.text, rewords=rewords)

    def _entries(self, statement: Tree, line: TypedLine) -> list[Entry]:
        """If its weeks make no sense as the grammar has read them, they are guessed at."""
        weeks_above = dict(self._context.weeks)
        found = list(entries(self._context, statement, line))
        if not any(one.fault and one.fault.kind in _UNCLEAR_WEEKS for one in found):
            return found
        weeks_read, self._context.weeks = self._context.weeks, weeks_above
        if guessed := self.guess(statement.text, line):
            return guessed
        self._context.weeks = weeks_read
        return found

    def _echoes_talk(self, statement: Tree) -> bool:
        """After "Gambling is a waste.", "Living grandly also." is no order."""
        if not self._begun or any(entry.fit is Fit.WHOLE for entry in self._last):
            return False
        first_sentence = sentences_of(statement.text)[0]
        said = [word for word in words(first_sentence) if word.isalpha()]
        return bool(said) and said[0].endswith("ing") and said[-1] in literals("echoing")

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
            self._notes.assent = self._begun = True
        elif correction := sentence.opening("correction"):
            self._correct(correction, text, line)
        elif not (self._correcting and self._amend(text, line)):
            self._correcting = False
            self._uncorrected(sentence, line)

    def _uncorrected(self, sentence: Sentence, line: TypedLine) -> None:
        if self._last and sentence.whole("recanting"):
            self._note_correction(sentence.text, Force.RECANTS)
        elif statement := self.statement(sentence.text):
            self._note_statement(statement, line)
        elif sentence.opening("misgiving"):
            self._note_correction(sentence.text, Force.QUALIFIES)
            self._pass_over(sentence, line)
        elif found := self._before_turn(sentence):
            self._note_statement(found[0], line)
            self._one(found[1], line)
        elif weeks := _by_weeks(sentence):
            for week in weeks:
                self._uncorrected(self.sentence(week), line)
        elif guessed := self._guesser.guess(sentence, line):
            self._look_back(sentence)
            self._note_orders(guessed, sentence.text)
        else:
            self._pass_over(sentence, line)

    def _look_back(self, sentence: Sentence) -> None:
        """Words that are not understood may still show that an order above was not meant."""
        if not sentence.holds("unsaying") or sentence.holds("other_letter"):
            return
        if len(sentence.text.split()) <= _BRIEF or sentence.holds("unsaid"):
            self._notes.add(loose_correction(sentence, self._notes.paragraph))

    def _before_turn(self, sentence: Sentence) -> tuple[Tree, str] | None:
        """The statement before a correction, and the rest."""
        turn = next((one for one in sentence.everywhere("turn") if one.start), None)
        before = turn and self.statement(sentence.text[: turn.start])
        return (before, sentence.text[turn.start :].lstrip(" ,.;-(")) if turn and before else None

    def _correct(self, correction: Tree, text: str, line: TypedLine) -> None:
        rest = text[correction.end :].lstrip(" .,;:!-")
        strays = bool(rest) and not self.sentence(rest).holds("bearing_word")
        self._note_correction(text, force_of(correction), alone=not rest, strays=strays)
        self._correcting = True
        if rest and not self._amend(rest, line):
            self._correcting = False
            self._uncorrected(self.sentence(rest), line)
        elif not rest and not self._last:
            self._pass_over(self.sentence(text), line)

    def _amend(self, text: str, line: TypedLine) -> bool:
        """Whether the text says what he did mean."""
        replacement = self.sentence(text).whole("replacement") if self._last else None
        new_text = reworded(self._last[-1], replacement, self.sentence) if replacement else ""
        rewording = self.statement(new_text)
        if statement := rewording or self.statement(text):
            self._note_statement(statement, line, rewords=rewording is not None)
        return statement is not None

    def _pass_over(self, sentence: Sentence, line: TypedLine) -> None:
        found = self._diagnose(sentence, line)
        self._look_back(sentence)
        self._last, self._correcting = (), False
        if not (isinstance(found, Entry) and found.meant):
            self.note_prose(sentence.text)
        if isinstance(found, Entry):
            self._note_orders([found], sentence.text)
            return
        self._unread.append(sentence.text)
        reserve_weeks(self._context, sentence)
        self._begun |= not sentence.whole("salutation")
        if found:
            self._notes.warn(line, self._without_repeats(found), sentence.text)

    def _without_repeats(self, hint: Fault) -> Fault:
        """The hint, less the topics that this receipt has taught already."""
        if not isinstance(topics := hint.details.get("topics"), dict):
            return hint
        fresh = {topic: man for topic, man in topics.items() if (topic, man) not in self._hinted}
        self._hinted.update(fresh.items())
        return Fault(hint.kind, topics=fresh, again=not fresh)


def _by_weeks(sentence: Sentence) -> list[str]:
    """Where several weeks are run together, one that is not understood should spoil no other."""
    starts = [one.start for one in sentence.everywhere("numbered_weeks")]
    if len(starts) < 2 or starts[0] or sentence.holds("no_order"):
        return []
    return [sentence.text[start:end].strip(" ,;") for start, end in pairwise([*starts, None])]
