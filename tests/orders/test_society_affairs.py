"""Society's orders other than weeks, in plain words."""

import pytest

from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.writer import write_orders
from tests.orders.letters import SOCIETY, message, orders_in
from tests.orders.situations import situation

# AB is in the King's Musketeers.
WORLD = situation(men={"AB": {"club": "Hunter's"}}, rules=SOCIETY).world
DIRECTORY = Directory(WORLD, (), SOCIETY)

CLEAR = {
    "Club: Red Phillips": [
        "sign me up at Red Phillips",
        "I wish to become a member of the Red Phillips club.",
        "Put my name down for RP",
        "I shall seek admission to Red Phillips (5 Cr, 2 SP)",
        "Switch clubs to Red Phillips to save money",
        "Club to join: Red Phillips",
        "join RP",
        "also join red philips",
        "jion red phillips",
    ],
    "Resign: regiment": [
        "quit musketeers",
        "I resign my commission in the King's Musketeers.",
        "I hereby tender my resignation from the regiment.",
    ],
    "Resign: club": ["I'm leaving Hunter's", "Cancel my club membership", "resgin from my club"],
    "Buy: Captain": ["I am buying a captaincy", "Purchase promotion to Captain in my regiment"],
    "Guests: anyone": ["Everybody's welcome at my club", "accept all toadies", "I keep open house"],
    "Guests: nobody": ["PS Guests: nobody", "No guests please", "I receive nobody as a guest"],
    "Guests: CD": [
        "Put Daubenoir on my guest list",
        "Let Daubenoir in as my guest",
        "Only Daubenoir may toady to me",
    ],
    "Guests: SL 5+": ["Anyone of at least SL 5 may be my guest", "I accept guests of SL 5 and up"],
    "Live: grandly": ["I'll start living like a lord", "Lifestyle: lavish", "live grandley"],
    "Live: plainly": ["Go back to living plainly", "I live frugally, as I have no money"],
    "Conduct: bold": ["stay bold", "In battle I shall fight bravely", "Change my conduct to bold"],
    "Repay: all": ["I settle my debts", "Pay back everything I owe", "Repay the moneylender"],
    "Repay: 50": ["Pay the moneylender 50 crowns", "repay 50 of my loan"],
}
GRAVE = {
    "Borrow: 150": ["I borrow a hundred and fifty crowns", "Take out a 150 crown loan"],
    "Borrow: 200": ["I'm borrowing two hundred from the shylocks"],
    "Give: 20 to CD": ["I make a gift of 20 crowns to Daubenoir", "Hand Daubenoir twenty crowns"],
    "Volunteer: 2 months": ["Send me to the front for two months"],
}


def read(text):
    return read_orders(text, SOCIETY, DIRECTORY, writer="AB")


def pairs(table):
    return [(text, order) for order, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "order"), pairs(CLEAR))
def test_a_clear_sentence_is_obeyed(text, order):
    assert write_orders(orders_in(read(text)), DIRECTORY) == [order]


@pytest.mark.parametrize(("text", "order"), pairs(GRAVE))
def test_a_grave_step_is_only_offered(text, order):
    reading = read(text)
    assert (reading.orders, [one.text for one in reading.offered]) == ((), [order])


@pytest.mark.parametrize(
    "text",
    [
        "I'm not leaving the Musketeers",
        "Daubenoir is joining Red Phillips",
        "Should I become a member of Red Phillips?",
        "Leaving the regiment would be madness",
        "Living like a lord is expensive",
        "Anyone is welcome to try",
    ],
)
def test_talk_is_not_obeyed(text):
    assert read(text).orders == ()


@pytest.mark.parametrize("text", ["I quit the Royal Marines", "I resign from Bothwell's"])
def test_he_cannot_resign_from_what_is_not_his(text):
    reading = read(text)
    assert reading.orders == ()
    assert "You do not belong to" in message(reading.errors[0])
