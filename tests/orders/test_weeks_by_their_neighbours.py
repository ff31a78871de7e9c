"""Weeks that are named by way of other weeks. The letters are model-written."""

import pytest

from tests.orders.letters import read, spelt

REST, FOIL = "rest", "practise foil"


@pytest.mark.parametrize(
    ("letter", "weeks"),
    [
        ("I rest in the first half of the month and practise foil in the second.", "RRFF"),
        ("The first fortnight I practise foil, and the second I rest.", "FFRR"),
        ("Rest in weeks 1 and 4. In between, I practise foil.", "RFFR"),
        ("Rest in week 4, and the three weeks before that I practise foil.", "FFFR"),
        ("Rest in the first week, foil practice the next, rest the last two weeks.", "RFRR"),
        ("Rest in week 1. The following three weeks, foil practice.", "RFFF"),
        ("Rest in week 1. From week 2 up to week 4 I practise foil.", "RFFF"),
        ("This month is four full weeks of foil practice.", "FFFF"),
    ],
)
def test_weeks_are_placed(letter, weeks):
    expected = "\n".join(
        f"Week {week}: {REST if initial == 'R' else FOIL}" for week, initial in enumerate(weeks, 1)
    )
    assert sorted(spelt(letter).splitlines()) == spelt(expected).splitlines()


@pytest.mark.parametrize("letter", ["In between, I practise foil.", "Foil practice the next."])
def test_no_week_is_guessed_without_a_neighbour(letter):
    assert not read(letter).orders
