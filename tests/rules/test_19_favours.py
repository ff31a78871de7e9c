"""Section 19: gaining favours and spending them."""

import pytest

from pbm.rules.court.events import Heard
from pbm.rules.court.orders import Back, Oppose
from pbm.rules.world import Grounds
from tests.rules.levee import (
    AIDE,
    COURT,
    INDISCREET,
    REVELS,
    WAR,
    answers,
    courtier,
    month,
    printed,
    rebuffs,
)
from tests.rules.salon import each
from tests.rules.scenes import held, only, sheet

LADIES = COURT.society.ladies
GREAT = min((name for name in LADIES if LADIES[name].sl >= 10), key=lambda name: LADIES[name].sl)
LESSER = max((name for name in LADIES if LADIES[name].sl < 10), key=lambda name: LADIES[name].sl)
A, B, C, D = map(courtier, "ABCD")


@pytest.mark.parametrize(
    ("his", "after"),
    [
        ({"favours": 0}, 1),
        ({"favours": 0, "mistress": LESSER}, 1),
        ({"favours": 0, "mistress": GREAT}, 2),
        ({"favours": 0, "mistress": GREAT, "office": WAR}, 3),
        ({"favours": 5, "office": WAR}, 6),
    ],
)
def test_19_1_favours_come_by_the_month_a_great_mistress_and_an_office_up_to_six(his, after):
    assert sheet(month(courtier("A", **his))).favours == after


def test_19_2_orders_are_paid_in_the_order_sent_and_the_last_in_part():
    record = month(A, B, C, due=printed(A=AIDE, B=AIDE), C=[Back("B", 4), Oppose("A", 4)])
    assert {one.who: one.credit for one in record.every(Heard)} == {"A": -2, "B": 4}
    assert sheet(record, "C").favours == 1


def test_19_2_nothing_is_spent_on_a_man_who_is_not_before_the_king():
    record = month(A, B, courtier("C", favours=2), due=printed(B=AIDE), C=[Back("A", 2), Back("B")])
    assert rebuffs(record) == [("C", "not before the King")]
    assert sheet(record, "C").favours == 2 - 1 + 1


def test_19_2_a_man_cannot_oppose_himself_and_what_he_spends_in_vain_is_gone():
    record = month(A, B, due=printed(A=REVELS, B=REVELS), A=[Oppose("A")], B=[Back("B", 2)])
    assert rebuffs(record) == [("A", "himself")]
    assert each(record, "favours") == [6, 5]


def test_19_3_one_credit_counts_in_every_matter_about_him():
    due = printed(("B", "A", AIDE), A=REVELS)
    record = month(courtier("A", AIDE), B, due=due, A=[Back("A", 5)], B=[Oppose("A", 2)])
    assert only(record, Heard).credit == 3
    assert answers(record) == {"A": "granted"}
    assert record.status_points()["B"] == -3


def test_19_4_he_learns_his_backers_and_only_the_sum_against_him():
    sent = {"B": [Back("A", 2)], "C": [Oppose("A", 3)], "D": [Oppose("A")]}
    record = month(A, B, C, D, due=printed(A=AIDE), **sent)
    told = only(record, Heard).seen_by("A")
    assert (told.backers, told.against, told.found_out) == ({"B": 2}, 4, ())
    assert not hasattr(told, "opposers") and held(record) == []


def test_19_4_an_opposer_who_is_found_out_gives_cause_for_next_month():
    record = month(A, B, due=printed(A=AIDE), rules=INDISCREET, B=[Oppose("A")])
    assert held(record) == [("AB", Grounds.INTRIGUE)]
    assert record.after.causes[0].due == "1630-02"


def test_19_4_three_opposers_in_ten_are_found_out():
    crowd = [courtier(f"M{n}") for n in range(300)]
    sent = {one.id: [Oppose("A")] for one in crowd}
    record = month(A, *crowd, due=printed(A=AIDE), rules=COURT, **sent)
    assert 66 <= len(only(record, Heard).found_out) <= 114  # 90, within three deviations.
