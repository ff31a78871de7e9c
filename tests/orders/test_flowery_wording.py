"""Flowery ways to give an order, each beside the taught form that it means."""

import pytest

from tests.orders.test_sentence_frame import obeyed


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("Weeks 2 and 3 both go to wooing Célimène.", "Weeks 2-3: court Célimène"),
        ("Week 2 I dedicate to the foil.", "Week 2: practise foil"),
        (
            "I rest in week 1, with weeks 2-3 set aside for foil.",
            "Week 1: rest\nWeeks 2-3: train foil",
        ),
        ("Let me rest in week 2, will you?", "Week 2: rest"),
        ("To Célimène in week 3, to woo her.", "Week 3: court Célimène"),
        ("To finish (week 4), foil practice.", "Week 4: practise foil"),
        ("Week 2 up to and including week 4 I rest.", "Weeks 2-4: rest"),
        ("Week 3 he rests his weary bones.", "Week 3: rest"),
        ("He sulks at the bawdyhouse in week 1.", "Week 1: visit the bawdyhouse"),
        ("In week 2 he plies his foil.", "Week 2: practise foil"),
        ("With a heavy heart I resign from my regiment.", "Resign: regiment"),
        ("Week 2 rest (so to speak)", "Week 2: rest"),
        ("He strides into Red Phillips as a new member.", "Club: Red Phillips"),
        ("My doors stand open to anyone.", "Guests: anyone"),
        ("My blade is at Montfort's disposal as second.", "Offer to second: Montfort"),
        ("I challenge Montfort in week 3, foil in hand.", "Challenge: Montfort, week 3, foil"),
    ],
)
def test_it_is_read_as_the_taught_form(text, taught):
    assert obeyed(text) == obeyed(taught) != []


@pytest.mark.parametrize(
    "text", ["He strides into Red Phillips.", "I wouldn't rest in week 2, would you?"]
)
def test_its_near_neighbour_is_not_obeyed(text):
    assert obeyed(text) == []
