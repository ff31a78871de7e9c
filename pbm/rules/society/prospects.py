"""Where a man stands in the month to come: his SP, his money, and what is open to him.

It goes by his own orders and by what is public. So it cannot foresee what other men will do to him:
a duel, a rival for his mistress or for a rank, a guest, a gift or a dismissal.
"""

from collections import Counter
from itertools import product
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character, seniority
from pbm.rules.core_events import Crowns, Points, Spent
from pbm.rules.months import WEEKS
from pbm.rules.schools.events import CannotPay
from pbm.rules.society import events as e
from pbm.rules.society import terms
from pbm.rules.society.dangers import Danger
from pbm.rules.society.events import Account
from pbm.rules.society.openings import Opening, Paris
from pbm.rules.society.rehearsal import Foresight, Rehearsal
from pbm.rules.society.snags import Hitch
from pbm.rules.standing import Standing

_BILLS = (Account.SUPPORT, Account.GRAND_SUPPORT, Account.DUES, Account.MISTRESS)


class Budget(Struct, frozen=True, kw_only=True):
    """His crowns, if luck is against him."""

    purse: int
    income: int
    spending: int  # On what he has ordered.
    bills: dict[str, int]  # By account, whether or not he can pay them.
    left: int
    by_luck: bool = False  # With better, he has more left.


class Prospects(Struct, frozen=True, kw_only=True):
    month: str
    sl: int
    at_front: bool
    to_stay: int
    to_rise: int
    sure: int  # SP, whatever the dice do, leaving out the war.
    sure_from: dict[str, int]  # By merit.
    at_stake: int  # SP left out of `sure`, since he loses them if the King upholds a matter.
    with_luck: int
    sure_sl: int  # The least that he can end the month with.
    shelter: e.Shelter | None  # Why that is not a fall.
    free_weeks: int  # For which he has no order.
    budget: Budget
    debt: int  # After his business.
    debt_due: str | None
    may_borrow: bool  # Borrowing comes before repaying, so a debt that he clears still bars it.
    # What may befall him.
    unsupported: bool
    loses_club: bool
    loses_mistress: e.MistressLost | None
    sent_for_debt: bool
    penniless_weeks: list[int]  # In which he may be unable to pay for what he has ordered.
    dangers: list[Danger]
    clubs: list[Opening]
    regiments: list[Opening]
    ranks: list[Opening]
    ladies: list[Opening]
    hosts: list[Opening]
    mistress: Opening | None  # His own, and what a week with her brings.
    sees_mistress: bool  # He has ordered one.
    courting_week: int  # For the example. It differs from man to man, so that they do not all meet.


def _other_verdicts(
    paris: Paris, man: Character, orders: Standing, begun: Rehearsal
) -> list[Foresight]:
    """His month under each other set of verdicts. In `begun` the King upholds nothing."""
    verdicts = product((False, True), repeat=len(begun.luck.fallen))
    return [paris.rehearse(man, orders, fated) for fated in verdicts if any(fated)]


