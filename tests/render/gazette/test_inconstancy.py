"""A lady who goes from lover to lover in a month."""

import re

import pytest

from pbm.rules import orders as o
from tests.render.gazette.test_front_page import lead
from tests.render.gazette.test_threads import Run
from tests.render.gazette.test_town import cast


def test_a_lady_who_changes_lovers_twice_is_one_story_in_order():
    run = Run(cast(A={"mistress": "Margot"}, B={}, C={}, D={"sl": 18}))
    run.month({"B": [o.Week(1, o.Court("Margot"))], "C": [o.Week(3, o.Court("Margot"))]})
    told = "changed lovers twice.*first week.*Aubert.*Brissac.*third week.*Brissac.*Cornet"
    assert re.search(told, lead(run.issues[-1]))


def test_a_lover_who_wins_her_back_within_the_month_is_said_to():
    run = Run(cast(A={"mistress": "Margot"}, B={}, D={"sl": 18}))
    run.month({"B": [o.Week(1, o.Court("Margot"))], "A": [o.Week(3, o.Court("Margot"))]})
    assert "Aubert was shown in again." in lead(run.issues[-1])


@pytest.mark.parametrize("had_her", [True, False])
def test_an_old_lover_is_not_listed_as_the_latest_of_her_new_ones(had_her):
    run = Run(cast(A={"mistress": "Margot"} if had_her else {}, B={}, C={}, D={"sl": 18}))
    for who in "BC":
        run.month({"A": [o.Week(1, o.Court("Agathe"))], who: [o.Week(2, o.Court("Margot"))]})
    run.month({"C": [o.Week(1, o.Court("Perrine"))], "A": [o.Week(2, o.Court("Margot"))]})
    assert ("changeable" in run.kinds) != had_her
