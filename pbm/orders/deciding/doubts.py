"""Which orders the prose of a letter puts in doubt.

Prose that is not about the lines around it raises no doubt, whatever it says. Prose that leads
into orders, or points at them, raises doubt unless it is recognised as harmless.
"""

from collections.abc import Iterator, Sequence

from pbm.orders.deciding.verdicts import Doubt, Reason
from pbm.orders.parsing.account import Entry, Orders, Prose, Saying, entries_in


def doubts_from_prose(sentences: Sequence[Saying]) -> Iterator[Doubt]:
    for at, prose in enumerate(sentences):
        if not isinstance(prose, Prose):
            continue
        above, below = sentences[:at], sentences[at + 1 :]
        if prose.leads and _leads_astray(prose) and (led := _orders_below(below)):
            yield from _led_into(prose, led)
        elif _speaks_against(prose):
            disowns = prose.points_up and prose.retracts and prose.hedges
            for entry in _pointed_at(prose, _orders_above(above), _orders_below(below)):
                yield Doubt(entry, Reason.FRAMED if disowns else Reason.DOUBTED, prose.text)
        elif prose.of_own_life:
            for sentence in _orders_below(below):
                if sentence.running and sentence.paragraph == prose.paragraph:
                    yield from (Doubt(one, Reason.DOUBTED, prose.text) for one in sentence.entries)
        elif _is_unexplained(prose, below):
            # In a running letter, "this" is as likely to be the last thing that he spoke of.
            up = [one for one in _orders_above(above) if not one.running]
            down = [one for one in _orders_below(below) if not one.running]
            for entry in _pointed_at(prose, up, down):
                yield Doubt(entry, Reason.DOUBTED, prose.text)


def _leads_astray(prose: Prose) -> bool:
    if prose.retracts or prose.distances or prose.supposes or prose.unsettles:
        return True
    if prose.hedges and not prose.pleasant:
        return True
    return not (prose.earnest or prose.familiar or prose.pleasant)


def _speaks_against(prose: Prose) -> bool:
    points = prose.points_up or prose.points_down
    if not (points or prose.of_orders):
        return False
    if prose.pleasant:
        return prose.retracts or (points and prose.distances)
    return prose.retracts or prose.distances or prose.hedges


def _is_unexplained(prose: Prose, below: Sequence[Saying]) -> bool:
    """Whether it seems to be about the orders, and nothing shows it to be harmless."""
    if prose.unsettles:
        return True
    if prose.pleasant or (prose.earnest and not prose.of_writing):
        return False
    heads = prose.may_be_title and not prose.familiar and _stands_over_orders(prose, below)
    return prose.points_up or prose.points_down or prose.of_writing or heads


def _stands_over_orders(prose: Prose, below: Sequence[Saying]) -> bool:
    return any(isinstance(one, Orders) and one.paragraph > prose.paragraph for one in below[:1])


def _begins_afresh(sentence: Saying) -> bool:
    """Whether it brings in his own orders, and so ends the reach of any doubt."""
    if not isinstance(sentence, Prose) or not sentence.earnest:
        return False
    introduces = sentence.leads or sentence.points_down or sentence.familiar
    return introduces and not _leads_astray(sentence)


def _orders_below(below: Sequence[Saying]) -> list[Orders]:
    found: list[Orders] = []
    for sentence in below:
        if _begins_afresh(sentence) and (found or sentence.text.endswith(":")):
            break
        if isinstance(sentence, Orders):
            found.append(sentence)
    return found


def _orders_above(above: Sequence[Saying]) -> list[Orders]:
    return [sentence for sentence in above if isinstance(sentence, Orders)]


def _led_into(prose: Prose, led: Sequence[Orders]) -> Iterator[Doubt]:
    """What stands right under a condition or a report is no order. Further down, it may be one."""
    frames = prose.supposes or ((prose.distances or prose.retracts) and not prose.earnest)
    heads_the_letter = prose.retracts and not prose.text.endswith(":")
    for sentence in led:
        is_framed = frames and (heads_the_letter or sentence.paragraph == led[0].paragraph)
        for entry in sentence.entries:
            yield Doubt(entry, Reason.FRAMED if is_framed else Reason.DOUBTED, prose.text)


def _pointed_at(prose: Prose, above: Sequence[Orders], below: Sequence[Orders]) -> list[Entry]:
    """With no word that points, it may be about any order in the letter."""
    looks_up = prose.points_up or not prose.points_down
    looks_down = prose.points_down or not prose.points_up
    up = entries_in(above) if looks_up else []
    down = entries_in(below) if looks_down else []
    if prose.sweeping:
        return up + down
    if named := [entry for entry in up if entry.kind and entry.kind.name in prose.kinds]:
        cited = [one for one in named if any(week in one.said.lower() for week in prose.weeks)]
        return cited or [*named, *above[-1].entries]
    if up and above[-1].paragraph == prose.paragraph and above[-1].running:
        return list(above[-1].entries)
    return up + down
