"""A month in society, as its man is told it. A man is SL 5 with 100 crowns unless it says not."""

import re

import pytest

from pbm.render.private.explain import explain
from pbm.render.private.report import private_reports
from pbm.rules import orders as o
from tests.paris import man
from tests.render.private.telling import PRINTER, SPELLER, flat, report
from tests.rules.salon import FROG, PHILLIPS, SOCIETY, YES, month, soldier, war, weeks
from tests.rules.test_society_properties import months


def told(record, rules=SOCIETY, who="A"):
    """His report as text and as HTML without its tags, and its explanation."""
    page = report(record, who, rules)
    html = re.sub("<.*?>", " ", page.html).replace("&#39;", "'")
    return flat(page.text), flat(html), flat(explain(PRINTER, record, rules, who, SPELLER))


def test_crowns_and_sp_line_by_line_with_their_arithmetic():
    his = man("A", crowns=300, regiment="RM", mentions=2)
    sent = [o.JoinClub(FROG), o.Buy("Cap"), o.Borrow(45), o.Live(True)]
    sent += weeks(o.Court("Perrine", 40), o.Toady("B"))
    record = month(his, man("B", sl=8, club=FROG), rules=YES, A=sent, B=weeks(*[o.MyClub()] * 2))
    text, html, why = told(record, YES)
    lines = {
        "From the moneylender": "+45", "Dues at the Frog and Peach": "-10", "Your new rank": "-150",
        "Courting, first week": "-40", "Pay": "+12", "Support, living grandly": "-15",
        "Keeping Perrine": "-12", "As it ended": "125",
        "The guest of Monsieur B, second week": "+2",
        "A member of the Frog and Peach": "+3", "Captain in the Royal Marines": "+5",
        "Your mistress, Perrine": "+3", "Earlier mentions in dispatches": "+2",
        "You lived grandly": "+1", "In all, this month": "+17",
    }  # fmt: skip
    for words, amount in lines.items():
        assert f"{amount} {words}" in text
        assert f"{words} {amount}" in html
    for page in (text, html):
        assert "You rise to social level 6. You needed 15 SP, and had 17." in page
        assert "You owe the moneylender 50 crowns, due in June 1630." in page
    assert re.search(r"Debt \.+ 50 \(was 0\) Mentions \.+ 2", text)
    for sum in (
        "The debt is 45 + 10%, rounded up, = 50.",
        "standing of 3 × (20 for Subaltern + 30 for Captain) = 150.",
        "50% - 10% for your SL of 5 against her 6 + 10% for spending 40",
        "0.5 × (his SL of 8 - your 5), rounded up",
        "3 for your regiment's standing + 2 for your rank.",
        "to rise 3 × 5 = 15.",
    ):
        assert sum in why


@pytest.mark.parametrize(
    ("sheet", "order", "words"),
    [
        ({}, o.JoinClub("Hunter's"), "join Hunter's, for it needs SL 9 and yours was 5."),
        ({"crowns": 4}, o.JoinClub(PHILLIPS), "for it took 5 crowns and you had 4."),
        ({}, o.Buy("Cap"), "buy the rank of Captain, for you had no regiment."),
        ({"debt": 9}, o.Give("B", 5), "give 5 crowns to Monsieur B, for you owed the moneylender."),
        ({}, o.Week(1, o.Toady("B")), "not received by Monsieur B, for he was not receiving"),
        ({}, o.Week(1, o.Visit(FROG)), "turned away from the Frog and Peach, for you were neither"),
        ({}, o.Week(1, o.MyClub(), o.Carouse()), "not go to a club, for you had no club."),
        ({}, o.Week(1, o.Court("Olympe", 101)), "Olympe, for it took 101 crowns and you had 100."),
        ({"sl": 4}, o.Week(1, o.Enlist("KM")), "Musketeers, for it needs SL 5 and yours was 4."),
        ({"crowns": 9}, o.Live(False), "fall to social level 4, whatever your SP, for you could"),
        (
            {"crowns": 12},
            o.Live(True),
            "for to live grandly cost 15 crowns and you had 12",
        ),
        ({"crowns": 19, "mistress": "Margot"}, o.Live(False), "not pay the 10 crowns of her keep."),
    ],
)
def test_it_says_why_a_thing_failed(sheet, order, words):
    for page in told(month(man("A", **sheet), man("B", club=FROG), A=[order])):
        assert words in page


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (
            {"serves_until": "1630-03"},
            "unnoticed. Your term runs to the end of March 1630, which is 2 months more.",
        ),
        ({"serves_until": "1630-01"}, "unnoticed. You are back in Paris"),
        ({"debt": 130, "debt_due": "1630-01"}, "still owe 30, which holds you at the front."),
        ({"regiment": "KM"}, "You had 5 SP, and needed 15 to rise."),
    ],
)
def test_a_man_at_the_front_is_told_what_keeps_him_there(sheet, words):
    assert words in told(month(soldier(**sheet), rules=war()), war())[0]


def test_a_month_at_the_front_is_told_once_with_what_he_risked_and_missed():
    record = month(soldier(regiment="KM"), rules=war())
    odds = war(death=0.08, mention=0.6, plunder=0.7)
    page = private_reports(PRINTER, record, odds, SPELLER, served={"A": 2})["A"]
    for form in (" ".join(page.text.split()), page.html):
        assert form.count("You were at the front") == 1 and "All month" in form
        assert "your second month" in form and "risk of death of 8%" in form
        assert "missed your chance of a mention (60%) and plunder (70%)." in form


def test_a_death_at_the_front_says_how_to_play_on():
    rules = war(death=1)
    text, html, why = told(month(soldier(), rules=rules), rules)
    assert all("You were killed at the front" in page and '"Join"' in page for page in (text, why))
    assert "You were killed at the front" in html
    assert "The chance of death was 100%." in why


def test_11_6_another_mans_purse_debts_and_spending_change_no_word():
    def pages(spent, **secrets):
        other = man("B", sl=7, club=FROG, **secrets)
        his = [o.Give("A", 5), *weeks(o.MyClub(), o.Court("Margot", spent))][bool(other.debt) :]
        mine = weeks(o.Toady("B"), o.VisitMistress())
        return told(month(man("A", mistress="Margot"), other, A=mine, B=his))

    assert pages(15, crowns=200) == pages(90, crowns=900)
    assert pages(15, debt=20, debt_due="1630-03") == pages(15, debt=70, debt_due="1630-05")


def test_every_account_adds_up_and_has_no_hole_in_its_words():
    for _, record in months(0) + months(1):
        for who, page in private_reports(PRINTER, record, SOCIETY, SPELLER).items():
            purse = page.text.partition("YOUR PURSE")[2].partition("YOUR STATUS")[0]
            *lines, end = map(int, re.findall(r"^ +([+-]?\d+)  \S", purse, re.MULTILINE))
            assert sum(lines) == end == record.after.characters[who].crowns
            assert not re.search(r"\bNone\b|\w [,.] ", page.text.partition("YOUR MONTH")[2])
