"""A week at the month's occasion (21.1, 21.2)."""

from pbm.orders.context import Context
from pbm.orders.declaration import ActivityKind, LineKind, Meant
from pbm.orders.faults import Fault
from pbm.orders.fields import SUMS, Choice, PublicFacts, one_of
from pbm.orders.names.occasions import is_short_for, occasion_named
from pbm.orders.names.places import by_squashed_name
from pbm.orders.names.squashing import squashed
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import LetterSoFar, Vetted, refuse, warn
from pbm.orders.society.sums import crowns
from pbm.rules.court.calendar import least_cost, occasion_in
from pbm.rules.months import months_after
from pbm.rules.orders import Attend, FallbackWeek, Order, Week


def _read(context: Context, tree: Tree) -> Attend | None:
    if (name := tree.find("occasion") or tree.find("occasion_name")) is None:
        return Attend()
    rules, month = context.rules, context.directory.month if context.directory else None
    if squashed(name.text) in by_squashed_name(rules.cause.places):
        return None
    named = occasion_named(name.text, month, rules)
    if named is None and tree.find("taking_part"):
        year = rules.court.season.values()
        named = next((one for one in year if is_short_for(name.text, one)), None)
    if named is None:
        return None
    if month and named != (this_months := occasion_in(month, rules)):
        raise Fault("court.not_this_month", occasion=this_months)
    return Attend()


def _read_with_no_week(context: Context, key: Tree, value: Tree) -> Meant:
    """The occasion has only one week, so "I shall go to the fair" need not name it."""
    occasion = occasion_in(context.directory.month, context.rules) if context.directory else None
    if occasion is None or _read(context, value) is None:
        raise Fault("court.which_occasion", occasion=occasion)
    spending = value.find("spending")
    order = Week(occasion.week, Attend(crowns(spending) if spending else 0))
    context.weeks[Week, order.week] = order
    return [order]


def _vet(order: Order, letter: LetterSoFar) -> Vetted | None:
    """A fallback week is for other months too, and finds the occasion's week by itself."""
    assert isinstance(order, Week | FallbackWeek)
    situation = letter.situation
    month = months_after(situation.world.month) if situation.in_review else situation.world.month
    occasion = occasion_in(month, situation.rules)
    if occasion is None or isinstance(order, FallbackWeek):
        return None
    if order.week != occasion.week:
        return refuse("court.wrong_week", occasion=occasion)
    cost = least_cost(occasion, situation.man.sl, situation.rules)
    spending = order.activity.spending if isinstance(order.activity, Attend) else 0
    if spending and occasion.tournament:
        return warn(order, "court.only_the_fee", cost=cost)
    if 0 < spending < cost:
        return warn(order, "court.below_the_cost", cost=cost)
    return None


def _choices(facts: PublicFacts) -> list[Choice]:
    """It is offered in the occasion's week alone."""
    if (occasion := facts.occasion) is None:
        return []
    spending = one_of("spending", SUMS, ", spending ", optional=True)
    then = () if occasion.tournament else (spending,)
    return [Choice("attend", f"attend {occasion.name}", then)]


def _its_week(facts: PublicFacts) -> int | None:
    return facts.occasion.week if facts.occasion else None


ATTEND = ActivityKind(
    stores=Attend,
    rule="attending",
    example="attend",
    read=_read,
    write=lambda activity, spell: "attend",
    vet=_vet,
    vetted_as_second=True,
    choices=_choices,
    only_week=_its_week,
)
ATTEND_WITH_NO_WEEK = LineKind(
    name="attend",
    takes="the month's occasion",
    example="Attend: the occasion",
    everyday=True,
    read=_read_with_no_week,
)
