"""A courtesy or a word of correction does not excuse the rest. The talk is model-written."""

import pytest

from tests.orders.test_doubts import ORDERS, THIS_MONTH, read


@pytest.mark.parametrize(
    "remark",
    [
        "Oops, those belong to a cousin of mine.",
        "Actually, they wandered in from elsewhere.",
        "No, hang on, these need more thought.",
        "Actually, on a second reading, I loathe the entire plan.",
        f"{THIS_MONTH}'s are still to come.",
        "Happy Easter! Mine are on their way.",
        "Cheers, and the real ones will be with you on Friday.",
        "Thanks, but none of that is meant for you.",
        "Sorry, this is only a rough sketch.",
    ],
)
def test_a_remark_that_disowns_the_orders_holds_them_all_back(remark):
    reading = read(f"{ORDERS}\n\n{remark}")
    assert reading.orders == ()
    assert reading.warnings


@pytest.mark.parametrize(
    "remark", ["Sorry these are late, but the car broke down.", "Thanks, and press is on its way."]
)
def test_a_courtesy_with_a_harmless_second_clause_holds_nothing_back(remark):
    assert read(f"{ORDERS}\n\n{remark}").orders == read(ORDERS).orders


@pytest.mark.parametrize("talk", ["The theatre was fun. ", "Week 1: theatre\n"])
def test_gambling_there_is_not_offered_as_his_club_after_talk_of_the_theatre(talk):
    assert read(f"{talk}Week 2: gamble there").offered == ()
