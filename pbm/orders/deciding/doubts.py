"""Which orders the prose of a letter puts in doubt.

Prose that leads into orders, or points at them, raises doubt unless it is recognised as harmless.
Other talk may be about anything at all. It raises doubt only if it could refer to the orders: by
a word that may stand for them, by a reservation, or by leaning on the line next to it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from pbm.orders.deciding.corrections import outdated
from pbm.orders.deciding.verdicts import Doubt, Reason
from pbm.orders.parsing.account import Correction, Entry, Orders, Prose, Saying, entries_in


def doubts_from_prose(sentences: Sequence[Saying]) -> Iterator[Doubt]:
    yield from _doubts_from_sentences(sentences)
    yield from _doubts_from_paragraphs(sentences)
    yield from _doubts_from_neighbours(sentences)
    yield from _doubts_from_rival_sets(sentences)


def _doubts_from_rival_sets(sentences: Sequence[Saying]) -> Iterator[Doubt]:
    """Lines that fill the same slot, with prose between them, may be two plans to choose from."""
    above: list[Saying] = []
    between: list[Saying] = []
    for are_lines, grouped in groupby(sentences, key=_is_order_line):
        run = list(grouped)
        if not are_lines:
            between = run
            continue
        if above and _only_parts_them(between) and _are_rivals(entries_in(above), entries_in(run)):
            yield from _doubt_lines([*above, *run], between[-1])
        above = run


def _only_parts_them(between: Sequence[Saying]) -> bool:
    """Whether nothing here says that the later lines are the ones that he means."""
    corrects = any(isinstance(one, Correction | Orders) for one in between)
    return not corrects and not any(_begins_afresh(one) for one in between)


def _are_rivals(earlier: Sequence[Entry], later: Sequence[Entry]) -> bool:
    repeated = [entry.meant for entry in later]
    return any(entry.meant not in repeated for entry in outdated(earlier, later))


def _doubts_from_neighbours(sentences: Sequence[Saying]) -> Iterator[Doubt]:
    """A remark that cannot stand alone is about the lines of orders that it touches."""
    for at, (first, second) in enumerate(pairwise(sentences), 1):
        if _is_order_line(first) and _leans_back(second, first):
            yield from _doubt_lines(sentences[:at], second)
        elif _leans_forward(first) and _is_order_line(second):
            yield from _doubt_lines(_orders_below(sentences[at:]), first)


def _leans_back(remark: Saying, above: Saying) -> bool:
    if not isinstance(remark, Prose) or remark.pleasant:
        return False
    # A fresh sentence of chat may only lack the blank line that would part it from the orders.
    is_fresh_chat = remark.chats and not remark.text[:1].islower()
    return remark.leans_back and not (is_fresh_chat and remark.paragraph == above.paragraph)


def _leans_forward(remark: Saying) -> bool:
    return isinstance(remark, Prose) and remark.leans_forward and not remark.pleasant


def _is_order_line(sentence: Saying) -> bool:
    return isinstance(sentence, Orders) and not sentence.running


def _doubt_lines(sentences: Iterable[Saying], remark: Saying) -> list[Doubt]:
    """Doubts each order that has a line to itself. Those in running prose carry their own sense."""
    lines = filter(_is_order_line, sentences)
    return [Doubt(entry, Reason.DOUBTED, remark.text) for entry in entries_in(lines)]


def _doubts_from_paragraphs(sentences: Sequence[Saying]) -> Iterator[Doubt]:
    """A paragraph with no order in it may be about any order that has a line to itself."""
    end = 0
    has_chatted = False
    for _, grouped in groupby(sentences, key=lambda sentence: sentence.paragraph):
        paragraph = list(grouped)
        start, end = end, end + len(paragraph)
        talk = [one for one in paragraph if isinstance(one, Prose)]
        if entries_in(paragraph) or not talk:
            continue
        stray = next((one for one in talk if _makes_a_reservation(one)), None)
        is_last = not entries_in(sentences[end:])
        # A letter that opens with chat is likely to close with more.
        if not stray and not _is_chat(talk) and not (has_chatted and is_last):
            stray = next((one for one in talk if _may_refer_to_orders(one)), None)
        if stray is None:
            has_chatted = has_chatted or _is_chat(talk)
            continue
        below = sentences[start + paragraph.index(stray) + 1 :]
        until_afresh = takewhile(lambda one: not _begins_afresh(one), below)
        yield from _doubt_lines([*sentences[:start], *until_afresh], stray)


def _may_refer_to_orders(prose: Prose) -> bool:
    if prose.slight:
        return False
    points = prose.points_up or prose.points_down or prose.leads
    names_them = prose.alludes or prose.of_orders or prose.of_writing
    return points or names_them or prose.retracts


def _makes_a_reservation(prose: Prose) -> bool:
    return prose.reserves and not (prose.slight or prose.pleasant)


def _is_chat(talk: Sequence[Prose]) -> bool:
    return any(
        one.pleasant or one.chats or one.earnest or (one.familiar and one.leads)
        for one in talk
        if not one.slight
    )


def _doubts_from_sentences(sentences: Sequence[Saying]) -> Iterator[Doubt]:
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
    if prose.pleasant:
        return False
    heads = prose.may_be_title and not prose.familiar and _stands_over_orders(prose, below)
    # Only above them can "this" or "these" be bringing in his own orders.
    if prose.earnest and not prose.of_writing and entries_in(below):
        return heads and prose.hedges
    return prose.points_up or prose.points_down or prose.of_writing or heads


def _stands_over_orders(prose: Prose, below: Sequence[Saying]) -> bool:
    return any(isinstance(one, Orders) and one.paragraph > prose.paragraph for one in below[:1])


def _begins_afresh(sentence: Saying) -> bool:
    """Whether it brings in his own orders, and so ends the reach of any doubt."""
    if not isinstance(sentence, Prose) or not sentence.earnest or sentence.reserves:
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
    """The orders that the prose may be about. If no word points up or down, that may be any."""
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
