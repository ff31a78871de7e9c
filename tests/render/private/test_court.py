"""What a man is told in private of the court, and what he is not."""

import random

import pytest
from msgspec.structs import replace

from pbm.render.private.explain import explain
from pbm.render.private.report import private_reports
from pbm.rules.court.events import FavoursSpent
from pbm.rules.court.orders import Back, Denounce, Oppose
from pbm.rules.month import resolve
from tests.render.private.telling import PRINTER, SPELLER, flat, report
from tests.render.private.test_briefing import lines
from tests.rules.levee import COURT, INDISCREET, REVELS, WAR, courtier, month, printed
from tests.rules.test_court_properties import COURT as DEADLY
from tests.rules.test_court_properties import months

A, B, C = map(courtier, "ABC")
CONTEST = {"A": [Back("A", 3)], "B": [Back("A", 2)], "C": [Oppose("A", 2)]}


def told(record, who="A"):
    return flat(report(record, who, COURT).text)


def why(record, who="A", **options):
    return flat(explain(PRINTER, record, COURT, who, SPELLER, **options))


def test_a_winner_is_told_his_backers_his_term_and_only_the_sum_against_him():
    record = month(A, B, C, due=printed(A=REVELS), **CONTEST)
    text = told(record)
    assert "a credit of 3. You were backed by yourself with 3 and Monsieur B with 2." in text
    assert "You were opposed with 2 favours in all" in text
    assert "Your term of office runs to the end of December 1630" in text
    assert "Favours ............... 4 (was 6)" in text
    assert "Monsieur C" not in text + why(record)
    assert "opposed by Monsieur C with 2" in why(record, secrets=True)
    assert "were made Master of the Revels" in lines(record, "A")[0]


def test_both_men_are_told_the_grounds_of_a_cause_from_court():
    found = month(A, B, C, due=printed(A=REVELS), rules=INDISCREET, **CONTEST)
    assert "against Monsieur C, because you found out that he had opposed you" in told(found)
    assert "because he found out that you had opposed him" in told(found, "C")
    denounced = month(courtier("A", WAR), B, B=[Denounce("A", "for sloth")])
    assert "because he denounced you" in told(denounced)
    assert "because you denounced him" in told(denounced, "B")


def test_a_disgrace_opens_both_mens_gazettes():
    record = month(courtier("A", WAR), B, due=printed(("B", "A", WAR)), B=[Oppose("A", 5)])
    assert "were disgraced as Minister of War" in lines(record, "A")[0]
    assert "brought down Monsieur A" in lines(record, "B")[0]


def test_societys_arithmetic_is_given_with_the_courts_numbers():
    text = why(month(courtier("A", sl=10, mentions=5), sp={"A": 20}))
    assert "to rise 4 × 10 = 40 (18.4)" in text and "except as renown" in text
    assert "counting 3 at most (18.2). You had 5." in text


def test_a_man_who_reaches_the_steep_part_of_the_ladder_is_told_so():
    assert "a rise takes 4 × your SL" in told(month(courtier("A", sl=9), sp={"A": 27}))
    assert "steeper" not in told(month(courtier("A", sl=8), sp={"A": 27}))


def without_his_favours(made, who):
    men = made.world.characters
    world = replace(made.world, characters=men | {who: replace(men[who], favours=0)})
    return resolve(replace(made, world=world), DEADLY)


def known_to_all(record):
    """The public events, and the quarrels, which the paper lists."""
    return list(filter(None, (one.seen_by_all() for one in record.events))), record.after.causes


@pytest.mark.parametrize("seed", range(3))
def test_a_mans_favours_show_only_to_those_on_whom_he_spent_them(seed):
    compared = 0
    for made, record in months(seed):
        spent = record.every(FavoursSpent)
        who = random.Random(seed).choice([one.who for one in spent] or ["A"])
        other = without_his_favours(made, who)
        if known_to_all(other) != known_to_all(record):
            continue
        pages, other_pages = (
            private_reports(PRINTER, it, COURT, SPELLER) for it in (record, other)
        )
        for reader in pages.keys() - {who} - {one.whom for one in spent if one.who == who}:
            assert pages[reader] == other_pages[reader]
            assert why(record, reader) == why(other, reader)
            compared += 1
    assert compared >= 10
