"""Enlisting, a month at the front, and going to and from it (15.1, section 16)."""

from pbm.rules import orders as o
from pbm.rules.characters import Character, Location
from pbm.rules.honour.duels import bury
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after
from pbm.rules.rulings import Spare
from pbm.rules.society import terms
from pbm.rules.society.events import (
    Account,
    Applied,
    Campaigned,
    Fell,
    Marched,
    Merit,
    Returned,
    Thwarted,
)
from pbm.rules.society.house import Bearing
from pbm.rules.society.officers import Officers


def apply(ledger: Ledger, man: Character, week: int, activity: o.Enlist) -> Applied | Thwarted:
    if snag := terms.bar_to_regiment(man, activity.regiment, ledger.rules):
        return Thwarted(man.id, week, activity, snag, rule="15.1")
    chance = terms.enlisting_chance(man, activity.regiment, ledger.rules)
    taken = ledger.dice("enlisting", man.id, str(week)).chance(chance)
    return Applied(man.id, week, activity, chance, taken, rule="15.1")


def swear_in(ledger: Ledger, week: int) -> None:
    """A recruit is a Private only from the week's end."""
    for spent in ledger.spent.values():
        if isinstance(spent, Applied) and spent.taken:
            regiment = spent.activity.regiment
            ledger.change(spent.who, regiment=regiment, rank=ledger.rules.lowest_rank)


def wage_war(ledger: Ledger) -> None:
    """The deaths come first, since each frees a place for a promotion (16.2)."""
    soldiers = ledger.by_level([man for man in ledger.living if not man.in_paris], "promotion")
    spared = {ruling.who for ruling in ledger.rulings(Spare)}
    struck = {man.id for man in soldiers if _befalls(ledger, man, "death")}
    for man in soldiers:
        if man.id in struck & spared:
            ledger.change(man.id, endurance=1)
        elif man.id in struck:
            ledger.note(Fell(man.id, _bearing(ledger, man), rule="16.2"))
            ledger.change(man.id, location=Location.DEAD, endurance=0)
            bury(ledger, man.id)
    officers = Officers(ledger)
    for man in soldiers:
        if ledger.men[man.id].alive:
            _campaign(ledger, man, officers, spared=man.id in struck)


def _bearing(ledger: Ledger, man: Character) -> Bearing:
    order = ledger.orders[man.id].one(o.Conduct)
    return order.bearing if order else Bearing.STEADY


def _befalls(ledger: Ledger, man: Character, what: str) -> bool:
    chances = ledger.rules.society.conduct[_bearing(ledger, man)]
    return ledger.dice("war", what, man.id).chance(getattr(chances, what))


def _campaign(ledger: Ledger, man: Character, officers: Officers, spared: bool) -> None:
    society, dice = ledger.rules.society, ledger.dice("plunder", man.id)
    mentioned, promoted, lucky = (
        _befalls(ledger, man, what) for what in ("mention", "promotion", "plunder")
    )
    rank = _next_rank(ledger, man, officers) if promoted else None
    if rank:
        officers.promote(man, rank)
    plunder = 0
    if lucky:
        plunder = dice.total(society.plunder_dice, society.plunder_sides) * society.plunder_crowns
    bearing, passed_over = _bearing(ledger, man), promoted and not rank
    ledger.note(
        Campaigned(man.id, bearing, spared, mentioned, rank, passed_over, plunder, rule="16.2")
    )
    if mentioned:
        ledger.change(man.id, mentions=man.mentions + 1)
        ledger.award(man.id, society.mention_sp, Merit.MENTIONED, "16.3")
    ledger.pay(man.id, plunder, Account.PLUNDER, "16.2")


def _next_rank(ledger: Ledger, man: Character, officers: Officers) -> str | None:
    above = terms.commissions_above(man, ledger.rules)
    if not (man.regiment and above):
        return None
    holders = officers.holding(man.regiment, above[0])
    full = terms.free_places(man.regiment, above[0], holders, ledger.rules) == 0
    return None if full else above[0]


def march(ledger: Ledger) -> None:
    """To and from the front. A man whom the GM sent has no term, and stays (16.1, 17.2)."""
    month, longest = ledger.month, ledger.rules.society.volunteer_months
    for man in ledger.living:
        order = ledger.orders[man.id].one(o.Volunteer)
        term = months_after(month, min(order.months, longest)) if order else None
        overdue = man.is_overdue(month)
        if man.in_paris:
            if term or overdue:
                ledger.change(man.id, location=Location.FRONT, serves_until=term or month)
                ledger.note(Marched(man.id, term, overdue, rule="16.1" if term else "17.2"))
            elif man.serves_until:  # The GM brought him back early.
                ledger.change(man.id, serves_until=None)
        elif man.serves_until and term and term > man.serves_until:
            ledger.change(man.id, serves_until=term)
            ledger.note(Marched(man.id, term, stays=True, rule="16.1"))
        elif man.serves_until and man.serves_until <= month and not overdue:
            ledger.change(man.id, location=Location.PARIS, serves_until=None)
            ledger.note(Returned(man.id, rule="16.1"))
