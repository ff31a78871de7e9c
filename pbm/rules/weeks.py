"""What every week has, whichever chapters are in play (2.2, 2.3)."""

from math import floor

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.chapter import Chapter
from pbm.rules.characters import Character
from pbm.rules.core_events import AtFront, Courted, LeftToGM, Recovered, Rested, Visited
from pbm.rules.events import WeekEvent
from pbm.rules.ledger import Ledger
from pbm.rules.society.events import Thwarted
from pbm.rules.society.snags import Hitch, Snag


def spend_week(ledger: Ledger, week: int) -> None:
    for man in ledger.living:
        order = ledger.week_order(man.id, week)
        ledger.spent[man.id] = attempt(ledger, man, week, order.activity if order else None)


def attempt(ledger: Ledger, man: Character, week: int, activity: o.Activity | None) -> WeekEvent:
    """Hands the activity to the chapter that knows it. With no order, he rests."""
    if man.in_paris:
        handler = ledger.chapters.handlers.get(type(activity or o.Rest()), _not_played)
        spent = handler(ledger, man, week, activity)
    else:
        spent = AtFront(man.id, week, activity, rule="2.4")
    return replace(spent, fallback=isinstance(ledger.week_order(man.id, week), o.FallbackWeek))


def note_week(ledger: Ledger, week: int) -> None:
    """Until this step, a chapter may still change what came of a man's week in `ledger.spent`."""
    for spent in ledger.spent.values():
        ledger.note(spent)


def end_week(ledger: Ledger, week: int) -> None:
    for man in ledger.living:
        _recover(ledger, man, week)
    ledger.lost_this_week.clear()
    ledger.spent.clear()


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


def _not_played(ledger: Ledger, man: Character, week: int, activity: o.Activity) -> Thwarted:
    """A fallback week may stand from before its chapter was switched off."""
    return Thwarted(man.id, week, activity, Snag(Hitch.NOT_PLAYED), rule="2.2")


def _visit(ledger: Ledger, man: Character, week: int, activity: o.Visit) -> Visited:
    return Visited(man.id, week, activity, rule="2.2")


def _court(ledger: Ledger, man: Character, week: int, activity: o.Court) -> Courted:
    return Courted(man.id, week, activity, rule="2.2")


def _rest(ledger: Ledger, man: Character, week: int, activity: o.Rest | None) -> Rested:
    return Rested(man.id, week, activity, rule="2.2")


def leave_to_gm(ledger: Ledger, man: Character, week: int, activity: o.Pastime) -> LeftToGM:
    return LeftToGM(man.id, week, activity, rule="2.2")


COMMON = Chapter(
    activities={o.Visit: _visit, o.Court: _court, o.Rest: _rest, o.Pastime: leave_to_gm}
)
