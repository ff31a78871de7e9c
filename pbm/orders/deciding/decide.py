"""Says of each order in a letter whether it is obeyed, offered or neither."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pbm.orders.deciding.corrections import doubts_from_corrections, outdated
from pbm.orders.deciding.doubts import doubts_from_prose
from pbm.orders.deciding.verdicts import Doubt, Reason, Verdict
from pbm.orders.kinds.routines import CONDITIONAL, ROUTINE
from pbm.orders.parsing.account import Account, Entry, Fit, Orders
from pbm.rules.orders import Clear

_UNSURE = {Fit.PARTLY: Reason.PARTLY, Fit.SLIP: Reason.SLIP, Fit.DANGLING: Reason.FRAMED}
_SPREAD_OVER_A_BLOCK = (Reason.DOUBTED, Reason.CORRECTED)


def decide(account: Account) -> list[Verdict]:
    """A verdict for each entry, from the top. The weightiest doubt about an order settles it."""
    verdicts = {entry: Verdict(entry) for entry in account.entries}

    def weigh(doubt: Doubt) -> None:
        entry, reason = doubt.entry, verdicts[doubt.entry].reason
        applies = entry.meant or doubt.reason in (Reason.FAULTY, Reason.REWORDED)
        if applies and (reason is None or doubt.reason.weight > reason.weight):
            verdicts[entry] = Verdict(entry, doubt.reason, doubt.words)

    for doubt in chain(
        _doubts_from_wording(account),
        doubts_from_corrections(account.sentences),
        doubts_from_prose(account.sentences),
    ):
        weigh(doubt)
    for block in blocks_in(account.entries):
        in_doubt = (verdicts[one] for one in block if verdicts[one].reason in _SPREAD_OVER_A_BLOCK)
        if first := next(in_doubt, None):
            assert first.reason
            for entry in block:
                weigh(Doubt(entry, first.reason, first.words))
    return list(verdicts.values())


def _doubts_from_wording(account: Account) -> Iterator[Doubt]:
    """The doubts that an order's own sentence raises."""
    earlier: list[Entry] = []
    for sentence in account.sentences:
        if not isinstance(sentence, Orders):
            continue
        has_fault = any(entry.fault for entry in sentence.entries)
        for entry in sentence.entries:
            if entry.fault:
                yield Doubt(entry, Reason.FAULTY)
            if sentence.quoted:
                yield Doubt(entry, Reason.FRAMED)
            if _is_grave(entry):
                yield Doubt(entry, Reason.GRAVE)
            if entry.fit is not Fit.WHOLE:
                yield Doubt(entry, Reason.SPOILT if has_fault else _UNSURE[entry.fit])
        # He may have been changing an order above, in words that were not all understood.
        unsure = [entry for entry in sentence.entries if entry.fit is Fit.PARTLY]
        for entry in outdated(earlier, unsure):
            yield Doubt(entry, Reason.CORRECTED, sentence.text)
        earlier += sentence.entries


def _is_grave(entry: Entry) -> bool:
    if entry.taught or entry.kind is None:
        return False
    return any(entry.kind.grave(one) for one in entry.meant if not isinstance(one, Clear))


def blocks_in(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The lines that stand or fall together: each routine block, and the loose conditionals."""
    blocks: list[list[Entry]] = []
    loose: list[Entry] = []
    is_open = False
    for entry in entries:
        if entry.kind is ROUTINE:
            blocks.append([entry])
            is_open = True
        elif entry.kind and not entry.kind.in_block:
            is_open = is_open and not entry.sure_of_kind
        elif entry.kind and is_open:
            blocks[-1].append(entry)
        elif entry.kind is CONDITIONAL:
            loose.append(entry)
    return [*blocks, loose] if loose else blocks
