"""One of the four weeks (2.2, 2.3)."""

from collections.abc import Callable
from math import floor
from typing import Any

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.core_events import AtFront, Courted, LeftToGM, Recovered, Rested, Visited
from pbm.rules.events import WeekEvent
from pbm.rules.honour.duels import fight_arranged
from pbm.rules.honour.meetings import meet
from pbm.rules.ledger import Ledger
from pbm.rules.schools.training import teach, train
from pbm.rules.society import army, company, ladies
from pbm.rules.society.events import Thwarted, WentOut
from pbm.rules.society.snags import Hitch, Snag

# It carries out one man's activity and returns its event. If that is idle, it changes nothing.
Handler = Callable[[Ledger, Character, int, Any], WeekEvent]


def _only_noted(event: Callable[..., WeekEvent]) -> Handler:
    return lambda ledger, man, week, activity: event(man.id, week, activity, rule="2.2")


def _not_played(ledger: Ledger, man: Character, week: int, activity: o.Activity) -> Thwarted:
    """A fallback week may stand from before society was switched off."""
    return Thwarted(man.id, week, activity, Snag(Hitch.NOT_PLAYED), rule="2.2")


def _pastime_in_society(ledger: Ledger, man: Character, week: int, one: o.Pastime) -> WeekEvent:
    """Whatever else he means to do there, he must first get in."""
    if one.lady:
        return replace(ladies.call_on_lady(ledger, man, week, o.Court(one.lady)), activity=one)
    handler: Handler = company.go_out if one.place else HANDLERS[o.Pastime]
    return handler(ledger, man, week, one)


IN_SOCIETY: dict[type, Handler] = {
    **dict.fromkeys((o.Visit, o.MyClub, o.Carouse), company.go_out),
    **dict.fromkeys((o.Court, o.VisitMistress), ladies.call_on_lady),
    o.Toady: company.toady,
    o.Enlist: army.apply,
    o.Pastime: _pastime_in_society,
}
HANDLERS: dict[type, Handler] = {
    **dict.fromkeys(IN_SOCIETY, _not_played),
    o.Practise: train,
    o.Study: train,
    o.Exercise: train,
    o.Teach: teach,
    o.Visit: _only_noted(Visited),
    o.Court: _only_noted(Courted),
    o.Pastime: _only_noted(LeftToGM),
    o.Rest: _only_noted(Rested),
}


def play_week(ledger: Ledger, week: int) -> None:
    ledger.lost_this_week.clear()
    fight_arranged(ledger, week)
    if ledger.rules.society.enabled:
        _play_in_society(ledger, week)
    else:
        meet(ledger, week, [_noted(ledger, _spend(ledger, man, week)) for man in ledger.living])
    for man in ledger.living:
        _recover(ledger, man, week)


def _play_in_society(ledger: Ledger, week: int) -> None:
    """Here one man's week depends on another's, so none is noted until all are known."""

    def toadies(man: Character) -> bool:
        order = ledger.orders[man.id].week(week)
        return order is not None and isinstance(order.activity, o.Toady)

    men = ledger.living
    weeks = {man.id: _spend(ledger, man, week) for man in men if not toadies(man)}
    ledger.receiving = {who for who, spent in weeks.items() if company.at_own_club(ledger, spent)}
    weeks = {man.id: weeks.get(man.id) or _spend(ledger, man, week) for man in men}
    company.receive_guests(ledger, weeks)
    ladies.settle_suits(ledger, weeks)
    for spent in weeks.values():
        ledger.note(spent)
        if isinstance(spent, WentOut) and getattr(spent.activity, "gamble", False):
            company.gamble(ledger, spent)
    meet(ledger, week, list(weeks.values()))
    ladies.change_hands(ledger, weeks)
    army.swear_in(ledger, weeks)


def _spend(ledger: Ledger, man: Character, week: int) -> WeekEvent:
    """If he falls back on his `otherwise`, what failed is noted here."""
    order, in_society = ledger.orders[man.id].week(week), ledger.rules.society.enabled

    def attempt(activity: o.Activity | None) -> WeekEvent:
        kind = type(activity) if activity else o.Rest
        handler = (in_society and IN_SOCIETY.get(kind)) or HANDLERS[kind]
        spent = (
            handler(ledger, man, week, activity)
            if man.in_paris
            else AtFront(man.id, week, activity, rule="2.4")
        )
        return replace(spent, fallback=isinstance(order, o.FallbackWeek))

    spent = attempt(order.activity if order else None)
    otherwise = order.otherwise if order and in_society and man.in_paris else None
    if spent.idle and otherwise and not isinstance(otherwise, o.Toady):
        ledger.note(spent)
        return replace(attempt(otherwise), instead=True)
    return spent


def _noted(ledger: Ledger, spent: WeekEvent) -> WeekEvent:
    ledger.note(spent)
    return spent


def _recover(ledger: Ledger, man: Character, week: int) -> None:
    if man.endurance >= man.full_endurance:
        return
    rules, lost = ledger.rules.month, ledger.lost_this_week[man.id]
    due = floor(lost * rules.wound_recovery if lost else man.constitution * rules.rest_recovery)
    endurance = min(man.endurance + due, man.full_endurance)
    ledger.change(man.id, endurance=endurance)
    regained, full = endurance - man.endurance, man.full_endurance
    ledger.note(
        Recovered(man.id, week, lost, regained, endurance, man.constitution, full, rule="2.3")
    )
