from fractions import Fraction

import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.duelling.arms import Firing, Until
from pbm.rules.events import WeekEvent
from pbm.rules.honour.events import Duel
from pbm.rules.rulings import PlayFool, SetTerms
from pbm.rules.schools.events import (
    Appointed,
    AtLimit,
    Bar,
    CannotPay,
    Learnt,
    Leaving,
    NoPost,
    PostLost,
    Studied,
    Trained,
)
from pbm.rules.schools.instructors import may_direct
from tests.paris import RULES, man, paris, play
from tests.rules.scenes import (
    DAGGER,
    FOIL,
    LUNGER,
    RAPIER,
    SABRE,
    block,
    cause,
    only,
    points,
    quarrel,
    sheet,
    weapons,
)

DIRECTOR = man("D", 30, director=True, sl=10)
TEACH = [o.Week(2, o.Teach())]


def spend(one, *activities, orders=()):
    weeks = [o.Week(week, activity) for week, activity in enumerate(activities, 1)]
    return play(paris(one), {"A": [*weeks, *orders]})


def idle(record):
    return [type(week) if week.idle else None for week in record.every(WeekEvent) if week.activity]


@pytest.mark.parametrize(
    ("before", "after", "cost", "idled"),
    [(10.5, 11.5, 10 + 10 + 11 + 11, 0), (13.5, 14, 13 + 13, 2), (14, 14, 0, 4), (17, 17, 0, 4)],
)
def test_9_1_a_month_at_the_gym(before, after, cost, idled):
    record = spend(man("A", before), *[o.Practise(SABRE)] * 4)
    assert (sheet(record).expertise[SABRE], sheet(record).expertise[FOIL]) == (after, before)
    assert (sheet(record).crowns, idle(record).count(AtLimit)) == (100 - cost, idled)


def test_9_2_ten_weeks_in_a_row_or_not_add_a_point():
    one, lifting, seen = man("A", constitution=8, crowns=200), o.Exercise("strength"), []
    for weeks in ([lifting] * 4, [lifting, o.Rest(), lifting], [lifting] * 3, [lifting] * 2):
        one = sheet(spend(one, *weeks))
        seen.append((one.strength, one.strength_weeks, one.endurance))
    assert seen == [(10, 4, 80), (10, 6, 80), (10, 9, 80), (11, 1, 88)]
    assert one.crowns == 200 - 10 * (5 + 10) - (5 + 11)


def test_9_2_endurance_rises_by_as_much_as_full_endurance_and_each_has_its_own_count():
    one = man("A", strength=7, constitution=9, endurance=10, constitution_weeks=9, strength_weeks=3)
    one = sheet(spend(one, o.Rest(), o.Rest(), o.Rest(), o.Exercise("constitution")))
    assert (one.constitution, one.strength_weeks, one.crowns) == (10, 3, 100 - 5 - 9)
    assert one.endurance == 10 + 3 * 9 + 7 + 10


@pytest.mark.parametrize(
    ("before", "school", "after", "fee"),
    [
        (0, 1, 0.5, 20), (13.5, 1, 14, 20), (13.75, 1, 14, 20), (14, 2, 14.25, 30),
        (16, 3, 16.25, 40), (19.75, 4, 20, 50), (20, 5, 20.25, 60), (23.75, 6, 24, 70),
        (24, None, 24, 0),
    ],
)  # fmt: skip
def test_9_3_he_is_sent_to_the_right_school(before, school, after, fee):
    record = spend(man("A", sabre=before), o.Study(SABRE))
    assert (next((week.school for week in record.every(Studied)), None), idle(record)) == (
        school,
        [None if school else AtLimit],
    )
    assert (sheet(record).expertise[SABRE], sheet(record).crowns) == (after, 100 - fee)


def test_9_3_with_no_weapon_named_he_studies_his_default():
    assert sheet(spend(man("A"), o.Study(), orders=[weapons(DAGGER)])).expertise[DAGGER] == 10.5


def test_9_4_the_regiment_pays_for_its_weapon_up_to_his_pay_in_all():
    captain = man("A", regiment="KM", rank="Cap")  # Paid 16.
    record = spend(captain, o.Practise(SABRE), o.Practise(RAPIER), o.Study(), o.Practise(RAPIER))
    assert [(week.fee, week.subsidy) for week in record.every(Trained)] == [
        (10, 0), (10, 10), (20, 6), (10, 0),
    ]  # fmt: skip
    assert sheet(record).crowns == 100 - 50 + 16 + 16


def test_9_4_a_man_who_cannot_pay_his_part_idles_and_keeps_his_subsidy():
    private = man("A", regiment="KM", crowns=9)  # Paid 10.
    record = spend(private, o.Study(), o.Exercise("strength"), o.Practise(RAPIER), o.Practise(FOIL))
    assert idle(record) == [CannotPay, CannotPay, None, CannotPay]
    one = sheet(record)
    assert (one.expertise[RAPIER], one.strength_weeks, one.crowns) == (10.25, 0, 9 + 10)


def test_9_4_his_last_crown_is_enough():
    assert sheet(spend(man("A", crowns=10), o.Practise(FOIL))).crowns == 0


