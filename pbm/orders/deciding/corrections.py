"""Follows a correction where it is clear. Otherwise what it corrects becomes only likely."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pbm.orders.deciding.verdicts import Doubt, Reason
from pbm.orders.kinds.votes import VOTE
from pbm.orders.kinds.weeks import WEEK
from pbm.orders.parsing.account import Correction, Entry, Force, Orders, Prose, Saying
from pbm.rules.orders import Slot
from pbm.rules.requests import Request


def doubts_from_corrections(sentences: Sequence[Saying]) -> Iterator[Doubt]:
    earlier: list[Entry] = []
    last: Sequence[Entry] = ()  # What the sentence just above came to.
    paragraphs: dict[Entry, int] = {}
    for sentence, below in zip_longest(sentences, sentences[1:]):
        if isinstance(sentence, Correction):
            answer = below if isinstance(below, Orders) and below.answers_correction else None
            for entry, reason in _corrected(sentence, answer, last, earlier):
                yield Doubt(entry, reason, sentence.text)
            if last and _speaks_of_several(sentence, below):
                yield from (Doubt(entry, Reason.CORRECTED, sentence.text) for entry in earlier)
            elif last and not answer and _may_reach_further(sentence, paragraphs[last[-1]]):
                for entry in earlier:
                    if paragraphs[entry] == paragraphs[last[-1]]:
                        yield Doubt(entry, Reason.CORRECTED, sentence.text)
        elif isinstance(sentence, Orders):
            last = sentence.entries
            earlier += last
            paragraphs |= dict.fromkeys(last, sentence.paragraph)
        else:
            last = ()


def _speaks_of_several(correction: Correction, below: Saying | None) -> bool:
    """Whether it goes on, in words that are not understood, about "those" or "the lot"."""
    return isinstance(below, Prose) and below.plural and correction.text.endswith(below.text)


def _may_reach_further(correction: Correction, paragraph: int) -> bool:
    """Set apart from a paragraph of orders, "only joking" may be about any of them."""
    disowns = correction.force in (Force.RECANTS, Force.QUALIFIES, Force.CANCELS)
    return disowns and correction.paragraph > paragraph


def _corrected(
    correction: Correction, answer: Orders | None, last: Sequence[Entry], earlier: Sequence[Entry]
) -> list[tuple[Entry, Reason]]:
    """The orders that a correction touches, and how. `answer` is what he says that he did mean."""
    force = correction.force
    if force is Force.CANCELS_ALL:
        return [(entry, Reason.TAKEN_BACK) for entry in earlier]
    if force in (Force.UNSETTLES, Force.UNSETTLES_TWO):
        return [(entry, Reason.CORRECTED) for entry in _meant_by(correction, earlier)]
    if force is Force.RECANTS:
        return [(entry, Reason.TAKEN_BACK) for entry in last]
    if force is Force.QUALIFIES:
        return [(entry, Reason.CORRECTED if entry.taught else Reason.FRAMED) for entry in last]
    if answer and answer.reworded:
        return [(entry, Reason.REWORDED) for entry in last[-1:]]
    if force in (Force.CANCELS, Force.CANCELS_TWO) and (correction.alone or not answer):
        cancelled = earlier[-2:] if force is Force.CANCELS_TWO else last[-1:]
        return [(entry, Reason.TAKEN_BACK) for entry in cancelled]
    if not answer:
        return [] if correction.strays else [(entry, Reason.CORRECTED) for entry in last[-1:]]
    if not last or outdated(earlier, answer.entries):
        return []  # The new order replaces an old one, as any later order would.
    reason = _superseded(last[-1], force, answer)
    return [(last[-1], reason)] if reason else []


def _meant_by(correction: Correction, earlier: Sequence[Entry]) -> Sequence[Entry]:
    """What a loose correction may be about: orders of a kind that it names, or else the last."""
    alike = [entry for entry in earlier if entry.kind and entry.kind.name in correction.kinds]
    if cited := [one for one in alike if any(w in one.said.lower() for w in correction.weeks)]:
        return cited
    candidates = alike if alike or correction.kinds - {"week"} else earlier
    last = candidates[-2:] if correction.force is Force.UNSETTLES_TWO else candidates[-1:]
    return [entry for entry in earlier if any(entry.said == one.said for one in last)]


def _superseded(old: Entry, force: Force, answer: Orders) -> Reason | None:
    """What becomes of the order above, when those that follow a correction do not replace it."""
    alike = any(entry.kind is old.kind for entry in answer.entries)
    instead = alike and "instead" in answer.text.lower()
    if instead or force in (Force.CANCELS, Force.CANCELS_TWO, Force.AMENDS):
        return Reason.TAKEN_BACK
    if alike and (force is Force.HALTS or old.kind not in (WEEK, VOTE)):
        return Reason.CORRECTED
    return None


def outdated(earlier: Sequence[Entry], new: Sequence[Entry]) -> list[Entry]:
    """The earlier entries that the new ones would replace."""
    slots = {slot for entry in new for slot in _slots(entry)}
    return [entry for entry in earlier if not slots.isdisjoint(_slots(entry))] if slots else []


def _slots(entry: Entry) -> list[Slot]:
    return [one.slot for one in entry.meant if not isinstance(one, Request)]
