"""What may stand around an order without spoiling it, and what must spoil it."""

import pytest

from pbm.orders.writer import write_orders
from pbm.rules.months import month_name
from tests.orders.letters import DIRECTORY, SOCIETY, orders_in, read


def obeyed(text):
    reading = read(text, rules=SOCIETY, writer="AdV")
    return write_orders(orders_in(reading), DIRECTORY)


@pytest.mark.parametrize(
    "text",
    [
        "Pray let me use the foil",
        "Our hero means to use the foil from now on!",
        "It is my intention to use the foil.",
        "Oh, and before I forget, I use the foil",
        "hi there here are my orders I use the foil thanks pal",
        "Duel stuff: use foil",
        "Having slept badly, I shall use the foil.",
        "To save face, I use the foil.",
        "I use the foil, as befits a gentleman.",
        "I use the foil to impress the ladies",
        "I use the foil because I have no money",
        "I use the foil, like a gentleman",
        "I use the foil (wish me luck!)",
        "I use the foil (0 Cr, 1 SP)",
        "I use the foil - such a pretty thing",
        "I use the foil :D",
        "I use the foil until further notice 🤺",
    ],
)
def test_harmless_words_leave_the_order_whole(text):
    assert obeyed(text) == ["Weapon: foil"]


@pytest.mark.parametrize(
    "text",
    [
        "I use the foil (not really)",
        "I use the foil (if he agrees)",
        "I use the foil - maybe",
        "I use the foil to save money, unless I win some",
        "I use the foil, like I did last month, or maybe not",
        "Having no choice, Montfort will use the foil",
        "Montfort means to use the foil",
        "I use the foil (next month)",
        "I use the foil (from November)",
        "I use the foil, the moment I find one",
    ],
)
def test_a_denial_a_doubt_or_a_condition_spoils_it(text):
    assert obeyed(text) == []


def test_a_reason_ends_where_the_next_order_starts():
    text = "I use the foil to save money, and I surrender at first blood"
    assert obeyed(text) == ["Weapon: foil", "Surrender: FB"]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Votes: against, for", ["Vote: against on the first", "Vote: for on the second"]),
        ("For!", ["Vote: for"]),
        ("Against, thanks", ["Vote: against"]),
        ("I abstain.", ["Vote: abstain"]),
        ("Montfort and BR have agreed to be my seconds", ["Seconds: AM, BR"]),
        ("Montfort's my second.", ["Seconds: AM"]),
        ("My challenge to Montfort is withdrawn", ["Withdraw: AM"]),
        ("No 3 - I support it.", ["Vote: 3 for"]),
        ("No 3 - I like it.", []),
        ("I call out Montfort with the foil in week 3", ["Challenge: AM, week 3, foil"]),
        ("At No. 2 I vote with no.", ["Vote: 2 against"]),
        ("Should Montfort require a second, I offer myself.", ["Offer to second: AM"]),
        ("Montfort can count on me as his second", ["Offer to second: AM"]),
        ("I yield if one more hit would kill me", ["Surrender: KOB"]),
    ],
)
def test_affairs_of_honour(text, orders):
    assert obeyed(text) == orders


@pytest.mark.parametrize(
    "text",
    [
        "I use the foil period my second is Montfort period",
        "I use the foil new paragraph my second is Montfort exclamation mark",
        "I USE THE FOIL STOP MY SECOND IS MONTFORT STOP",
        "Uh, I use the foil, uh, my second is Montfort",
    ],
)
def test_dictation(text):
    assert sorted(obeyed(text)) == ["Seconds: AM", "Weapon: foil"]


def test_uh_among_tests_is_no_noise():
    assert obeyed("decline er, uh, sr") == obeyed("Decline: ER, UH, SR") != []


def test_a_dictated_question_is_no_order():
    assert obeyed("I use the foil question mark") == []


@pytest.mark.parametrize("text", ["I retire in June from the railways", "Good news: I retire soon"])
def test_the_players_own_retirement_is_not_offered(text):
    reading = read(text, writer="AdV")
    assert (reading.offered, reading.requests) == ((), ())


def test_an_order_for_another_month_is_not_obeyed_now():
    now, later = month_name(DIRECTORY.month).split()[0], "October"
    assert obeyed(f"For {now}: use the foil") == ["Weapon: foil"]
    assert obeyed(f"For {later}: use the foil") == obeyed(f"I use the foil in {later}") == []
