"""Goes through a letter from the top. A line is the taught form, or else plain words."""

from functools import partial

from msgspec.structs import replace

from pbm.common.reading_limit import ReadingLimit
from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.declaration import LineKind, Shape
from pbm.orders.faults import Fault
from pbm.orders.kinds import KINDS
from pbm.orders.kinds.letters import CHARACTER, PASSWORD, PRESS
from pbm.orders.layout.lines import PressItem, SplitLetter, TypedLine
from pbm.orders.parsing.account import Account, Entry, Fit, Notebook, Remark
from pbm.orders.parsing.diagnosis import diagnose, nearest, pastime_in
from pbm.orders.parsing.passages import Passages
from pbm.orders.parsing.plain import PlainReader
from pbm.orders.parsing.press import press
from pbm.orders.parsing.recognising import start_of
from pbm.orders.parsing.sentences import sentences_of
from pbm.orders.parsing.taught import TaughtReader
from pbm.orders.parsing.wrapping import linked
from pbm.orders.peg.parser import parse
from pbm.rules.orders import Visit, Week

# Faults after which no part of the line is read.
_OF_THE_WHOLE_LINE = {"meaning.too_long", "form.too_many_lines", "court.not_played"}
# Faults in a week's order, at whose meaning a guess may be made.
_LOOSE_WEEKS = {"meaning.which_week", "meaning.no_otherwise", "meaning.nothing_to_repeat"}
# Faults of sense in a line whose words were all understood.
_SOUNDLY_WRONG = {"meaning.not_before_the_duel", "meaning.which_second"}


