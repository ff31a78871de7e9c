from fractions import Fraction

import pytest

from pbm.rules import orders as o
from pbm.rules.honour.events import CauseArose
from pbm.rules.society.events import Suit, Wooed
from pbm.rules.world import Grounds
from tests.paris import man
from tests.rules.salon import (
    NO,
    QUIET,
    SOCIETY,
    YES,
    accounts,
    each,
    earned,
    idled,
    month,
    society,
    soldier,
    weeks,
)
from tests.rules.scenes import held, only, sheet

SUIT, CALL = weeks(o.Court("Margot")), weeks(o.VisitMistress())  # She is SL 5.


def causes(record):
    return {(e.cause.holder + e.cause.against, e.cause.grounds) for e in record.every(CauseArose)}


def test_14_1_the_standard_ladies():
    ladies = sorted((one.sl, one.beauty, one.rich) for one in SOCIETY.society.ladies.values())
    assert ladies == [(sl, sl % 3 == 0, sl % 4 == 0) for sl in range(2, 20)]


def test_14_1_a_lady_with_no_entry_is_sl_5_and_the_gm_may_add_one():
    men = man("A", mistress="Zerbine"), man("B", mistress="Ninon")
    record = month(*men, rules=society(ladies={"Ninon": {"sl": 8, "beauty": True}}), A=CALL, B=CALL)
    assert (each(record, "crowns"), record.status_points()) == ([80, 74], {"A": 1, "B": 5})


@pytest.mark.parametrize(
    ("sl", "named", "taken", "spent", "percent"),
    [
        (5, 0, False, 15, 50), (5, 3, False, 15, 50), (7, 0, False, 15, 70), (3, 0, False, 15, 30),
        (5, 29, False, 29, 50), (5, 30, False, 30, 60), (5, 60, True, 60, 60),
        (12, 0, False, 15, 90), (1, 0, True, 15, 5), (10, 0, True, 15, 80), (1, 30, True, 30, 5),
    ],
)  # fmt: skip
def test_14_2_cost_and_chance(sl, named, taken, spent, percent):
    lover = man("B", mistress="Margot" if taken else None)
    record = month(man("A", sl=sl), lover, A=weeks(o.Court("Margot", named)))
    assert accounts(record)["courting"] == -spent
    assert only(record, Wooed).chance == Fraction(percent, 100)


def test_14_2_the_dice_follow_the_chance():
    won = [sheet(month(man("A", sl=7), seed=str(n), A=SUIT)).mistress for n in range(300)]
    assert won.count("Margot") == pytest.approx(210, abs=25)


@pytest.mark.parametrize(("crowns", "named"), [(14, 0), (29, 30)])
def test_14_2_a_man_who_cannot_pay_idles_and_is_not_at_her_door(crowns, named):
    sent = {"A": weeks(o.Court("Margot", named)), "B": SUIT}
    record = month(man("A", crowns=crowns), man("B"), rules=YES, **sent)
    assert (idled(record), accounts(record)) == (["cannot pay"], {"support": -10})
    assert (each(record, "mistress"), causes(record)) == ([None, "Margot"], set())


def test_14_2_two_at_her_door_spend_their_money_and_neither_wins():
    record = month(man("A"), man("B"), rules=YES, A=SUIT, B=SUIT)
    assert (each(record, "mistress"), each(record, "crowns")) == ([None, None], [75, 75])
    assert causes(record) == {("AB", Grounds.RIVALS), ("BA", Grounds.RIVALS)}


@pytest.mark.parametrize("his", [CALL, SUIT])
def test_14_2_her_lover_at_her_door_keeps_her_and_pays_nothing_for_the_week(his):
    record = month(man("A"), man("B", mistress="Margot"), rules=YES, A=SUIT, B=his)
    assert (each(record, "mistress"), each(record, "crowns")) == ([None, "Margot"], [75, 80])
    assert (causes(record), earned(record, "B")["mistress"]) == ({("BA", Grounds.MISTRESS)}, 1)


@pytest.mark.parametrize(("rules", "after"), [(YES, ["Margot", None]), (NO, ["Babette", "Margot"])])
def test_14_2_cause_arises_whether_he_wins_or_not_and_a_winner_gives_up_any_other(rules, after):
    record = month(man("A", mistress="Babette"), man("B", mistress="Margot"), rules=rules, A=SUIT)
    assert (each(record, "mistress"), held(record)) == (after, [("BA", Grounds.MISTRESS)])


def test_14_2_who_has_whom_is_judged_at_the_weeks_start():
    men = man("A", mistress="Babette"), man("B", mistress="Margot")
    record = month(*men, rules=YES, A=SUIT, B=weeks(o.Court("Babette")))
    assert each(record, "mistress") == ["Margot", "Babette"]
    assert causes(record) == {("AB", Grounds.MISTRESS), ("BA", Grounds.MISTRESS)}


def test_14_2_a_winner_has_her_from_the_weeks_end():
    record = month(
        man("A"), rules=YES, A=weeks(o.Court("Margot"), o.Court("Margot"), o.VisitMistress())
    )
    assert [one.suit for one in record.every(Wooed)] == [Suit.WON, Suit.HIS_OWN, Suit.HIS_OWN]
    assert accounts(record) == {"courting": -15, "support": -10, "mistress": -10}


def test_14_2_a_failed_roll_is_not_idleness():
    record = month(man("A"), rules=NO, A=[o.Week(1, o.Court("Margot"), o.Carouse())])
    assert earned(record) == {}


@pytest.mark.parametrize(
    ("lady", "sp", "cost"),
    [("Babette", 1, 4), ("Fanchon", 2, 6), ("Toinette", 1, 0), ("Perrine", 3, 12),
     ("Sidonie", 4, 0), ("Aurore", 5, 0), ("Victoire", 4, 38)],
)  # fmt: skip
def test_14_3_what_she_gives_and_costs(lady, sp, cost):
    record = month(man("A", mistress=lady), A=weeks(o.VisitMistress(), o.VisitMistress()))
    assert (earned(record), sheet(record).crowns) == ({"mistress": sp}, 90 - cost)


def test_14_3_the_week_must_be_with_her_and_the_week_of_winning_counts():
    assert earned(month(man("A"), rules=YES, A=SUIT)) == {"mistress": 1}
    assert earned(month(man("A", mistress="Margot"))) == {}


def test_14_3_she_leaves_if_he_cannot_pay():
    record = month(man("A", mistress="Margot", crowns=19), A=CALL)
    assert (sheet(record).mistress, sheet(record).crowns, earned(record)) == (None, 9, {})


@pytest.mark.parametrize(
    ("months", "paid", "kept"),
    [("--", 20, True), ("---", 20, False), ("--v--", 50, True), ("--ff", 20, True),
     ("--f-", 20, False)],
)  # fmt: skip
def test_14_3_she_leaves_in_the_third_month_of_neglect(months, paid, kept):
    """A month is `v` with a visit, and `f` at the front."""
    neglect, spent = 0, 0
    for how in months:
        one = (soldier if how == "f" else man)("A", mistress="Margot", neglect=neglect)
        record = month(one, rules=QUIET, A=CALL if how == "v" else [])
        neglect, spent = sheet(record).neglect, spent - accounts(record).get("mistress", 0)
    assert (spent, bool(sheet(record).mistress)) == (paid, kept)


def test_14_3_a_new_mistress_starts_a_new_count():
    record = month(man("A", mistress="Babette", neglect=2), rules=YES, A=SUIT)
    assert (sheet(record).mistress, sheet(record).neglect) == ("Margot", 0)
