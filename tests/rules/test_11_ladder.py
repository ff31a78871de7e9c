from collections import Counter

import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.dice import Dice
from pbm.rules.honour.events import Duel
from pbm.rules.society.birth import born
from pbm.rules.society.events import FirstGentleman
from tests.paris import man
from tests.rules.salon import (
    FROG,
    PHILLIPS,
    QUIET,
    SOCIETY,
    accounts,
    each,
    earned,
    month,
    soldier,
    war,
    weeks,
)
from tests.rules.scenes import LUNGER, WILLING, YIELDER, block, cause, held, points, sheet


def test_11_1_business_goes_by_borrowing_gifts_repaying_resigning_clubs_and_ranks():
    record = month(
        man("A", crowns=0, regiment="GAS"),
        man("B", crowns=0, debt=20, debt_due="1630-05", regiment="DG"),
        man("C"),
        A=[o.Buy("Sub"), o.JoinClub(FROG), o.Borrow(29)],
        B=[o.JoinClub("the Horse Guards"), o.Resign("regiment"), o.Repay()],
        C=[o.Give("B", 50)],
    )
    assert each(record, "club") == [FROG, None, None]
    assert each(record, "rank") == ["Pte", None, None]  # The dues left A 19 of the 20.
    assert each(record, "debt") == [32, 0, 0]


def test_11_1_pay_pensions_and_plunder_come_before_the_bills():
    assert accounts(month(man("A", crowns=0, allowance=10))) == {"allowance": 10, "support": -10}
    assert sheet(month(man("A", crowns=0, title="Chevalier"))).crowns == 20
    assert (
        sheet(month(soldier(crowns=0, debt=60, debt_due="1630-01"), rules=war(plunder=1))).debt == 0
    )


def test_11_1_the_bills_are_support_then_the_mistress_then_the_debt():
    owing = {"mistress": "Margot", "debt": 50, "debt_due": "1630-01"}
    assert accounts(month(man("A", crowns=15, **owing))) == {"support": -10, "repayment": -5}
    paid = accounts(month(man("A", crowns=23, **owing)))
    assert paid == {"support": -10, "mistress": -10, "repayment": -3}


def test_11_1_sl_stays_the_same_until_the_ladder():
    record = month(man("A", sl=9), sp={"A": 27}, A=weeks(o.Visit("the court")))
    assert (sheet(record).sl, sheet(record).title) == (10, "Chevalier")
    assert (accounts(record), earned(record)) == ({"support": -18}, {"ruling": 27})


def test_11_1_a_man_at_the_front_does_no_business_but_repaying():
    business = [o.Borrow(50), o.Give("C", 5), o.Resign("regiment"), o.JoinClub(FROG), o.Buy("Sub")]
    record = month(
        soldier(regiment="GAS", club=PHILLIPS),
        soldier("B", debt=30, debt_due="1630-05"),
        man("C"),
        rules=QUIET,
        A=[*business, o.Resign("club")],
        B=[o.Repay()],
    )
    assert (accounts(record), accounts(record, "B")) == ({"pay": 2}, {"repayment": -30})
    assert (sheet(record).club, sheet(record).rank) == (PHILLIPS, "Pte")


def test_11_1_a_man_killed_pays_and_earns_nothing_more_and_his_lady_is_free_at_once():
    victim = man("B", constitution=1, mistress="Margot", club=PHILLIPS, allowance=9, title="Duc")
    record = month(
        man("A"), victim, man("C"), causes=[cause()],
        A=LUNGER, B=[WILLING, block()], C=[o.Week(2, o.Court("Margot"))],
    )  # fmt: skip
    assert not sheet(record, "B").alive
    assert (accounts(record, "B"), earned(record, "B")) == ({"dues": -5}, {})
    assert (sheet(record, "B").mistress, sheet(record, "B").sl, held(record)) == (None, 5, [])
    assert [event.chance for event in record.events if hasattr(event, "suit")] == [0.5]


