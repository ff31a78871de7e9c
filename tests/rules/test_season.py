"""The season (21.1, 21.2): what an occasion costs and brings, and how a fallback week finds it."""

import pytest

from pbm.common.errors import PbmError
from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.core_events import Points
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.events import Attended, FavoursGained
from pbm.rules.honour.events import Duel
from pbm.rules.society.events import Thwarted
from pbm.rules.standing import Standing
from tests.render.gazette.test_court import COURT, court, play

FEAST = occasion_in("1630-01", COURT)


def january(spending, **sheets):
    """Every man is SL 13, so the feast costs him 39 crowns."""
    orders = {who: [o.Week(FEAST.week, o.Attend(crowns))] for who, crowns in spending.items()}
    return play(court(**sheets), orders, rules=COURT)


def earned(record, who):
    merits = ("occasion", "talk of the town")
    return sum(p.amount for p in record.every(Points) if p.who == who and p.merit in merits)


def test_21_1_the_year_has_twelve_occasions_and_four_tournaments():
    year = {month: occasion_in(f"1625-{month:02}", COURT) for month in range(1, 13)}
    assert len({one.name for one in year.values()}) == 12
    assert [month for month, one in year.items() if one.tournament] == [2, 5, 8, 11]


@pytest.mark.parametrize("written_for", [1, 2, 3, 4])
def test_21_1_a_fallback_week_attends_whatever_its_number(written_for):
    record = play(court(), {"A": [o.FallbackWeek(written_for, o.Attend())]}, rules=COURT)
    assert [(one.week, one.fallback) for one in record.every(Attended)] == [(1, True)]
    assert record.every(Thwarted) == []


def test_21_1_the_fallback_week_that_is_displaced_is_not_lost():
    carouse, attend = o.FallbackWeek(1, o.Carouse()), o.FallbackWeek(3, o.Attend())
    standing = Standing([carouse, attend])
    assert [standing.week(week, FEAST) for week in (1, 2, 3, 4)] == [attend, None, carouse, None]


def test_21_1_a_man_who_comes_in_another_week_idles():
    record = play(court(), {"A": [o.Week(3, o.Attend())]}, rules=COURT)
    assert [(one.week, one.snag.needed) for one in record.every(Thwarted)] == [(3, 1)]


def test_21_2_he_who_spends_most_is_the_talk_of_the_town():
    record = january({"A": 40, "B": 0, "C": 5}, A={"favours": 0})
    assert {one.who: one.cost for one in record.every(Attended)} == {"A": 40, "B": 39, "C": 39}
    assert [earned(record, who) for who in "ABCD"] == [8, 3, 3, 0]
    assert [one.who for one in record.every(FavoursGained) if one.by_display] == ["A"]
    assert record.after.characters["A"].favours == 2


@pytest.mark.parametrize("spending", [{"A": 500}, {"A": 50, "B": 50, "C": 0}])
def test_21_2_nobody_is_talked_of_who_is_alone_or_matched(spending):
    assert earned(january(spending), "A") == 3


def test_21_2_a_man_who_cannot_pay_what_he_named_idles():
    record = january({"A": 5001, "B": 0})
    assert [one.who for one in record.every(Thwarted)] == ["A"]
    assert [earned(record, who) for who in "AB"] == [0, 3]


def test_21_2_enemies_meet_there():
    soldiers = {
        "A": {"regiment": "KM", "rank": COURT.lowest_rank},
        "B": {"regiment": "CG", "rank": COURT.lowest_rank},
    }
    (duel,) = january({"A": 0, "B": 0}, **soldiers).every(Duel)
    assert duel.on_the_spot and duel.week == FEAST.week


@pytest.mark.parametrize("name", ["", "two\nlines"])
def test_an_occasion_needs_a_name_on_one_line(name):
    with pytest.raises(PbmError, match="April needs a name"):
        house_rules({"court": {"season": {"April": {"name": name, "week": 2}}}})
