"""What prose seems to ask for, so that the receipt can show the order that would do it."""

import re

from pbm.orders import limits
from pbm.orders.context import Context, Fault, clipped
from pbm.orders.kinds.weeks import is_pastime
from pbm.orders.lines import TypedLine
from pbm.orders.parser import everywhere, opening, parse
from pbm.orders.places import place_in
from pbm.orders.words import tokens, vocabulary

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) ")
_WEEK_NUMBER = re.compile(r"\(?([1-4])[.)]")
# Beside one of these, those are only details of it.
_DETAILS = {
    "challenge": {"week", "weapon", "pistols"},
    "spar": {"week", "weapon"},
    "week": {"weapon"},
    "fencing": {"weapon"},
    "question": {"deed"},
}


def hint(context: Context, line: TypedLine) -> Fault | None:
    """None for mere talk."""
    text = line.bare[: limits.PHRASE]
    if _is_activity(context, text):
        number = _WEEK_NUMBER.match(line.text)
        return Fault("prose.no_week", week=number and number[1], activity=clipped(text))
    if parse("sign_off", text):
        return None
    topics: dict[str, str] = {}
    for sentence in _SENTENCE_END.split(text):
        found = [one.which.removeprefix("about_") for one in everywhere("topic", sentence)]
        details = {detail for topic in found for detail in _DETAILS.get(topic, ())}
        for topic in found:
            if topic not in details and not topics.get(topic):
                topics[topic] = _man_in(context, sentence)
    if not topics and place_in(text, context.rules.cause.places):
        topics["week"] = ""
    return Fault("prose.seems_meant", topics=topics) if topics else None


def has_second_thoughts(line: TypedLine) -> bool:
    """A small letter shows that a mail program began the line, and not the writer."""
    return line.bare[:1].isupper() and opening("second_thoughts", line.bare) is not None


def _is_activity(context: Context, text: str) -> bool:
    value = parse("week_value", text) if len(text) <= limits.NAME else None
    return value is not None and not value.find("ditto") and not is_pastime(context, value)


def _man_in(context: Context, sentence: str) -> str:
    """The id of the one other man whom it names, if there is just one."""
    if not (directory := context.directory):
        return ""
    men: set[str] = set()
    for word, start, end in tokens(sentence):
        name = sentence[start:end].removesuffix("'s")
        if word not in vocabulary() and (len(name) > 3 or name[1:] != name[1:].lower()):
            fitting = directory.fitting(name)
            men.update(fitting if len(fitting) == 1 else ())
    men.discard(context.writer)
    return men.pop() if len(men) == 1 else ""