def test_11_1_the_rank_and_post_of_a_man_who_falls_are_free_at_once():
    rules = war(promotion=1)
    rules.society.conduct["bold"] = war(death=1).society.conduct["steady"]
    record = month(
        soldier(regiment="KM", rank="LtC", sl=12),
        soldier("B", regiment="KM", rank="Col", director=True),
        man("C", sl=10, title="Baron"),
        rules=rules, sp={"C": 10}, B=[o.Conduct("bold")],
    )  # fmt: skip
    assert (sheet(record).rank, each(record, "director")) == ("Col", [False, False, True])


@pytest.mark.parametrize(
    ("sl", "sp", "after"),
    [(5, 15, 6), (5, 14, 5), (5, 5, 5), (5, 4, 4), (5, 500, 6), (5, -50, 4), (1, -3, 1), (1, 3, 2)],
)
def test_11_2_rising_and_falling(sl, sp, after):
    assert sheet(month(man("A", sl=sl), sp={"A": sp})).sl == after


def test_11_2_nobody_falls_at_the_front_or_in_his_first_month():
    men = soldier(), man("B", joined="1630-01"), man("C", joined="1629-12"), soldier("D")
    record = month(*men, man("E"), rules=QUIET, sp={"D": 15}, E=[o.Volunteer(1)])
    assert each(record, "sl") == [5, 5, 4, 6, 4]


def test_11_2_sp_are_not_carried_over():
    nearly = sheet(month(man("A"), sp={"A": 14}))
    assert sheet(month(nearly, when="1630-02", sp={"A": 4})).sl == 4


@pytest.mark.parametrize(("beaten", "losses", "sp"), [(2, 0, 4), (3, 0, 5), (4, 0, 5), (4, 2, 4)])
def test_11_2_challenges_and_duels_give_at_most_5_net(beaten, losses, sp):
    """A win is 2, and a challenge voted down is -2."""
    foes = "BCDE"[:beaten]
    record = month(
        *map(man, "ABCDEVXY"),
        causes=[cause("A", foe) for foe in foes],
        A=[*LUNGER, *(o.Challenge(whom) for whom in "XY"[:losses])],
        V=[o.Vote("against", 1), o.Vote("against", 2)],
        sp={"A": 100},
        **dict.fromkeys(foes, YIELDER),
    )
    assert (len(record.every(Duel)), points(record)["A"]) == (beaten, 100 + sp)


@pytest.mark.parametrize(
    ("crowns", "grandly", "left", "sp"),
    [(10, False, 0, 0), (9, False, 9, 0), (15, True, 0, 1), (14, True, 4, 0), (9, True, 9, 0)],
)
def test_11_3_support(crowns, grandly, left, sp):
    record = month(man("A", crowns=crowns), A=[o.Live(grandly)])
    assert (sheet(record).crowns, record.status_points()["A"]) == (left, sp)


def test_11_3_a_man_who_cannot_pay_falls_as_in_11_2_whatever_his_sp():
    men = man("A", crowns=9), man("B", crowns=0, sl=1), man("C", crowns=0, joined="1630-01")
    assert each(month(*men, sp=dict.fromkeys("ABC", 99)), "sl") == [4, 1, 5]


def test_11_3_there_is_no_support_at_the_front():
    record = month(soldier(), rules=QUIET, A=[o.Live(True)])
    assert (accounts(record), earned(record)) == ({}, {})


@pytest.mark.parametrize(
    ("sl", "had", "sp", "has"),
    [
        (8, None, 99, None), (9, None, 99, "Chevalier"), (12, "Chevalier", 99, "Baron"),
        (15, None, 99, "Comte"), (18, None, 99, "Marquis"), (21, None, 99, "Duc"),
        (13, None, 99, "Baron"), (13, None, 13, None), (12, "Comte", 99, "Comte"),
        (12, "Vidame", 99, "Vidame"), (10, "Chevalier", -9, "Chevalier"),
    ],
)  # fmt: skip
def test_11_4_titles_come_with_a_rise_and_are_never_lost(sl, had, sp, has):
    assert sheet(month(man("A", sl=sl, title=had), sp={"A": sp})).title == has


