"""Sentences that are each true, and must not mislead when they are read together."""

import re

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.rulings import SettleVote
from pbm.rules.world import Cause, Grounds
from tests.paris import play
from tests.render.gazette.newsroom import IDLER, LUNGER, SHIRKER, flat, issue, sentences
from tests.render.gazette.test_front_page import lead
from tests.render.gazette.test_threads import SUIT, Run
from tests.render.gazette.test_town import HOPELESS, RED, cast, section
from tests.rules.salon import war, weeks


def test_a_duel_says_that_one_told_in_another_story_came_first():
    """Aubert and Cornet have two affairs each, and meet one another in the third week."""
    orders = {
        "A": [o.Challenge("B", o.Terms(1)), o.Challenge("C", o.Terms(3)), *LUNGER],
        "B": SHIRKER,
        "C": [o.Challenge("D", o.Terms(2)), *IDLER],
        "D": SHIRKER,
    }
    rulings = tuple(SettleVote(number, True) for number in (1, 2, 3))
    paper = issue(play(cast(A={}, B={}, C={}, D={}), orders, rulings=rulings))
    story = next(one.text for one in paper.stories if one.key == "A C")
    assert "Cornet had been refused a fight by Dufour in the second week" in flat(story)


def test_a_man_who_resigns_and_joins_again_is_left_a_member():
    run = Run(cast(A={"club": RED, "sl": 5}, B={"sl": 9}))
    column = run.month({"A": [o.Resign("club"), o.JoinClub(RED)]})
    assert run.world.characters["A"].club == RED
    assert re.search("(ceased|came off).*(joined|admitted|elected)", column)


def test_a_clubs_new_members_are_told_once():
    run = Run(cast(A={"sl": 5}, B={"sl": 5}, C={"sl": 9}))
    column = run.month({who: [o.JoinClub(RED)] for who in "AB"})
    assert "club" in run.kinds
    assert RED not in column.partition("IN BRIEF")[2]


def test_a_lady_who_had_a_lover_when_she_refused_is_not_said_to_prefer_nobody():
    run = Run(cast(A={}, B={"mistress": "Margot", "neglect": 1}, C={"sl": 9}))
    run.month({"A": SUIT}, HOPELESS)
    column = run.month({"A": SUIT}, HOPELESS)
    assert "siege" in run.kinds and run.world.characters["B"].mistress is None
    assert not re.search("nobody else|she has none", column)


def test_a_lover_who_has_just_won_her_back_is_not_charged_with_neglect():
    run = Run(cast(A={}, B={"mistress": "Margot"}, C={}, D={"sl": 18}))
    run.month({"B": weeks(o.Court("Margot"))})
    run.month({"C": SUIT})
    run.month()
    run.month({"B": SUIT})
    run.month({"A": SUIT})
    article = lead(run.issues[-1])
    assert "Margot" in article and "Brissac" in article
    assert not re.search("last week that|last came for a week", article)


def test_a_promotion_in_dispatches_is_told_once():
    soldier = {"location": Location.FRONT, "regiment": "KM", "serves_until": "1630-03"}
    run = Run(cast(A=soldier, B={"sl": 18}))
    run.month(rules=war(mention=1, promotion=1))
    article = lead(run.issues[-1])
    assert "in the field to Subaltern" in article
    assert not re.search("took the rank|was entered as", article)


def test_a_man_who_is_home_is_not_said_to_be_still_at_the_war():
    cause = Cause(holder="A", against="B", grounds=Grounds.GRANTED, arose="1629-12", due="1630-01")
    run = Run(replace(cast(A={}, B={"location": Location.FRONT}), causes=(cause,)))
    run.month()
    notice = section(run.issues[-1], "CAUSES HELD OVER AND LAPSED")
    assert "the war kept Brissac away this month" in notice


def test_a_death_later_in_the_month_closes_an_earlier_story_once():
    """Brissac kills Dufour in the first week, and is killed by Aubert in the second."""
    orders = {
        "A": [o.Challenge("B", o.Terms(2)), *LUNGER],
        "B": [o.Challenge("D", o.Terms(1)), *LUNGER],
        "D": IDLER,
    }
    world = cast(A={"strength": 90}, B={}, D={"constitution": 1})
    rulings = SettleVote(1, True), SettleVote(2, True)
    paper = issue(play(world, orders, rulings=rulings))
    story = next(one.text for one in paper.stories if one.key == "B D")
    assert sentences(story)[-1].startswith(("Brissac was killed by Aubert", "He was killed by"))
