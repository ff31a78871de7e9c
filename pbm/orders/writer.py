"""Orders as text, in the one spelling that reads back as itself."""

from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from pbm.orders.kinds import BY_TAG
from pbm.orders.kinds.routines import PARTS
from pbm.orders.names.directory import Directory
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.court.orders import Back, Oppose

_PLACES = {o.tag_of(kind): place for place, kind in enumerate(get_args(o.Order))}
_CATCH_ALL = o.Block().slot
_BLOCK, _AMENDMENT = o.tag_of(o.Block), o.tag_of(o.Amendment)


def write_orders(
    orders: Iterable[o.Order], directory: Directory | None = None, *, full_names: bool = False
) -> list[str]:
    """What the orders come to, a line at a time. One that a later one replaces is left out."""
    written: list[str] = []
    for order in sorted(_net(orders), key=_place):
        text = _written(order, directory, full_names)
        # Kinds that share a keyword share its `none`.
        if not (isinstance(order, o.Clear) and text in written):
            written.append(text)
    return [line for text in written for line in text.split("\n")]


@lru_cache(maxsize=32)  # A receipt spells the orders of one letter several times over.
def _written(order: o.Order, directory: Directory | None, full_names: bool) -> str:
    spell = Spelling(directory, full_names)
    if not isinstance(order, o.Clear):
        return BY_TAG[o.tag_of(type(order))].write(order, spell)
    kind = BY_TAG[order.kind]
    if kind.write_clear:
        return kind.write_clear(order.which or "", spell)
    return f"{kind.example.partition(':')[0]}: none"


def _net(orders: Iterable[o.Order]) -> list[o.Order]:
    """The fewest orders that would change any man's standing orders as these do."""
    slots: dict[o.Slot, o.Order] = {}
    for order in orders:
        if isinstance(order, o.Amendment) and isinstance(block := slots.get(_CATCH_ALL), o.Block):
            block = replace(block, **{order.part: getattr(order.block, order.part)})
            order = o.Clear(*_CATCH_ALL) if block == o.Block() else block
        kind, key = order.slot
        swept = {kind} if key is None else set()
        if order.slot in (_CATCH_ALL, (_BLOCK, None)):
            swept.add(_AMENDMENT)
        if swept:
            slots = {slot: one for slot, one in slots.items() if slot[0] not in swept}
        if isinstance(order, o.Clear) and (kind, None) in slots:
            slots.pop(order.slot, None)
        else:
            slots[order.slot] = order
    return list(slots.values())


def _place(order: o.Order) -> tuple[int, int, str]:
    """A lone line must stand above every `Routine:` that opens a block, or it would join it."""
    kind, key = order.slot
    if isinstance(order, Oppose):  # Favours for and against are paid in the one sequence.
        kind = o.tag_of(Back)
    if isinstance(order, o.Amendment):
        return _PLACES[_BLOCK], 1, str(PARTS.index(order.part))
    if key is None or (isinstance(order, o.Clear) and kind == _BLOCK):
        return _PLACES[kind], 0, key or ""
    if isinstance(order, o.Block):  # As 7.11 tries them: the closest fit first.
        mine, his = order.heading.mine, order.heading.his
        return _PLACES[kind], 2, f"{mine or '~'} {his or '~'}"
    return _PLACES[kind], 2, "" if BY_TAG[kind].in_turn else key.zfill(6)
