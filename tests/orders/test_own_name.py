"""Orders under a man's name are obeyed only if he is the writer's own."""

import pytest

from pbm.orders.reader import read_orders
from tests.orders.letters import DIRECTORY, SOCIETY


@pytest.mark.parametrize(("name", "obeyed"), [("Rochegris", 1), ("Montfort", 0)])
def test_a_heading_says_whose_orders_they_are(name, obeyed):
    reading = read_orders(f"{name}'s orders:\n\nWeek 1: rest", SOCIETY, DIRECTORY, writer="BR")
    assert len(reading.orders) == obeyed
