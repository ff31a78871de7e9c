"""A duel's story gives its stake and its turning point, and one man's duels make one story."""

import re

import pytest
from msgspec.structs import replace

from pbm.render.gazette.history import History
from pbm.render.gazette.issue import Rewrite, set_issue
from pbm.render.gazette.people import people
from pbm.render.gazette.public import public_record
from pbm.render.gazette.runs import runs
from pbm.render.gazette.spectator import affairs
from pbm.rules import orders as o
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.events import Duel
from pbm.rules.rulings import SettleVote
from pbm.rules.world import Cause, Grounds, pair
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
    sentences,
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
        order = ("has refused", "for a hat", "Aubert beat Brissac.", "for a dog", "Corbin won, Aub")
        places = [flat(form).index(words) for words in order]
        assert places == sorted(places)


def month_of(*results):
    """Aubert meets a new man each week, and wins, loses, kills or dies."""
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
    men = people(record.before, RULES)
    duels = affairs(public_record(record, RULES), men, RULES, {}, History())
    (run,) = runs(duels, duels)
    assert run.fortunes == {"whole", "fought_all", *true.split()}
    paper = issue(record)
    assert paper.digest.angle == angle and "Jean Aubert" in paper.stories[0].lede


def test_a_death_is_told_at_once_in_a_story_of_its_own():
    death, *earlier = issue(month_of("wins", "loses", "dies")).stories
    assert (death.key, death.lede) == ("A F3", "") and "Paul Dumas" in sentences(death.text)[0]
    assert [one.key for one in earlier] == ["A F1", "A F2"]
    assert earlier[0].headline == earlier[1].headline != death.headline


def test_a_mans_story_says_where_it_passes_over_a_duel_that_is_told_apart():
    stories = {one.key: one.text for one in issue(month_of("wins", "kills", "wins")).stories}
    assert re.match("Aubert next killed Corbin, in the second week", stories["A F3"])
    assert re.search("a week later|the next week|the following week", stories["A F3"], re.I)


def test_a_duel_goes_with_the_month_of_the_busier_man():
    """Corbin's first defeat is the biggest news, but Aubert was out three times to his twice."""
    men = [man(who) for who in "ABDE"] + [man("C", record=DuellingRecord(4, 0))]
    weeks = ("B", "A", 1), ("C", "A", 2), ("D", "A", 3), ("E", "C", 4)
    orders = {"A": LUNGER} | dict.fromkeys("BCDE", IDLER)
    for who, whom, week in weeks:
        orders[who] = [o.Challenge(whom, o.Terms(week, (Weapon.RAPIER,))), *orders[who]]
    rulings = tuple(SettleVote(n, True) for n in (1, 2, 3, 4))
    stories = issue(play(paris(*men), orders, rulings=rulings)).stories
    assert [one.key for one in stories if one.headline == stories[0].headline] == [
        "A B", "A C", "A D",
    ]  # fmt: skip


def test_news_that_the_headline_does_not_give_has_a_heading_within_the_story():
    world = paris(
        man("A", name="Jean Aubert"),
        man("B", name="Luc Brissac", record=DuellingRecord(4, 0)),
        man("C", name="Guy Corbin", record=DuellingRecord(3, 1, streak=3)),
    )
    orders = {"A": [o.Challenge("B", o.Terms(1)), o.Challenge("C", o.Terms(2)), *LUNGER]}
    rulings = SettleVote(1, True), SettleVote(2, True)
    paper = issue(play(world, orders | {"B": IDLER, "C": IDLER}, rulings=rulings))
    (crosshead,) = re.findall("^~ (.*) ~$", paper.text, re.M)
    assert "Brissac" in paper.headline and "Corbin" in crosshead
    assert crosshead in paper.html and crosshead in paper.mail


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


