"""An obituary tells the whole career, and a death at the front is told to the man himself."""

from msgspec.structs import replace

from pbm.office.order_wording import speller
from pbm.render.gazette.history import History
from pbm.render.gazette.issue import set_issue
from pbm.render.private.report import private_reports
from pbm.rules.characters import Location
from pbm.rules.rulings import AwardPoints
from pbm.rules.society.house import Bearing
from pbm.rules.society.orders import Conduct
from tests.paris import man, paris, play
from tests.render.gazette.newsroom import LUNGER, PRINTER, STOIC, duel, flat, issue
from tests.render.gazette.test_society import DEADLY


def obituary(first, *changes, points=0):
    """He lives a month after each change to his sheet, and then a last one at the front."""
    world, history = paris(first, man("B"), month="1630-03"), History()
    for change in ({}, *changes, {"location": Location.FRONT}):
        men = world.characters | {"A": replace(world.characters["A"], **change)}
        luck = (AwardPoints("A", points, "luck"),)
        record = play(replace(world, characters=men), rules=DEADLY, rulings=luck)
        paper = set_issue(
            PRINTER, record, DEADLY, game="G", number=1, colour_seed="c", history=history
        )
        world, history = record.after, history.plus(paper.history)
    return paper.digest.obituaries["A"]


def test_it_names_what_he_had_given_up_as_well_as_what_he_died_with():
    first = man("A", regiment="RM", rank="Maj", mistress="Aurore", first_in=(1629,), mentions=2)
    told = obituary(
        replace(first, crowns=9000),
        {"regiment": "KM", "rank": "Pte", "mistress": None},
        {"rank": "Cap", "title": "Baron", "mistress": "Ninon"},
    )
    for fact in (
        "First Gentleman of Paris for 1629",
        "rose from Private to Captain in the King's Musketeers",
        "Major in the Royal Marines",
        "Baron",
        "in May",
        "twice",
    ):
        assert fact in told.replace("’", "'")
    assert told.index("Aurore") < told.index("Ninon")


def test_it_tells_how_far_he_climbed():
    told = obituary(man("A", sl=3), {}, points=60).lower()
    assert "level 3" in told and "in march" in told and "level 5" in told


def test_a_man_killed_in_a_duel_has_his_career_told_in_a_game_without_society():
    his = {"regiment": "RM", "rank": "Maj", "title": "Baron", "mistress": "Ninon", "school": 1}
    told = issue(duel(LUNGER, STOIC, b=his)).digest.obituaries["B"]
    for fact in ("bore the title of Baron", "a fencing instructor", "Major", "Marines", "Ninon"):
        assert fact in told


def test_how_he_fell_is_in_his_own_report_and_not_in_the_paper():
    soldier = man("A", location=Location.FRONT, regiment="RM", rank="Maj", mistress="Ninon")
    papers = set()
    for bearing, scene in ((Bearing.RECKLESS, "the breach alone"), (Bearing.CAUTIOUS, "a wall")):
        orders = {"A": [Conduct(bearing)]}
        record = play(paris(soldier, man("B")), orders, rules=DEADLY)
        report = flat(private_reports(PRINTER, record, DEADLY, speller())["A"].text)
        assert scene in report
        assert "as Major in the Royal Marines. Your sword has been sent to Ninon." in report
        papers.add(set_issue(PRINTER, record, DEADLY, game="G", number=1, colour_seed="c").text)
    assert len(papers) == 1


def test_it_tells_the_life_in_order():
    first = man("A", sl=3, regiment="RM", rank="Maj", mistress="Aurore", first_in=(1629,))
    last = {"regiment": "KM", "rank": "Pte", "title": "Baron", "mistress": "Ninon"}
    told = obituary(replace(first, crowns=9000), last, points=60)
    stages = ["level 3", "Baron ", "First Gentleman", "Marines", "Musketeers", "Aurore", "Ninon"]
    life = told.partition(". ")[2]
    assert sorted(stages, key=life.index) == stages


def test_his_loves_come_before_his_duels():
    told = issue(duel(LUNGER, STOIC, b={"mistress": "Ninon"})).digest.obituaries["B"]
    assert told.index("Ninon") < told.index("affair of honour")
