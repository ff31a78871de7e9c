from collections import Counter
from fractions import Fraction

import pytest

from pbm.rules import orders as o
from pbm.rules.rulings import Spare
from pbm.rules.society.events import Applied, Campaigned, Fell
from tests.paris import man
from tests.rules.salon import (
    QUIET,
    SOCIETY,
    accounts,
    each,
    earned,
    idled,
    month,
    society,
    soldier,
    war,
    weeks,
)
from tests.rules.scenes import only, sheet


@pytest.mark.parametrize(
    ("regiment", "sl", "percent"), [("KM", 5, 50), ("RFG", 8, 70), ("GAS", 5, 90), ("GAS", 9, 100)]
)
def test_15_1_his_chance(regiment, sl, percent):
    record = month(man("A", sl=sl), A=weeks(o.Enlist(regiment)))
    assert only(record, Applied).chance == Fraction(percent, 100)


@pytest.mark.parametrize("his", [{"sl": 4}, {"regiment": "GAS"}])
def test_15_1_a_man_too_low_or_in_a_regiment_idles(his):
    record = month(man("A", **his), A=weeks(o.Enlist("KM")))
    assert (len(idled(record)), sheet(record).regiment) == (1, his.get("regiment"))


def test_15_1_he_is_a_private_from_the_weeks_end_and_a_refusal_is_not_idleness():
    sent = [o.Week(4, o.Enlist("KM"), o.Carouse())]
    taken, refused = (month(man("A"), rules=society(enlist_base=n), A=sent) for n in (1, 0))
    assert (sheet(taken).rank, accounts(taken)["pay"], earned(taken)) == ("Pte", 10, {"soldier": 5})
    assert (sheet(refused).regiment, earned(refused)) == (None, {})


def test_15_1_resigning_gives_up_his_rank():
    sent = [o.Resign("regiment"), *weeks(o.Enlist("GAS"))]
    record = month(man("A", sl=6, regiment="KM", rank="Maj"), A=sent)
    assert (sheet(record).regiment, sheet(record).rank) == ("GAS", "Pte")


@pytest.mark.parametrize(
    ("regiment", "rank", "sp"),
    [("GAS", "Pte", 1), ("RM", "Cap", 5), ("RFG", "Col", 11), ("KM", "FM", 14)],
)
def test_15_2_a_soldiers_sp_in_paris_and_at_the_front(regiment, rank, sp):
    his = {"regiment": regiment, "rank": rank}
    assert month(man("A", **his), soldier("B", **his), rules=QUIET).status_points() == {
        "A": sp,
        "B": sp,
    }


@pytest.mark.parametrize(
    ("had", "rank", "sl", "price"),
    [("Pte", "Sub", 4, 60), ("Pte", "Cap", 5, 150), ("Cap", "Maj", 7, 150), ("Maj", "LtC", 9, 225),
     ("Pte", "Col", 11, 825)],
)  # fmt: skip
def test_15_3_sl_and_price_at_a_standing_of_3(had, rank, sl, price):
    def buys(sl, crowns):
        return month(man("A", regiment="RM", rank=had, sl=sl, crowns=crowns), A=[o.Buy(rank)])

    assert (sheet(buys(sl, price)).rank, accounts(buys(sl, price))["commission"]) == (rank, -price)
    assert sheet(buys(sl - 1, price)).rank == sheet(buys(sl, price - 1)).rank == had


@pytest.mark.parametrize(
    ("had", "rank"), [("Col", "BrG"), ("Cap", "Sub"), ("Cap", "Cap"), (None, "Sub")]
)
def test_15_3_what_cannot_be_bought(had, rank):
    record = month(man("A", regiment=had and "RM", rank=had, sl=20, crowns=9999), A=[o.Buy(rank)])
    assert (sheet(record).rank, accounts(record).get("commission")) == (had, None)


@pytest.mark.parametrize(
    ("rank", "places"), [("Sub", 9), ("Cap", 6), ("Maj", 2), ("LtC", 1), ("Col", 1)]
)
def test_15_3_places_go_in_order_of_sl(rank, places):
    men = [man(f"M{n}", regiment="GAS", sl=10 + n, crowns=999) for n in range(9)]
    record = month(*men, man("X", regiment="RM", rank=rank), **{m.id: [o.Buy(rank)] for m in men})
    assert each(record, "rank")[:9] == ["Pte"] * (9 - places) + [rank] * places


@pytest.mark.parametrize(("sl", "ranks"), [(11, ["Col", "LtC"]), (13, ["Col", "Pte"])])
def test_15_3_buyers_go_once_each(sl, ranks):
    rich = {"regiment": "GAS", "crowns": 999}
    men = man("A", sl=12, rank="LtC", **rich), man("B", sl=sl, **rich)
    assert each(month(*men, A=[o.Buy("Col")], B=[o.Buy("LtC")]), "rank") == ranks


