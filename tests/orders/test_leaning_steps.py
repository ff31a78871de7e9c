"""Steps of a month that lean on one another, and the talk that may stand among them."""

import pytest

from tests.orders.test_week_wording import COURT, FOIL, SCHOOL, THEATRE, month_of

MONTHS = {
    "Rest in week 3. Before that I do two weeks of foil.": [FOIL, FOIL, "rest", None],
    "Rest in week 4. Beforehand, three weeks at the theatre.": [THEATRE, THEATRE, THEATRE, "rest"],
    "Rest in weeks 1 and 4, with foil practice in the other weeks": ["rest", FOIL, FOIL, "rest"],
    "Rest in week 1, and spend the remainder at foil practice": ["rest", FOIL, FOIL, FOIL],
    "Keeping things simple with foil practice all month": [FOIL, FOIL, FOIL, FOIL],
    "In week 2 I stick with foil practice": [None, FOIL, None, None],
    "week 2 go fencing school": [None, SCHOOL, None, None],
    "Week 1? Rest. Week 2? Court Célimène.": ["rest", COURT, None, None],
    "Week 1 rest. Week 2 school. Wait, make it foil in week 1.": [FOIL, SCHOOL, None, None],
    "Court Célimène in week 2 (don't tell my mother)": [None, COURT, None, None],
    "Week 1: rest\nWeek 2: school\n\nForget I wrote any of that.": [None, None, None, None],
}


@pytest.mark.parametrize(("text", "month"), MONTHS.items())
def test_the_month_is_read_as_meant(text, month):
    assert month_of(text) == month


def test_before_that_is_not_obeyed_if_it_leaves_a_choice_of_weeks():
    assert FOIL not in month_of("Rest in week 4. Before that I do two weeks of foil.")
