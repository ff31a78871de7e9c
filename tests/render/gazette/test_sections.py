import re

import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.duelling.arms import Firing, Until
from pbm.rules.rulings import SettleVote, Spike
from pbm.rules.world import Cause, Grounds
from tests.paris import man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, duel, edition, flat, issue, page

AUBERT, BRISSAC = man("A", name="Jean Aubert"), man("B", name="Luc Brissac")


def section(record, title):
    return flat(page(issue(record)).text.split(f" {title} =")[1].split("\n\n\n")[0])


def test_every_form_has_every_section_in_order():
    cause = Cause(holder="A", against="C", grounds=Grounds.GRANTED, arose="1629-12", due="1630-01")
    away = man("C", location=Location.FRONT, director=True)
    orders = {"A": [o.Challenge("B"), o.Press("Mules", "They kick.")]}
    world = paris(AUBERT, BRISSAC, away, man("D"), causes=(cause,))
    paper = issue(play(world, orders, late={"D": [o.Challenge("B")]}), editorial="Be brief.")
    assert "This month there are" not in paper.text
    titles = [
        "affairs of honour", "verdicts of public opinion", "challenges now open",
        "causes held over and lapsed", "the fencing schools", "the press", "editorial",
        "the standings", "the next deadlines", "monday 25 february 2030, 18:00 utc",
    ]  # fmt: skip
    for form in (page(paper).text, page(paper).html, edition(paper).for_player([], "").html):
        rest = form.lower()
        for title in titles:
            assert title in rest
            rest = rest.partition(title)[2]


def test_empty_sections_share_one_line():
    paper = issue(duel(LUNGER, IDLER))
    for form in (flat(paper.text), paper.html, paper.mail):
        assert "there are no challenges open, no causes held over, no posts held" in form
        assert "public opinion" in form.lower()
        assert not re.search("(?i)now open|and lapsed|vacant|>the press|= the press", form)


def test_a_verdict_has_its_tally_and_the_grievance():
    orders = {who: [o.Vote("for" if who == "C" else "against", 1)] for who in "CDE"}
    orders["A"] = [o.Challenge("B", grievance="for his hat.")]
    text = section(play(paris(AUBERT, BRISSAC, *map(man, "CDE")), orders), "PUBLIC OPINION")
    assert "No. 1, Jean Aubert v Luc Brissac (voted down, 1 for and 2 against)" in text
    assert "“for his hat”" in text


@pytest.mark.parametrize(
    ("votes", "rulings", "tally"),
    [
        (("for", "against"), (), "(tied, 1 for and 1 against) A tie does not give Aubert cause"),
        ((), (), "(not carried, with no votes cast)"),
        (("for", "for"), (SettleVote(1, False),), "(dismissed by a ruling, with 2 for and 0"),
        (("for", "against"), (SettleVote(1, True),), "(upheld by a ruling, with 1 for and 1"),
    ],
)
def test_only_a_majority_votes_a_challenge_down(votes, rulings, tally):
    orders = {who: [o.Vote(vote, 1)] for who, vote in zip("CD", votes, strict=False)}
    world = paris(AUBERT, BRISSAC, *map(man, "CD"))
    record = play(world, orders | {"A": [o.Challenge("B")]}, rulings=rulings)
    assert tally in section(record, "PUBLIC OPINION")


def test_a_press_item_of_one_line_is_no_headline():
    record = play(paris(AUBERT), {"A": [o.Press("I am at home.", "")]})
    assert "| I am at home. '--- Signed" in section(record, "THE PRESS")
    for html in (issue(record).html, issue(record).mail):
        assert "I am at home." in html and "<b>I am at home." not in html


def test_a_late_challenge_is_announced_with_its_terms():
    terms = o.Terms(3, pistols=o.PistolTerms(Firing.TURNS, 1, Until.WOUNDING))
    record = play(paris(AUBERT, BRISSAC), late={"A": [o.Challenge("B", terms, "for his hat")]})
    text = section(record, "CHALLENGES NOW OPEN")
    assert "February 1630" in text and "No. 1, Jean Aubert v Luc Brissac" in text
    assert "pistols at one pace, by turns, to wounding, in the third week" in text


def test_a_cause_is_held_over_and_lapses_in_its_sixth_month():
    def text(due):
        cause = Cause(holder="A", against="B", grounds=Grounds.GRANTED, arose="1629-01", due=due)
        away = man("B", name="Luc Brissac", location=Location.FRONT)
        return section(play(paris(AUBERT, away, causes=(cause,))), "HELD OVER AND LAPSED")

    assert "June 1630" in text("1630-01")
    assert "has lapsed" in text("1629-08")


def test_the_schools_name_the_appointed_and_not_the_unqualified():
    director = man("D", name="Paul Doyen", director=True, sl=12, title="Comte")
    orders = {"D": [o.Appoint("A", 1), o.Appoint("B", 1)], "A": [o.Week(1, o.Teach())]}
    world = paris(director, man("A", 20, name="Jean Aubert"), BRISSAC)
    text = section(play(world, orders), "FENCING SCHOOLS")
    assert "Comte Paul Doyen" in text and "The first school Instruction by Jean Aubert." in text
    assert "Brissac" not in text


def test_the_press_is_signed_under_an_alias_anonymous_or_spiked():
    items = [("One", None), ("Two", "A Friend"), ("Three", ""), ("Four", None)]
    orders = {"A": [o.Press(headline, "Words.", alias) for headline, alias in items]}
    text = section(play(paris(AUBERT), orders, rulings=(Spike("A", "Four"),)), "THE PRESS")
    assert text.count("Aubert") == text.count("alias, “A Friend”") == text.count("Anonymous") == 1
    assert "Four" not in text


def test_the_standings():
    record = duel(LUNGER, IDLER, a={"regiment": "KM"}, b={"regiment": "CG", "sl": 9})
    text = section(record, "THE STANDINGS")
    assert "B Luc Brissac CG 9 3 -2 0 1 0 0 0 A Jean Aubert KM 5 3 +5 1 0 0 0 0" in text
    assert "KM, King's Musketeers" in text


def test_a_correction_says_so():
    mail = edition(issue(duel(LUNGER, IDLER), corrected=True)).for_player([], "")
    assert mail.subject.startswith("Corrected gazette, January 1630")
    assert "corrected edition" in mail.text and "corrected edition" in mail.html
