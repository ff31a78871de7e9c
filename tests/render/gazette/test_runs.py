"""A duel's story gives its stake and its turning point, and one man's duels make one story."""

import re

import pytest

from pbm.render.gazette.issue import Rewrite, set_issue
from pbm.rules import orders as o
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.events import Duel
from pbm.rules.rulings import SettleVote
from pbm.rules.world import Grounds, pair
from tests.paris import man, paris, play
from tests.render.gazette.newsroom import (
    IDLER,
    LUNGER,
    PRINTER,
    SHIRKER,
    duel,
    fencer,
    flat,
    issue,
    year,
)
from tests.rules.salon import SOCIETY, weeks


def two_duels():
    """Aubert wins his tenth running in the first week, and forfeits to Corbin in the third."""
    champion = man("A", name="Jean Aubert", record=DuellingRecord(9, 0, streak=9))
    world = paris(champion, man("B", name="Luc Brissac"), man("C", name="Guy Corbin"))
    orders = {
        "A": [o.Challenge("B", o.Terms(1, (Weapon.RAPIER,)), "for a hat"), o.Refuse("C"), *LUNGER],
        "B": IDLER,
        "C": [o.Challenge("A", o.Terms(3, (Weapon.RAPIER,)), "for a dog"), *LUNGER],
    }
    return play(world, orders, rulings=(SettleVote(1, True), SettleVote(2, True)))


def test_a_mans_duels_are_one_story_in_order_under_a_headline_that_holds():
    paper = issue(two_duels())
    first, second = paper.stories
    assert (first.key, second.key) == ("A B", "A C")
    assert first.headline == second.headline == "Unbeaten Aubert Refuses Corbin"
    assert "for a hat" in first.text and "for a dog" in second.text
    assert re.search("a fortnight|two weeks", second.text, re.I)
    for form in (paper.text, paper.html, paper.mail):
        order = ("for a hat", "Aubert beat Brissac.", "Corbin against Aubert", "Corbin won, Aubert")
        places = [flat(form).index(words) for words in order]
        assert places == sorted(places)


def test_the_gm_retells_one_duel_of_a_run_by_its_two_men():
    ours = issue(two_duels())
    his = issue(two_duels(), rewritten={"A C": Rewrite("He stayed in bed.", "Abed")})
    assert [story.text for story in his.stories] == [ours.stories[0].text, "He stayed in bed."]
    assert his.headline == "Abed"


def test_the_hits_are_counted_below_the_story():
    """Four lunges of 20 bring Brissac from 100 to where he gives in."""
    paper = issue(duel(LUNGER, fencer("X", "KOB")))
    assert "Aubert landed four hits, Brissac none." in flat(paper.text)
    assert not re.search(r"\bfour\b|which left", paper.stories[0].text)


@pytest.mark.parametrize(
    ("his", "record", "brief"),
    [
        (SHIRKER, DuellingRecord(), True),
        (IDLER, DuellingRecord(6, 0, streak=6), True),
        (IDLER, DuellingRecord(), False),
    ],
)
def test_a_refusal_or_a_routine_win_is_a_brief_that_gives_the_stake(his, record, brief):
    world = paris(man("A", record=record), man("B"), man("C", strength=90), man("D"))
    terms = o.Terms(1, (Weapon.RAPIER,))
    orders = {
        "A": [o.Challenge("B", terms, "for a hat"), *LUNGER], "B": his,
        "C": [o.Challenge("D", terms), *LUNGER], "D": fencer("X", "never"),
    }  # fmt: skip
    paper = issue(play(world, orders, rulings=(SettleVote(1, True), SettleVote(2, True))))
    story = paper.stories[1]
    assert story.brief == brief and "for a hat" in story.headline + story.text


def test_a_jealous_duel_says_whose_mistress_she_was():
    jealous = 0
    for record in year(1):
        stories = {story.key: story for story in issue(record).stories}
        for one in record.every(Duel):
            if one.causes[0].grounds is Grounds.MISTRESS:
                story = stories[" ".join(pair(*one.parties))]
                told = story.headline + story.text if story.brief else story.text
                assert "mistress" in told and one.causes[0].lady in told
                jealous += 1
    assert jealous


@pytest.mark.parametrize(("host", "guest"), ["AB", "BA"])
def test_a_host_falls_out_with_his_guest_and_does_not_run_into_him(host, guest):
    names = {"A": "Jean Aubert", "B": "Luc Brissac"}
    sheets = {"A": {"title": "Chevalier", "sl": 5}, "B": {"sl": 9}}  # An upstart gives offence.
    sheets[host] |= {"club": "Red Phillips"}
    world = paris(*(man(who, name=names[who], crowns=900, **sheets[who]) for who in "AB"))
    orders = {host: [*weeks(o.MyClub()), *LUNGER], guest: [*weeks(o.Toady(host)), *IDLER]}
    record = play(world, orders, rules=SOCIETY)
    (story,) = set_issue(PRINTER, record, SOCIETY, game="G", number=1, colour_seed="c").stories
    assert re.search("guest|entertaining", story.text) and "ran into" not in story.text
