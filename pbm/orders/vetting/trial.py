"""Vets a chapter's orders by running the month's own rules on them.

An order that is certain to fail is refused. One that fails as things stand is kept, with a warning.
The reason for the failure says which it is. A rehearsal uses only the writer's own orders and what
is public, so no receipt can tell a secret.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pbm.orders.chapters import CHAPTERS, chapters_on
from pbm.orders.declaration import OrderKind
from pbm.orders.names.directory import Directory
from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import LetterSoFar, Situation, Vetted, refuse
from pbm.orders.writer import write_orders
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.house import Rules
from pbm.rules.reasons import Mend
from pbm.rules.society.events import Thwarted
from pbm.rules.society.rehearsal import Failure
from pbm.rules.standing import Standing

_WEEKS = (o.Week, o.FallbackWeek)


def in_doubt(orders: Iterable[o.Order], letter: LetterSoFar) -> set[o.Order]:
    """Those that one rehearsal of the whole letter does not clear, and must be tried alone."""
    situation = letter.situation
    tried = [order for order in orders if _is_tried(order, situation.rules)]
    if not (tried and situation.man.alive):
        return set()
    whole = situation.rehearse(letter.standing)
    return {order for order in tried if not whole.may_succeed(order)}


def refusal(order: o.Order, letter: LetterSoFar) -> Vetted | None:
    """Refuses an order that is certain to fail, both by itself and with his other orders."""
    situation = letter.situation
    man, tried = situation.man, order
    if isinstance(order, _WEEKS):
        # It is his first choice that is judged, and as if in Paris: at the front no week is played.
        man, tried = replace(man, location=Location.PARIS), o.Week(order.week, order.activity)

    def failure_among(others: Standing) -> Failure | None:
        return situation.paris().rehearse(man, others.then([tried])).failures.get(tried)

    failure = failure_among(Standing())
    if not (failure and _is_certain(order, failure)):
        return None
    if situation.in_review and _mend(failure) is not Mend.NEVER:
        return None  # The unpublished month may have changed anything about him.
    if not failure_among(letter.standing):
        return None
    return refuse("failing.snag", unsure=False, **_why(failure))


def on_failures(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    """Warns of each line that will fail as things stand, and of earlier orders that it spoils."""
    orders = [read.order for read in outlook.live]
    if not any(_is_tried(one, situation.rules) or isinstance(one, o.Clear) for one in orders):
        return
    if not chapters_on(situation.rules):
        return
    for read, failures in outlook.failed_lines():
        first = failures[0]
        if situation.in_review or isinstance(read.order, o.FallbackWeek):
            # Too little is known of the month in which it will be carried out to say more.
            if _is_certain(read.order, first):
                yield Problem(read.line, read.text, "failing.snag", {"unsure": True} | _why(first))
        elif not isinstance(read.order, o.Week):
            yield Problem(read.line, read.text, "failing.snag", {"unsure": True} | _why(first))
        elif wasted := [one for one in failures if isinstance(one, Thwarted)]:
            details = {"weeks": [one.week for one in wasted], "second_choice": wasted[0].instead}
            yield Problem(read.line, read.text, "failing.idle", details | _why(wasted[0]))
    if not situation.in_review:
        yield from _on_spoilt(outlook, situation)


def _on_spoilt(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    before, sent_now = situation.orders_of(situation.who), {read.order for read in outlook.live}
    failing = [one for one in before.orders if one in outlook.failures and one not in sent_now]
    if not failing:
        return
    failed_already = situation.rehearse(before).failures
    directory = Directory(situation.world, (), situation.rules)
    for order in failing:
        if order not in failed_already:
            (line,) = write_orders([order], directory, full_names=True)
            yield Problem(0, "", "failing.undone", {"order": line} | _why(outlook.failures[order]))


def _is_tried(order: o.Order, rules: Rules) -> bool:
    """Every week's order is tried, since a chapter may put conditions on a common activity."""
    return any(
        isinstance(order, _WEEKS)
        or any(isinstance(kind, OrderKind) and kind.stores is type(order) for kind in chapter.kinds)
        for chapter in chapters_on(rules)
    )


def _is_certain(order: o.Order, failure: Failure) -> bool:
    """Whether nothing could mend it in time."""
    mend = _mend(failure)
    if not isinstance(order, _WEEKS):
        return mend is not Mend.THIS_MONTH
    # A fallback week can wait for another month, and `otherwise` shows that he knows the risk.
    if isinstance(order, o.FallbackWeek) or order.otherwise:
        return mend is Mend.NEVER
    if isinstance(failure, Thwarted) and failure.place:
        return False  # He may go to a door that is shut to him, and be turned away.
    return mend in (Mend.NEVER, Mend.ANOTHER_MONTH)


def _mend(failure: Failure) -> Mend:
    assert failure.snag
    return failure.snag.hitch.mend


def _why(failure: Failure) -> dict[str, object]:
    """The reason, and the chapter whose template has the words for it."""
    assert failure.snag
    (chapter,) = (one for one in CHAPTERS if isinstance(failure.snag.hitch, one.reasons))
    return {"snag": failure.snag, "chapter": chapter.name}
