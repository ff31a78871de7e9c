"""One of the four weeks (2.2, 2.3)."""

from collections.abc import Callable
from math import floor
from typing import Any

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules import week_events as w
from pbm.rules.characters import Character
from pbm.rules.events import Recovered
from pbm.rules.honour.duels import fight_arranged
from pbm.rules.honour.meetings import meet
from pbm.rules.ledger import Ledger
from pbm.rules.schools.training import teach, train

# It carries out one man's activity and returns its event. If that is idle, it changes nothing.
Handler = Callable[[Ledger, Character, int, Any], w.WeekEvent]


def _only_noted(event: Callable[..., w.WeekEvent]) -> Handler:
    return lambda ledger, man, week, activity: event(man.id, week, activity, rule="2.2")


HANDLERS: dict[type, Handler] = {
    o.Practise: train,
    o.Study: train,
    o.Exercise: train,
    o.Teach: teach,
    o.Visit: _only_noted(w.Visited),
    o.Court: _only_noted(w.Courted),
    o.Pastime: _only_noted(w.LeftToGM),
    o.Rest: _only_noted(w.Rested),
}


def play_week(ledger: Ledger, week: int) -> None:
    ledger.lost_this_week.clear()
    fight_arranged(ledger, week)
    meet(ledger, week, [_spend(ledger, man, week) for man in ledger.living])
    for man in ledger.living:
        _recover(ledger, man, week)


def _spend(ledger: Ledger, man: Character, week: int) -> w.WeekEvent:
    order = ledger.orders[man.id].week(week)
    activity = order.activity if order else None
    if man.in_paris:
        spent = HANDLERS[type(activity) if activity else o.Rest](ledger, man, week, activity)
    else:
        spent = w.AtFront(man.id, week, activity, rule="2.4")
    ledger.note(replace(spent, fallback=isinstance(order, o.FallbackWeek)))
    return spent


def _recover(ledger: Ledger, man: Character, week: int) -> None:
    if man.endurance >= man.full_endurance:
        return
    rules, lost = ledger.rules.month, ledger.lost_this_week[man.id]
    due = floor(lost * rules.wound_recovery if lost else man.constitution * rules.rest_recovery)
    endurance = min(man.endurance + due, man.full_endurance)
    ledger.change(man.id, endurance=endurance)
    ledger.note(Recovered(man.id, week, lost, endurance - man.endurance, endurance, rule="2.3"))
