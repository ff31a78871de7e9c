"""Duels of which the obvious sentence would imply more than happened."""

import re

import pytest
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.rulings import AwardPoints, SettleVote
from pbm.rules.world import Cause, Grounds
from tests.paris import play
from tests.render.gazette.newsroom import IDLER, LUNGER, SHIRKER, duel, flat, issue
from tests.render.gazette.test_threads import SUIT, Run
from tests.render.gazette.test_town import cast, section
from tests.rules.salon import war

VERDICTS = "THE VERDICTS OF PUBLIC OPINION"


def due(holder, against, grounds, **rest):
    when = {"arose": "1629-12", "due": "1630-01"}
    return Cause(holder=holder, against=against, grounds=grounds, **when, **rest)


def each_challenges_the_other(second_is_upheld):
    orders = {"A": [o.Challenge("B"), *LUNGER], "B": [o.Challenge("A"), *IDLER]}
    rulings = SettleVote(1, True), SettleVote(2, second_is_upheld)
    return issue(play(cast(A={}, B={}), orders, rulings=rulings))


def test_a_story_gives_both_challengers():
    (story,) = each_challenges_the_other(second_is_upheld=True).stories
    assert re.search("challenge of his own|had challenged Aubert too", story.text)


def test_a_failed_challenge_does_not_hide_that_the_two_met():
    verdicts = section(each_challenges_the_other(second_is_upheld=False), VERDICTS)
    assert "Brissac’s challenge failed, but he met Aubert all the same" in verdicts


def test_when_both_decline_the_man_whom_his_wounds_excuse_is_told_apart():
    (story,) = issue(duel(SHIRKER, SHIRKER, b={"endurance": 1})).stories
    assert "wounds excused him, and Aubert refused with no such excuse" in story.text


@pytest.mark.parametrize("is_courted", [True, False])
def test_a_lover_who_fought_for_her_is_not_left_seeming_to_have_kept_her(is_courted):
    world = cast(A={"mistress": "Margot"}, B={}, C={"sl": 9})
    run = Run(replace(world, causes=(due("A", "B", Grounds.MISTRESS, lady="Margot"),)))
    run.month({"A": LUNGER, "B": IDLER, "C": SUIT if is_courted else []})
    (story,) = run.issues[-1].stories
    assert (run.world.characters["A"].mistress is None) == is_courted
    assert (
        bool(re.search("Cornet was to win Margot|lose Margot to Cornet", story.text)) == is_courted
    )


@pytest.mark.parametrize("given_up", [True, False])
def test_a_man_is_said_to_have_taken_a_lady_only_from_the_lover_who_still_had_her(given_up):
    world = cast(A={"mistress": "Margot"}, B={}, C={"sl": 9})
    cause = due("A", "B", Grounds.MISTRESS, lady="Margot")
    run = Run(replace(world, causes=(replace(cause, terms=o.Terms(4)),)))
    his = [o.Week(1, o.Court("Agathe"))] if given_up else []
    run.month({"A": [*his, *LUNGER], "B": [o.Week(2, o.Court("Margot")), *IDLER]})
    (story,) = run.issues[-1].stories
    assert run.world.characters["B"].mistress == "Margot"
    assert bool(re.search("when she was|then Aubert|at that time", story.text)) == given_up


@pytest.mark.parametrize("grounds", [one for one in Grounds if one is not Grounds.VOTE])
@pytest.mark.parametrize("holds_it", [True, False])
def test_a_mans_month_can_tell_a_quarrel_of_any_kind(grounds, holds_it):
    pairs = [("A", foe) if holds_it else (foe, "A") for foe in "BC"]
    causes = tuple(due(*pair, grounds, lady="Margot") for pair in pairs)
    world = replace(cast(A={}, B={}, C={}), causes=causes)
    paper = issue(play(world, {"A": LUNGER, "B": IDLER, "C": IDLER}))
    first, second = paper.stories
    assert first.lede and "Cornet" in flat(second.text)


def test_when_each_has_cause_against_the_other_both_are_listed():
    causes = [
        replace(due(holder, against, Grounds.MISTRESS, lady=lady), due="1630-02")
        for holder, against, lady in (("A", "B", "Margot"), ("B", "A", "Agathe"))
    ]
    run = Run(replace(cast(A={}, B={}), causes=tuple(causes)))
    run.month()
    assert re.search("Margot.*Brissac has cause too.*Agathe", " ".join(run.issues[-1].text.split()))


@pytest.mark.parametrize("grounds", [one for one in Grounds if one is not Grounds.VOTE])
def test_a_duel_that_settles_two_causes_tells_both(grounds):
    def story(*causes):
        orders = {"A": [o.Challenge("B"), *LUNGER], "B": IDLER}
        world = replace(cast(A={}, B={}), causes=causes)
        return issue(play(world, orders, rulings=(SettleVote(1, True),))).stories[0].text

    lady = "Margot" if grounds in (Grounds.MISTRESS, Grounds.RIVALS) else None
    both = story(due("B", "A", grounds, lady=lady))
    assert re.search("challenge|called out|had Luc Brissac out", both) and both != story()
    assert ("Margot" in both) == bool(lady)


def test_a_meeting_is_not_promised_for_next_month_when_one_man_has_marched():
    cause = replace(due("A", "B", Grounds.GRANTED), due="1630-02")
    run = Run(replace(cast(A={}, B={}), causes=(cause,)))
    run.month({"B": [o.Volunteer(2)]}, war())
    assert "Due when the war allows" in flat(run.issues[-1].text)


def test_a_lover_who_moves_on_is_not_said_to_have_lost_her():
    run = Run(cast(A={}, B={"sl": 18}, C={"sl": 9}))
    orders = {
        "A": [o.Week(1, o.Court("Margot")), o.Week(3, o.Court("Agathe"))],
        "B": [o.Week(4, o.Court("Agathe"))],
    }
    column = run.month(orders, rulings=(AwardPoints("C", 99),))
    assert column.count("left her for another") == 1  # Margot. Agathe was taken from him.
