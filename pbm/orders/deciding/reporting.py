"""Turns the verdicts on a letter into a `Reading`: its orders, its offers and its problems."""

from collections.abc import Sequence
from itertools import zip_longest

from pbm.orders.context import Context
from pbm.orders.deciding.blocks import Blocks
from pbm.orders.deciding.collector import Collector
from pbm.orders.deciding.decide import blocks_in
from pbm.orders.deciding.verdicts import Outcome, Reason, Verdict
from pbm.orders.declaration import Meant
from pbm.orders.faults import Fault
from pbm.orders.kinds.routines import CONDITIONAL, ROUTINE
from pbm.orders.parsing.account import Account, Entry, Fit
from pbm.orders.reading import Reading
from pbm.orders.writer import write_orders
from pbm.rules.orders import Block
from pbm.rules.requests import Request


def report(account: Account, verdicts: Sequence[Verdict], context: Context) -> Reading:
    collector = Collector(context.mask)
    collector.assent = account.assent
    for remark in account.unread:
        collector.ignore(remark.line, remark.part)
    for remark in account.errors:
        assert remark.fault
        collector.refuse(remark.line, remark.fault)
    for remark in account.warnings:
        assert remark.fault
        collector.warn(remark.line, remark.fault, remark.part)
    _Reporter(context, collector).report(verdicts)
    return collector.reading()


class _Reporter:
    """Hands each verdict to the routine blocks or to the collector."""

    def __init__(self, context: Context, collector: Collector) -> None:
        self._context, self._collector = context, collector
        self._blocks = Blocks(collector)

    def report(self, verdicts: Sequence[Verdict]) -> None:
        verdicts = [one for one in verdicts if one.reason is not Reason.REWORDED]
        offered = _blocks_to_offer(verdicts)
        within_offers = {entry for block in offered.values() for entry in block}
        for verdict, below in zip_longest(verdicts, verdicts[1:]):
            entry = verdict.entry
            if entry.kind and entry.sure_of_kind and not entry.kind.in_block:
                self._blocks.interrupt(entry.line)
            fault = entry.fault or _bare_heading(entry, below.entry if below else None)
            if verdict.reason is Reason.TAKEN_BACK:
                self._collector.warn(entry.line, Fault("prose.taken_back", said=self._said(entry)))
            elif fault:
                self._refuse(entry, fault)
            elif entry in offered:
                self._offer_block(verdict, offered[entry])
            elif entry in within_offers:
                continue
            elif verdict.outcome is Outcome.OBEYED:
                self._take(entry)
            elif below and _is_guess_at(below.entry, entry):
                continue  # The guess is offered, and not his own words.
            elif verdict.outcome is Outcome.OFFERED:
                self._offer(verdict)
            else:
                self._withhold(verdict)
        self._blocks.close()
        self._blocks.close_loose()

    def _said(self, entry: Entry) -> str:
        return self._collector.echo(entry.said)

    def _take(self, entry: Entry) -> None:
        assert entry.kind
        if entry.blank and entry.kind.in_block and not entry.meant:
            if entry.kind is ROUTINE:
                self._blocks.open(entry.line, None)
            else:
                self._blocks.skip()
        said = "" if entry.taught else self._said(entry)
        for one in entry.meant:
            (self._blocks if entry.kind.in_block else self._collector).take(entry.line, one, said)
        for caution in entry.cautions:
            self._collector.warn(entry.line, caution)

    def _refuse(self, entry: Entry, fault: Fault) -> None:
        self._collector.refuse(entry.line, fault, entry.said)
        if entry.kind is ROUTINE or fault.kind == "form.bare_heading":
            self._blocks.open(entry.line, None, spoilt=True)
        elif fault.kind == "form.letter_too_long" or (entry.kind and entry.kind.in_block):
            self._blocks.spoil(entry.line, conditional=entry.kind is CONDITIONAL)

    def _withhold(self, verdict: Verdict) -> None:
        entry = verdict.entry
        assert entry.kind
        if verdict.reason is Reason.FRAMED:
            fault = Fault("prose.framed", words=self._collector.echo(verdict.words))
        else:
            fault = Fault("prose.seems_meant", topics={entry.kind.name: ""})
        self._collector.warn(entry.line, fault)
        if entry.kind is ROUTINE:  # Any line below it must not fall into another block.
            self._blocks.open(entry.line, None, spoilt=True)

    def _offer(self, verdict: Verdict) -> None:
        entry = verdict.entry
        assert entry.kind
        text = self._written(entry, entry.meant)
        if not text:
            self._withhold(verdict)
        elif self._context.mask(entry.said) != entry.said:
            self._refuse(entry, Fault("form.holds_password"))
        elif entry.kind in (ROUTINE, CONDITIONAL) or (entry.kind.in_block and self._blocks.is_open):
            # A block stands or falls whole, so one line of it cannot wait for a Yes.
            self._refuse(entry, Fault("form.not_quite", nearest=text))
        else:
            self._record_offer(verdict, text)
            for caution in entry.cautions:
                self._collector.warn(entry.line, caution, entry.said)

    def _offer_block(self, first: Verdict, block: Sequence[Entry]) -> None:
        """What is offered is what its lines would have come to, had they been obeyed."""
        if first.entry.kind is ROUTINE:
            self._blocks.close()
        trial = Collector(self._context.mask)
        _Reporter(self._context, trial).report([Verdict(entry) for entry in block])
        orders = [read.order for read in trial.reading().orders]
        if text := self._written(first.entry, orders):
            self._record_offer(first, text)
        else:
            self._withhold(first)

    def _record_offer(self, verdict: Verdict, text: str) -> None:
        entry, words = verdict.entry, self._collector.echo(verdict.words)
        self._collector.offer(entry.line, self._said(entry), text, str(verdict.reason), words)

    def _written(self, entry: Entry, meant: Meant) -> str:
        """The orders written in the taught form, to be read again when he says Yes."""
        assert entry.kind
        orders = [one for one in meant if not isinstance(one, Request)]
        asks = [entry.kind.write_request(one) for one in meant if isinstance(one, Request)]
        return "\n".join([*write_orders(orders, self._context.directory), *filter(None, asks)])


def _blocks_to_offer(verdicts: Sequence[Verdict]) -> dict[Entry, list[Entry]]:
    """Each block of which every line is offered, by its first line. Blank lines do not count."""
    outcomes = {one.entry: one.outcome for one in verdicts}
    return {
        block[0]: block
        for block in blocks_in(list(outcomes))
        if outcomes[block[0]] is Outcome.OFFERED
        and all(outcomes[one] is Outcome.OFFERED or (one.blank and not one.fault) for one in block)
    }


def _is_guess_at(guess: Entry, entry: Entry) -> bool:
    return entry.taught and guess.line is entry.line and guess.fit is Fit.SLIP


def _bare_heading(entry: Entry, below: Entry | None) -> Fault | None:
    """A heading in plain words needs lines below it: an empty block has him attack at random."""
    has_lines = below and below.kind and below.kind.in_block and below.kind is not ROUTINE
    match entry.meant:
        case [Block(heading)] if not (entry.taught or has_lines):
            return Fault("form.bare_heading", heading=str(heading))
    return None
