"""A month, as a pure function of its papers and the house rules.

The table is rules 2.2 and 11.1. `resolve` runs it for all Paris, and `forecast.py` for one man.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from pbm.rules import common_steps, weeks
from pbm.rules.chapter import Step
from pbm.rules.court import (
    campaign,
    denunciations,
    favours,
    grudges,
    offices,
    petitions,
    renown,
    season,
    tournament,
    verdicts,
)
from pbm.rules.court.chapter import COURT
from pbm.rules.events import Record
from pbm.rules.honour import causes, duels, meetings, votes
from pbm.rules.honour.chapter import HONOUR
from pbm.rules.honour.events import Duel
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import WEEKS
from pbm.rules.orders import Choose, Clear, Entry
from pbm.rules.papers import Papers
from pbm.rules.schools import instructors, learning
from pbm.rules.schools.chapter import SCHOOLS
from pbm.rules.society import army, business, company, ladder, ladies
from pbm.rules.society.chapter import SOCIETY
from pbm.rules.standing import lasting
from pbm.rules.weeks import COMMON

MonthStep = Step[Callable[[Ledger], None]]
WeekStep = Step[Callable[[Ledger, int], None]]

CHAPTERS = (COMMON, HONOUR, SCHOOLS, SOCIETY, COURT)

_BY_INTRIGUE = "It turns on other men's favours and petitions."

BEFORE_THE_WEEKS: tuple[MonthStep, ...] = (
    Step(HONOUR, causes.open_quarrels, not_forecast="Duels turn on other men's orders."),
    Step(HONOUR, causes.order_duels),
    Step(HONOUR, causes.bury_the_departed),
    Step(COMMON, common_steps.print_press),
    Step(COMMON, common_steps.pass_on_notes),
    Step(HONOUR, votes.count_votes),
    Step(HONOUR, causes.give_notice),
    Step(COURT, offices.begin_terms),
    Step(COURT, denunciations.lodge_denunciations),
    Step(COURT, petitions.lodge_petitions),
    Step(COURT, petitions.refuse_idle_words),
    Step(COURT, favours.spend_favours),
    Step(COURT, favours.weigh_credit, not_forecast=_BY_INTRIGUE),
    Step(
        COURT,
        denunciations.decide_denunciations,
        not_forecast=_BY_INTRIGUE,
        supposed=verdicts.suppose_denunciations,
    ),
    Step(
        COURT,
        petitions.decide_petitions,
        not_forecast=_BY_INTRIGUE,
        supposed=verdicts.suppose_petition,
    ),
    Step(SCHOOLS, instructors.make_appointments, not_forecast="It changes only other men's posts."),
    Step(SOCIETY, business.do_business),
    Step(COURT, offices.resign),
)
EACH_WEEK: tuple[WeekStep, ...] = (
    Step(HONOUR, duels.fight_arranged),
    Step(COMMON, weeks.spend_week),
    Step(SOCIETY, company.receive_guests),
    Step(SOCIETY, ladies.settle_suits),
    Step(COURT, season.find_the_talk_of_the_town, not_forecast="What others spend is secret."),
    Step(COURT, tournament.call_off_for_one, not_forecast="Who else enters is secret."),
    Step(COMMON, weeks.note_week),
    Step(COURT, tournament.collect_entry_money),
    Step(COURT, tournament.fight_tournament, not_forecast="It turns on other men's routines."),
    Step(SOCIETY, company.gamble),
    Step(HONOUR, meetings.meet, not_forecast="Whom he meets turns on other men's orders."),
    Step(SOCIETY, ladies.change_hands),
    Step(SOCIETY, army.swear_in),
    Step(COMMON, weeks.end_week),
)
AFTER_THE_WEEKS: tuple[MonthStep, ...] = (
    Step(SCHOOLS, learning.learn_from_wins),
    Step(SCHOOLS, instructors.review_instructors),
    Step(HONOUR, causes.lapse),
    Step(COMMON, common_steps.pay_wages),
    Step(SOCIETY, ladder.pay_pensions),
    Step(COURT, offices.pay_salaries),
    Step(SOCIETY, army.wage_war, not_forecast="He might die, so nothing would be sure."),
    Step(SOCIETY, ladder.pay_bills),
    Step(SOCIETY, ladder.award_monthly_points),
    Step(COURT, offices.award_office_points),
    Step(COURT, renown.award_renown),
    Step(COMMON, common_steps.award_ruled_points),
    Step(HONOUR, causes.grant_causes),
    Step(COURT, grudges.bear_grudges, not_forecast="Duels turn on other men's orders."),
    Step(SOCIETY, ladder.climb),
    Step(COURT, renown.reckon_renown),
    Step(COURT, favours.gain_favours),
    Step(COURT, offices.end_terms),
    Step(SOCIETY, ladder.find_a_director),
    Step(SOCIETY, ladder.honour_the_year),
    Step(SOCIETY, army.march),
    Step(COURT, campaign.announce_engagement, not_forecast="It is next month's news."),
    Step(SOCIETY, ladder.release_ladies),
    Step(COURT, offices.vacate_for_the_dead),
    Step(COURT, petitions.drop_petitions_of_the_dead),
    Step(HONOUR, causes.end_quarrels_of_the_dead),
)


def resolve(papers: Papers, rules: Rules) -> Record:
    ledger = Ledger(papers, rules, CHAPTERS)
    ledger.play(BEFORE_THE_WEEKS)
    for week in WEEKS:
        ledger.play(EACH_WEEK, week)
    ledger.play(AFTER_THE_WEEKS)
    return Record(papers.world, ledger.next_world(), tuple(ledger.events))


def carried_over(entries: Iterable[Entry], record: Record) -> list[Entry]:
    """The orders that stand into the next month. A duel uses up the `Choose:` made for it."""
    fought = {men for duel in record.every(Duel) for men in (duel.parties, duel.parties[::-1])}
    return [
        replace(entry, order=Clear(*entry.order.slot))
        if isinstance(entry.order, Choose) and (entry.who, entry.order.whom) in fought
        else entry
        for entry in lasting(entries)
        if record.after.characters[entry.who].alive
    ]
