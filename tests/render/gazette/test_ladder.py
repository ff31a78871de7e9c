"""What the paper and the site say of the ladder: no purse (11.6), and no rise that was none."""

import pytest
from msgspec.structs import replace

from pbm.rules.rulings import AwardPoints
from tests.paris import RULES, man, paris, play
from tests.render.gazette.test_society import ON, published
from tests.render.gazette.test_town import cast, paper, section


@pytest.mark.parametrize("month", ["1630-01", "1630-12"])
@pytest.mark.parametrize(
    ("sl", "ends"), [pytest.param(5, 4, id="a fall"), pytest.param(1, 1, id="no rise")]
)
def test_11_6_an_empty_purse_reads_just_as_too_few_points_do(month, sl, ends):
    def printed(crowns, points):
        men = man("A", sl=sl), man("B", sl=sl, crowns=crowns), man("C", sl=9)
        record = play(paris(*men, month=month), rules=ON, rulings=(AwardPoints("B", points),))
        assert record.after.characters["B"].sl == ends
        return published(record)

    assert printed(crowns=0, points=40) == printed(crowns=100, points=0)


def december_after_the_gm_has_raised_a_man(rules):
    november = play(cast("1630-11", A={"sl": 1}, B={"sl": 20}), rules=rules)
    men = november.after.characters
    raised = replace(november.after, characters=men | {"A": replace(men["A"], sl=6)})
    december = play(raised, rules=rules, rulings=(AwardPoints("A", 6),))
    return paper(december, rules, paper(november, rules))


def test_in_society_a_level_from_the_gm_is_no_rise():
    issue = december_after_the_gm_has_raised_a_man(ON)
    assert "Aubert was placed at level 6 by order" in section(issue)
    assert "Greatest Rise" not in issue.text


def test_1_6_without_society_the_gms_levels_are_the_only_rises():
    honours = section(december_after_the_gm_has_raised_a_man(RULES), "THE YEAR’S HONOURS")
    assert "Aubert, up five levels" in honours and "Aubert, with 6 status points" in honours
