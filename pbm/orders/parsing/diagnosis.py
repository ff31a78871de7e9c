"""What is wrong with a sentence that is no statement, if it was meant as one."""

from collections.abc import Callable

from msgspec.structs import replace

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.faults import Fault
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.account import Entry, Fit
from pbm.orders.parsing.hints import hint
from pbm.orders.parsing.recognising import Start, start_of
from pbm.orders.peg.parser import Sentence
from pbm.rules.orders import FallbackWeek, Pastime, Week

EntryReader = Callable[[Start, str, TypedLine], Entry]  # It is given a line's start and value.

_MENDABLE = {"form.mistyped", "form.unreadable", "meaning.near_activity"}


def diagnose(
    context: Context, read: EntryReader, sentence: Sentence, line: TypedLine
) -> Entry | Fault | None:
    """An entry if it looks like an order, a warning if it may be one, and None for mere talk."""
    start = start_of(sentence.text, context)
    unsure = sentence.holds("no_order")
    if start and not (unsure and ":" not in sentence.text):
        entry = read(start, start.value, line)
        if context.rules.society.enabled and pastime_in(entry):  # His raw words are no offer.
            return Fault("prose.seems_meant", topics={"week": ""})
        entry = replace(entry, said=sentence.text, taught=False, fit=Fit.PARTLY)
        return nearest(context, read, entry)
    return hint(context, sentence, line)


def nearest(context: Context, read: EntryReader, entry: Entry) -> Entry:
    """If just one sound line is near to a faulty one, he need not write it out again."""
    fault = entry.fault
    lines = _suggested_lines(fault)
    if fault and fault.kind == "form.unreadable":
        lines = [one for one in lines if _is_sound(context, read, one, entry.line)]
        entry = replace(entry, fault=Fault(fault.kind, **fault.details | {"nearest": lines}))
    if len(lines) != 1 or len(entry.said) > limits.ECHO:
        return entry
    start = start_of(lines[0], context)
    if not (start and start.key):
        return entry
    tried = read(start, start.value, entry.line)
    if tried.fault and fault and fault.kind == "form.mistyped":
        return replace(entry, fault=tried.fault)
    if tried.fault or not tried.meant or (tried.kind and tried.kind.in_block):
        return entry
    return replace(tried, said=entry.said, taught=False, fit=Fit.SLIP)


def _suggested_lines(fault: Fault | None) -> list[str]:
    if fault is None or fault.kind not in _MENDABLE:
        return []
    near = fault.details.get("nearest")
    if isinstance(near, str):
        return [near]
    return near if isinstance(near, list) else []


def _is_sound(context: Context, read: EntryReader, text: str, line: TypedLine) -> bool:
    """A line that the grammar takes may still be wrong, and then it is no use to suggest it."""
    start = start_of(text, context)
    return start is not None and not read(start, start.value, line).fault


def pastime_in(entry: Entry) -> Pastime | None:
    """The week in his own words, for the GM to judge, if it is one."""
    weeks = (one.activity for one in entry.meant if isinstance(one, Week | FallbackWeek))
    return next((one for one in weeks if isinstance(one, Pastime)), None)
