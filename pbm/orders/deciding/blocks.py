"""Gathers the lines of a letter's routine blocks. A block stands or falls whole."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from pbm.orders.deciding.collector import Collector
from pbm.orders.faults import Fault
from pbm.orders.layout.lines import TypedLine
from pbm.rules.duelling.routines import CATCH_ALL, Heading
from pbm.rules.orders import Amendment, Block, Clear, Order
from pbm.rules.requests import Request


@dataclass
class _Draft:
    line: TypedLine
    block: Block
    spoilt: bool = False
    headless: bool = False  # Its `Routine:` was left empty.
    blanks: bool = False  # One of its other lines was left empty.
    given: dict[str, TypedLine] = field(default_factory=dict)
    said: list[str] = field(default_factory=list)  # Its lines that were in plain words.


class Blocks:
    """The block that is open, and the conditionals that stand outside any."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._open: _Draft | None = None
        self._loose: _Draft | None = None  # The conditionals outside any block, which go together.
        # A block's heading, and the order of another kind that ended the block.
        self._interrupted: tuple[TypedLine, TypedLine] | None = None

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def open(self, line: TypedLine, heading: Heading | None, *, spoilt: bool = False) -> None:
        self.close()
        if heading == CATCH_ALL:
            self.close_loose()
        headless = heading is None and not spoilt
        self._open = _Draft(line, Block(heading or CATCH_ALL), spoilt, headless)

    def take(self, line: TypedLine, meant: Order | Request, said: str = "") -> None:
        match meant:
            case Block(heading):
                self.open(line, heading)
            case Clear(_, which):
                self.close()
                if which in (None, str(CATCH_ALL)):
                    self.close_loose()
                self._collector.take(line, meant, said)
            case Amendment("conditionals", Block(conditionals=more)):
                draft = self._conditionals(line)
                draft.given["conditionals"] = line
                if said:
                    draft.said.append(said)
                # An amendment that has no conditionals drops those above it.
                conditionals = draft.block.conditionals + more if more else ()
                draft.block = replace(draft.block, conditionals=conditionals)
            case Amendment():
                self._set(line, meant, said)

    def _set(self, line: TypedLine, amendment: Amendment, said: str) -> None:
        if (draft := self._open) is None:
            self._note_stray(line)
            self._collector.take(line, amendment, said)
            return
        if said:
            draft.said.append(said)
        part, value = amendment.part, getattr(amendment.block, amendment.part)
        if part in draft.given and getattr(draft.block, part) != value:
            above = draft.given[part].number
            self._collector.warn(line, Fault("form.twice_in_block", part=part.title(), above=above))
        draft.given[part], draft.block = line, replace(draft.block, **{part: value})

    def skip(self) -> None:
        if self._open:
            self._open.blanks = True

    def spoil(self, line: TypedLine, conditional: bool = False) -> None:
        if draft := self._conditionals(line) if conditional else self._open:
            draft.spoilt = True

    def _conditionals(self, line: TypedLine) -> _Draft:
        if self._open:
            return self._open
        self._note_stray(line)
        self._loose = self._loose or _Draft(line, Block())
        return self._loose

    def _note_stray(self, line: TypedLine) -> None:
        if self._interrupted:
            heading, ender = (one.number for one in self._interrupted)
            self._collector.warn(line, Fault("form.outside_block", heading=heading, ender=ender))
        self._interrupted = None

    def interrupt(self, line: TypedLine) -> None:
        """Closes the open block, because this line gives an order of another kind."""
        if draft := self._open:
            self.close()
            # The lines below may be meant for that block, and be all that is left of it.
            if draft.spoilt or draft.block.heading != CATCH_ALL:
                self._interrupted = draft.line, line

    def close(self) -> None:
        draft, self._open, self._interrupted = self._open, None, None
        if draft is None:
            return
        if draft.headless:
            if draft.given:
                self._collector.refuse(draft.line, Fault("form.no_heading"))
        elif draft.spoilt:
            if draft.given:
                self._collector.warn(draft.line, Fault("form.block_falls"))
        elif draft.given or not draft.blanks:
            if not draft.given:
                self._collector.warn(draft.line, Fault("form.empty_block"))
            self._collector.take(draft.line, draft.block, " / ".join(draft.said))

    def close_loose(self) -> None:
        draft, self._loose = self._loose, None
        if draft and not draft.spoilt:
            amendment = Amendment("conditionals", draft.block)
            self._collector.take(draft.line, amendment, " / ".join(draft.said))
        elif draft and draft.given:
            self._collector.warn(draft.line, Fault("form.conditionals_fall"))
