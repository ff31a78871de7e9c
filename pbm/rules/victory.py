"""Who has won a game that ends."""

from collections.abc import Callable, Iterable

from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.society.events import FirstGentleman


def winner(
    last: Record, earlier_this_year: Iterable[Record], rules: Rules, lot: Callable[[str], str]
) -> str | None:
    """The living man with the highest SL. Ties go by the year's SP, and then by lot (11.7)."""
    if honoured := last.every(FirstGentleman):  # December has settled it, and reset the year's SP.
        return honoured[0].who
    year_sp = {man.id: man.year_sp for man in last.after.living}
    if not rules.society.enabled:  # Only society keeps a running total.
        months = [record.status_points() for record in (*earlier_this_year, last)]
        year_sp = {who: sum(points.get(who, 0) for points in months) for who in year_sp}
    ranked = sorted(last.after.living, key=lambda man: (-man.sl, -year_sp[man.id], lot(man.id)))
    return ranked[0].id if ranked else None
