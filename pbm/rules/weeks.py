"""One of the four weeks (2.2, 2.3)."""

from math import floor

from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.events import Account, Idle, Recovered, WeekSpent
from pbm.rules.honour.duels import fight_arranged
from pbm.rules.honour.meetings import meet
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Activity, FallbackWeek, Teach
from pbm.rules.schools.training import Training, train


def play_week(ledger: Ledger, week: int) -> None:
    ledger.lost_this_week.clear()
    fight_arranged(ledger, week)
    activities = {}
    for man in ledger.living:
        order = ledger.orders[man.id].week(week)
        spent = _spend(ledger, man, week, order.activity if order else None)
        ledger.note(replace(spent, fallback=isinstance(order, FallbackWeek)))
        if spent.activity is not None and not spent.idle:
            activities[man.id] = spent.activity
    meet(ledger, week, activities)
    for man in ledger.living:
        _recover(ledger, man, week)


def _spend(ledger: Ledger, man: Character, week: int, activity: Activity | None) -> WeekSpent:
    if not man.in_paris:
        return WeekSpent(man.id, week, activity, idle=Idle.AT_FRONT, rule="2.4")
    if isinstance(activity, Teach):
        if man.school is None:
            return WeekSpent(man.id, week, activity, idle=Idle.NO_POST, rule="9.5")
        ledger.taught.add(man.id)
        return WeekSpent(man.id, week, activity, school=man.school, rule="9.5")
    if not isinstance(activity, Training):
        return WeekSpent(man.id, week, activity, rule="2.2")
    weapon = ledger.orders[man.id].default_weapon(man, ledger.rules)
    ledger.men[man.id], spent = train(
        man, week, activity, weapon, ledger.subsidies[man.id], ledger.rules
    )
    if not spent.idle:
        ledger.subsidies[man.id] += spent.subsidy
        ledger.pay(man.id, -spent.fee, Account.FEE, spent.rule, week)
        ledger.pay(man.id, spent.subsidy, Account.SUBSIDY, "9.4", week)
    return spent


def _recover(ledger: Ledger, man: Character, week: int) -> None:
    if man.endurance >= man.full_endurance:
        return
    rules, lost = ledger.rules.month, ledger.lost_this_week[man.id]
    due = floor(lost * rules.wound_recovery if lost else man.constitution * rules.rest_recovery)
    endurance = min(man.endurance + due, man.full_endurance)
    ledger.change(man.id, endurance=endurance)
    ledger.note(Recovered(man.id, week, lost, endurance - man.endurance, endurance, rule="2.3"))
