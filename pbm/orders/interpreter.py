"""Goes through a letter from the top, and settles what each line is."""

from pbm.orders import limits
from pbm.orders.blocks import Blocks, Part
from pbm.orders.collector import Collector
from pbm.orders.context import Context, Fault, clipped
from pbm.orders.explaining import best_explained
from pbm.orders.hints import has_second_thoughts, hint
from pbm.orders.lines import PressItem, SplitLetter, TypedLine, split_letter
from pbm.orders.meanings import CLEARINGS, MEANINGS, Meant, duelling
from pbm.orders.parser import Tree, parse
from pbm.orders.press import press
from pbm.orders.reading import Problem, Reading
from pbm.orders.recognising import Start, start_of, unreadable
from pbm.orders.words import words
from pbm.orders.wrapping import linked, stray_line, whole_keyword, whole_start, whole_value
from pbm.rules.duelling.routines import CATCH_ALL
from pbm.rules.orders import Block, Clear, Note
from pbm.rules.requests import Help, Join, Request, Spar, Status

_ALONE: dict[str, Request] = {"help": Help(), "status": Status(), "join": Join(), "spar": Spar()}
_PARTS: dict[str, Part] = {"surrender": "surrender", "initial": "initial", "default": "default"}
_IN_BLOCK = {*_PARTS, "conditional", "conditionals"}
_LISTS = {"seconds", "offer", "refuse", "withdraw", "decline", "surrender"}


