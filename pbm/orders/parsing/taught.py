"""Reads a line as the taught form, `keyword: value`, with any lines that it was wrapped over."""

from msgspec.structs import replace

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.declaration import LineKind, Meant, Shape
from pbm.orders.faults import Fault
from pbm.orders.kinds.letters import CHARACTER, PASSWORD
from pbm.orders.kinds.routines import CONDITIONAL, ROUTINE, heading
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.account import Entry
from pbm.orders.parsing.own_keywords import own_keyword
from pbm.orders.parsing.recognising import Start, unreadable
from pbm.orders.parsing.wrapping import Parts, stray_line, whole_keyword, whole_start, whole_value
from pbm.orders.peg.parser import parse
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words
from pbm.rules.orders import Block, Note


class TaughtReader:
    """Reads the lines of one letter that have a colon."""

    def __init__(self, parts: Parts, context: Context) -> None:
        self._parts, self._context = parts, context
        self._named: str | None = None  # By the first `Character:`. It is "" if that named nobody.
        self.stopped = False  # Nothing below is to be read.

    def at(self, at: int) -> tuple[Entry, int] | None:
        """What starts here and how many lines it takes, if it looks like the taught form."""
        parts, context, line = self._parts, self._context, self._parts[at]
        assert isinstance(line, TypedLine)
        text, count = whole_keyword(parts, at, context) if line.text else ("", 1)
        if ":" not in text or not (start := whole_start(text, parts, at + count - 1, context)):
            return None
        value, more = "", 0
        if start.kind and not start.fault:
            value, more = whole_value(start.kind, start.value, parts, at + count - 1, context)
        lines = [one for one in parts[at : at + count + more] if isinstance(one, TypedLine)]
        if start.kind is not PASSWORD and (fault := _fault_if_incomplete(start.kind, lines, value)):
            entry = Entry(line, start.kind, fault=fault, sure_of_kind=start.key is not None)
        else:
            entry = self.entry(start, value, line)
        said = f"{start.label}: {value}" if start.key and count + more > 1 else text
        cautions = entry.cautions
        if (
            start.kind
            and not entry.fault
            and (stray := stray_line(start.kind, value, lines, context))
        ):
            cautions += (Fault("prose.run_on", words=context.mask(stray.text)),)
        return replace(entry, said=said, cautions=cautions), count + more

    def entry(self, start: Start, value: str, line: TypedLine) -> Entry:
        blank = all(word in ".,;!" for word in words(value))
        self._context.cautions.clear()
        meant: Meant = ()
        fault = start.fault
        try:
            if not fault:
                meant = self._blank(start) if blank else self._meant(start, value)
        except Fault as raised:
            fault = raised
        return Entry(
            line,
            start.kind,
            meant,
            taught=True,
            fault=fault,
            cautions=tuple(self._context.cautions),
            sure_of_kind=start.key is not None,
            blank=blank,
        )

    def _blank(self, start: Start) -> Meant:
        kind, key = start.kind, start.key
        assert kind and key
        if kind is CONDITIONAL and parse("heading", start.label):
            raise Fault("form.bare_heading", heading=start.label)
        if kind is ROUTINE and (named := key.find("heading")):
            return [Block(heading(named))]
        return [kind.blank] if kind.blank else []

    def _meant(self, start: Start, value: str) -> Meant:
        kind, key, context = start.kind, start.key, self._context
        assert kind and key
        if keyword := own_keyword(start.label):
            return [Note(context.mask(value), keyword)]
        meant = kind.cleared(context, key) if parse(kind.none_rule, value) else None
        if meant is not None:
            return meant
        if named := key.find("heading"):
            raise Fault("form.bare_heading", heading=named.text)
        if not (tree := parse(kind.value_rule, value, context.directory)):
            raise unreadable(kind.value_rule, kind.form, value, context, before=f"{start.label}: ")
        if kind is CHARACTER:
            self._character(tree)
        return kind.read(context, key, tree)

    def _character(self, value: Tree) -> None:
        first, self._named = self._named, self._named or ""
        if first is None:
            self._named = self._context.man(value["name"])
            return
        # What follows is meant for another man, and must not be applied to the first.
        self.stopped = True  # It stays so if the look-up raises, because the name is not known.
        self.stopped = self._context.man(value["name"]) != first
        raise Fault("meaning.second_character", same=not self.stopped)


def _fault_if_incomplete(kind: LineKind | None, lines: list[TypedLine], value: str) -> Fault | None:
    """Part of an order may mean something else than the whole, so it is never read."""
    if len(value) > limits.ORDER or any(line.overlong for line in lines):
        return Fault("meaning.too_long", what="order", most=limits.ORDER)
    if len(lines) > limits.WRAPPED_LINES and not (kind and kind.shape is Shape.PARAGRAPH):
        return Fault("form.too_many_lines", most=limits.WRAPPED_LINES)
    return Fault("form.unclosed_comment") if any(line.unclosed for line in lines) else None
