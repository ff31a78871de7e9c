"""Weeks as they are written on other keyboards, in other dialects, and with words to spare."""

import pytest

from tests.orders.test_week_wording import CLUB, COURT, FOIL, SCHOOL, month_of

MONTHS = {
    "Ｗｅｅｋ２：ｒｅｓｔ": [None, "rest", None, None],
    "・Week 1: rest\n・Week 2: practise foil": ["rest", FOIL, None, None],
    "15-21 Jan (wk 3): rest": [None, None, "rest", None],
    "Week 1 rest, week 2 -do-, week 3 foil practice": ["rest", "rest", FOIL, None],
    "In week 2 I court Ms. Célimène": [None, COURT, None, None],
    "My dear Aubrey,\n\nRest in week 1.": ["rest", None, None, None],
    "Week 1: rest\n\nPlease do the needful.": ["rest", None, None, None],
    "Week 4 go club": [None, None, None, CLUB],
    "He going court Célimène in week 2": [None, COURT, None, None],
    "In week 2 I am making foil exercises": [None, FOIL, None, None],
    "Week 2 is foil practice rather than rest": [None, FOIL, None, None],
    "In week 1 I shall rest and nothing else": ["rest", None, None, None],
    "I will rest in the meantime (weeks 1 and 2)": ["rest", "rest", None, None],
    "Week 1 at the fencing school, foil in hand": [f"{SCHOOL}, foil", None, None, None],
    "He can end the month with foil practice": [None, None, None, FOIL],
    "I give the opening week to rest": ["rest", None, None, None],
    "As a man of peace I rest in week 1": ["rest", None, None, None],
}


@pytest.mark.parametrize(("text", "month"), MONTHS.items())
def test_the_weeks_are_read(text, month):
    assert month_of(text) == month


@pytest.mark.parametrize("text", ["As an example I rest in week 1", "Week 1 rest only if hurt"])
def test_a_near_wording_that_means_less_is_not_obeyed(text):
    assert month_of(text) == [None] * 4
