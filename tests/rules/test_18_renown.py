"""Section 18: what the court changes in society's ladder."""

import pytest

from pbm.rules import orders as o
from tests.paris import man
from tests.rules import scenes as s
from tests.rules.levee import month, then
from tests.rules.salon import earned


@pytest.mark.parametrize(
    ("sp", "sl", "renown"), [(4, 4, 0), (5, 5, 0), (6, 5, 0), (8, 5, 1), (14, 5, 4), (15, 6, 0)]
)
def test_18_1_a_man_who_stays_keeps_half_of_his_sp_above_his_sl(sp, sl, renown):
    after = s.sheet(month(man("A"), sp={"A": sp}))
    assert (after.sl, after.renown) == (sl, renown)


def test_18_1_renown_counts_towards_a_rise_and_is_then_gone():
    after = s.sheet(month(man("A", renown=4), sp={"A": 11}))
    assert (after.sl, after.renown) == (6, 0)


def test_18_1_renown_is_added_to_next_months_sp():
    assert earned(then(month(man("A"), sp={"A": 14}))) == {"renown": 4}


def test_18_1_a_man_who_is_sheltered_from_a_fall_has_no_renown_below_0():
    assert s.sheet(month(man("A", sl=1), sp={"A": -9})).renown == 0


def test_18_2_only_three_mentions_count():
    three, five = (earned(month(man("A", mentions=count))) for count in (3, 5))
    assert three == five != earned(month(man("A", mentions=2)))


@pytest.mark.parametrize(
    ("listed", "worn"),
    [((s.SABRE, s.FOIL, s.DAGGER), s.FOIL), ((s.ZWEIHANDER,), s.RAPIER), ((), s.RAPIER)],
)
def test_18_3_on_the_spot_a_civilian_has_a_light_sword(listed, worn):
    his = [*s.court(1), *s.LUNGER, *([o.Weapons(listed)] if listed else [])]
    record = month(man("A"), man("B"), A=his, B=[*s.court(1), *s.YIELDER])
    assert s.armed(record) == {"A": worn, "B": s.RAPIER}


def test_18_3_on_the_spot_a_soldier_has_his_regiments_sword():
    his = [*s.court(1), *s.LUNGER, s.weapons(s.DAGGER)]
    record = month(man("A", regiment="DG"), man("B"), A=his, B=[*s.court(1), *s.YIELDER])
    assert s.armed(record)["A"] == s.SABRE


@pytest.mark.parametrize(("sl", "sp", "after"), [(9, 27, 10), (10, 39, 10), (10, 40, 11)])
def test_18_4_from_sl_10_a_rise_takes_four_times_his_sl(sl, sp, after):
    assert s.sheet(month(man("A", sl=sl), sp={"A": sp})).sl == after