class Interpreter:
    """Reads one letter, once. What an order means is left to the declaration of its kind."""

    def __init__(self, letter: SplitLetter, context: Context, quoted: str = "") -> None:
        self._letter, self._parts, self._context = letter, letter.parts, context
        self._notes = Notebook()
        self._taught = TaughtReader(self._parts, context)
        explain = partial(diagnose, context, self._taught.entry)
        self._plain = PlainReader(context, self._notes, explain)
        self._passages = Passages(self._parts, self._plain, quoted)
        self._above: Entry | None = None  # The order in the taught form on the line just above.
        self._prose = ReadingLimit(limits.PLAIN_LINES, limits.PLAIN_WORDS)

    def read(self) -> Account:
        at = 0
        while at < len(self._parts) and not self._taught.stopped:
            at += self._step(at)
        self._pass_over(at)
        if self._letter.cut and not self._taught.stopped:
            too_long = Fault("form.letter_too_long")
            self._plain.enter(Entry(self._letter.cut, None, fault=too_long))
        return self._notes.account()

    def _step(self, at: int) -> int:
        """Reads what starts here, and says how many lines it took."""
        line, above, self._above = self._parts[at], self._above, None
        if isinstance(line, TypedLine) and not (line.text or line.unclosed):
            self._plain.end_paragraph()
            return 1
        if isinstance(line, PressItem):
            self._plain.enter(self._press(line))
            return 1
        if found := self._taught.at(at):
            entry, count = found
            # A title such as "Votes:" only looks like an order that runs on to the lines below.
            if not (entry.fault and count > 1 and parse("title", line.bare)):
                return self._labelled(at, entry, count)
        if line.unclosed:
            self._notes.errors.append(Remark(line, fault=Fault("form.unclosed_comment")))
            return 1
        return self._unlabelled(at, line, above)

    def _labelled(self, at: int, entry: Entry, count: int) -> int:
        """A line with a colon. It is tried as plain words if the taught form makes little of it."""
        line, loose = entry.line, entry.fault or pastime_in(entry)
        if loose and entry.kind is not PASSWORD and not line.unclosed and self._may_read(line):
            text, lines = (entry.said, count) if count > 1 else self._passages.at(at)
            if self._is_better(text, entry):
                return self._passage(at, text, lines)
        self._passages.numbered(line)
        self._above = nearest(self._context, self._taught.entry, entry)
        if line.bare.endswith(":") and not self._above.sure_of_kind:
            self._plain.note_prose(line.bare)  # Whatever else it is, it leads into the next line.
        guessed = self._guessed_weeks(self._above) if loose and not self._prose.spent else []
        if guessed and self._above.fault:
            self._above, *guessed = guessed
        self._plain.enter(self._above, guessed)
        return count

    def _guessed_weeks(self, entry: Entry) -> list[Entry]:
        """What he likely meant by a week that is unreadable, or that would earn him nothing.

        The latter still goes to the GM unless he says Yes. Without society it always does.
        """
        if not (entry.kind and entry.kind.shape is Shape.ACTIVITY):
            return []
        if entry.fault:
            is_loose = entry.fault.kind in _LOOSE_WEEKS
        else:
            is_loose = self._context.rules.society.enabled and pastime_in(entry) is not None
        weeks = dict(self._context.weeks)
        guessed = self._plain.guess(entry.said, entry.line) if is_loose else []
        if not entry.fault:  # The week that stands may still be repeated by "ditto".
            self._context.weeks = weeks
        if _only_drops_his_words(guessed, entry):
            return []
        return [replace(one, fit=Fit.SLIP) for one in guessed]

    def _is_better(self, text: str, entry: Entry) -> bool:
        """Whether the text is better read as plain words than as this entry in the taught form."""
        pastime = pastime_in(entry)
        if entry.kind is CHARACTER or (entry.fault and entry.fault.kind in _OF_THE_WHOLE_LINE):
            return False
        whole = self._plain.statement(text)
        if not entry.sure_of_kind or self._plain.is_corrected(text):
            return True
        # A week that puts him somewhere is the GM's to read, unless all of it is understood.
        if pastime and (pastime.place or pastime.lady):
            return whole is not None and not whole.find("remark")
        found = whole or self._plain.statement(sentences_of(text)[0])
        if found is None or (pastime and found.find("pistols")):
            return False
        # The grammar of the taught form did follow it, so its fault stands.
        return not (entry.fault and entry.fault.kind in _SOUNDLY_WRONG)

    def _unlabelled(self, at: int, line: TypedLine, above: Entry | None) -> int:
        alone = parse("alone", line.bare)
        if alone and alone.which != "title":
            if (kind := KINDS.get(alone.which)) and kind.alone:
                entry = Entry(line, kind, [kind.alone], line.bare, taught=True, sure_of_kind=False)
                self._plain.enter(entry)
            self._taught.stopped = alone.which == "stop"
            return 1
        if not self._may_read(line):
            self._notes.ignore(line)
            return 1
        text, count = self._passages.at(at)
        if alone and count == 1:
            self._plain.note_title(line.bare)
            return 1
        before = self._notes.findings, len(self._notes.warnings)
        self._passage(at, text, count)
        silent = before == (self._notes.findings, len(self._notes.warnings))
        if above and silent and above.fit is Fit.WHOLE and self._may_continue(above, line):
            self._notes.warn(line, Fault("prose.not_continued"))
        return count

    def _may_read(self, line: TypedLine) -> bool:
        """Plain words cost more to read than the taught form, so a letter may have only so many."""
        if not (self._prose.spent or self._prose.admits(line.text)):
            too_much = Fault("prose.too_much", most=limits.PLAIN_WORDS, lines=limits.PLAIN_LINES)
            self._notes.warn(line, too_much)
        return not self._prose.spent

    def _passage(self, at: int, text: str, count: int) -> int:
        lines = [one for one in self._parts[at : at + count] if isinstance(one, TypedLine)]
        for line in lines[1:]:
            self._may_read(line)
        before = self._notes.findings
        unread = self._plain.read(text, lines[0])
        if unread and self._notes.findings == before and len(unread) == len(sentences_of(text)):
            for line in lines:
                self._notes.ignore(line)
        else:
            for sentence in unread:
                self._notes.ignore(lines[0], sentence)
        return count

    def _may_continue(self, above: Entry, line: TypedLine) -> bool:
        kind: LineKind | None = above.kind
        if not kind or kind is PASSWORD or ":" in line.text:
            return False
        if parse("sign_off", line.text):
            return False
        value = above.said.partition(":")[2].strip()
        named = self._context.knows(line.bare.rstrip(".,"))
        listed = kind.shape in (Shape.MEN, Shape.TESTS) and named
        hanging = kind.shape is not Shape.BALLOTS and linked(value, line.text)
        return not value or listed or line.text[0].islower() or hanging

    def _pass_over(self, at: int) -> None:
        """Ignores what lies below `End` or a second man's name, and warns of its first order."""
        warned = False
        for part in self._parts[at:]:
            line = part.first if isinstance(part, PressItem) else part
            if line.text:
                self._notes.ignore(line)
                if not warned and self._is_order(line):
                    warned = True
                    self._notes.warn(line, Fault("form.below_the_end"))

    def _is_order(self, line: TypedLine) -> bool:
        start = start_of(line.bare, self._context) if ":" in line.text else None
        if start and start.key:
            return bool(start.value)
        return self._prose.admits(line.text) and self._plain.statement(line.bare) is not None

    def _press(self, item: PressItem) -> Entry:
        self._context.cautions.clear()
        try:
            if self._letter.cut and item is self._parts[-1] and not item.ended:
                raise Fault("limits.press_cut")
            meant = [press(self._context, item)]
        except Fault as fault:
            return Entry(item.first, PRESS, taught=item.taught, fault=fault)
        cautions = tuple(self._context.cautions)
        return Entry(item.first, PRESS, meant, item.first.bare, item.taught, cautions=cautions)


def _only_drops_his_words(guessed: list[Entry], entry: Entry) -> bool:
    """Whether the guess is a bare visit to the place where his own words already put him."""
    pastime = pastime_in(entry)
    if not (pastime and pastime.place):
        return False
    orders = [order for one in guessed for order in one.meant]
    return all(isinstance(one, Week) and one.activity == Visit(pastime.place) for one in orders)