@pytest.mark.parametrize(
    ("title", "sp", "pension"),
    [("Chevalier", 2, 30), ("Baron", 4, 60), ("Comte", 6, 90), ("Marquis", 8, 120),
     ("Duc", 10, 150), ("Vidame", 0, 0)],
)  # fmt: skip
def test_11_4_what_a_title_gives(title, sp, pension):
    record = month(man("A", title=title), soldier("B", title=title), rules=QUIET)
    assert record.status_points() == {"A": sp, "B": sp}
    assert each(record, "crowns") == [90 + pension, 100 + pension]


def test_11_5_the_director_keeps_his_post_and_sp_anywhere_and_at_any_sl():
    record = month(soldier(director=True, sl=2), man("B", 26, sl=15), rules=QUIET)
    assert (earned(record), each(record, "director")) == ({"director": 3}, [True, False])


def test_11_5_the_king_appoints_the_highest_qualified_man_in_paris_after_the_ladder():
    men = (
        man("A", sl=20),
        soldier("B", sl=19, title="Duc"),
        man("C", 26, sl=12),
        man("D", 26, sl=11),
    )
    record = month(*men, rules=QUIET, sp={"D": 33})
    assert each(record, "director") == [False, False, False, True]
    assert earned(record, "D") == {"ruling": 33}
    assert sheet(month(man("A", sl=9), sp={"A": 27})).director  # By his new SL and title.
    assert not sheet(month(man("A", 26, sl=10))).director


def test_11_5_and_11_7_ties_go_by_lot():
    twins = man("A", 26, sl=12), man("B", 26, sl=12)
    records = [month(*twins, when="1630-12", seed=str(seed)) for seed in range(20)]
    for field, his, not_his in (("director", True, False), ("first_in", (1630,), ())):
        assert {tuple(each(one, field)) for one in records} == {(his, not_his), (not_his, his)}


def test_11_6_the_purse_is_in_no_event_that_concerns_another_man():
    record = month(
        man("A"), man("B", mistress="Margot"),
        A=[o.Borrow(50), *weeks(o.Court("Margot", 45))],
    )  # fmt: skip
    secrets = [e for e in record.events if {"amount", "spent"} & set(e.__struct_fields__)]
    assert secrets
    assert all(event.concerns == (event.who,) for event in secrets)


def test_11_7_the_first_gentleman_is_the_highest_living_man_at_decembers_end():
    men = (
        man("A", year_sp=30), soldier("B", sl=6, year_sp=44), man("C", sl=6, year_sp=99),
        man("D", sl=20, location=Location.DEAD),
    )  # fmt: skip
    record = month(*men, when="1630-12", sp={"A": 15}, rules=QUIET)
    assert [(one.who, one.year) for one in record.every(FirstGentleman)] == [("A", 1630)]
    assert (earned(record), accounts(record)) == ({"ruling": 15}, {"support": -10})
    assert not month(*men, when="1630-11").every(FirstGentleman)
    assert sheet(month(sheet(record), when="1631-01", sp={"A": 2})).year_sp == 2


def test_12_1_birth():
    men = [born(Dice(str(seed)), SOCIETY) for seed in range(1600)]
    fathers = Counter((m["father"], m["sl"], m["crowns"], m["allowance"]) for m in men)
    assert set(fathers) == {
        ("a peasant", 3, 150, 20), ("a shopkeeper", 3, 250, 30), ("a merchant", 3, 500, 50),
        ("a poor gentleman", 4, 150, 30), ("a gentleman", 4, 300, 40), ("a nobleman", 4, 300, 50),
    }  # fmt: skip
    assert list(fathers.values()) == pytest.approx([1600 / 6] * 6, abs=50)
    for quality in ("strength", "constitution", "expertise"):
        rolled = Counter(one[quality] for one in men)
        two_d4 = {9: 100, 10: 200, 11: 300, 12: 400, 13: 300, 14: 200, 15: 100}
        assert dict(rolled) == pytest.approx(two_d4, abs=55)
    assert any(one["strength"] != one["constitution"] != one["expertise"] for one in men)
    assert not any("title" in one for one in men)
