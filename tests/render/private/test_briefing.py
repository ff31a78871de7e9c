"""The three lines that open a player's gazette."""

import pytest
from msgspec.structs import replace

from pbm.orders.reader import read_orders
from pbm.render.ballot import Form
from pbm.render.gazette.issue import set_issue
from pbm.render.pages import Page
from pbm.render.private.briefing import _DEEDS, Briefings
from pbm.render.private.report import HTML_BYTES
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import prospects
from pbm.rules.standing import standings
from tests.paris import RULES, man, paris, play
from tests.render.gazette.newsroom import (
    DIARY,
    IDLER,
    LUNGER,
    PRINTER,
    SHIRKER,
    STOIC,
    duel,
    edition,
    encoded_size,
)
from tests.rules.salon import SOCIETY, society, war, weeks
from tests.rules.test_society_properties import months
from tests.table import FATAL

PAPER = {"game": "G", "number": 1, "colour_seed": "c"}
BY = (
    "Send your orders by Monday 25 February 2030, 18:00 UTC, "
    "and any challenge by Wednesday 20 February 2030, 18:00 UTC."
)


def lines(record, who, rules=RULES):
    he, form = record.after.characters[who], None
    if he.alive:
        ahead = rules.society.enabled and prospects(
            Paris(record.after, rules), he, standings([])[who]
        )
        form = Form(
            character=None, at_front=not he.in_paris, questions=[], stances={}, standing=[],
            duels=[], outlook=ahead or None,
        )  # fmt: skip
    return Briefings(PRINTER, record, rules, record.after, DIARY).lines(he, form)


@pytest.mark.parametrize(
    ("his", "a", "b"),
    [
        (IDLER, "beat Luc Brissac", "lost to Jean Aubert"),
        (SHIRKER, "were refused a duel by Luc Brissac", "declined to fight Jean Aubert"),
        (STOIC, "killed Luc Brissac", "were killed by Jean Aubert"),
    ],
)
def test_each_man_is_told_his_side_of_a_duel(his, a, b):
    record = duel(LUNGER, his)
    assert [lines(record, who)[0] for who in "AB"] == [f"In January 1630 you {x}." for x in (a, b)]


def test_a_month_in_society_and_what_comes_of_it():
    rules = society(court_min=1, court_max=1)
    world = paris(man("A"), man("B", mistress="Margot", crowns=0))
    record = play(world, {"A": weeks(o.Court("Margot"), o.VisitMistress())}, rules=rules)
    # She gives 1 SP of the 5 that he needed. He paid 15 to court her, 10 for her and 10 to live.
    assert lines(record, "A", rules) == [
        "In January 1630 you won Margot.",
        "You made 1 SP and fell to SL 4, with 65 crowns.",
        f"{BY} You are due to fight Monsieur B. "
        "You need 4 SP to keep your level, and so far are sure of none.",
    ]
    assert "find the crowns" in lines(record, "B", rules)[2]


def test_there_are_always_three_lines_and_none_reads_as_an_order():
    words = PRINTER.environment.get_template("mail/briefing.txt.j2").module.deeds_words
    assert set(words) == set(_DEEDS)
    for _, record in months(0)[:3]:
        mail = edition(set_issue(PRINTER, record, SOCIETY, **PAPER))
        for who in record.after.characters:
            told = lines(record, who, SOCIETY)
            assert len(told) == 3 and max(map(len, told)) < 220
            opening = mail.for_player([], "", [told]).text.partition("====")[0]
            assert read_orders(opening, SOCIETY).orders == ()


def test_each_mail_opens_with_its_own_readers_month(table):
    table.play(FATAL, {"AV": "Vote: 1 for"})
    dead, quiet = (table.last("gazette", who).text.partition("====")[0] for who in ("FP", "AV"))
    assert dead.startswith("* In January 1630 you were killed by") and '"Join"' in dead
    assert "had a quiet month" in quiet and "Send your orders by" in quiet
    html = table.last("gazette", "AV").html
    assert html.index("had a quiet month") < html.index("<h1") and "were killed" not in html
    table.play()
    assert "you took no part" in table.last("gazette", "FP").text


def test_a_mail_to_one_of_500_players_is_not_clipped_and_keeps_the_towns_leads():
    men = [man(f"M{n}", name=f"Jérôme d'Été{n}", club="Red Phillips") for n in range(500)]
    orders = {one.id: weeks(o.MyClub(True), o.Toady("M1")) for one in men}
    record = play(paris(*men), orders | {"M1": weeks(o.Rest(), o.MyClub())}, rules=SOCIETY)
    mail, opening = edition(set_issue(PRINTER, record, SOCIETY, **PAPER)), lines(record, "M0")
    for size in range(0, 3 * HTML_BYTES, 1000):
        his = mail.for_player([Page("", "é" * (size // 2))], "Week 1:\n" * 99, [opening])
        assert encoded_size(his) < 102_000 and opening[1] in his.html
        assert size > HTML_BYTES or "ninety-nine guests" in his.html


@pytest.mark.parametrize(
    ("odds", "until", "deed"),
    [
        ({}, "1630-03", "served at the front"),
        ({}, "1630-01", "came home from the front"),
        ({"death": 1}, "1630-03", "were killed at the front"),
    ],
)
def test_the_front_is_named_once(odds, until, deed):
    rules, world = war(**odds), paris(man("A", location=Location.FRONT, serves_until=until))
    assert lines(play(world, rules=rules), "A", rules)[0] == f"In January 1630 you {deed}."


@pytest.mark.parametrize(
    ("rules", "outcome"), [(SOCIETY, "fell to SL 4"), (RULES, "stayed at SL 5")]
)
def test_a_level_from_the_gm_is_told_apart_from_what_the_month_did(rules, outcome):
    record = play(paris(man("A", sl=5)), rules=rules)
    raised = replace(record.after.characters["A"], sl=9)
    form = Form(character=None, at_front=False, questions=[], stances={}, standing=[], duels=[])
    line = Briefings(PRINTER, record, rules, record.after, DIARY).lines(raised, form)[1]
    assert line.startswith(f"You made no SP and {outcome}. By the GM's hand you are now at SL 9,")
