"""A duel's story gives its stake and its turning point, and one man's duels make one story."""

import re

import pytest

from pbm.render.gazette.affairs import affairs
from pbm.render.gazette.issue import Rewrite, set_issue
from pbm.render.gazette.people import people
from pbm.render.gazette.public import public_record
from pbm.render.gazette.runs import runs
from pbm.rules import orders as o
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.events import Duel
from pbm.rules.rulings import SettleVote
from pbm.rules.world import Grounds, pair
from tests.paris import RULES, man, paris, play
from tests.render.gazette.newsroom import (
    IDLER,
    LUNGER,
    PRINTER,
    SHIRKER,
    STOIC,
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
        order = ("has refused", "for a hat", "for a dog", "Aubert beat Brissac.", "Corbin won, Aub")
        places = [flat(form).index(words) for words in order]
        assert places == sorted(places)


def month_of(*results):
    """Aubert meets a new man each week, and wins, loses, or kills or is killed by him."""
    foes = {
        "wins": ({}, IDLER),
        "loses": ({}, fencer("S", "never")),
        "kills": ({"constitution": 1}, STOIC),
        "dies": ({"strength": 900}, fencer("S", "never")),
    }
    names = "Luc Brissac", "Guy Corbin", "Paul Dumas"
    men = [man("A", name="Jean Aubert")]
    orders = {"A": fencer("X-X-L", "FB")}
    for week, (result, name) in enumerate(zip(results, names, strict=False), 1):
        sheet, his = foes[result]
        men.append(man(f"F{week}", name=name, **sheet))
        orders[f"F{week}"] = [o.Challenge("A", o.Terms(week, (Weapon.RAPIER,))), *his]
    rulings = tuple(SettleVote(n + 1, True) for n in range(len(results)))
    return play(paris(*men), orders, rulings=rulings)


@pytest.mark.parametrize(
    ("results", "angle", "true"),
    [
        (("wins", "wins"), "good month", "won_all began_well ended_well won_some"),
        (("loses", "loses"), "bad month", "lost_all began_ill ended_ill lost_some"),
        (("wins", "loses"), "mixed month", "began_well ended_ill won_some lost_some"),
        (("loses", "wins"), "mixed month", "began_ill ended_well won_some lost_some"),
    ],
)
def test_with_no_greater_news_a_story_opens_with_how_his_month_went(results, angle, true):
    record = month_of(*results)
    duels = affairs(public_record(record, RULES), people(record.before, RULES), RULES, {})
    (run,) = runs(duels, duels)
    assert run.fortunes == {"whole", "fought_all", *true.split()}
    paper = issue(record)
    assert paper.digest.angle == angle and "Jean Aubert" in paper.stories[0].lede


def test_a_death_opens_the_story_of_the_dead_mans_month_and_ends_it():
    first, last = issue(month_of("wins", "dies")).stories
    assert re.search("Jean Aubert has been killed by Guy Corbin", first.lede)
    assert (first.key, last.key) == ("A F1", "A F2")
    assert "Jean Aubert" not in first.text + last.text and "Luc Brissac" in first.text


def test_no_lesser_duel_follows_a_death_and_each_death_has_its_own_story():
    stories = issue(month_of("kills", "wins", "kills")).stories
    articles = {}
    for story in stories:
        articles.setdefault(story.headline, []).append(story.key)
    assert sorted(keys[-1] for keys in articles.values() if keys != ["A F2"]) == ["A F1", "A F3"]


def test_a_kind_of_duel_that_led_last_month_is_headed_by_its_result():
    record = duel(fencer("Sur"), fencer("Sur"))
    first = issue(record)
    second = issue(record, back_numbers=[first.digest])
    assert (first.digest.angle, second.digest.angle) == ("double surrender", "draw")


def test_the_paper_notes_a_change_at_the_head_of_the_duellists():
    def glance(his_wins):
        records = {"record": DuellingRecord(4, 3)}, {"record": DuellingRecord(his_wins, 3)}
        return flat(issue(duel(LUNGER, IDLER, *records)).text)

    assert re.search("Aubert[^.]*, with five", glance(4))
    assert not re.search("Aubert[^.]*, with five", glance(3))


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
                told = (story.headline if story.brief else story.lede) + story.text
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
