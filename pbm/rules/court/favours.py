"""Gaining favours, and spending them on men who are before the King (section 19)."""

from collections import defaultdict

from pbm.rules.characters import Character
from pbm.rules.court.events import FavoursGained, FavoursSpent, Heard
from pbm.rules.court.offices import rebuff
from pbm.rules.court.orders import Back, Oppose
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.court.snags import CourtSnag, Rebuff
from pbm.rules.ledger import Ledger
from pbm.rules.society.terms import lady_named


def spend_favours(ledger: Ledger) -> None:
    """Each man's orders are paid in the order sent, the last in part if need be."""
    before_the_king = ledger.scratch(CourtScratch).before_the_king
    for who in [man.id for man in ledger.living]:
        for order in ledger.orders[who].as_sent:
            if not isinstance(order, Back | Oppose):
                continue
            man = ledger.men[who]
            if hitch := _bar_to_spending(ledger, man, order, before_the_king):
                rebuff(ledger, who, order, CourtSnag(hitch), "19.2")
                continue
            spent, against = min(order.favours, man.favours), isinstance(order, Oppose)
            ledger.change(who, favours=man.favours - spent)
            ledger.note(FavoursSpent(who, order.whom, against, spent, order.favours, rule="19.2"))


def _bar_to_spending(
    ledger: Ledger, man: Character, order: Back | Oppose, before_the_king: set[str]
) -> Rebuff | None:
    if isinstance(order, Oppose) and order.whom == man.id:
        return Rebuff.HIMSELF
    if not ledger.as_it_began.characters[order.whom].alive:
        return Rebuff.NOBODY
    if man.favours <= 0:
        return Rebuff.NO_FAVOURS
    return None if order.whom in before_the_king else Rebuff.NOT_BEFORE_THE_KING


def weigh_credit(ledger: Ledger) -> None:
    """Sums the favours spent on each man who is before the King, and tells him (19.3, 19.4)."""
    scratch = ledger.scratch(CourtScratch)
    backers: defaultdict[str, dict[str, int]] = defaultdict(dict)
    opposers: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for event in ledger.events:
        if isinstance(event, FavoursSpent):
            side = opposers if event.against else backers
            side[event.whom][event.who] = event.favours
    for who in sorted(scratch.before_the_king):
        against = sum(opposers[who].values())
        credit = scratch.credit[who] = sum(backers[who].values()) - against
        found_out = tuple(
            opposer
            for opposer in opposers[who]
            if ledger.dice("found out", who, opposer).chance(ledger.rules.court.found_out)
        )
        ledger.note(
            Heard(who, credit, backers[who], against, found_out, opposers[who], rule="19.4")
        )


def gain_favours(ledger: Ledger) -> None:
    court = ledger.rules.court
    talk_of_the_town = ledger.scratch(CourtScratch).talk_of_the_town
    for man in ledger.living:
        by_office = court.offices[man.office].favours if man.office else 0
        by_mistress = 0
        if man.mistress and lady_named(man.mistress, ledger.rules).sl >= court.great_lady_sl:
            by_mistress = court.great_lady_favours
        by_display = court.talk_favours if man.id == talk_of_the_town else 0
        due = court.monthly_favours + by_mistress + by_office + by_display
        gained = min(due, max(court.most_favours - man.favours, 0))
        held = man.favours + gained
        ledger.change(man.id, favours=held)
        ledger.note(
            FavoursGained(
                man.id, gained, due - gained, held, by_mistress, by_office, by_display, rule="19.1"
            )
        )
