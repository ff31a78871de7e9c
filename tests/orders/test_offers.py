"""What is offered for a sentence that the grammar cannot read whole."""

import pytest

from pbm.orders.writer import write_orders
from tests.orders.letters import DIRECTORY, RULES, SOCIETY, orders_in, read


def obeyed_and_offered(letter, rules=SOCIETY):
    reading = read(letter, rules=rules)
    offered = [line for one in reading.offered for line in one.text.splitlines()]
    return write_orders(orders_in(reading), DIRECTORY), offered


@pytest.mark.parametrize(
    "sentence, offered",
    [
        (
            "Week 2 I trundle off with violets to woo Célimène, blowing 30 crowns",
            ["Week 2: court Célimène, spending 30"],
        ),
        (
            "I flail a sabre for the first three weeks, then slope off to the theatre",
            [*(f"Week {n}: practise sabre" for n in (1, 2, 3)), "Week 4: visit the theatre"],
        ),
        (
            "I loaf about resting in week 1 (blame Zorglub) and flail a foil week 3 onwards",
            ["Week 1: rest", "Week 3: practise foil", "Week 4: practise foil"],
        ),
        (
            "I grovel and toady to Montfort in week 1 and to Bellerive in week 3",
            ["Week 1: toady to AM", "Week 3: toady to JB"],
        ),
        (
            "I wangle membership of Hunter's and sozzle myself drinking there in week 4",
            ["Club: Hunter's", "Week 4: visit Hunter's"],
        ),
    ],
)
def test_the_whole_sentence_is_offered_as_real_orders(sentence, offered):
    assert obeyed_and_offered(sentence) == ([], offered)


@pytest.mark.parametrize(
    "sentence",
    [
        "I won't trundle off to woo Célimène in week 2",
        "Perhaps I trundle off to woo Célimène in week 2",
        "I trundled off to woo Célimène in week 2",
        "Montfort will trundle off to woo Célimène in week 2",
        "I trundle off with Zorglub to woo Célimène in week 2",
        "I flail a sabre in week 1 and scribble a sonnet in week 2",
        "Aim at the leg while juggling foils",
        "The challenge to Montfort is, alack, withdrawn",
        "wk1 scribble a sonnet",
        "I retire on Friday with a carriage clock",
    ],
)
def test_what_cannot_be_offered_whole_is_not_offered_but_he_is_told(sentence):
    reading = read(sentence, rules=SOCIETY)
    assert (reading.orders, reading.offered) == ((), ())
    assert reading.warnings or reading.errors


def test_a_week_in_his_own_words_stands_until_he_takes_the_offer():
    line = "Week 2: trundle off to woo Célimène"
    assert obeyed_and_offered(line) == ([line], ["Week 2: court Célimène"])
    assert obeyed_and_offered(line, RULES) == ([line], [])


def test_ditto_does_not_turn_a_guess_into_an_order():
    assert obeyed_and_offered("In week 1 I flail a sabre.\nWeek 2: ditto") == (
        [],
        ["Week 1: practise sabre", "Week 2: practise sabre"],
    )


def test_an_offer_keeps_the_words_that_raised_the_doubt():
    (offer,) = read("My plan for next month:\nWeek 1: rest").offered
    assert (offer.text, offer.doubt) == ("Week 1: rest", "My plan for next month:")
