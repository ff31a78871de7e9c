"""Doubt that comes of a sentence's shape, not of any phrase in it. The talk is model-written."""

import pytest

from tests.orders.test_doubts import ORDERS, read


@pytest.mark.parametrize(
    "remark",
    [
        "Both are fibs.",
        "When the Seine runs uphill.",
        "Then the alarm clock rang.",
        "Alas, the landlord has other views.",
        "The two lines at the top belong to a cousin.",
    ],
)
def test_a_remark_that_leans_on_the_orders_above_holds_them_back(remark):
    reading = read(f"{ORDERS}\n\n{remark}")
    assert reading.orders == ()
    assert reading.warnings


@pytest.mark.parametrize(
    "remark", ["Guess what she suggested over dinner.", "In a kinder century."]
)
def test_a_remark_that_the_orders_complete_holds_them_back(remark):
    reading = read(f"{remark}\n\n{ORDERS}")
    assert reading.orders == ()
    assert reading.warnings


@pytest.mark.parametrize(
    "talk", ["Those pigeons have eaten every seedling.", "I am getting these in before supper."]
)
def test_a_pointer_that_explains_itself_raises_no_doubt(talk):
    assert len(read(f"{talk}\n\n{ORDERS}").orders) == 2
