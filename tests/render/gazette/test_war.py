"""The front in the paper: homecomings, deaths, and the rescues that an obituary remembers."""

import re

import pytest
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.court.orders import StandBy
from pbm.rules.rulings import SettleVote
from tests.paris import STEMS, man, paris
from tests.render.gazette.newsroom import LUNGER, STOIC
from tests.render.gazette.test_threads import SUIT, Run
from tests.render.gazette.test_town import SURE, cast, section
from tests.rules.salon import society, war
from tests.rules.test_22_campaign import RECKLESS, campaign_rules, sacrifice

AWAY = {"location": Location.FRONT, "regiment": "KM"}


def test_a_homecoming_tells_what_he_left_as_who_fell_and_what_he_finds():
    run = Run(cast(A={"regiment": "KM", "mistress": "Margot"}, B={}, C={}))
    run.month({"A": [o.Volunteer(2)], "B": [o.Volunteer(1)]}, war())
    conduct = {"steady": {"death": 0, "mention": 0, "promotion": 1}, "reckless": {"death": 1}}
    rules = society(conduct=conduct, court_min=1, court_max=1)
    run.month({"B": [RECKLESS], "C": SUIT}, rules)
    run.month(rules=rules)
    article = section(run.issues[-1], "NEWS FROM THE WAR")
    assert re.search("(Private.*Captain|Captain.*Private).*Brissac.*Margot.*Cornet", article)
    assert "Subaltern" not in article and not section(run.issues[-1], "FROM THE FRONT")


def test_a_homecoming_counts_suitors_who_met_at_her_door():
    run = Run(cast(A={"regiment": "KM", "mistress": "Margot"}, B={}, C={}))
    run.month({"A": [o.Volunteer(1)]}, war())
    run.month({"B": SUIT, "C": SUIT}, war(promotion=1))
    assert "two suitors came to her door" in " ".join(run.issues[-1].text.split())


@pytest.mark.parametrize("until", ["1630-01", "1630-02"])
def test_the_column_gives_each_man_one_sentence(until):
    sheet = AWAY | {"serves_until": until}
    men = [man(f"M{n}", name=f"Jean {stem}ac", **sheet) for n, stem in enumerate(STEMS[:4])]
    run = Run(paris(*men))
    run.month(rules=war(mention=1, promotion=1))
    column = section(run.issues[-1], "FROM THE FRONT")
    named = sorted(column.count(f"{stem}ac") for stem in STEMS[:4])
    assert named == [0, 1, 1, 1]  # The first has the article.
    assert "Subaltern" in column and re.search("mention|dispatch", column)


def test_men_who_march_together_leave_each_his_own_lady():
    run = Run(cast(A={}, B={"mistress": "Margot"}, C={}))
    run.month({who: [o.Volunteer(1)] for who in "ABC"}, war())
    assert "Brissac's Margot" in section(run.issues[-1], "FROM THE FRONT").replace("’", "'")


def test_an_obituary_tells_a_rescue_from_either_side_however_long_ago():
    rules, soldiers = campaign_rules(), cast("1630-04", A=AWAY, B=AWAY, C={})
    run = Run(replace(soldiers, engagement="battle"))
    run.month({"A": [RECKLESS], "B": [StandBy("A")]}, rules)
    run.history.pages.clear()  # As when the year of deeds has passed.
    run.world = replace(run.world, month="1631-10", engagement="battle")
    run.month({"A": [RECKLESS], "B": [RECKLESS]}, rules)
    notices = run.issues[-1].digest.obituaries
    assert re.search("Brissac, who saved his life|if Brissac had not gone back", notices["A"])
    assert re.search("(under fire for|the life of) Aubert.* in April 1630", notices["B"])


def test_an_obituary_says_that_he_died_saving_another():
    run = Run()
    run.publish(sacrifice(), campaign_rules())
    assert "gave his life in going back for A" in run.issues[-1].digest.obituaries["B"]


def test_a_man_killed_at_the_front_leaves_his_mistress():
    run = Run(cast(A=AWAY | {"mistress": "Margot"}, B={}))
    run.month(rules=war(death=1))
    issue = run.issues[-1]
    assert "leaves Margot" in issue.digest.obituaries["A"]
    assert "Margot" in section(issue, "NEWS FROM THE WAR")


@pytest.mark.parametrize(
    ("week", "words"),
    [(1, "(lover|favour) of Margot"), (3, "Margot, who had accepted Cornet")],
)
def test_he_does_not_leave_a_lady_whom_another_has(week, words):
    run = Run(cast(A={}, B={"mistress": "Margot"}, C={}))
    orders = {
        "A": [o.Challenge("B", o.Terms(2)), *LUNGER],
        "B": STOIC,
        "C": [o.Week(week, o.Court("Margot"))],
    }
    run.month(orders, SURE, rulings=(SettleVote(1, True),))
    notice = run.issues[-1].digest.obituaries["B"]
    assert re.search(words, notice) and "leaves Margot" not in notice