def test_15_3_equals_go_by_lot_and_a_rank_skipped_needs_no_place():
    men = [man(who, regiment="GAS", sl=9, crowns=999) for who in "AB"]
    men.append(man("C", regiment="GAS", rank="LtC"))
    sent = {who: [o.Buy("Col")] for who in "AB"}
    results = {tuple(each(month(*men, seed=str(n), **sent), "rank")) for n in range(20)}
    assert results == {("Col", "Pte", "LtC"), ("Pte", "Col", "LtC")}


@pytest.mark.parametrize("term", [1, 2, 3])
def test_16_1_a_volunteer_goes_at_the_months_end_and_is_back_at_the_end_of_the_last(term):
    record = month(man("A"), when="1630-12", rules=war(death=1), A=[o.Volunteer(term)])
    away = [not sheet(record).in_paris]
    for _ in range(4):
        record = month(sheet(record), when=record.after.month, rules=QUIET)
        away.append(not sheet(record).in_paris)
    assert away == [True] * term + [False] * (5 - term)


def test_16_1_he_returns_only_when_nothing_holds_him():
    def owing(due):
        return {"debt": 500, "debt_due": due, "serves_until": "1630-01"}

    record = month(
        soldier(), soldier("B", **owing("1630-01")), soldier("C", **owing("1630-02")),
        soldier("D", debt=5, debt_due="1630-01"),
        soldier("E", debt=5, debt_due="1629-12", serves_until="1630-02"),
        man("F", regiment="KM"), rules=QUIET,
    )  # fmt: skip
    assert each(record, "in_paris") == [False, False, True, False, False, True]


def test_16_1_volunteering_does_not_free_a_man_whom_the_gm_sent():
    first = month(soldier(), rules=QUIET, A=[o.Volunteer(1)])
    assert not sheet(month(sheet(first), when="1630-02", rules=QUIET)).in_paris


@pytest.mark.parametrize(
    ("conduct", "percents"),
    [("cautious", (1, 5, 5, 30)), (None, (2, 20, 15, 50)), ("bold", (4, 40, 25, 60)),
     ("reckless", (8, 60, 40, 70))],
)  # fmt: skip
def test_16_2_the_four_chances(conduct, percents):
    row = SOCIETY.society.conduct[conduct or "steady"]
    assert [100 * p for p in (row.death, row.mention, row.promotion, row.plunder)] == [*percents]
    men = [soldier(f"M{n}", regiment="GAS") for n in range(800)]
    record = month(*men, **{one.id: [o.Conduct(conduct)] for one in men if conduct})
    lived = record.every(Campaigned)
    shares = [
        100 * sum(bool(getattr(one, luck)) for one in lived) / len(lived)
        for luck in ("mentioned", "promoted", "plunder")
    ]
    assert shares == pytest.approx(percents[1:], abs=5.5)
    assert len(record.every(Fell)) == pytest.approx(8 * percents[0], abs=8 * percents[0] ** 0.5)


def test_16_2_plunder_is_2d6_times_30():
    record = month(*(soldier(f"M{n}", crowns=0) for n in range(360)), rules=war(plunder=1))
    purses = Counter(each(record, "crowns"))
    assert sorted(purses) == list(range(60, 361, 30))
    assert purses[210] == pytest.approx(60, abs=21)


def test_16_2_a_dead_man_takes_no_more_chances_unless_he_is_spared():
    men = (soldier(who, regiment="GAS", debt=9, debt_due="1630-01") for who in "AB")
    record = month(*men, rules=war(1, 1, 1, 1), rulings=[Spare("B")])
    assert (each(record, "alive"), each(record, "mentions")) == ([False, True], [0, 1])
    assert (accounts(record), earned(record)) == ({"pay": 2}, {})
    assert (sheet(record, "B").rank, accounts(record, "B")["plunder"] >= 60) == ("Sub", True)


@pytest.mark.parametrize(("had", "old"), [(0, 0), (1, 1), (5, 5), (6, 6), (9, 6)])
def test_16_3_a_mention_gives_12_and_the_first_six_give_1_in_later_months(had, old):
    record = month(soldier(mentions=had), man("B", mentions=had), rules=war(mention=1))
    assert record.status_points() == {"A": 12 + old, "B": old}
    assert each(record, "mentions") == [had + 1, had]


@pytest.mark.parametrize(
    ("had", "has"), [("Pte", "Sub"), ("LtC", "Col"), ("Col", "Col"), ("BrG", "BrG"), (None, None)]
)
def test_16_3_a_promotion_is_one_rank_free_and_whatever_his_sl(had, has):
    record = month(soldier(sl=1, regiment=had and "KM", rank=had), rules=war(promotion=1))
    assert (sheet(record).rank, set(accounts(record)) - {"pay"}) == (has, set())


def test_16_3_promotions_need_a_place_and_go_in_order_of_sl():
    men = [soldier(who, sl=sl, regiment="KM", rank="Maj") for who, sl in (("A", 3), ("B", 4))]
    record = month(*men, rules=war(promotion=1))
    assert each(record, "rank") == ["Maj", "LtC"]
    assert record.status_points() == {"A": 5 + 3, "B": 5 + 4}
