"""Advice on weeks that will be idle, or will cost a man his post (2.4, section 9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbm.orders.outlook import Outlook, caution
from pbm.orders.reading import Problem, Read
from pbm.orders.situation import Situation
from pbm.rules.characters import monthly_pay
from pbm.rules.months import WEEKS
from pbm.rules.orders import Activity, FallbackWeek, Practise, Teach, Week
from pbm.rules.schools.events import AtLimit, CannotPay
from pbm.rules.schools.training import Training


def on_weeks(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    man, after = situation.man, outlook.after
    plan = {week: order for week in WEEKS if (order := after.week(week))}
    by_line = {read.line: read for read in outlook.live}  # `Weeks 1-4:` is four orders on one line.
    reads = {read.order: by_line[read.line] for read in outlook.live}
    lines = {week: reads[order] for week, order in plan.items() if order in reads}
    if not lines:
        return
    first = min(lines.values(), key=lambda read: read.line)
    if not man.in_paris:
        if isinstance(first.order, Week) and not situation.in_review:
            yield caution(first, "weeks_at_the_front")
        return
    if man.school and not any(isinstance(order.activity, Teach) for order in plan.values()):
        yield caution(first, "does_not_teach", school=man.school)
    if lost := [one.week for one in after.every(FallbackWeek) if one.week not in plan]:
        yield caution(first, "fallback_set_aside", weeks=sorted(lost))

    if not any(isinstance(order.activity, Training) for order in plan.values()):
        return
    idle: dict[tuple[Read | None, type, Activity | None], list[AtLimit | CannotPay]] = {}
    for spent in _wasted_training(outlook, situation):
        idle.setdefault((lines.get(spent.week), type(spent), spent.activity), []).append(spent)
    for (read, _, _), spoilt in idle.items():
        weeks, spent = [one.week for one in spoilt], spoilt[0]
        if isinstance(spent, CannotPay):
            cost, purse = spent.meant.fee - spent.meant.subsidy, spent.meant.purse
            unsure = situation.in_review
            yield caution(read, "cannot_pay", weeks=weeks, cost=cost, purse=purse, unsure=unsure)
        else:
            weapon, expertise = spent.meant.weapon, spent.meant.before
            gym = isinstance(spent.activity, Practise)
            yield caution(
                read, "at_limit", weeks=weeks, weapon=weapon, expertise=expertise, gym=gym
            )


def _wasted_training(outlook: Outlook, situation: Situation) -> list[AtLimit | CannotPay]:
    man, rules = situation.man, situation.rules
    if situation.in_review:  # Allow him the most that the month under review can leave him.
        pay = monthly_pay(man, rules) + man.allowance if rules.month.pay else 0
        teaching = max(school.pay for school in rules.schools.values()) if man.school else 0
        man = replace(man, crowns=man.crowns + pay + teaching)
    idle = situation.paris().rehearse(man, outlook.after).idle_weeks()
    return [spent for spent in idle if isinstance(spent, AtLimit | CannotPay)]
