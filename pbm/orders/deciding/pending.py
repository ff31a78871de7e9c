"""A letter's orders in turn, kept until its end, since a later sentence may take one back."""

from dataclasses import dataclass, field
from itertools import zip_longest

from pbm.orders.deciding.blocks import Blocks
from pbm.orders.deciding.collector import Collector
from pbm.orders.declaration import LineKind, Meant
from pbm.orders.faults import Fault
from pbm.orders.kinds.routines import CONDITIONAL, ROUTINE
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.context import Context
from pbm.orders.writer import write_orders
from pbm.rules.orders import Block
from pbm.rules.requests import Request


@dataclass(eq=False)
class Entry:
    """What one line or clause comes to. With a fault, `kind` is what it seems meant as."""

    line: TypedLine
    kind: LineKind | None
    meant: Meant = ()
    said: str = ""  # His words for it.
    taught: bool = False  # They were the taught form.
    fault: Fault | None = None
    cautions: list[Fault] = field(default_factory=list)
    sure_of_kind: bool = True  # A mistyped line may be no order at all, so it leaves a block open.
    blank: bool = False  # It has a keyword, and nothing after.
    doubt: str = ""  # Why it is only likely: see `offered` in problems/prose.txt.j2.
    taken_back: bool = False


class PendingOrders:
    """Holds the entries, and at last hands them to the blocks and the collector."""

    def __init__(self, context: Context, collector: Collector) -> None:
        self._context, self._collector = context, collector
        self._blocks = Blocks(collector)
        self.entries: list[Entry] = []

    def settle(self) -> None:
        for entry, below in zip_longest(self.entries, self.entries[1:]):
            kind = entry.kind
            lined = below and below.kind and below.kind.in_block and below.kind is not ROUTINE
            match entry.meant:  # An empty block would have him attack at random.
                case [Block(heading)] if not (entry.taught or lined):
                    entry.fault = Fault("form.bare_heading", heading=str(heading))
            if kind and entry.sure_of_kind and not kind.in_block:
                self._blocks.interrupt(entry.line)
            if entry.taken_back:
                self._collector.warn(entry.line, Fault("prose.taken_back", said=self._said(entry)))
            elif entry.fault:
                self._refuse(entry, entry.fault)
            elif entry.doubt and entry.meant:
                self._offer(entry)
            else:
                self._take(entry)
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

    def _offer(self, entry: Entry) -> None:
        """A block stands or falls whole, so no line of one can wait for a Yes."""
        kind = entry.kind
        assert kind
        orders = [one for one in entry.meant if not isinstance(one, Request)]
        asks = [kind.write_request(one) for one in entry.meant if isinstance(one, Request)]
        text = "\n".join([*write_orders(orders, self._context.directory), *filter(None, asks)])
        if entry.doubt == "framed":
            self._collector.warn(entry.line, Fault("prose.framed"))
        elif not text:
            self._collector.warn(entry.line, Fault("prose.seems_meant", topics={kind.name: ""}))
        elif self._context.mask(entry.said) != entry.said:
            self._refuse(entry, Fault("form.holds_password"))
        elif kind in (ROUTINE, CONDITIONAL) or (kind.in_block and self._blocks.is_open):
            self._refuse(entry, Fault("form.not_quite", nearest=text))
        else:
            self._collector.offer(entry.line, self._said(entry), text, entry.doubt)
            for caution in entry.cautions:
                self._collector.warn(entry.line, caution, entry.said)
