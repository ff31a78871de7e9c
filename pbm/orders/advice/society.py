"""Advice on orders in society that will come to nothing. It goes by a rehearsal of his month, so
only his own orders and what is public are used."""

from collections.abc import Iterator
from itertools import groupby

from pbm.orders.advice.outlook import Outlook
from pbm.orders.directory import Directory
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.orders.writer import write_orders
from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.society.events import BusinessFailed, Gambled
from pbm.rules.society.prospects import rehearse
from pbm.rules.society.rehearsal import Failure
from pbm.rules.society.snags import Hitch, Snag

_Said = tuple[str, dict[str, object]]  # A macro, and what it is handed.
_TELLING = o.Week | o.FallbackWeek | o.Business | o.Clear  # No other order can fail, or spoil one.


def on_society(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    """During review his purse, club and mistress are not yet known, so nothing is said."""
    man, rules = situation.man, situation.rules
    if not (rules.society.enabled and man.in_paris) or situation.in_review:
        return
    if not any(isinstance(read.order, _TELLING) for read in outlook.live):
        return
    paris, before = situation.paris(), situation.orders_of(man.id)
    failures = rehearse(paris, man, outlook.after).failures()
    # `Weeks 1-4:` is four orders on one line, and is told of once.
    for _, on_line in groupby(outlook.live, key=lambda read: read.line):
        reads = list(on_line)
        failed = [failures.pop(read.order) for read in reads if read.order in failures]
        if not isinstance(order := reads[0].order, o.FallbackWeek):
            said = _on_failed(failed, outlook, man) if failed else _on_host(order, situation)
            if said:
                yield Problem(reads[0].line, reads[0].text, *said)
    if earlier := [order for order in before.orders if order in failures]:
        already = rehearse(paris, man, before).failures()
        for order in (one for one in earlier if one not in already):
            (line,) = write_orders([order], Directory(paris.world, (), rules), full_names=True)
            yield Problem(0, "", "society.undone", {"order": line, "snag": failures[order].snag})


def _on_failed(failed: list[Failure], outlook: Outlook, man: Character) -> _Said | None:
    first = failed[0]
    if isinstance(first, BusinessFailed):
        details = {"snag": first.snag, "unsure": True}
        return ("society.snag", details) if _is_news(first.snag, outlook, man) else None
    weeks = [one.week for one in failed if isinstance(one, type(first))]
    if isinstance(first, Gambled):
        return "society.no_game", {"snag": first.snag, "weeks": weeks}
    return "society.idle", {"snag": first.snag, "weeks": weeks, "second_choice": first.instead}


def _is_news(snag: Snag, outlook: Outlook, man: Character) -> bool:
    """Whether it takes his orders together to show it. The rest was said when each was vetted."""
    if snag.hitch in (Hitch.NO_REGIMENT, Hitch.WRONG_REGIMENT):
        return outlook.after.one(o.Resign, "regiment") is not None
    return snag.hitch is Hitch.CANNOT_PAY or (snag.hitch is Hitch.IN_DEBT and not man.debt)


def _on_host(order: o.Order, situation: Situation) -> _Said | None:
    """The host may be joining a club this month, but that is his secret."""
    if isinstance(order, o.Week) and isinstance(order.activity, o.Toady) and not order.otherwise:
        host, club = situation.world.characters[order.activity.whom], order.activity.club
        if not host.club or club not in (None, host.club):
            return "society.doubtful_host", {"host": host.name, "club": club}
    return None
