"""How much of a man's own text may stand in one month, over all his letters."""

from pbm.orders import limits
from pbm.orders.situation import Vetted, refuse
from pbm.rules.orders import Challenge, Clear, Note, Order, Press, Slot
from pbm.rules.standing import Standing

_MOST = {
    Press.__name__: limits.PRESS_A_MONTH,
    Note.__name__: limits.NOTES_A_MONTH,
    Challenge.__name__: limits.CHALLENGES_A_MONTH,
}


class Quota:
    """The room that his press, notes and challenges take, as a letter changes them."""

    def __init__(self, before: Standing) -> None:
        self._sizes: dict[str, dict[Slot, int]] = {kind: {} for kind in _MOST}
        self._challenge_lines = 0
        for order in before.orders:
            self.take(order)

    def refusal(self, order: Order) -> Vetted | None:
        """One that takes no more room than the one that it replaces always fits."""
        if (size := _size(order)) is None:
            return None
        self._challenge_lines += isinstance(order, Challenge)
        if isinstance(order, Challenge) and self._challenge_lines > limits.CHALLENGE_LINES:
            return refuse("limits.challenge_lines", most=limits.CHALLENGE_LINES)
        kind = order.slot[0]
        (items, characters), others = _MOST[kind], dict(self._sizes[kind])
        replaced = others.pop(order.slot, None)
        if replaced is None and len(others) >= items:
            return refuse("limits.too_many", what=kind, most=items)
        left = max(characters - sum(others.values()), replaced or 0)
        if size > left:
            return refuse("limits.no_room", what=kind, most=characters, size=size, left=left)
        return None

    def take(self, order: Order) -> None:
        sizes = self._sizes.get(order.slot[0], {})
        if (size := _size(order)) is not None:
            sizes[order.slot] = size
        elif isinstance(order, Clear) and order.which is None:
            sizes.clear()
        else:
            sizes.pop(order.slot, None)


def _size(order: Order) -> int | None:
    match order:
        case Press(headline, text, alias):
            return len(headline) + len(text) + len(alias or "")
        case Note(text):
            return len(text)
        case Challenge():
            return len(order.grievance)
    return None
