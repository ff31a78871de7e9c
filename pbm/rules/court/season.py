"""A week at the month's occasion, and who is the talk of the town (21.2)."""

from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.court.calendar import least_cost, occasion_in
from pbm.rules.court.events import Account, Attended, Entered, Merit
from pbm.rules.court.orders import Attend
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.ledger import Ledger
from pbm.rules.society.events import Thwarted
from pbm.rules.society.snags import Hitch, Snag, short_of


def attend(
    ledger: Ledger, man: Character, week: int, activity: Attend
) -> Attended | Entered | Thwarted:
    """An entrant to a tournament pays nothing yet, since he may be the only one (21.4)."""
    occasion = occasion_in(ledger.month, ledger.rules)
    assert occasion
    if week != occasion.week:
        return Thwarted(man.id, week, activity, Snag(Hitch.WRONG_WEEK, occasion.week), rule="21.1")
    cost = least_cost(occasion, man.sl, ledger.rules)
    if occasion.tournament:
        if snag := short_of(man.crowns, cost):
            return Thwarted(man.id, week, activity, snag, rule="21.3")
        return Entered(man.id, week, activity, occasion.name, rule="21.3")
    cost = max(cost, activity.spending)
    if snag := short_of(man.crowns, cost):
        return Thwarted(man.id, week, activity, snag, rule="21.2")
    points = ledger.rules.court.occasion_sp
    ledger.pay(man.id, -cost, Account.OCCASION, "21.2", week, about=occasion.name)
    ledger.award(man.id, points, Merit.OCCASION, "21.2", week=week, about=occasion.name)
    return Attended(man.id, week, activity, occasion.name, cost, rule="21.2")


def entrants(ledger: Ledger) -> list[Entered]:
    """Those who have entered this week's tournament, and can pay its fee."""
    return [spent for spent in ledger.spent.values() if isinstance(spent, Entered)]


def find_the_talk_of_the_town(ledger: Ledger, week: int) -> None:
    """He must have spent more than each of the others, and there must be another."""
    guests = [spent for spent in ledger.spent.values() if isinstance(spent, Attended)]
    if len(guests) < 2:
        return
    first, second, *_ = sorted(guests, key=lambda guest: guest.cost, reverse=True)
    if first.cost == second.cost:
        return
    points = ledger.rules.court.talk_sp
    ledger.spent[first.who] = replace(first, talk_of_the_town=True)
    ledger.award(first.who, points, Merit.TALK_OF_THE_TOWN, "21.2", week=week, about=first.occasion)
    ledger.scratch(CourtScratch).talk_of_the_town = first.who
