"""The season in the paper."""

import pytest
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.court.calendar import occasion_in
from pbm.rules.months import months_after
from tests.render.gazette.test_court import (
    COURT,
    PRINTER,
    court,
    flat,
    house_rules,
    play,
    set_issue,
)


def issue(month, spending, rules=COURT):
    week = occasion_in(month, rules).week
    orders = {who: [o.Week(week, o.Attend(crowns))] for who, crowns in spending.items()}
    record = play(replace(court(), month=month), orders, rules=rules)
    return set_issue(PRINTER, record, rules, game="G", number=1, colour_seed="c")


@pytest.mark.parametrize("month", [f"1630-{number:02}" for number in range(1, 13)])
def test_21_1_each_issue_announces_the_next_occasion_in_words_of_its_own(month):
    coming, text = occasion_in(months_after(month), COURT), flat(issue(month, {}).text)
    assert coming.name in text and f"give week {coming.week} to" in text
    assert "making ready" not in text and "great things are promised" not in text


def test_21_2_the_paper_is_the_same_whatever_the_sums():
    modest = issue("1630-03", {"A": 40, "B": 41, "C": 42})
    lavish = issue("1630-03", {"A": 900, "B": 0, "C": 4000})
    assert modest.text == lavish.text
    assert "Paul Cordier" in flat(modest.text) and "Saint-Germain fair" in flat(modest.text)


def test_an_occasion_that_a_gm_names_is_told_as_text():
    season = {month: {"name": "the <Swan> supper", "week": 2} for month in ("March", "April")}
    rules = house_rules(
        {"society": {"enabled": True}, "court": {"enabled": True, "season": season}}
    )
    paper = issue("1630-03", {"A": 0}, rules)
    assert "&lt;Swan&gt;" in paper.html and "<Swan>" not in paper.html + paper.mail
    assert "Jean Aubert" in flat(paper.text).partition("THE SEASON")[2].partition("Coming in")[0]
    assert "Germain" not in paper.text
