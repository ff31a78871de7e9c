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
from pbm.rules.society.house import Bearing, Chances
from pbm.rules.society.officers import Officers
from pbm.rules.standing import Standing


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


def bearing_of(orders: Standing) -> Bearing:
    """How a man with these orders conducts himself at the front (16.2)."""
    order = orders.one(o.Conduct)
    return order.bearing if order else Bearing.STEADY


def wage_war(ledger: Ledger) -> None:
    War(ledger).wage()


class War:
    """One month at the front (16.2). A later chapter changes it by overriding its methods."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        at_the_front = [man for man in ledger.living if not man.in_paris]
        self.soldiers = ledger.by_level(at_the_front, "promotion")
        self.spared = {ruling.who for ruling in ledger.rulings(Spare)}

    def wage(self) -> None:
        """The deaths come first, since each frees a place for a promotion."""
        ledger, struck = self.ledger, self.casualties()
        for man in self.soldiers:
            if man.id in struck and man.id in self.spared:
                ledger.change(man.id, endurance=1)
            elif man.id in struck:
                self.report(man, Fell(man.id, self.bearing(man), rule="16.2"))
                ledger.change(man.id, location=Location.DEAD, endurance=0)
                bury(ledger, man.id)
        officers = Officers(ledger)
        for man in self.soldiers:
            if ledger.men[man.id].alive:
                self._reward(man, officers, spared=man.id in struck)

    def bearing(self, man: Character) -> Bearing:
        return bearing_of(self.ledger.orders[man.id])

    def chances(self, man: Character) -> Chances:
        return self.ledger.rules.society.conduct[self.bearing(man)]

    def casualties(self) -> set[str]:
        """The men who die unless the GM spares them."""
        return {man.id for man in self.soldiers if self._befalls(man, "death")}

    def plunder(self, man: Character) -> int:
        society, dice = self.ledger.rules.society, self.ledger.dice("plunder", man.id)
        return dice.total(society.plunder_dice, society.plunder_sides) * society.plunder_crowns

    def mention(self, who: str) -> None:
        ledger = self.ledger
        ledger.change(who, mentions=ledger.men[who].mentions + 1)
        ledger.award(who, ledger.rules.society.mention_sp, Merit.MENTIONED, "16.3")

    def report(self, man: Character, event: Fell | Campaigned) -> None:
        self.ledger.note(event)

    def _befalls(self, man: Character, what: str) -> bool:
        return self.ledger.dice("war", what, man.id).chance(getattr(self.chances(man), what))

    def _reward(self, man: Character, officers: Officers, spared: bool) -> None:
        mentioned, promoted, lucky = (
            self._befalls(man, what) for what in ("mention", "promotion", "plunder")
        )
        rank = _next_rank(self.ledger, man, officers) if promoted else None
        if rank:
            officers.promote(man, rank)
        plunder = self.plunder(man) if lucky else 0
        bearing, passed_over = self.bearing(man), promoted and not rank
        self.report(
            man,
            Campaigned(man.id, bearing, spared, mentioned, rank, passed_over, plunder, rule="16.2"),
        )
        if mentioned:
            self.mention(man.id)
        self.ledger.pay(man.id, plunder, Account.PLUNDER, "16.2")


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
