"""Words that point to another week or to a place, and the weeks at the month's edges."""

import pytest

from tests.orders.letters import SOCIETY, read
from tests.orders.test_sentence_frame import obeyed
from tests.orders.test_week_wording import COURT, FOIL, THEATRE, month_of

MONTHS = {
    "Week 1 foil practice, week 2 again": [FOIL, FOIL, None, None],
    "Week 1 rest, in the second week also, week 3 theatre": ["rest", "rest", THEATRE, None],
    "Week 2 theatre. Rest in week 1. Week 3 also.": ["rest", THEATRE, "rest", None],
    "Week 2 theatre. Rest in week 1 and week 3 again.": ["rest", THEATRE, "rest", None],
    "Join Hunter's. It is raining here. Week 1 I go there.": ["visit Hunter's", None, None, None],
    "Join Hunter's. The theatre is dull. Week 1 I go there.": [None, None, None, None],
    "Week 1 - carouse and gamble": ["carouse and gamble", None, None, None],
    "Foil practice twice, the theatre, rest": [FOIL, FOIL, THEATRE, "rest"],
    "The month goes on foil practice, except week 3, when I rest": [FOIL, FOIL, "rest", FOIL],
    "The month ends with a well-deserved rest": [None, None, None, "rest"],
    "Foil practice fills weeks 2 and 3": [None, FOIL, FOIL, None],
    "I woo the radiant Célimène in week 2": [None, COURT, None, None],
}


@pytest.mark.parametrize(("text", "month"), MONTHS.items())
def test_the_month_is_read_as_meant(text, month):
    assert month_of(text) == month


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("I challenge BR for the final week, foils", "Challenge: BR, week 4, foil"),
        (
            "I challenge BR for snubbing me in the last week",
            "Challenge: BR, for snubbing me in the last week",
        ),
        ("BR is to be my second", "Seconds: BR"),
        ("I seek election to Hunter's", "Club: Hunter's"),
    ],
)
def test_an_affair_means_what_the_taught_form_does(text, taught):
    assert obeyed(text) == obeyed(taught) != []


@pytest.mark.parametrize("text", ["Thank you all for the cake", "Thanks to you both for coming"])
def test_thanks_are_no_vote(text):
    assert not read(text, rules=SOCIETY, writer="AdV").offered
    assert obeyed(text) == []
