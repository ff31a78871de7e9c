import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from tests.paris import man
from tests.rules.salon import QUIET, accounts, each, month, soldier
from tests.rules.scenes import sheet


def gifts(record):
    return [accounts(record, who).get("gift", 0) for who in sorted(record.after.characters)]


def test_17_1_a_gift_goes_to_another_living_man():
    men = man("A"), soldier("B"), man("C", location=Location.DEAD)
    record = month(*men, rules=QUIET, A=[o.Give(whom, 20) for whom in "ABC"])
    assert gifts(record) == [-20, 20, 0]


def test_17_1_gifts_are_paid_whole_and_in_the_order_sent():
    record = month(*map(man, "ABCD"), A=[o.Give("D", 70), o.Give("B", 40), o.Give("C", 30)])
    assert gifts(record) == [-100, 0, 30, 70]


def test_17_1_a_gift_sent_again_goes_to_the_back():
    record = month(*map(man, "ABC"), A=[o.Give("B", 70), o.Give("C", 70), o.Give("B", 80)])
    assert gifts(record) == [-70, 0, 70]


def test_17_1_he_gives_out_of_what_he_had_before_he_received_any():
    record = month(*map(man, "ABC"), A=[o.Give("B", 100)], B=[o.Give("C", 101)])
    assert gifts(record) == [-100, 100, 0]


@pytest.mark.parametrize(
    ("his", "also", "given"),
    [
        ({"debt": 1, "debt_due": "1630-05"}, [o.Repay()], 0), ({}, [o.Borrow(10)], 0),
        ({"joined": "1630-01"}, [], 0), ({"joined": "1629-08"}, [], 0),
        ({"joined": "1629-07"}, [], 5),
    ],
)  # fmt: skip
def test_17_1_debtors_and_newcomers_give_nothing(his, also, given):
    assert gifts(month(man("A", **his), man("B"), A=[o.Give("B", 5), *also])) == [-given, given]


@pytest.mark.parametrize(
    ("asked", "got", "debt"), [(100, 100, 110), (101, 101, 112), (999, 250, 275)]
)
def test_17_2_borrowing(asked, got, debt):
    record = month(man("A"), A=[o.Borrow(asked)])
    assert (accounts(record)["loan"], sheet(record).debt) == (got, debt)
    assert sheet(record).debt_due == "1630-06"


def test_17_2_a_man_who_owes_gets_nothing_even_as_he_repays():
    record = month(man("A", debt=5, debt_due="1630-05"), A=[o.Repay(), o.Borrow(50)])
    assert (sheet(record).debt, sheet(record).debt_due, sheet(record).crowns) == (0, None, 85)


@pytest.mark.parametrize(
    ("debt", "amount", "paid"),
    [(60, 20, 20), (60, 80, 60), (60, None, 60), (150, None, 100), (150, 120, 100)],
)
def test_17_2_repaying_goes_as_far_as_his_purse(debt, amount, paid):
    record = month(man("A", debt=debt, debt_due="1630-05"), A=[o.Repay(amount)])
    assert (accounts(record)["repayment"], sheet(record).debt) == (-paid, debt - paid)


def test_17_2_a_debt_is_taken_when_due_and_any_left_sends_him_to_the_front():
    terms = ("A", 91, "1630-02"), ("B", 90, "1630-01"), ("C", 91, "1630-01"), ("D", 91, "1629-11")
    record = month(*(man(who, debt=debt, debt_due=due) for who, debt, due in terms))
    assert (each(record, "debt"), each(record, "crowns")) == ([91, 0, 1, 1], [90, 0, 0, 0])
    assert each(record, "in_paris") == [True, True, False, False]


def test_17_2_he_stays_until_the_end_of_the_month_that_clears_it():
    record, seen = month(man("A", crowns=0, allowance=20, debt=45, debt_due="1630-01")), []
    for _ in range(3):
        seen.append((sheet(record).debt, sheet(record).in_paris))
        record = month(sheet(record), when=record.after.month, rules=QUIET)
    assert seen == [(35, False), (15, False), (0, True)]
