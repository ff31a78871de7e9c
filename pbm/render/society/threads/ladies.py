"""Threads that follow a lady."""

from collections.abc import Iterator, Mapping

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.doings import MOST_NAMES
from pbm.render.gazette.town.threads import Thread
from pbm.render.society.threads.life import SEASON, each_once


def threads(month: Month, lovers: Mapping[str, Person]) -> Iterator[Thread]:
    """A lady has each once a year at most, and none in an issue that has an article on her."""
    suits: dict[str, list[Deed]] = {}
    for page in month.history.pages[-2 * SEASON :]:
        for deed in page.deeds:
            if deed.kind in ("won", "refused", "crowded") and deed.who in month.men:
                suits.setdefault(deed.it, []).append(deed)
    for lady, calls in suits.items():
        news = [call for call in calls if call.month == month.record.month]
        has_article = any(call.kind == "won" and ("won", call.who) in month.told for call in news)
        if news and not has_article:
            lover = lovers.get(lady)
            yield from _sought(month, calls, lover)
            yield from _changeable(month, calls, lover)


def _sought(month: Month, calls: list[Deed], lover: Person | None) -> Iterator[Thread]:
    began = month.history.pages[-SEASON:][0].month
    calls = [call for call in calls if call.month >= began]
    suitors = [month.men[who] for who in each_once(call.who for call in calls)]
    if len(suitors) >= 3:
        lady, count = calls[0].it, len(suitors)
        facts = those({
            "taken": lover,
            "unmoved": all(call.kind != "won" for call in calls),
            "throng": count > MOST_NAMES,
        })  # fmt: skip
        words = {"lady": lady, "suitors": suitors, "n": count, "first": calls[0], "lover": lover}
        yield Thread("sought", lady, min(28 + 6 * count, 70), (), words, facts)


def _changeable(month: Month, calls: list[Deed], lover: Person | None) -> Iterator[Thread]:
    wins = [call for call in calls if call.kind == "won"][-3:]
    men = [month.men[who] for who in each_once(win.who for win in wins)]
    if len(men) == 3 and wins[-1].month == month.record.month and lover == men[-1]:
        first, second, last = wins
        if sum(one.it == last.it for one in month.history.tenures(last.who, "mistress")) > 1:
            return  # He has her back, and the list would pass him off as new.
        words = {"lady": last.it, "first": first, "second": second, "last": last, "C": men[0]}
        tells = tuple(("won", win.who, win.it) for win in wins)
        yield Thread("changeable", last.it, 72, (men[2], men[1]), words, tells=tells)
