"""Sorting what a receipt has to say, so that only a real doubt looks like one."""

from collections.abc import Iterable, Sequence

from pbm.orders import limits
from pbm.orders.faults import clipped
from pbm.orders.names.directory import Directory
from pbm.orders.peg.parser import parse
from pbm.orders.reading import Ignored, Offered, Problem, Read
from pbm.orders.situation import Situation
from pbm.orders.writer import write_orders
from pbm.render.ballot import comment
from pbm.render.receipt import Remark
from pbm.rules.orders import Order, Vote

_COURTESIES = 4  # Lines at each end of a text that may be one,
_COURTEOUS = 60  # and the characters in each.


def sort_of(problem: Problem, offered: Iterable[Offered]) -> str:
    """The kind of remark that a receipt makes of this problem. See `Remark.sort`."""
    details = problem.details.values()
    if any(one.line == problem.line and one.text in details for one in offered):
        return "offer"
    is_advice = problem.kind.startswith("advice.") and problem.kind != "advice.replaced"
    # In society a GM need judge nothing, so such a week may well be wasted.
    is_doubtful = any(map(problem.details.get, ("plain", "society")))
    is_pastime = problem.kind == "meaning.left_to_gm" and not is_doubtful
    return "note" if is_advice or is_pastime else ""


def not_read(ignored: Sequence[Ignored], source: str) -> list[Remark]:
    """A remark for each line that was not read.

    Greetings and sign-offs are marked, and so is a name alone below a sign-off.
    """
    remarks, signed_at = [], -1
    for place, one in enumerate(ignored):
        text, courtesy = one.text.strip(" ,.!"), False
        at_an_end = place < _COURTESIES or place >= len(ignored) - _COURTESIES
        if at_an_end and len(text) <= _COURTEOUS and not any(map(str.isdigit, text)):
            if parse("sign_off", text):
                signed_at, courtesy = one.line, True
            else:
                is_name = one.line == signed_at + 1 and len(text.split()) <= 3 and text.istitle()
                courtesy = is_name or bool(parse("greeting", text))
        remarks.append(Remark(one.line, one.text, "", source, "courtesy" if courtesy else ""))
    return remarks


def in_full(
    orders: Sequence[Order], directory: Directory | None, situation: Situation | None
) -> list[str]:
    """The orders as a receipt writes them, with men named in full and each vote's quarrel shown."""
    parties = {}
    if situation and (votes := [one for one in orders if isinstance(one, Vote)]):
        printed = {one.number: one for one in situation.printed}
        for vote in votes:
            if it := printed.get(vote.number or 0):
                men = f"{situation.name(it.challenger)} v {situation.name(it.challenged)}"
                parties[write_orders([vote])[0]] = f"  {comment(men)}"
    lines = write_orders(orders, directory, full_names=True)
    return [line + parties.get(line, "") for line in lines]


def own_words(
    orders: Iterable[Read], directory: Directory | None, situation: Situation | None
) -> dict[str, str]:
    """The player's own words for each order, keyed by its first line as a receipt writes it.

    Of several orders in one slot, only the last is kept.
    """
    standing = {read.order.slot: read for read in orders}
    return {
        line: clipped(read.said, limits.ECHO)
        for read in standing.values()
        if read.said
        for line in in_full([read.order], directory, situation)[:1]
    }


def is_replaced(order: Order, later: Sequence[Order]) -> bool:
    """Whether the later orders override this one, so that it makes no difference."""
    return sorted(write_orders([order, *later])) == sorted(write_orders(later))
