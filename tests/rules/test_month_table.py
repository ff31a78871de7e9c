"""What a new chapter can count on from the month's table, in the month and in its forecast."""

import sys
from fractions import Fraction
from typing import get_args

import pytest
from msgspec import field

from pbm.rules import month
from pbm.rules import orders as o
from pbm.rules.chapter import Chapter, Scratch, Step
from pbm.rules.core_events import Merit, Points
from pbm.rules.forecast import Forecast
from pbm.rules.schools.events import CannotPay
from pbm.rules.society import ladder
from pbm.rules.society.events import Weighed
from pbm.rules.standing import Standing
from tests.paris import RULES, man, paris, play
from tests.rules.salon import SOCIETY, weeks

PARTS = "BEFORE_THE_WEEKS", "EACH_WEEK", "AFTER_THE_WEEKS"
ALONE = paris(man("A"))
NEW = Chapter()


@pytest.fixture
def add(monkeypatch):
    """Adds a chapter, with steps at the start of the named parts of the table."""

    def add(chapter, **steps):
        monkeypatch.setattr(month, "CHAPTERS", (*month.CHAPTERS, chapter))
        for part, step in steps.items():
            monkeypatch.setattr(month, part, (step, *getattr(month, part)))

    return add


def forecast(*orders, world=ALONE, rules=RULES):
    return Forecast(world, world.characters["A"], Standing(orders), rules)


def two_points(ledger, week=None):
    ledger.award("A", 2, Merit.RULING, "GM")


def played_sp():
    return sum(one.amount for one in play(ALONE, rules=RULES).every(Points))


def forecast_sp():
    return sorted(way.sp for way in forecast().endings())


@pytest.mark.parametrize(("part", "sp"), list(zip(PARTS, (2, 8, 2), strict=True)))
def test_a_new_step_is_forecast_without_asking(add, part, sp):
    add(NEW, **{part: Step(NEW, two_points)})
    assert (played_sp(), forecast_sp()) == (sp, [sp])


def test_a_step_that_gives_a_reason_is_left_out_of_the_forecast(add):
    add(NEW, AFTER_THE_WEEKS=Step(NEW, two_points, not_forecast="It is a surprise."))
    assert (played_sp(), forecast_sp()) == (2, [0])


def test_a_chapter_that_is_off_takes_no_step(add):
    off = Chapter(in_play=lambda rules: False)
    add(off, AFTER_THE_WEEKS=Step(off, two_points))
    assert (played_sp(), forecast_sp()) == (0, [0])


def test_a_chance_at_the_months_end_is_forecast_both_ways(add):
    def toss(ledger):
        if ledger.dice("toss").chance(Fraction(1, 2)):
            two_points(ledger)

    add(NEW, AFTER_THE_WEEKS=Step(NEW, toss))
    assert forecast_sp() == [0, 2]


def test_ways_that_differ_only_in_a_chapters_scratch_are_kept_apart(add):
    class Wins(Scratch):
        weeks: set[int] = field(default_factory=set)

    def toss(ledger, week):
        wins = ledger.scratch(Wins)
        if week <= 2 and ledger.dice("toss").chance(Fraction(1, 2)):
            wins.weeks.add(week)

    def reward(ledger):
        ledger.award("A", sum(ledger.scratch(Wins).weeks), Merit.RULING, "GM")

    add(NEW, EACH_WEEK=Step(NEW, toss), AFTER_THE_WEEKS=Step(NEW, reward))
    assert forecast_sp() == [0, 1, 2, 3]


def test_a_later_chapter_changes_what_a_man_needs_to_rise(add):
    add(Chapter(replaces={ladder.points_to_rise: lambda man, rules: 4 * man.sl}))
    (played,) = play(ALONE, rules=SOCIETY).every(Weighed)
    (ending,) = forecast(rules=SOCIETY).endings()
    assert played.to_rise == ending.his(Weighed)[0].to_rise == 20


def test_a_forecast_is_the_same_whatever_another_mans_secrets(add):
    seen = []
    add(NEW, BEFORE_THE_WEEKS=Step(NEW, lambda ledger: seen.append(ledger.men["B"])))
    for other in (man("B"), man("B", 15, crowns=7, debt=9, neglect=1, own={"plot": "poison"})):
        forecast(o.Give("B", 5), world=paris(man("A"), other), rules=SOCIETY)
    assert seen[0] == seen[1]


def test_a_game_without_society_is_forecast_too():
    """The fee at the gym is his expertise, 10, so 25 crowns last two weeks."""
    world = paris(man("A", crowns=25))
    (ending,) = forecast(*weeks(*[o.Practise("rapier")] * 4), world=world).endings()
    assert [one.week for one in ending.his(CannotPay)] == [3, 4]


def test_every_activity_has_a_handler():
    handled = {kind for chapter in month.CHAPTERS for kind in chapter.activities}
    assert handled == set(get_args(o.Activity))


def test_every_step_is_listed_under_the_chapter_whose_package_holds_it():
    """Under another, it would run in games that have not switched it on."""
    for step in (step for part in PARTS for step in getattr(month, part)):
        package = sys.modules[step.run.__module__].__package__
        home = sys.modules[f"{package}.chapter"]
        chapters = [one for one in vars(home).values() if isinstance(one, Chapter)]
        assert step.chapter in (chapters or [month.COMMON]), step.run.__name__
        assert step.chapter in month.CHAPTERS
