"""A year of the paper does not read like a form."""

import pytest
from msgspec.structs import replace

from pbm.render.gazette.front_page import Story
from tests.bench.reruns import Printed, constructions, leads_twice_running, reruns
from tests.bench.stories import BAR, GAMES, issues
from tests.paris import RULES
from tests.render.gazette.newsroom import IDLER, LUNGER, duel, issue


def test_a_sentence_is_a_rerun_though_its_names_weapon_number_place_and_date_differ():
    record = duel(LUNGER, IDLER)
    paper = issue(record)

    def printed(number, text):
        story = Story("A B", "", text)
        return Printed(record, RULES, replace(paper, number=number, stories=(story,)), {})

    year = [
        printed(6, "Aubert broke two sabres at Hunter's in May."),
        printed(7, "Brissac broke twenty-one foils at Red Phillips in June. He went home."),
    ]
    assert reruns(year) == (["NAME broke N WEAPON at PLACE in DATE."], 2)


@pytest.mark.parametrize("game", GAMES)
def test_a_year_seldom_repeats_a_sentence_a_construction_or_a_lead(game):
    year = list(issues(5, game))
    again, count = reruns(year)
    assert count > 80 and len(again) <= BAR * count
    stories = [story for one in year for story in one.masked_stories()]
    assert max(constructions(stories).values()) <= len(stories) / 3
    assert [one.paper.headline for one in leads_twice_running(year)] == []
