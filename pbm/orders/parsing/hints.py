"""What prose seems to ask for, so that the receipt can show the order that would do it."""

import re

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.faults import Fault, clipped
from pbm.orders.kinds.weeks import is_pastime
from pbm.orders.layout.lines import TypedLine
from pbm.orders.peg.parser import Sentence, parse

_WEEK_NUMBER = re.compile(r"\(?([1-4])[.)]")
# For each topic, the other topics that are only its details when a sentence has both.
_DETAILS = {
    "challenge": {"week", "weapon", "pistols"},
    "spar": {"week", "weapon"},
    "week": {"weapon"},
    "fencing": {"weapon"},
    "question": {"deed", "business"},
}


def hint(context: Context, sentence: Sentence, line: TypedLine) -> Fault | None:
    """A hint for a line that gave no order, or None if the line is mere talk."""
    text = sentence.text
    if _is_activity(context, text):
        number = _WEEK_NUMBER.match(line.text)
        return Fault(
            "prose.no_week", week=number and number[1], activity=context.mask(clipped(text))
        )
    if parse("sign_off", text) and not sentence.holds("weighty"):
        return None
    topics = dict.fromkeys(one.which.removeprefix("about_") for one in sentence.everywhere("topic"))
    if list(topics) == ["game"] and sentence.holds("place"):
        topics = {"week": None}
    if context.rules.society.enabled:
        named = any(one.text in context.rules.society.clubs for one in sentence.everywhere("place"))
        if (named or sentence.holds("his_club")) and not sentence.holds("week_scope"):
            topics = {"club": None} | {one: None for one in topics if one not in ("week", "deed")}
        topics = {"business" if one == "deed" else one: None for one in topics}
    details = {detail for topic in topics for detail in _DETAILS.get(topic, ())}
    if len(topics) > 1 or sentence.holds("small_talk") or sentence.whole("man"):
        details.add("game")
    men = {one.text for one in sentence.everywhere("challenger")} - {context.writer}
    man = men.pop() if len(men) == 1 and context.directory else ""
    meant = {topic: man for topic in topics if topic not in details}
    return Fault("prose.seems_meant", topics=meant) if meant else None


def _is_activity(context: Context, text: str) -> bool:
    value = parse("week_value", text) if len(text) <= limits.NAME else None
    return value is not None and not value.find("ditto") and not is_pastime(context, value)
