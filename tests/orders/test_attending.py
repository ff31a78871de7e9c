"""Attending the occasion (21.1, 21.2). The month is January, whose feast is in week 1."""

import pytest
from msgspec.structs import replace

from pbm.orders.fields import PublicFacts
from pbm.orders.kinds.activities import week_blanks
from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.rules import orders as o
from tests.orders.letters import COURT, SOCIETY, orders_in
from tests.orders.test_court import at_court, read, receipt

OBEYED = {
    "Week 1: attend": o.Week(1, o.Attend()),
    "Week 1: attend, spending 30": o.Week(1, o.Attend(30)),
    "Week 1: the feast": o.Week(1, o.Attend()),
    "Week 1: go to the Twelfth Night feast, spending 50, otherwise rest": o.Week(
        1, o.Attend(50), o.Rest()
    ),
    "In week 1 I'll go to Twelfth Night and spend 60 crowns.": o.Week(1, o.Attend(60)),
    "I'll attend the feast.": o.Week(1, o.Attend()),
    "Attend: the feast, spending 40": o.Week(1, o.Attend(40)),
    "Fallback week 4: attend": o.FallbackWeek(4, o.Attend()),
    "Week 1: attend school": o.Week(1, o.Study()),
}


@pytest.mark.parametrize("text", OBEYED)
def test_it_is_obeyed(text):
    answer = receipt(text)
    assert (answer.orders, answer.errors) == ([OBEYED[text]], {})


@pytest.mark.parametrize(
    "text",
    [
        "Week 2: attend",
        "Week 3: the Twelfth Night feast",
        "Week 2: carouse, otherwise attend",
        "I will attend the feast in week 3.",
        "Week 1: the Saint-Germain fair",
        "Week 2: enter the tournament",
        "I will attend the Saint-Germain fair.",
    ],
)
def test_a_mistake_of_week_or_month_names_the_right_one(text):
    answer = receipt(text)
    (error,) = answer.errors.values()
    assert answer.orders == [] and "Twelfth Night feast, is in week 1" in error


@pytest.mark.parametrize("text", ["I will not attend the feast.", "Shall I attend the feast?"])
def test_talk_of_it_is_no_order(text):
    assert receipt(text).orders == []


def test_a_sum_below_the_cost_is_warned_of():
    assert "at least 15 crowns" in receipt("Week 1: attend, spending 5").warnings["below_the_cost"]


def test_without_the_court_it_is_left_to_the_gm():
    assert orders_in(read("Week 1: attend", SOCIETY)) == [o.Week(1, o.Pastime("attend"))]


def test_the_order_page_offers_it_first_and_in_its_week_alone():
    facts = PublicFacts(
        rules=COURT, men=(), ladies=(), directors=(), challenges=(), grievances=(),
        occasion=COURT.court.season["March"],
    )  # fmt: skip
    offered = [[one.text for one in blank.fields[0].choices] for blank in week_blanks(facts)]
    assert ["attend" in texts for texts in offered] == [False, False, True, False]
    assert offered[2][0] == "attend"


@pytest.mark.parametrize(
    ("text", "activity"),
    [
        ("I go to the fair in week 3.", o.Attend()),
        ("I visit the fair Rosalinde in week 3.", o.Court("Rosalinde")),
    ],
)
def test_in_march_the_fair_is_told_from_a_fair_lady(text, activity):
    march = Directory(replace(at_court().world, month="1630-03"), ("Rosalinde",), COURT)
    assert orders_in(read_orders(text, COURT, march, writer="AB")) == [o.Week(3, activity)]
