"""Everyday and foreign ways to give an order, each beside the taught form that it means."""

import pytest

from tests.orders.test_sentence_frame import obeyed


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("If it's no bother, I use the foil", "Weapon: foil"),
        ("Hoi, I use the foil lah, thanks a million", "Weapon: foil"),
        ("i use the foil thanks from tom", "Weapon: foil"),
        ("(a) I use the foil ^^", "Weapon: foil"),
        ("I shall quit my regiment this month.", "Resign: regiment"),
        ("He's leaving the regiment.", "Resign: regiment"),
        ("I drop out of my regiment.", "Resign: regiment"),
        ("help me join Red Phillips", "Club: Red Phillips"),
        ("Add me to Red Phillips", "Club: Red Phillips"),
        ("Join club - Red Phillips", "Club: Red Phillips"),
        ("He lets in anyone as guests", "Guests: anyone"),
        ("Cautious conduct.", "Conduct: cautious"),
        ("Montfort serves as my second.", "Seconds: Montfort"),
        ("I summon Montfort to a duel, week 3, foils", "Challenge: Montfort, week 3, foil"),
        ("Let Montfort be my second.", "Seconds: Montfort"),
        ("I spurn Montfort's challenge!", "Refuse: Montfort"),
        ("Challenge Montfort in week 3, weapon foil", "Challenge: Montfort, week 3, foil"),
        ("Weapon of choice, the foil.", "Weapon: foil"),
        ("Guests, nobody but Montfort.", "Guests: Montfort"),
        ("week 1 rest, week 2 also, week 3 carouse", "Weeks 1-2: rest\nWeek 3: carouse"),
        ("No. 2 disagree", "Vote: 2 against"),
        ("Week２：rest。", "Week 2: rest"),
        ("Weeks 2~3: rest", "Weeks 2-3: rest"),
        ("2.-3. week rest", "Weeks 2-3: rest"),
        ("Week 2 t/m 3 I rest", "Weeks 2-3: rest"),
        ("Week №2 - rest", "Week 2: rest"),
        ("2° week: rest", "Week 2: rest"),
        ("2ª week: rest", "Week 2: rest"),
        ("2th week - rest", "Week 2: rest"),
        ("II week - rest", "Week 2: rest"),
        ("Semaine 2: rest", "Week 2: rest"),
        ("In week 2 I have a few drinks", "Week 2: carouse"),
    ],
)
def test_it_is_read_as_the_taught_form(text, taught):
    assert obeyed(text) == obeyed(taught) != []


@pytest.mark.parametrize(
    "text",
    [
        "Montfort's leaving the regiment.",
        "He's leaving the regiment, they say.",
        "Gambling is for fools. Living grandly too.",
        "Joining Red Phillips is a waste. Living grandly also.",
        "Should I ask you to add me to Red Phillips?",
    ],
)
def test_talk_in_the_same_words_is_not_obeyed(text):
    assert obeyed(text) == []


def test_an_echo_of_talk_is_not_obeyed_with_the_order_after_it():
    assert "Live: grandly" not in obeyed("Clubs are for fools. Living grandly too. Week 2 I rest.")
