"""The forecast counts every kind of SP that a man can foresee, and has words for each."""

import re

import pytest
from msgspec.structs import replace

from pbm.render.printer import Printer
from pbm.render.prospects import told_prospects
from pbm.rules import orders as o
from pbm.rules.honour.events import Merit as OfHonour
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import prospects
from pbm.rules.standing import Standing
from tests.paris import man, paris
from tests.rules.merits import MERITS
from tests.rules.salon import FROG, earned, month, society, weeks

PRINTER = Printer()
# These come of other men's orders, of the war or of the GM, none of which a forecast knows.
UNFORESEEN = {
    *OfHonour,
    "duelled enough",
    "ruling",
    "toadied",
    "hosted",
    "low company",
    "mentioned",
    "victory",
    "bout",
    "champion",
    "talk of the town",
    "disgraced",
    "denounced justly",
    "denounced in vain",
}
RULES = society(stake_chance=1)
WITH_COURT = replace(RULES, court=replace(RULES.court, enabled=True))
GRANDEE = {
    "sl": 12, "crowns": 5000, "title": "Baron", "club": FROG, "regiment": "KM", "mentions": 2,
    "mistress": "Margot", "debt": 55, "debt_due": "1630-01",
}  # fmt: skip
# Men whose months hold no luck. Between them they earn every other kind of SP.
MONTHS = [
    (
        man("A", **GRANDEE, director=True),
        [o.Live(True), *weeks(o.MyClub(True), o.VisitMistress())],
        RULES,
    ),
    (man("A", school=1), weeks(o.Teach()), RULES),
    (man("A", office="Master of the Revels", renown=2), [], WITH_COURT),
    (man("A", crowns=900), weeks(o.Attend()), WITH_COURT),
]


def forecast(me, orders, rules=RULES):
    return prospects(Paris(paris(me), rules), me, Standing(orders))


def figures(it):
    """The bracketed lists in the passage: his SP, and then his bills."""
    return re.findall(r"\((.*?)\)", " ".join(told_prospects(PRINTER, it, RULES).standing))


@pytest.mark.parametrize(("me", "orders", "rules"), MONTHS)
def test_the_forecast_is_what_the_month_then_gives_kind_by_kind(me, orders, rules):
    assert forecast(me, orders, rules).sure_from == earned(month(me, rules=rules, A=orders))


def test_every_kind_of_sp_is_forecast_for_one_of_those_men_or_cannot_be_foreseen():
    foreseen = {merit for one in MONTHS for merit in forecast(*one).sure_from}
    assert foreseen == set(MERITS) - UNFORESEEN


def test_every_kind_of_sp_has_its_own_words():
    it = replace(forecast(*MONTHS[1]), sure_from=dict.fromkeys(MERITS, 1))
    assert len(set(figures(it)[0].split(", "))) == len(MERITS)


def test_every_bill_has_its_own_words():
    grandly, plainly = forecast(*MONTHS[0]), forecast(MONTHS[0][0], [])
    assert figures(plainly)[1] == "support 24, dues 10, mistress 10, debt 55"
    assert figures(grandly)[1].startswith("living grandly ")
