"""A man who fought for merely meeting another is told how to avoid it, and the advice works."""

import pytest

from pbm.render.printer import Printer
from pbm.render.private.report import private_reports
from pbm.rules import orders as o
from pbm.rules.honour.events import Duel
from tests.paris import SURE, any_of, man, paris, play
from tests.render.private.telling import SPELLER, duel, fights, flat, report
from tests.rules.levee import COURT, courtier, month
from tests.rules.salon import FROG, weeks

AGAIN = "You may have to fight Monsieur B again in any month in which you meet, as you did at"
GENTLY = o.Block(surrender=any_of("FB"))


def enemies(mine, his=None, **a):
    men = courtier("A", club=FROG, regiment="KM", **a), courtier("B", club=FROG, regiment="CG")
    return month(*men, A=[*mine, GENTLY], B=[*(his or mine), GENTLY])


def told(record, rules=COURT):
    return flat(report(record, rules=rules).text)


def test_enemies_at_one_club_are_told_the_three_ways_out():
    record = enemies(weeks(o.MyClub()))
    for words in (told(record), flat(report(record, rules=COURT).html)):
        assert f"{AGAIN} {FROG}. To avoid it, go there in another week" in words
        assert "[Club: NAME]" in words and "[Decline: under half, Monsieur B]" in words
    apart = enemies(weeks(o.MyClub()), weeks(o.Rest(), o.MyClub()))
    assert not apart.every(Duel) and AGAIN not in told(apart)


def test_an_occasion_has_no_other_week():
    words = told(enemies(weeks(o.Attend())))
    assert f"{AGAIN} the Twelfth Night feast" in words and "another week" not in words


@pytest.mark.parametrize(
    ("a", "week", "advice"),
    [
        ({"title": "Baron", "sl": 1}, o.Visit("Hunter's"), "Hunter's. To avoid it, go there in"),
        ({}, o.Court("Ninon"), "the door of Ninon. To avoid it, call on her in another week"),
    ],
)
def test_the_other_causes_that_come_of_meeting_in_a_game_with_no_clubs_to_join(a, week, advice):
    orders = [*weeks(week), GENTLY]
    words = told(play(paris(man("A", **a), man("B", sl=5)), {"A": orders, "B": orders}), SURE)
    assert f"{AGAIN} {advice}" in words and "[Club" not in words


def test_nothing_is_said_of_an_arranged_duel_or_after_the_last_month():
    assert AGAIN not in told(duel(fights("L"), fights("L")), SURE)
    printer = Printer()
    printer.environment.globals["last_month"] = "1630-01"
    reports = private_reports(printer, enemies(weeks(o.MyClub())), COURT, SPELLER)
    assert AGAIN not in flat(reports["A"].text)
