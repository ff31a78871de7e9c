"""Goes through a letter from the top, and settles what each line is."""

from pbm.orders import limits
from pbm.orders.blocks import Blocks
from pbm.orders.collector import Collector
from pbm.orders.context import Context, Fault
from pbm.orders.declaration import LineKind, Shape
from pbm.orders.explaining import best_explained
from pbm.orders.hints import has_second_thoughts, hint
from pbm.orders.kinds import KINDS
from pbm.orders.kinds.letters import CHARACTER, PASSWORD
from pbm.orders.kinds.routines import CONDITIONAL, ROUTINE, heading
from pbm.orders.lines import PressItem, SplitLetter, TypedLine, split_letter
from pbm.orders.parser import Tree, parse
from pbm.orders.press import press
from pbm.orders.reading import Problem, Reading
from pbm.orders.recognising import Start, start_of, unreadable
from pbm.orders.words import words
from pbm.orders.wrapping import linked, stray_line, whole_keyword, whole_start, whole_value


class Interpreter:
    """Reads one letter, once. What a line means is left to the declaration of its kind."""

    def __init__(self, letter: SplitLetter, context: Context, *, on_trial: bool = False) -> None:
        self._on_trial = on_trial  # The letter is only a line that the receipt may suggest.
        self._letter, self._parts, self._context = letter, letter.parts, context
        self._collector = Collector(context.mask)
        self._blocks = Blocks(self._collector)
        self._above: tuple[LineKind, str] | None = (
            None  # The kind and value of the order just above.
        )
        self._mid_prose = False  # The line just above was prose, and seems to have been wrapped.
        self._named: str | None = None
        self._stopped = False

    def read(self) -> Reading:
        at = 0
        while at < len(self._parts) and not self._stopped:
            at += self._step(at)
        self._pass_over(at)
        if self._letter.cut and not self._stopped:
            self._collector.refuse(self._letter.cut, Fault("form.letter_too_long"))
            self._blocks.spoil(self._letter.cut)
        self._blocks.close()
        self._blocks.close_loose()
        return self._collector.reading()

    def _step(self, at: int) -> int:
        """Reads what starts here, and says how many lines it took."""
        line, above, self._above = self._parts[at], self._above, None
        mid_prose, self._mid_prose = self._mid_prose, False
        self._context.cautions.clear()
        if isinstance(line, PressItem):
            self._press(line)
            return 1
        text, count = whole_keyword(self._parts, at, self._context) if line.text else ("", 1)
        start = whole_start(text, self._parts, at + count - 1, self._context) if text else None
        if start is None or (mid_prose and ":" not in text and line.text[0].islower()):
            self._no_order(line, above)
            return 1
        value, more = "", 0
        if start.kind and not start.fault:
            value, more = whole_value(
                start.kind, start.value, self._parts, at + count - 1, self._context
            )
            self._above = start.kind, value
        lines = [one for one in self._parts[at : at + count + more] if isinstance(one, TypedLine)]
        self._order(start, value, lines)
        return count + more

    def _no_order(self, line: TypedLine, above: tuple[LineKind, str] | None) -> None:
        alone = parse("alone", line.bare) if line.text else None
        if line.unclosed:
            self._collector.refuse(line, Fault("form.unclosed_comment"))
        elif alone and (kind := KINDS.get(alone.which)) and kind.alone:
            self._collector.take(line, kind.alone)
        elif alone:
            self._stopped = alone.which == "stop"
        elif line.text:
            self._collector.ignore(line)
            self._mid_prose = line.long and line.text[-1] not in ".!?:"
            if above and has_second_thoughts(line):
                self._collector.warn(line, Fault("prose.second_thoughts"))
            elif above and self._may_continue(*above, line):
                self._collector.warn(line, Fault("prose.not_continued"))
            elif meant := hint(self._context, line):
                self._collector.warn(line, meant)

    def _may_continue(self, kind: LineKind, value: str, line: TypedLine) -> bool:
        if kind is PASSWORD or ":" in line.text or parse("sign_off", line.text):
            return False
        listed = kind.shape in (Shape.MEN, Shape.TESTS) and self._context.knows(
            line.bare.rstrip(".,")
        )
        hanging = kind.shape is not Shape.BALLOTS and linked(value, line.text)
        return not value or listed or line.text[0].islower() or hanging

    def _pass_over(self, at: int) -> None:
        """What lies below `End`, or below a second man's name."""
        warned = False
        for part in self._parts[at:]:
            line = part.first if isinstance(part, PressItem) else part
            if line.text:
                self._collector.ignore(line)
                if not warned and ":" in line.text:
                    start = start_of(line.bare, self._context)
                    if warned := bool(start and start.key and start.value):
                        self._collector.warn(line, Fault("form.below_the_end"))

    def _press(self, item: PressItem) -> None:
        self._blocks.interrupt(item.first)
        try:
            if self._letter.cut and item is self._parts[-1] and not item.ended:
                raise Fault("limits.press_cut")
            self._collector.take(item.first, press(self._context, item))
        except Fault as fault:
            self._collector.refuse(item.first, fault)
        for caution in self._context.cautions:
            self._collector.warn(item.first, caution)

    def _order(self, start: Start, value: str, lines: list[TypedLine]) -> None:
        line, kind = lines[0], start.kind
        # A mistyped line of another kind may be no order at all, so it leaves a block open.
        if start.key and kind and not kind.in_block:
            self._blocks.interrupt(line)
        try:
            if kind is not PASSWORD:
                _check_whole(kind, lines, value)
            if start.fault:
                raise start.fault
            self._obey(line, start, value)
        except Fault as fault:
            said = " ".join(one.text for one in lines)
            self._collector.refuse(line, self._explained(fault, kind, lines), said)
            if kind is ROUTINE or fault.kind == "form.bare_heading":
                self._blocks.open(line, None, spoilt=True)
            elif kind and kind.in_block:
                self._blocks.spoil(line, conditional=kind is CONDITIONAL)
        else:
            for caution in self._context.cautions:
                self._collector.warn(line, caution)
            if kind and (stray := stray_line(kind, value, lines, self._context)):
                self._collector.warn(
                    line, Fault("prose.run_on", words=self._context.mask(stray.text))
                )

    def _explained(self, fault: Fault, kind: LineKind | None, lines: list[TypedLine]) -> Fault:
        if self._on_trial or kind is PASSWORD or any(line.unclosed for line in lines):
            return fault
        return best_explained(
            fault, " ".join(line.bare for line in lines), self._context, self._trial
        )

    def _trial(self, text: str) -> tuple[Problem, ...]:
        return Interpreter(split_letter(text), self._context.copy(), on_trial=True).read().errors

    def _obey(self, line: TypedLine, start: Start, value: str) -> None:
        kind, key = start.kind, start.key
        assert kind and key
        named = key.find("heading")
        if all(word in ".,;!" for word in words(value)):
            if kind is CONDITIONAL and parse("heading", start.label):
                raise Fault("form.bare_heading", heading=start.label)
            if kind is ROUTINE:
                self._blocks.open(line, heading(named) if named else None)
            elif kind.in_block:
                self._blocks.skip()
            elif kind.blank:
                self._collector.take(line, kind.blank)
            return
        meant = kind.cleared(self._context, key) if parse(kind.none_rule, value) else None
        if meant is None:
            if named:
                raise Fault("form.bare_heading", heading=named.text)
            rule, context = kind.value_rule, self._context
            if not (tree := parse(rule, value, context.directory)):
                raise unreadable(rule, kind.form, value, context, before=f"{start.label}: ")
            if kind is CHARACTER:
                self._character(tree)
            meant = kind.read(context, key, tree)
        for one in meant:
            (self._blocks if kind.in_block else self._collector).take(line, one)

    def _character(self, value: Tree) -> None:
        first, self._named = self._named, self._named or ""
        if first is None:
            self._named = self._context.man(value["name"])
            return
        # What follows is meant for another man, and must not be applied to the first.
        self._stopped = True
        self._stopped = self._context.man(value["name"]) != first
        raise Fault("meaning.second_character", same=not self._stopped)


def _check_whole(kind: LineKind | None, lines: list[TypedLine], value: str) -> None:
    """Part of an order may mean something else than the whole, so it is never read."""
    if len(value) > limits.ORDER or any(line.overlong for line in lines):
        raise Fault("meaning.too_long", what="order", most=limits.ORDER)
    if len(lines) > limits.WRAPPED_LINES and not (kind and kind.shape is Shape.PARAGRAPH):
        raise Fault("form.too_many_lines", most=limits.WRAPPED_LINES)
    if any(line.unclosed for line in lines):
        raise Fault("form.unclosed_comment")
