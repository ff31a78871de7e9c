"""The best move of each kind that society offers a man, unless he has ordered one already."""

from collections.abc import Iterator
from fractions import Fraction

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.court.calendar import occasion_in
from pbm.rules.house import Rules
from pbm.rules.months import WEEKS
from pbm.rules.society import terms
from pbm.rules.society.openings import Opening
from pbm.rules.society.prospects import Prospects
from pbm.rules.standing import Standing
from pbm.rules.tips import Tip

# A move counts for this share of its SP if it needs another man's consent.
_DOUBTFUL = Fraction(1, 2)
_SPARE_PER_GIFT = 3  # He is advised to spend at most a third of his spare crowns on a lady.


def society_tips(man: Character, orders: Standing, it: Prospects, rules: Rules) -> Iterator[Tip]:
    if it.at_front:
        return
    occasion = occasion_in(it.month, rules)
    planned = [order.activity for week in WEEKS if (order := orders.week(week, occasion))]
    free = [week for week in WEEKS if not orders.week(week, occasion)] or list(WEEKS)
    if occasion:  # Its week is left for it, while he has another.
        free = [week for week in free if week != occasion.week] or free
    if it.clubs:
        his = terms.club_of(man, rules)
        yield _tip("club", it.clubs[0].sp - (his.sp if his else 0), club=it.clubs[0])
    if it.ranks:
        yield _tip("rank", it.ranks[0].sp, rank=it.ranks[0])
    if it.regiments and not any(isinstance(one, o.Enlist) for one in planned):
        regiment = max(it.regiments, key=lambda one: one.sp * one.chance)
        yield _tip("regiment", regiment.sp * regiment.chance, regiment=regiment, week=free[-1])
    if it.hosts and not any(isinstance(one, o.Toady) for one in planned):
        yield _tip("host", it.hosts[0].sp * _DOUBTFUL, host=it.hosts[0], week=free[0])
    courted = [one.lady for one in planned if isinstance(one, o.Court)]
    if it.ladies and all(terms.has_mistress(man, lady) for lady in courted):
        week = it.courting_week if it.courting_week in free else free[0]
        suits = (_courting(man, lady, week, it, rules) for lady in it.ladies)
        yield max(suits, key=lambda tip: tip.worth)
    if o.Visit(rules.society.royal_court) not in planned:
        yield from _royal_court(man, free[0], rules)


def _tip(macro: str, worth: Fraction | int, **details: object) -> Tip:
    return Tip("society", macro, details, Fraction(worth))


def _courting(man: Character, opening: Opening, week: int, it: Prospects, rules: Rules) -> Tip:
    """With as much in gifts as raises his chance, and as he can well spare (14.2)."""
    lady, taken = terms.lady_named(opening.name, rules), opening.lover is not None
    spending, chance = opening.cost, opening.chance
    most = it.budget.left // _SPARE_PER_GIFT
    while (more := spending + opening.cost) <= most:
        better = terms.courting_chance(man, lady, more, taken, rules)
        if better <= chance:
            break
        spending, chance = more, better
    gain = opening.sp - (it.mistress.sp if it.mistress else 0)
    return _tip(
        "lady",
        gain * (chance * _DOUBTFUL if taken else chance),
        lady=opening,
        spending=spending,
        chance=chance,
        week=week,
        mistress=man.mistress,
    )


def _royal_court(man: Character, week: int, rules: Rules) -> Iterator[Tip]:
    society = rules.society
    place = society.royal_court
    if not terms.bar_to_place(man, place, rules):
        cost, sp = terms.drinks(man, place, rules)
        gain = (sp - society.drink_sp) * len(WEEKS)
        yield _tip("royal_court", gain, sp=sp, cost=cost, week=week)
