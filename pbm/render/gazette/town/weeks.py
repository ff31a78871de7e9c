"""The table of men by weeks, and the lines beneath it for men who would leave a row empty."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from pbm.common.text import fold
from pbm.render.gazette.facts import those
from pbm.render.gazette.paper import Form, Section, Whereabouts
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.writer import Writer
from pbm.render.wording import listed
from pbm.rules.months import WEEKS

MOST_ROWS = 40  # A longer table would go unread and swell the mail, so the briefs name its men.

_Diary = dict[int, list[Doing]]  # What one man was seen to do, by week.


def whereabouts(
    writer: Writer,
    men: Mapping[str, Person],
    weeks: Mapping[int, Sequence[Doing]],
    unseen: Sequence[str],
    short_names: Mapping[str, str],
) -> Section | None:
    """None if too many men were seen. What each did is worded under `the week KIND`."""
    diaries: dict[str, _Diary] = {}
    for week, doings in weeks.items():
        for one in doings:
            for who in one.men:
                diaries.setdefault(who, {}).setdefault(week, []).append(one)
    if len(diaries) > MOST_ROWS:
        return None

    @cache
    def entry(kind: str, it: str, other: str) -> str:
        return writer.text(f"the week {kind}", it=short_names.get(it, it), B=men.get(other))

    def cell(doings: Sequence[Doing]) -> str:
        entries = (entry(one.kind, one.it, one.others[0] if one.others else "") for one in doings)
        return "; ".join(dict.fromkeys(entries))

    rows, duellists = [], []
    for who in sorted(diaries, key=lambda who: fold(men[who].short)):
        man, diary = men[who], diaries[who]
        if all(one.kind == "duelled" for doings in diary.values() for one in doings):
            duellists.append(man)
        else:
            rows.append(Whereabouts(man.short, tuple(cell(diary.get(n, ())) for n in WEEKS)))
    never = [men[who] for who in unseen]
    line = " ".join(_sentences(writer, duelling=duellists, never=never))
    title = writer.text("town table label")
    return Section("weeks", Form.WEEKS, tuple(rows), briefs=(line,) if line else (), title=title)


def _sentences(writer: Writer, **groups: Sequence[object]) -> Iterator[str]:
    for how, men in groups.items():
        if men:
            yield writer.text(f"town seen {how}", "", those({"several": men[1:]}), men=listed(men))