@pytest.mark.parametrize(
    ("mistresses", "stake"),
    [
        ({"A": "Margot"}, "Brissac’s (pursuit|courtship) of Aubert’s mistress Margot"),
        ({"B": "Margot"}, "Margot, (then|at that time) Aubert’s mistress"),  # Nobody saw how.
        ({}, "Margot, (then|at that time) Aubert’s mistress"),
    ],
)
def test_a_lady_is_called_his_mistress_only_while_she_is(mistresses, stake):
    names = {"A": "Jean Aubert", "B": "Luc Brissac"}
    men = [man(who, name=names[who], mistress=mistresses.get(who)) for who in "AB"]
    cause = Cause(
        holder="A", against="B", grounds=Grounds.MISTRESS, lady="Margot", arose="1629-12",
        due="1630-01",
    )  # fmt: skip
    world = replace(paris(*men, man("C"), man("D")), causes=(cause,))
    orders = {"A": LUNGER, "B": SHIRKER, "C": [o.Challenge("D"), *LUNGER], "D": IDLER}
    _, brief = issue(play(world, orders, rulings=(SettleVote(1, True),))).stories
    assert re.search(stake, brief.headline)


def test_duels_that_come_of_one_visit_are_told_as_one_evening():
    names = {"A": "Jean Aubert", "B": "Luc Brissac", "C": "Guy Corbin"}
    world = paris(*(man(who, name=name, crowns=900) for who, name in names.items()))
    orders = {who: [o.Week(2, o.Court("Margot")), *IDLER] for who in "BC"}
    record = play(world, orders | {"A": [o.Week(2, o.Court("Margot")), *LUNGER]}, rules=SOCIETY)
    paper = set_issue(PRINTER, record, SOCIETY, game="G", number=1, colour_seed="c")
    text = " ".join(story.text for story in paper.stories)
    assert len(paper.stories) == 3 and len(set(re.findall(r"\w+day\b", text))) <= 1
    assert len({story.headline for story in paper.stories}) == 1
    assert all(name in paper.stories[0].lede for name in (*names.values(), "Margot"))
    assert not re.search("later (that|the same) week|before the week was out", text, re.I)


def test_a_death_told_apart_says_how_the_men_had_fared_that_evening():
    """Aubert runs Brissac through and Corbin refuses him. Then Corbin kills Brissac."""
    sheets = {
        "A": {"name": "Jean Aubert"},
        "B": {"name": "Luc Brissac"},
        "C": {"name": "Guy Corbin", "strength": 900},
    }
    world = paris(*(man(who, crowns=900, **sheet) for who, sheet in sheets.items()))
    fencing = {"A": LUNGER, "B": IDLER, "C": [o.Refuse("A"), *LUNGER]}
    orders = {who: [o.Week(2, o.Court("Margot")), *his] for who, his in fencing.items()}
    record = play(world, orders, rules=SOCIETY)
    paper = set_issue(PRINTER, record, SOCIETY, game="G", number=1, colour_seed="c")
    death = {story.key: story.text for story in paper.stories}["B C"]
    assert re.search("(lost to|beaten on the same spot by) Aubert", death)
    assert "had already refused to fight Aubert" in death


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


def test_the_duels_before_a_mans_death_stay_in_his_own_story():
    """Brissac was out twice and so was Aubert, before the duel that killed him."""
    men = [man(who) for who in "ACD"] + [man("E", strength=900)]
    men.append(man("B", record=DuellingRecord(4, 0)))
    orders = {"A": LUNGER, "E": fencer("S", "never")} | dict.fromkeys("BCD", IDLER)
    for who, whom, week in ("B", "A", 1), ("C", "A", 2), ("D", "B", 3), ("E", "A", 4):
        orders[who] = [o.Challenge(whom, o.Terms(week, (Weapon.RAPIER,))), *orders[who]]
    rulings = tuple(SettleVote(n, True) for n in (1, 2, 3, 4))
    record = play(paris(*men), orders, rulings=rulings)
    headlines = {one.key: one.headline for one in issue(record).stories}
    assert not record.after.characters["A"].alive
    assert headlines["A B"] == headlines["A C"] != headlines["B D"]