def prospects(paris: Paris, man: Character, orders: Standing) -> Prospects:
    """For a living man, in a game with society."""
    foreseen = paris.rehearse(man, orders)
    begun, endings = foreseen.begun, list(foreseen.endings)
    ready = begun.man
    sure_if_nothing_is_upheld = min(one.sp for one in endings)
    for other in _other_verdicts(paris, man, orders, begun):
        endings += other.endings
    worst = min(endings, key=lambda one: one.sp)
    weighed = [weighed for one in endings for weighed in one.his(e.Weighed)]
    lowest = min(weighed, key=lambda one: (one.after, one.shelter is None))
    partings = [lost for one in endings for lost in one.his(e.MistressLost) if not lost.week]
    # What he could do in place of the club and the rank that he has ordered.
    paid = _sums(begun)
    buyer = replace(ready, crowns=ready.crowns - paid[Account.COMMISSION])
    joiner = replace(buyer, crowns=buyer.crowns - paid[Account.DUES])
    ranks = paris.ranks(replace(buyer, rank=man.rank)) if ready.regiment else []
    reached, in_paris = seniority(ready, paris.rules), man.in_paris
    budgets = sorted((_budget(man, one) for one in endings), key=lambda one: one.left)
    earned: Counter[str] = Counter()
    for points in worst.his(Points):
        earned[points.merit] += points.amount
    return Prospects(
        month=paris.world.month,
        sl=man.sl,
        at_front=not in_paris,
        to_stay=lowest.to_stay,
        to_rise=lowest.to_rise,
        sure=worst.sp,
        sure_from={merit: sp for merit, sp in earned.items() if sp},
        at_stake=sure_if_nothing_is_upheld - worst.sp,
        with_luck=max(one.sp for one in endings),
        sure_sl=lowest.after,
        shelter=lowest.shelter,
        free_weeks=sum(begun.week_order(man.id, week) is None for week in WEEKS) if in_paris else 0,
        budget=replace(budgets[0], by_luck=budgets[0].left < budgets[-1].left),
        debt=ready.debt,
        debt_due=ready.debt_due,
        may_borrow=not (man.debt or ready.debt),
        unsupported=any(one.unsupported for one in weighed),
        loses_club=any(left.snag for left in begun.his(e.ClubLeft)),
        loses_mistress=next(iter(partings), None),
        sent_for_debt=any(sent.for_debt for one in endings for sent in one.his(e.Marched)),
        penniless_weeks=sorted(
            {one.week for way in endings for one in way.his(Spent) if _wanted_crowns(one)}
        ),
        dangers=paris.dangers.facing(ready, endings),
        clubs=paris.clubs(joiner) if in_paris else [],
        regiments=paris.regiments(ready) if in_paris else [],
        ranks=[one for one in ranks if in_paris and paris.rules.ranks[one.name].level > reached],
        ladies=paris.ladies(ready) if in_paris else [],
        hosts=paris.hosts(ready) if in_paris else [],
        mistress=_mistress(man, paris) if in_paris else None,
        sees_mistress=any(_is_with_mistress(man, begun.week_order(man.id, week)) for week in WEEKS),
        courting_week=WEEKS[crc32(man.id.encode()) % len(WEEKS)],
    )


def _wanted_crowns(spent: Spent) -> bool:
    if isinstance(spent, e.Thwarted):
        return spent.snag.hitch is Hitch.CANNOT_PAY
    return isinstance(spent, CannotPay) or (isinstance(spent, e.WentOut) and not spent.drank)


def _mistress(man: Character, paris: Paris) -> Opening | None:
    if man.mistress is None:
        return None
    lady = terms.lady_named(man.mistress, paris.rules)
    return Opening(man.mistress, terms.mistress_points(man, lady, paris.rules))


def _is_with_mistress(man: Character, week: o.Week | o.FallbackWeek | None) -> bool:
    activity = week.activity if week else None
    return isinstance(activity, o.VisitMistress) or (
        isinstance(activity, o.Court) and terms.has_mistress(man, activity.lady)
    )


def _sums(month: Rehearsal) -> Counter[str]:
    sums: Counter[str] = Counter()
    for line in month.his(Crowns):
        sums[line.account] += line.amount
    return sums


def _budget(man: Character, ending: Rehearsal) -> Budget:
    """`left` is below 0 by as much as he lacks for his bills."""
    sums, rules = _sums(ending), ending.rules
    bills = Counter[str]({account: -sums.pop(account, 0) for account in _BILLS})
    for unpaid in ending.his(e.SupportUnpaid):
        if not unpaid.grand:
            bills[Account.SUPPORT] += unpaid.cost
    for left in ending.his(e.ClubLeft):
        bills[Account.DUES] += left.snag.needed if left.snag else 0
    for lost in ending.his(e.MistressLost):
        if lost.parting is e.Parting.UNPAID:
            bills[Account.MISTRESS] += terms.upkeep(terms.lady_named(lost.lady, rules), rules)
    for repaid in ending.his(e.Repaid):
        if repaid.called:
            bills[Account.REPAYMENT] += repaid.amount + repaid.left
            sums[Account.REPAYMENT] += repaid.amount
    income = sum(amount for amount in sums.values() if amount > 0)
    spending = income - sums.total()
    return Budget(
        purse=man.crowns,
        income=income,
        spending=spending,
        bills={account: amount for account, amount in bills.items() if amount},
        left=man.crowns + income - spending - bills.total(),
    )
