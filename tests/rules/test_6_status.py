import pytest

from pbm.rules import orders as o
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.routines import Comparison, Facing, Fact, Holding, Is, OfClass
from pbm.rules.honour.events import Duel
from tests.paris import any_of, man
from tests.rules.scenes import (
    FOIL,
    LUNGER,
    SABRE,
    after,
    block,
    cause,
    only,
    points,
    quarrel,
)

REFUSE_A, REFUSE_B = [o.Refuse("A")], [o.Refuse("B")]


def declines(tests, a=None, b=None):
    men = man("A", **a or {}), man("B", **b or {})
    outcome = only(quarrel(*men, orders={"B": [o.Decline(tests)]})).outcome
    return outcome.sides[1].end is End.DECLINED


@pytest.mark.parametrize(
    ("fact", "a", "b", "holds"),
    [
        ("always", {}, {}, True),
        ("never", {}, {}, False),
        ("UH", {}, {"endurance": 49}, True),
        ("UH", {"endurance": 49}, {"endurance": 50}, False),
        ("SR", {"regiment": "KM"}, {"regiment": "KM"}, True),
        ("SR", {"regiment": "RFG"}, {"regiment": "KM"}, False),
        ("SSR", {"regiment": "KM", "rank": "Sub"}, {"regiment": "KM"}, True),
        ("SSR", {"regiment": "KM"}, {"regiment": "KM"}, False),
        ("SSR", {"regiment": "RFG", "rank": "Col"}, {"regiment": "KM"}, False),
        ("FR", {"regiment": "RFG"}, {"regiment": "KM"}, True),
        ("FR", {"regiment": "KM"}, {"regiment": "KM"}, False),
        ("ER", {"regiment": "CG"}, {"regiment": "KM"}, True),
        ("ER", {}, {"regiment": "KM"}, False),
    ],
)
def test_6_1_a_fact_in_decline(fact, a, b, holds):
    assert declines(any_of(fact), a, b) is holds


@pytest.mark.parametrize(
    ("tests", "holds"),
    [
        ([[OfClass((3, 4))]], True),
        ([[OfClass((5, 6))]], False),
        ([[Holding(FOIL)]], True),
        ([[Holding(SABRE)]], False),
        ([[Facing("A")]], True),
        ([[Facing("V")]], False),
        *(
            ([[Comparison("endurance", sign, 100)]], "=" in sign)
            for sign in ("<", "<=", "=", ">=", ">")
        ),
        ([[Facing("A"), Is(Fact.UNDER_HALF)]], False),
        ([[Facing("A"), Holding(FOIL), Comparison("endurance", ">", 99)]], True),
        ([[Facing("V")], [Facing("A")]], True),
    ],
)
def test_6_1_any_group_of_tests_that_all_hold(tests, holds):
    assert declines(tuple(map(tuple, tests))) is holds


def test_6_1_it_is_tested_just_before_the_duel():
    orders = {"V": LUNGER, "B": [o.Decline(any_of("UH"))]}
    record = quarrel(man("B", endurance=60), causes=[cause("A"), cause("V")], orders=orders)
    assert [duel.outcome.fought for duel in record.every(Duel)] == [True, False]


@pytest.mark.parametrize(
    ("orders", "fought"),
    [({"A": REFUSE_B}, False), ({"B": REFUSE_A}, False), ({"B": [o.Refuse("V")]}, True)],
)
def test_6_1_either_man_may_refuse_the_other(orders, fought):
    assert only(quarrel(orders=orders)).outcome.fought is fought


def test_6_2_a_man_under_half_declines_for_free():
    record = quarrel(man("B", endurance=49), orders={"B": REFUSE_A})
    assert (only(record).outcome.winner, points(record)) == (None, {})


@pytest.mark.parametrize(("sl", "cost"), [(1, 1), (6, 3), (7, 4)])
def test_6_2_any_other_refusal_costs_half_his_level_even_to_an_enemy(sl, cost):
    men = man("A", regiment="KM"), man("B", sl=sl, regiment="CG")
    record = quarrel(*men, orders={"B": REFUSE_A})
    assert (only(record).outcome.winner, points(record)) == ("A", {"A": 2, "B": -cost})


def test_6_2_kob_included():
    record = quarrel(man("B", constitution=3), orders={"B": [o.Decline(any_of("KOB"))]})
    assert points(record) == {"A": 2, "B": -3}


@pytest.mark.parametrize(("endurance", "expected"), [(100, {"A": -3, "B": -3}), (40, {"A": -3})])
def test_6_2_if_both_decline_nobody_wins(endurance, expected):
    record = quarrel(man("B", endurance=endurance), orders={"A": REFUSE_B, "B": REFUSE_A})
    assert (only(record).outcome.winner, points(record)) == (None, expected)


@pytest.mark.parametrize(
    ("orders", "expected"),
    [
        ({}, {"A": 3 + 2}),
        ({"A": [block("Sur")]}, {"A": 3, "B": 2}),
        ({"B": REFUSE_A}, {"A": 3 + 2, "B": -3}),
    ],
)
def test_6_3_coming_under_half_gains_three_whatever_follows(orders, expected):
    assert points(quarrel(man("A", endurance=49), orders=orders)) == expected


@pytest.mark.parametrize(
    ("regiment", "winner", "loser"),
    [(None, 2, 0), ("DG", 2, 0), ("CG", 5, -2), ("KM", -1, 0), ("RFG", -1, 0)],
)
@pytest.mark.parametrize(("constitution", "kill"), [(10, 0), (2, 2)])
def test_6_4_the_winner_and_the_loser(regiment, winner, loser, constitution, kill):
    record = quarrel(
        man("A", regiment="KM"), man("B", regiment=regiment, constitution=constitution)
    )
    assert record.status_points() == {"A": winner + kill, "B": loser, "V": 0}


def test_6_4_a_draw_gives_nothing_nor_does_seconding():
    men = man("A", regiment="KM"), man("B", regiment="CG"), man("V", regiment="KM")
    record = quarrel(*men, orders={"A": [block("L-Sur"), o.Seconds(("V",))], "B": [block("L-Sur")]})
    assert (only(record).attendance[0].seconds, only(record).outcome.winner) == (("V",), None)
    assert points(record) == {}


@pytest.mark.parametrize(
    ("his", "endurance", "expected"),
    [
        (block("Sur"), 100, -3),
        (block("P-Sur"), 100, -3),  # The lunge lands as he surrenders.
        (block("X-P-Sur"), 100, -3),  # He parried it.
        (block("R-Sur"), 100, -3),  # A riposte with nothing to answer is a rest.
        (block("X-X-Sur"), 100, -2),
        (block("FL", surrender=after(1)), 100, -2),
        (block("Sur"), 49, 3 - 2),
    ],
)
def test_6_5_a_tame_surrender_costs_a_refusal(his, endurance, expected):
    men = man("A", regiment="KM"), man("B", regiment="CG", endurance=endurance)
    assert points(quarrel(*men, orders={"B": [his]})) == {"A": 5, "B": expected}
