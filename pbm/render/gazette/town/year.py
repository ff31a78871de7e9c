"""December's honours, counted from the year's issues."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pbm.render.gazette.digest import Digest
from pbm.render.gazette.paper import Item
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.doings import MOST_NAMES, Column, Doing
from pbm.render.gazette.writer import Writer
from pbm.rules.duelling.bout import End
from pbm.rules.months import year_of

_MOST_TIED = 3  # An honour that more men share is none.


def years_honours(
    writer: Writer, men: Mapping[str, Person], issues: Sequence[Digest]
) -> Iterator[Item]:
    """`issues` end with December's, and go back to the last of the year before, if there is one."""
    column, year = Column(writer, men), year_of(issues[-1].month)
    ours = [one for one in issues if year_of(one.month) == year]
    for slot, counts in _counts(ours, issues[: -len(ours)]).items():
        most = max(counts.values(), default=0)
        best = tuple(who for who, n in sorted(counts.items()) if n == most and who in men)
        if most > 0 and 0 < len(best) <= _MOST_TIED:
            told = column.sentence(f"year {slot}", "", Doing(slot, best, words=(("n", most),)))
            yield Item(writer.text(f"year {slot} label"), told)
    if dead := tuple(who for one in ours for who in one.obituaries if who in men):
        slot = "year dead" if len(dead) <= 3 * MOST_NAMES else "year many dead"
        told = column.sentence(slot, "", Doing("dead", dead, str(year), words=(("n", len(dead)),)))
        yield Item(writer.text("year dead label"), told)


def _counts(year: Sequence[Digest], earlier: Sequence[Digest]) -> dict[str, Counter[str]]:
    counts = {slot: Counter[str]() for slot in ("wins", "climb", "mentions", "points")}
    mentions = {man.id: man.mentions for one in earlier[-1:] if one.society for man in one.men}
    levels = {man.id: man.sl for one in earlier[-1:] for man in one.men}
    for issue in year:
        for duel in issue.meetings:
            if duel.winner and End.DECLINED not in duel.ends:
                counts["wins"][duel.winner] += 1
        for man in issue.men:
            counts["points"][man.id] += man.sp
            # In society, a level that the GM gave is no climb. Elsewhere he gives them all.
            step = man.moved if issue.society else man.sl - levels.get(man.id, man.sl)
            counts["climb"][man.id] += step
            levels[man.id] = man.sl
            if issue.society:
                at_first = mentions.setdefault(man.id, man.mentions)
                counts["mentions"][man.id] = man.mentions - at_first
    if any(issue.society for issue in year):  # Its SP are not public.
        del counts["points"]
    return counts
