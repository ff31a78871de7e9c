"""Talk on any subject leaves orders alone, unless it could refer to them. It is model-written."""

import pytest

from tests.orders.test_doubts import ORDERS, read


@pytest.mark.parametrize(
    "talk",
    [
        "The bees have swarmed into a chimney across the lane.",
        "Should a tortoise sleep for so long? Nobody at the vet's knows.",
        "Geraniums refuse to flower on a north wall.",
    ],
)
def test_talk_of_an_unlisted_subject_raises_no_doubt(talk):
    for letter in (f"{talk}\n\n{ORDERS}", f"{ORDERS}\n\n{talk}"):
        assert len(read(letter).orders) == 2


@pytest.mark.parametrize(
    "talk",
    ["Not in a thousand years.", "Nothing here is to be entered.", "A specimen for a leaflet."],
)
def test_talk_that_may_be_about_the_orders_is_queried(talk):
    assert read(f"{ORDERS}\n\n{talk}").warnings


@pytest.mark.parametrize("farewell", ["Up the Wanderers,", "Mind how you go!"])
def test_a_sign_off_is_no_part_of_a_hosts_name(farewell):
    assert not read(f"Week 4: toady to Montfort\n{farewell}").errors
