from datetime import timedelta
from itertools import groupby

import pytest

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.core_events import AtFront, Printed, Recovered
from pbm.rules.events import WeekEvent
from pbm.rules.honour.docket import docket
from pbm.rules.honour.events import CauseEnded, Counted, Duel, Ending
from pbm.rules.months import is_month, month_name, months_after
from pbm.rules.schools.events import Leaving, PostLost
from tests.paris import CLOSE, man, paris, play
from tests.rules.scenes import (
    AYE,
    FOIL,
    LUNGER,
    YIELDER,
    cast,
    cause,
    duels,
    only,
    quarrel,
    sheet,
    visit,
)

TICK = timedelta(microseconds=1)


@pytest.mark.parametrize(
    ("arrived", "late"), [(CLOSE - TICK, False), (CLOSE, False), (CLOSE + TICK, True)]
)
def test_2_1_a_challenge_exactly_on_the_deadline_is_in_time(arrived, late):
    (challenge,) = docket(
        cast(), [o.Entry("A", arrived, o.Challenge("B", number=1))], CLOSE
    ).challenges
    assert challenge.late is late


@pytest.mark.parametrize(("arrived", "week"), [(CLOSE, 3), (CLOSE + TICK, None)])
def test_2_1_so_are_terms(arrived, week):
    entry = o.Entry("A", arrived, o.Challenge("B", o.Terms(3)))
    assert docket(cast(causes=(cause(),)), [entry], CLOSE).causes[0].terms.week == week


def test_2_1_letters_count_in_order_of_arrival_however_they_are_listed():
    entries = [
        o.Entry("A", CLOSE, o.Withdraw("B")),
        o.Entry("A", CLOSE - TICK, o.Challenge("B", number=1)),
    ]
    assert docket(cast(), entries, CLOSE).challenges == ()


def test_2_2_the_order_of_a_month():
    world = cast(
        man("A", regiment="KM"),
        man("C", 16, regiment="CG"),
        man("D", director=True),
        man("E", location=Location.FRONT),
        causes=(cause("V", "E", due="1629-08"),),
    )
    orders = {
        "A": [o.Challenge("B", o.Terms(4)), *LUNGER, *visit(4)],
        "B": YIELDER,
        "C": [*YIELDER, *visit(4)],
        "D": [o.Appoint("C", 1)],
    }
    events = play(world, orders, late=AYE).events
    names = ("week" if isinstance(one, WeekEvent) else type(one).__name__ for one in events)
    kinds = [kind for kind, _ in groupby(names)]
    assert kinds == [
        "Counted", "CauseArose", "Appointed",
        "CauseHeld", "week",
        "Duel", "Points", "week", "CauseArose", "Duel", "Points", "Recovered",
        "Learnt", "PostLost", "CauseEnded", "Crowns",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("sent", "expected"),
    [([], [("Hunter's", True), None]), (visit(2), [None, ("the theatre", False)])],
)
def test_2_2_fallback_weeks_are_for_a_month_with_no_week_order(sent, expected):
    record = play(paris(man("A")), {"A": [o.FallbackWeek(1, o.Visit("Hunter's")), *sent]})
    weeks = record.every(WeekEvent)[:2]
    assert [week.activity and (week.activity.place, week.fallback) for week in weeks] == expected


def test_2_2_the_press_is_numbered_by_headline_and_not_by_writer():
    orders = {"A": [o.Press("Zounds", "Text.", "")], "B": [o.Press("Alas", "Text.")]}
    printed = play(cast(), orders).every(Printed)
    assert [(item.number, item.who) for item in printed] == [(1, "B"), (2, "A")]


def test_2_2_months_follow_one_another():
    assert play(cast(month="1630-12")).after.month == "1631-01"
    assert (months_after("1630-01", -1), month_name("1630-04")) == ("1629-12", "April 1630")
    assert [is_month(text) for text in ("1630-12", "1630-13", "1630-4")] == [True, False, False]


def test_2_3_half_of_the_weeks_wounds_and_then_constitution_up_to_full():
    # 9 x 2 x skill 1.15 = 20.7, so he loses 21 of his 70.
    record = quarrel(man("A", 16, strength=9), man("B", constitution=7))
    recovered = [(one.week, one.regained, one.endurance) for one in record.every(Recovered)]
    assert recovered == [(1, 10, 59), (2, 7, 66), (3, 4, 70)]


def test_2_3_a_man_who_fought_unscathed_regains_his_constitution():
    assert sheet(quarrel(man("A", endurance=55))).endurance == 55 + 4 * 10


def test_2_3_men_at_the_front_heal():
    assert sheet(play(paris(man("A", endurance=30, location=Location.FRONT)))).endurance == 70


def test_2_4_wounds_carry_from_one_duel_to_the_next():
    record = quarrel(causes=[cause("A"), cause("V")], orders={"V": LUNGER})
    assert [duel.outcome.sides[1].after for duel in record.every(Duel)] == [80, 60]
    assert record.every(Recovered)[0].endurance == 60 + 40 // 2


def test_2_4_death_voids_duels_causes_posts_and_orders():
    record = quarrel(
        man("B", endurance=20, school=1, director=True, regiment="GAS"),
        causes=[cause("A"), cause("V"), cause("B", "V", due="1630-02")],
        orders={"B": [o.Week(1, o.Practise(FOIL))]},
    )
    assert (duels(record), record.after.causes) == ([("AB", 1)], ())
    assert [one.ending for one in record.every(CauseEnded)] == [Ending.DEATH] * 2
    assert [(one.school, one.leaving) for one in record.every(PostLost)] == [
        (1, Leaving.DEATH),
        (None, Leaving.DEATH),
    ]
    dead = sheet(record, "B")
    assert (dead.post, dead.crowns, dead.expertise[FOIL], dead.endurance) == (None, 100, 10, 0)


def test_2_4_a_man_at_the_front_takes_no_part_but_votes_and_writes():
    world = cast(man("V", regiment="KM", location=Location.FRONT), man("C", regiment="CG"))
    orders = {"A": [o.Challenge("B")], "V": [*visit(1), o.Press("Mud", "Much.")], "C": visit(1)}
    record = play(world, orders, late=AYE)
    assert (only(record, Counted).yes, only(record, Printed).who) == (1, "V")
    assert {type(week) for week in record.every(WeekEvent) if week.who == "V"} == {AtFront}
    assert duels(record) == [("AB", 1)]


@pytest.mark.parametrize(
    ("pay", "purses"), [(True, [100 + 16 + 7, 100 + 2, 100]), (False, [100] * 3)]
)
def test_2_5_pay_and_allowance(pay, purses):
    world = cast(
        man("A", regiment="KM", rank="Cap", allowance=7),
        man("B", regiment="GAS", location=Location.FRONT),
        man("V", regiment="KM", allowance=7, location=Location.DEAD),
    )
    record = play(world, rules=house_rules({"month": {"pay": pay}}))
    assert [sheet(record, who).crowns for who in "ABV"] == purses
