"""Advice on orders in society that do not fail outright, but give less than he may expect."""

from collections.abc import Iterator

from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.rules import orders as o
from pbm.rules.society.events import Borrowed, Gambled


def on_gambling(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    """During review his purse and club are not yet known, so nothing is said."""
    if situation.in_review or not outlook.given(o.Week):
        return
    for read, failures in outlook.failed_lines():
        missed = [one for one in failures if isinstance(one, Gambled)]
        if missed and isinstance(read.order, o.Week):
            details = {"snag": missed[0].snag, "weeks": [one.week for one in missed]}
            yield Problem(read.line, read.text, "society.no_game", details)


def on_hosts(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    """The host may be joining a club this month, but that is his secret."""
    if situation.in_review or not situation.man.in_paris:
        return
    for read, week in outlook.given(o.Week):
        if isinstance(week.activity, o.Toady) and not week.otherwise:
            host, club = situation.world.characters[week.activity.whom], week.activity.club
            is_member = host.club is not None and club in (None, host.club)
            if not is_member and week not in outlook.failures:
                details = {"host": host.name, "club": club}
                yield Problem(read.line, read.text, "society.doubtful_host", details)


def on_loans(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    for read, _ in outlook.given(o.Borrow):
        for loan in situation.rehearse(outlook.after).begun.his(Borrowed):
            if loan.amount < loan.asked:
                yield Problem(read.line, read.text, "society.over_the_limit", {"most": loan.amount})
