"""All the news is ranked together, and the biggest leads."""

import re

import pytest

from pbm.render.gazette.history import History
from pbm.render.gazette.issue import set_issue
from pbm.rules import orders as o
from pbm.rules.characters import DuellingRecord, Location
from pbm.rules.rulings import AwardPoints, SettleVote
from pbm.rules.society.house import Bearing
from tests.paris import man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, PRINTER, RAPIERS, fencer, flat
from tests.render.gazette.test_society import DEADLY, ON, house, words

NAMES = {"A": "Jean Aubert", "B": "Luc Brissac", "C": "Paul Cornet", "D": "Guy Dufour"}
SCUFFLE = {"A": [o.Challenge("B"), *LUNGER], "B": IDLER}
ALLOWED = SettleVote(1, True)
AWAY = {"location": Location.FRONT, "regiment": "KM"}


def cast(month="1630-01", **sheets):
    sheets = {"A": {}, "B": {}} | sheets
    men = (man(who, **{"name": NAMES[who], "crowns": 900} | his) for who, his in sheets.items())
    return paris(*men, month=month)


def paper(record, rules=ON, last=None):
    past = {"back_numbers": [last.digest], "history": History(last.history)} if last else {}
    return set_issue(PRINTER, record, rules, game="G", number=1, colour_seed="c", **past)


def lead(issue):
    return flat(issue.text.partition("~\n")[2].partition("- - -")[0])


def test_a_title_outranks_a_scuffle_in_every_form_and_is_told_once():
    rulings = ALLOWED, AwardPoints("C", 27)
    issue = paper(play(cast(C={"sl": 9}), SCUFFLE, rules=ON, rulings=rulings))
    assert issue.digest.angle == "title" and "Cornet" in issue.headline
    assert "Cornet" in lead(issue)
    for form in (flat(issue.text), words(issue.html), words(issue.mail)):
        assert re.search(f"{issue.headline}.*(?i:at a glance.*affairs of honour).*Aubert", form)
        assert form.count("level 10") == 1 and "A new Chevalier" not in form


def test_a_new_leader_is_told_with_the_man_whom_he_passed():
    world = cast(A={"sl": 7}, B={"sl": 7})
    issue = paper(play(world, rules=ON, rulings=(AwardPoints("B", 21),)))
    assert issue.digest.angle == "leader"
    assert re.search("Brissac.*Aubert.*level 8", lead(issue))


def test_a_ruin_tells_what_paris_saw_and_not_the_purse():
    world = cast(A={"sl": 8}, C={"sl": 6, "crowns": 0, "club": "Red Phillips", "mistress": "Ninon"})
    issue = paper(play(world, rules=ON, rulings=(AwardPoints("A", 8),)))
    assert issue.digest.angle == "ruin"
    assert re.search("Cornet.*Red Phillips.*Ninon.*level 5", lead(issue))
    assert not re.search("crown|debt|pay|afford|purse", lead(issue))


def test_a_heros_return_recalls_an_earlier_month():
    odds = {"death": 0, "mention": 1, "promotion": 0, "plunder": 0}
    rules = house(conduct={one.value: odds for one in Bearing})
    january = play(cast(C=AWAY | {"serves_until": "1630-02"}), rules=rules)
    february = paper(play(january.after, rules=rules), rules, paper(january, rules))
    assert february.digest.angle == "hero"
    assert re.search("twice|two mentions", lead(february))


def test_a_kind_of_headline_gives_way_after_leading_once():
    world = cast(A={"sl": 12}, C={"sl": 9}, D={"sl": 9})
    stay = AwardPoints("A", 12)
    january = play(world, rules=ON, rulings=(stay, AwardPoints("C", 27), AwardPoints("D", 9)))
    february = play(january.after, rules=ON, rulings=(stay, AwardPoints("D", 27)))
    first = paper(january)
    second = paper(february, ON, first)
    assert first.digest.angle == paper(february).digest.angle == "title"
    assert second.digest.angle != "title" and re.search("Dufour.*Chevalier", flat(second.text))


def test_a_death_leads_twice_running_under_another_kind_of_headline():
    first = paper(play(cast(C=AWAY), rules=DEADLY), DEADLY)
    record = play(cast("1630-02", C=AWAY), SCUFFLE, rules=DEADLY, rulings=(ALLOWED,))
    second = paper(record, DEADLY, first)
    assert second.headline in (
        "Paris Mourns Cornet",
        "Black Crape for Cornet",
    )


@pytest.mark.parametrize(("won", "brief"), [(0, False), (12, True)])
def test_a_win_by_a_man_who_always_wins_is_a_brief(won, brief):
    world = cast(A={"record": DuellingRecord(won=won)}, C={"sl": 9})
    issue = paper(play(world, SCUFFLE, rules=ON, rulings=(ALLOWED, AwardPoints("C", 27))))
    assert [story.brief for story in issue.stories] == [brief]


@pytest.mark.parametrize(("his", "brief"), [(IDLER, True), (fencer("L", "UH"), False)])
def test_a_champions_win_is_a_story_if_he_was_hit_again_and_again(his, brief):
    champion = {"record": DuellingRecord(won=12), "constitution": 90, "strength": 3}
    world = cast(A=champion, B={"strength": 3, "constitution": 40}, C={"sl": 9})
    orders = {"A": [o.Challenge("B", RAPIERS), *LUNGER], "B": his}
    rulings = SettleVote(1, True), AwardPoints("C", 27)
    record = play(world, orders, rules=ON, rulings=rulings)
    assert [story.brief for story in paper(record).stories] == [brief]


def test_a_first_gentleman_who_had_equals_is_said_to_and_heads_the_ladder():
    """All three keep level 4, and Cornet has most SP in the year (11.7)."""
    world = cast("1630-12", A={"sl": 4}, B={"sl": 4}, C={"sl": 4})
    rulings = AwardPoints("A", 4), AwardPoints("B", 4), AwardPoints("C", 5)
    issue = paper(play(world, rules=ON, rulings=rulings))
    assert re.search("Cornet.*First Gentleman.*Aubert and Brissac stand as high", lead(issue))
    assert [row.id for row in issue.digest.men] == ["C", "A", "B"]