@pytest.mark.parametrize(
    ("candidate", "order", "bar"),
    [
        ({"dagger": 18, "sl": 4}, o.Appoint("A", 2), None),
        ({"dagger": 18, "sl": 3}, o.Appoint("A", 2), Bar.LEVEL),
        ({"dagger": 17.75}, o.Appoint("A", 2), Bar.EXPERTISE),
        ({"dagger": 18, "location": Location.DEAD}, o.Appoint("A", 2), Bar.DEAD),
        ({"dagger": 18, "school": 2}, o.Appoint("A", 2), Bar.ALREADY),
        ({"dagger": 18}, o.Appoint("D", 2), Bar.HIMSELF),
        ({"dagger": 18}, o.Appoint("A", 7), Bar.NO_SCHOOL),
        ({"dagger": 18}, o.Appoint("A", 1), Bar.FULL),
        ({"dagger": 18}, o.Appoint("A", 1, "B"), None),
        ({"dagger": 18}, o.Appoint("A", 2, "B"), Bar.NOT_THERE),
    ],
)
def test_9_5_who_may_be_appointed(candidate, order, bar):
    world = paris(DIRECTOR, man("A", **candidate), man("B", school=1), man("C", school=1))
    record = play(world, dict.fromkeys("ABC", TEACH) | {"D": [order, *TEACH]})
    assert only(record, Appointed).bar is bar
    expected = candidate.get("school") if bar else order.school
    assert (sheet(record).school, sheet(record, "D").school) == (expected, None)
    assert sheet(record, "B").school == (None if order.in_place_of and not bar else 1)


def test_9_5_only_the_director_appoints():
    record = play(paris(man("A", 20), man("B", sl=20)), {"B": [o.Appoint("A", 1)], "A": TEACH})
    assert (only(record, Appointed).bar, idle(record)) == (Bar.NOT_DIRECTOR, [NoPost])


def test_9_5_an_instructor_appointed_elsewhere_moves_and_leaves_room():
    world = paris(DIRECTOR, man("A", 20, school=1), man("B", 20), man("C", school=1))
    record = play(
        world, dict.fromkeys("ABC", TEACH) | {"D": [o.Appoint("A", 2), o.Appoint("B", 1)]}
    )
    assert points(record) == {"A": 4, "B": 3, "C": 3}


@pytest.mark.parametrize(
    ("school", "sp", "pay"),
    [(1, 3, 10), (2, 4, 15), (3, 5, 20), (4, 6, 25), (5, 7, 30), (6, 8, 35)],
)
def test_9_5_teaching_earns_the_months_status_and_pay_once(school, sp, pay):
    record = spend(man("A", school=school, director=True), o.Teach(), o.Teach())
    assert (points(record), sheet(record).crowns) == ({"A": sp}, 100 + pay)
    assert sheet(record).post == f"director, school {school}"


@pytest.mark.parametrize(
    ("location", "activity"), [(Location.PARIS, o.Rest()), (Location.FRONT, o.Teach())]
)
def test_9_5_he_who_does_not_teach_even_at_the_front_loses_the_post(location, activity):
    record = spend(man("A", school=1, location=location), activity)
    assert (only(record, PostLost).leaving, sheet(record).post) == (Leaving.DID_NOT_TEACH, None)
    assert (points(record), sheet(record).crowns) == ({}, 100)


@pytest.mark.parametrize(
    ("sheet", "fit"),
    [
        ({"rank": "Col"}, True),
        ({"rank": "FM"}, True),
        ({"title": "Chevalier"}, True),
        ({"cutlass": 26}, True),
        ({"rank": "LtC", "cutlass": 25.75}, False),
        ({"rank": "FM", "title": "Duc", "cutlass": 30, "sl": 9}, False),
    ],
)
def test_9_6_who_may_be_director(sheet, fit):
    assert may_direct(man("A", **{"sl": 10} | sheet), RULES) is fit


@pytest.mark.parametrize(
    ("winner", "loser", "after"),
    [(10, 10, 10.5), (14, 10, 14.5), (14.25, 10, 14.25), (24, 24, 24.5)],
)
def test_9_7_the_winner_learns_from_a_worthy_opponent(winner, loser, after):
    record = quarrel(man("A", foil=winner), man("B", 1, foil=loser))
    assert (sheet(record).expertise[FOIL], sheet(record).expertise[RAPIER]) == (after, 10)
    assert sheet(record, "B").expertise[FOIL] == loser


def test_9_7_but_only_at_the_months_end():
    record = quarrel(
        causes=[cause("A", "B"), cause("A", "V")], orders={"V": [*LUNGER, block("Sur")]}
    )
    assert [duel.outcome.sides[0].fencing.edge for duel in record.every(Duel)] == [0, 0]
    assert [one.gain for one in record.every(Learnt)] == [Fraction(1, 2)] * 2


def test_9_7_a_refusal_or_a_draw_teaches_nothing():
    assert quarrel(orders={"B": [o.Refuse("A")]}).every(Learnt) == []
    assert quarrel(orders={"A": [block("Sur")], "B": [block("Sur")]}).every(Learnt) == []


def test_9_7_nor_do_pistols():
    terms = o.Terms(pistols=o.PistolTerms(Firing.TURNS, 1, Until.FIRST_BLOOD))
    rulings = (SetTerms("A", "B", terms), *[PlayFool("B")] * 3)
    record = quarrel(man("A", firearms=10), rulings=rulings)
    assert (only(record).outcome.winner, record.every(Learnt)) == ("A", [])
