"""The table of men by weeks."""

from collections.abc import Mapping, Sequence
from functools import cache

from pbm.common.text import fold
from pbm.render.gazette.paper import Whereabouts
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.writer import Writer
from pbm.rules.house import WEEKS

MOST_ROWS = 40  # A longer table would go unread and swell the mail, so the briefs name its men.


def whereabouts(
    writer: Writer,
    men: Mapping[str, Person],
    weeks: Mapping[int, Sequence[Doing]],
    short_names: Mapping[str, str],
) -> tuple[Whereabouts, ...]:
    """A row for each man who was seen, or none if there are too many. See `the week KIND`."""
    cells: dict[str, dict[int, list[tuple[str, str, str]]]] = {}
    for week, doings in weeks.items():
        for one in doings:
            for who in one.men:
                other = one.others[0] if one.others else ""
                cells.setdefault(who, {}).setdefault(week, []).append((one.kind, one.it, other))
    if len(cells) > MOST_ROWS:
        return ()

    @cache
    def entry(kind: str, it: str, other: str) -> str:
        return writer.text(f"the week {kind}", it=short_names.get(it, it), B=men.get(other))

    def row(who: str) -> Whereabouts:
        his = (dict.fromkeys(entry(*one) for one in cells[who].get(week, ())) for week in WEEKS)
        return Whereabouts(men[who].short, tuple("; ".join(entries) for entries in his))

    return tuple(sorted(map(row, cells), key=lambda one: fold(one.name)))
