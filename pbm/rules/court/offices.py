"""Holding an office: its places, its term, and what it brings (20.2)."""

from collections.abc import Iterable
from math import ceil

from pbm.rules.characters import Character
from pbm.rules.court.events import Account, CourtOrderFailed, Departure, Merit, OfficeLeft
from pbm.rules.court.orders import KingsOrder, ResignOffice
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.court.snags import CourtSnag, Rebuff
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after


def office_of(man: Character, rules: Rules) -> str | None:
    """The office that he holds. A Director holds the Director's, however he came by the post."""
    if man.director:
        return rules.court.director
    return None if man.office == rules.court.director else man.office


def new_term_end(month: str, rules: Rules) -> str:
    """The last month of a term that begins with `month`."""
    return months_after(month, rules.court.term_months - 1)


def term_end(man: Character, month: str, rules: Rules) -> str:
    """The last month of a holder's term. If he has none yet, it begins with `month`."""
    if man.office_until and man.office in (None, office_of(man, rules)):
        return max(man.office_until, month)
    return new_term_end(month, rules)


def holders(office: str, men: Iterable[Character], rules: Rules) -> list[Character]:
    return [man for man in men if man.alive and office_of(man, rules) == office]


def places(office: str, living: int, rules: Rules) -> int:
    """How many may hold it in a Paris of so many living men."""
    terms = rules.court.offices[office]
    return terms.places * ceil(living / rules.court.men_a_place) if terms.grows else terms.places


def rebuff(ledger: Ledger, who: str, order: KingsOrder, snag: CourtSnag, rule: str) -> None:
    ledger.note(CourtOrderFailed(who, order, snag, rule=rule))


def seat(ledger: Ledger, who: str, office: str) -> str:
    """Gives him the office in place of any other, and returns the last month of his term."""
    court, held = ledger.rules.court, ledger.men[who].office
    if held and held != office:
        leave(ledger, who, Departure.FOR_ANOTHER, "20.4")
    until = new_term_end(ledger.month, ledger.rules)
    ledger.change(who, office=office, office_until=until, director=office == court.director)
    ledger.scratch(CourtScratch).newly_seated.add(who)
    return until


def unseat(ledger: Ledger, who: str) -> None:
    ledger.change(who, office=None, office_until=None, director=False)


def leave(ledger: Ledger, who: str, departure: Departure, rule: str) -> None:
    office = ledger.men[who].office
    assert office
    ledger.note(OfficeLeft(who, office, departure, rule=rule))
    unseat(ledger, who)


def begin_terms(ledger: Ledger) -> None:
    """Gives a term to each man whom the GM, or a game without the court, has left without one."""
    for man in ledger.living:
        office = office_of(man, ledger.rules)
        until = term_end(man, ledger.month, ledger.rules) if office else None
        if (office, until) != (man.office, man.office_until):
            ledger.change(man.id, office=office, office_until=until)
        if office and office not in ledger.rules.court.offices:
            leave(ledger, man.id, Departure.ABOLISHED, "20.2")
    vacate_for_the_dead(ledger)


def vacate_for_the_dead(ledger: Ledger) -> None:
    for man in list(ledger.men.values()):
        if man.alive or not man.office:
            continue
        if man.office == ledger.rules.court.director:  # His burial has told of that post (2.4).
            unseat(ledger, man.id)
        else:
            leave(ledger, man.id, Departure.DEATH, "2.4")


def resign(ledger: Ledger) -> None:
    """A man who has just won an office keeps it: he meant the old one, which is given up."""
    for man in ledger.living:
        order = ledger.orders[man.id].one(ResignOffice)
        if order is None or man.id in ledger.scratch(CourtScratch).newly_seated:
            continue
        if man.office:
            leave(ledger, man.id, Departure.RESIGNED, "20.2")
        else:
            rebuff(ledger, man.id, order, CourtSnag(Rebuff.NO_OFFICE), "20.2")


def pay_salaries(ledger: Ledger) -> None:
    for man in ledger.living:
        if man.office and ledger.rules.month.pay:
            pay = ledger.rules.court.offices[man.office].pay
            ledger.pay(man.id, pay, Account.SALARY, "20.2", about=man.office)


def award_office_points(ledger: Ledger) -> None:
    for man in ledger.living:
        if man.office:
            points = ledger.rules.court.offices[man.office].sp
            ledger.award(man.id, points, Merit.OFFICE, "20.2", about=man.office)


def end_terms(ledger: Ledger) -> None:
    for man in ledger.living:
        if man.office and man.office_until == ledger.month:
            leave(ledger, man.id, Departure.TERM_ENDED, "20.2")