class Interpreter:
    def __init__(self, letter: SplitLetter, context: Context, *, on_trial: bool = False) -> None:
        self._on_trial = on_trial  # The letter is only a line that the receipt may suggest.
        self._letter, self._parts, self._context = letter, letter.parts, context
        self._collector = Collector(context.mask)
        self._blocks = Blocks(self._collector)
        self._above: tuple[str, str] | None = None  # The kind and value of the order just above.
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
        if not start.fault:
            value, more = whole_value(start, self._parts, at + count - 1, self._context)
            self._above = start.kind, value
        lines = [one for one in self._parts[at : at + count + more] if isinstance(one, TypedLine)]
        self._order(start, value, lines)
        return count + more

    def _no_order(self, line: TypedLine, above: tuple[str, str] | None) -> None:
        alone = parse("alone", line.bare) if line.text else None
        if line.unclosed:
            self._collector.refuse(line, Fault("form.unclosed_comment"))
        elif alone and alone.which in _ALONE:
            self._collector.take(line, _ALONE[alone.which])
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

    def _may_continue(self, kind: str, value: str, line: TypedLine) -> bool:
        if kind == "password" or ":" in line.text or parse("sign_off", line.text):
            return False
        listed = kind in _LISTS and self._context.knows(line.bare.rstrip(".,"))
        hanging = kind != "vote" and linked(value, line.text)  # A vote may end in "against".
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
        if start.key and kind != "routine" and kind not in _IN_BLOCK:
            self._blocks.interrupt(line)
        try:
            if kind != "password":
                _check_whole(kind, lines, value)
            if start.fault:
                raise start.fault
            self._obey(line, start, value)
        except Fault as fault:
            said = " ".join(one.text for one in lines)
            self._collector.refuse(line, self._explained(fault, kind, lines), said)
            if kind == "routine" or fault.kind == "form.bare_heading":
                self._blocks.open(line, None, spoilt=True)
            elif kind in _IN_BLOCK:
                self._blocks.spoil(line, conditional=kind == "conditional")
        else:
            for caution in self._context.cautions:
                self._collector.warn(line, caution)
            if stray := stray_line(start, value, lines, self._context):
                self._collector.warn(
                    line, Fault("prose.run_on", words=self._context.mask(stray.text))
                )

    def _explained(self, fault: Fault, kind: str, lines: list[TypedLine]) -> Fault:
        if self._on_trial or kind == "password" or any(line.unclosed for line in lines):
            return fault
        return best_explained(
            fault, " ".join(line.bare for line in lines), self._context, self._trial
        )

    def _trial(self, text: str) -> tuple[Problem, ...]:
        return Interpreter(split_letter(text), self._context.copy(), on_trial=True).read().errors

    def _obey(self, line: TypedLine, start: Start, value: str) -> None:
        assert start.key
        if not any(word not in ".,;!" for word in words(value)):
            value = ""
        if start.kind == "routine":
            self._routine(line, start, value)
        elif start.kind in _IN_BLOCK:
            self._block_line(line, start, start.key, value)
        elif start.kind == "character" and value:
            self._character(self._tree(start, value))
        else:
            for meant in self._meant(start, start.key, value):
                self._collector.take(line, meant)

    def _tree(self, start: Start, value: str) -> Tree:
        rule = f"{start.kind}_value"
        if tree := parse(rule, value, self._context.directory):
            return tree
        raise unreadable(rule, value, self._context, before=f"{start.label}: ")

    def _meant(self, start: Start, key: Tree, value: str) -> Meant:
        kind, context = start.kind, self._context
        if kind == "help" or (kind == "join" and not value):
            return [_ALONE[kind]]
        if kind == "password" or not value:
            return []
        if kind in CLEARINGS and parse("none", value):
            return CLEARINGS[kind](context, key)
        if kind == "second":
            raise Fault("meaning.which_second", men=clipped(value))
        if kind == "press":  # Its keyword was wrapped, so no item was set apart for it.
            raise Fault("form.no_colon", order=kind, nearest=f"Press: {clipped(value)}")
        if kind == "note":
            return [Note(context.mask(value))]
        return MEANINGS[kind](context, key, self._tree(start, value))

    def _character(self, value: Tree) -> None:
        first, self._named = self._named, self._named or ""
        if first is None:
            self._named = self._context.man(value["name"])
            return
        # What follows is meant for another man, and must not be applied to the first.
        self._stopped = True
        self._stopped = self._context.man(value["name"]) != first
        raise Fault("meaning.second_character", same=not self._stopped)

    def _routine(self, line: TypedLine, start: Start, value: str) -> None:
        assert start.key
        named = start.key.find("heading")
        if value and parse("none", value):
            heading = duelling.heading(named) if named else None
            self._blocks.close()
            if heading in (None, CATCH_ALL):
                self._blocks.close_loose()
            self._collector.take(line, Clear(Block.__name__, str(heading) if heading else None))
        elif named and value:
            raise Fault("form.bare_heading", heading=named.text)
        else:
            named = self._tree(start, value)["heading"] if value else named
            self._blocks.open(line, duelling.heading(named) if named else None)

    def _block_line(self, line: TypedLine, start: Start, key: Tree, value: str) -> None:
        kind, context, blocks = start.kind, self._context, self._blocks
        if not value:
            if kind == "conditional" and parse("heading", start.label):
                raise Fault("form.bare_heading", heading=start.label)
            blocks.skip()
        elif kind == "conditional":
            blocks.add(line, duelling.conditional(context, key, self._tree(start, value)))
        elif kind == "conditionals":
            self._tree(start, value)
            blocks.add(line, None)
        elif parse("none", value):
            if kind == "surrender":
                context.warn("meaning.none_is_not_never", keyword="Surrender")
            blocks.set(line, _PARTS[kind], None)
        elif kind == "surrender":
            tests = duelling.tests(context, self._tree(start, value), "surrender")
            blocks.set(line, "surrender", tests)
        else:
            blocks.set(line, _PARTS[kind], duelling.choice(context, self._tree(start, value)))


def _check_whole(kind: str, lines: list[TypedLine], value: str) -> None:
    """Part of an order may mean something else than the whole, so it is never read."""
    if len(value) > limits.ORDER or any(line.overlong for line in lines):
        raise Fault("meaning.too_long", what="order", most=limits.ORDER)
    if len(lines) > limits.WRAPPED_LINES and kind != "note":
        raise Fault("form.too_many_lines", most=limits.WRAPPED_LINES)
    if any(line.unclosed for line in lines):
        raise Fault("form.unclosed_comment")
