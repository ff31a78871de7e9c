"""How society changes a week: a man must get in, may be a guest, and may have a second choice."""

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.events import WeekEvent
from pbm.rules.ledger import Ledger
from pbm.rules.society import company, ladies
from pbm.rules.weeks import attempt, leave_to_gm


def spend_week_in_society(ledger: Ledger, week: int) -> None:
    """Toadies go last, since each needs to know where his host is (13.3)."""

    def toadies(man: Character) -> bool:
        order = ledger.week_order(man.id, week)
        return order is not None and isinstance(order.activity, o.Toady)

    men = ledger.living
    # A toady who falls back on his own club receives nobody, so his week is added only afterwards.
    ledger.spent = {man.id: _spend(ledger, man, week) for man in men if not toadies(man)}
    ledger.spent = {man.id: ledger.spent.get(man.id) or _spend(ledger, man, week) for man in men}


def _spend(ledger: Ledger, man: Character, week: int) -> WeekEvent:
    """If he falls back on his `otherwise`, what failed is noted here."""
    order = ledger.week_order(man.id, week)
    spent = attempt(ledger, man, week, order.activity if order else None)
    otherwise = order.otherwise if order and man.in_paris else None
    if spent.idle and otherwise and not isinstance(otherwise, o.Toady):
        ledger.note(spent)
        return replace(attempt(ledger, man, week, otherwise), instead=True)
    return spent


def pass_the_time(ledger: Ledger, man: Character, week: int, pastime: o.Pastime) -> WeekEvent:
    """Whatever else he means to do at a place or with a lady, he must first get in."""
    if pastime.lady:
        call = ladies.call_on_lady(ledger, man, week, o.Court(pastime.lady))
        return replace(call, activity=pastime)
    if pastime.place:
        return company.go_out(ledger, man, week, pastime)
    return leave_to_gm(ledger, man, week, pastime)
