"""The paper tells a thing once, and promises nothing that the game will not give."""

import pytest
from msgspec.structs import replace

from pbm.render.court.season import short_name
from pbm.render.gazette.finale import Finale
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.site import chapter_pages, site_pages
from pbm.render.gazette.typesetting import tabulated
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.court.orders import Back, Denounce, Petition
from pbm.rules.rulings import AwardPoints
from pbm.rules.world import Cause, Grounds
from tests.paris import play
from tests.render.gazette import test_season
from tests.render.gazette.newsroom import PRINTER, flat
from tests.render.gazette.test_court import COURT, GOVERNOR, WATCH, court, holding, paper
from tests.render.gazette.test_town import cast, section

UNPAID = replace(COURT, month=replace(COURT.month, pay=False))


def test_a_column_of_the_table_widens_for_its_longest_word():
    row = ["Montmorency-Laval", "joined the 4th Arquebusiers; duelled", "", "", "at: home"]
    lines = tabulated(["Gentleman", "Week 1", "Week 2", "Week 3", "Week 4"], [row]).splitlines()
    assert {"Montmorency-Laval", "Arquebusiers;"} <= set(" ".join(lines).split())
    assert max(map(len, lines)) == 72 and ":" not in "".join(lines)


def test_words_too_long_for_any_column_are_split_and_none_is_lost():
    table = tabulated("abcde", [["x" * 90] * 5])
    assert table.count("x") == 450 and max(map(len, table.splitlines())) == 72


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("the first night at the Hôtel de Bourgogne", "the first night"),
        ("the Queen of England's tournament", "the tournament"),
        ("the Saint-Germain fair", "the fair"),
        ("Saint John's fire", "Saint John's fire"),
        ("the Feast of fools", "the Feast of fools"),
    ],
)
def test_an_occasions_short_name(name, short):
    assert short_name(name) == short


def test_the_table_of_weeks_has_the_short_name():
    april = test_season.issue("1630-04", {"A": 0})
    assert "Aubert the first night" in section(april, "WHO WAS WHERE")


def test_a_month_with_a_tournament_is_one_without_a_duel_but_not_without_a_sword():
    february = test_season.issue("1630-02", {"A": 0, "B": 0})
    assert february.summary == "No duel was fought this month."
    assert "Aubert the tournament" in section(february, "WHO WAS WHERE")


def test_the_last_issue_announces_nothing():
    world = court(
        B=holding(WATCH, until="1630-02"),
        C={"location": Location.FRONT},
        causes=(
            Cause(holder="A", against="C", grounds=Grounds.GRANTED, arose="1630-01", due="1630-01"),
        ),
    )
    orders = {"A": [Petition(GOVERNOR)], "D": [Denounce("B", "")]}
    too_late = {"A": [o.Challenge("B", o.Terms(), "")]}
    record = play(world, orders, rules=COURT, late=too_late)
    usual, last = paper(record), paper(record, finale=Finale("A", []))
    for words in ("In February", "Coming in February", "credit", "denounces", "Open in"):
        assert words.lower() in flat(usual.text).lower()
    assert "Held over" in usual.text and "goes to the vote" in flat(usual.text)
    for words in ("february", "next month", "held over", "petition", "credit", "no challenges"):
        assert words not in flat(last.text + last.html).lower()


@pytest.mark.parametrize("seed", "abcdef")
def test_an_office_has_no_pay_where_the_gm_keeps_the_purses(seed):
    first = play(court(), {"A": [Petition(WATCH)]}, rules=UNPAID)
    record = play(first.after, {"A": [Back("A", 6)]}, rules=UNPAID)
    issue = set_issue(PRINTER, record, UNPAID, game="G", number=1, colour_seed=seed)
    assert WATCH in issue.headline and "crowns a month" not in flat(issue.text)


def test_a_title_has_no_pension_where_the_gm_keeps_the_purses():
    record = play(cast(A={"sl": 9}, B={}), rules=UNPAID, rulings=(AwardPoints("A", 99),))
    issue = set_issue(PRINTER, record, UNPAID, game="G", number=1, colour_seed="c")
    assert "2 status points a month" in flat(issue.text)


@pytest.mark.parametrize("rules", [COURT, UNPAID])
def test_the_page_of_offices_gives_pay_only_where_it_is_paid(rules):
    chapters = chapter_pages(court(), rules)
    pages = site_pages(PRINTER, game="G", issues=[], rules_md="", guide_md="", chapters=chapters)
    assert ("150 crowns" in pages["offices.html"]) == rules.month.pay
