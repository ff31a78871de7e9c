"""How orders become actions. What the actions do is in test_7_swords.py."""

from collections import Counter

import pytest

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.bout import Bout, Duellist, End
from pbm.rules.duelling.fencer import Fired, Line
from pbm.rules.duelling.routines import (
    Comparison,
    Conditional,
    Fact,
    Heading,
    Holding,
    Is,
    Option,
    Pattern,
)
from pbm.rules.standing import Fit, Standing
from tests.paris import SURE, any_of, choice, man
from tests.rules.scenes import (
    CUTLASS,
    DAGGER,
    FIRST_BLOOD,
    FOIL,
    RAPIER,
    SABRE,
    ZWEIHANDER,
    actions,
    after,
    block,
    bout,
    fight,
    left,
)

ALWAYS = (Is(Fact.ALWAYS),)
SURE_MISSES = house_rules({"swords": {"hit_min": 0, "hit_max": 0}})
OX = man("B", constitution=100)


def seen(*codes):
    return (Pattern(tuple(map(Action, codes))),)


def when(tests, text):
    return Conditional(tests, choice(text) if isinstance(text, str) else text)


def option(text, *tests, then_default=False):
    return Option(choice(text)[0].steps, then_default, tests)


def first(count, his, theirs="X", **rest):
    """A's first actions, against a sturdy man who repeats one choice."""
    outcome = fight(his, block(default=theirs, surrender=after(count - 1)), b=OX, **rest)
    return actions(outcome)


@pytest.mark.parametrize(
    ("routine", "expected"),
    [
        ("X", "X"), ("L", "X L X"), ("S", "X X S"), ("FS", "X S X C X X X"),
        ("FL", "L X X C X X X"), ("K", "CL K X X X"), ("JB", "JB X"), ("T", "JB X T"), ("P", "P"),
        ("PR", "P"), ("R", "X"), ("B", "B"), ("CL", "CL"),
    ],
)  # fmt: skip
def test_7_1_each_routine_is_made_of_actions(routine, expected):
    assert actions(fight(block(f"{routine}-Sur"), block())) == f"{expected} Sur"


@pytest.mark.parametrize(
    ("his", "theirs", "expected"),
    [
        ("X-PR-B", "L", "X P R B"),
        ("X-P-R-B", "L", "X P R B"),
        ("X-P-B-R", "L", "X P B X"),
        ("X-PR-R", "L", "X P R X"),
        ("X-PR-B", "FS", "X P B X"),
        ("X-P-R-B", "FS", "X P X B"),
        ("X-B-R-B", "L", "X B X B"),
    ],
)
def test_7_1_a_riposte_follows_only_a_parried_lunge(his, theirs, expected):
    assert first(4, block(his), theirs) == expected


@pytest.mark.parametrize(
    ("his", "expected"),
    [
        ("S-S", "X X S X X S"),
        ("L-S", "X L X X S X"),
        ("P-S", "P X X S X X"),
        ("X-FS", "X X S X C X"),
    ],
)
def test_7_2_a_slash_drops_its_first_rest_after_a_rest(his, expected):
    assert first(6, block(his)) == expected


def test_7_2_a_parry_catches_a_lunge_that_would_have_missed():
    clumsy = bout(block("X-PR-Sur"), block("L"), rules=SURE_MISSES)
    assert actions(clumsy.fight(Dice("seed"))) == "X P R Sur"


OPENINGS = {"X L": "L", "X X": "S", "X S": "FS", "L X": "FL", "CL K": "K"}


@pytest.mark.parametrize(
    ("weapon", "routines"),
    [
        (RAPIER, "L S FS FL K"), (DAGGER, "L S FS FL K"), (SABRE, "L S FS FL K"),
        (FOIL, "L K"), (CUTLASS, "S K"), (ZWEIHANDER, "S FS K"),
    ],
)  # fmt: skip
def test_7_3_a_random_attack_is_an_even_pick_of_the_useful_ones(weapon, routines):
    staged, dice = bout(block("RA"), block("X-Sur"), swords=(weapon, FOIL)), Dice("seed")
    picks = Counter(OPENINGS[actions(staged.fight(dice))] for _ in range(600))
    even = 600 / len(routines.split())
    assert set(picks) == set(routines.split())
    assert all(0.75 * even < count < 1.25 * even for count in picks.values())


def test_7_3_unarmed_it_is_a_kick():
    assert first(13, block("T", "RA")) == "JB X T CL K X X X CL K X X X"


def test_7_4_initial_and_then_default_again_and_again():
    assert first(6, block("P-P", "B-CL")) == "P P B CL B CL"


def test_7_4_conditionals_wait_until_a_choice_runs_out():
    his = block("P-P-P", conditionals=[when(seen("CL"), "B")])
    assert first(5, his, "CL") == "P P P B B"


def test_7_4_the_first_that_holds_wins_however_exact_a_later_one():
    conditionals = [when(seen("P"), "X"), when(seen("CL"), "B"), when(seen("CL", "CL"), "JB")]
    outcome = fight(block("P-P", conditionals=conditionals), block("CL-CL-Sur"))
    assert [(move.action, move.fired) for move in outcome.sides[0].fencing.moves] == [
        ("P", Fired(Line.INITIAL)),
        ("P", None),
        ("B", Fired(Line.CONDITIONAL, 1)),
    ]


def test_7_4_a_pattern_is_his_latest_actions_oldest_first():
    his = block(conditionals=[when(seen("X", "S", "X"), "JB")], default="B")
    assert first(6, his, "FS") == "B B B JB X B"


@pytest.mark.parametrize(("theirs", "expected"), [("CL-X-X-X", "P B X X"), ("X", "P CL CL X")])
def test_7_4_at_a_star_he_drops_his_choice_only_if_a_conditional_holds(theirs, expected):
    assert first(4, block("P-*-CL-CL", conditionals=[when(seen("CL"), "B")]), theirs) == expected


def test_7_4_a_star_at_the_head_of_a_choice_just_taken_is_passed_over():
    assert first(4, block("P", conditionals=[when(ALWAYS, "*-B-CL")])) == "P B CL B"


@pytest.mark.parametrize(("test", "expected"), [(ALWAYS, "B"), (seen("X"), "P")])
def test_7_4_a_star_at_the_head_of_initial_is_tested(test, expected):
    assert first(1, block("*-P", conditionals=[when(test, "B")])) == expected


def test_7_4_return_to_default_appends_it_with_no_test_between():
    returning = when(ALWAYS, (option("B", then_default=True),))
    assert first(7, block("P", "*-CL-X", conditionals=[returning])) == "P B CL X B CL X"


@pytest.mark.parametrize(("weapon", "expected"), [(CUTLASS, "P"), (SABRE, "B"), (FOIL, "CL")])
def test_7_4_a_choice_may_depend_on_tests_and_otherwise_does_not_match(weapon, expected):
    depends = when(ALWAYS, (option("P", Holding(CUTLASS)), option("B", Holding(SABRE))))
    his = block((option("JB", Holding(DAGGER)),), conditionals=[depends, when(ALWAYS, "CL")])
    assert first(1, his, swords=(RAPIER, weapon)) == expected


@pytest.mark.parametrize(
    ("surrender", "expected"),
    [
        (FIRST_BLOOD, "X S Sur"),
        (after(4), "X S X C Sur"),
        (((Comparison("endurance", "<", 90),),), "X S X C X Sur"),
        (((Comparison("strength", ">", 9),),), "X S Sur"),
    ],
)
def test_7_5_he_surrenders_even_in_mid_routine(surrender, expected):
    # The first lunge meets his slash and does 10; the second meets a rest and does 20.
    assert actions(fight(block("FS", surrender=surrender), block(default="L"))) == expected


def test_7_5_fatigue_comes_when_the_action_reaches_his_endurance():
    outcome = fight(block(), block(), a=man("A", endurance=4))
    assert (actions(outcome), outcome.winner) == ("X X X Sur", "B")
    assert outcome.sides[0].fencing.moves[-1].fired == Fired(Line.FATIGUE)


def test_7_5_his_opponents_action_still_happens():
    assert left(fight(block("Sur"), block("FL"))) == (80, 100)


HEADINGS = [Heading(SABRE, FOIL), Heading(SABRE), Heading(his=FOIL), Heading()]


@pytest.mark.parametrize("best", range(4))
def test_7_11_the_heading_that_fits_best(best):
    misfits = [Heading(FOIL, SABRE), Heading(FOIL), Heading(his=SABRE)]
    orders = Standing(block(heading=heading) for heading in misfits + HEADINGS[best:][::-1])
    found, fit = orders.block(SABRE, FOIL)
    assert (found.heading, fit) == (HEADINGS[best], Fit.OWN)


@pytest.mark.parametrize(
    ("blocks", "fit"), [([], Fit.NONE_SENT), ([block(heading=Heading(SABRE))], Fit.NONE_FITS)]
)
def test_7_11_with_none_that_fits_the_default_orders_and_the_record_says_so(blocks, fit):
    fencing = fight(blocks, block("Sur")).sides[0].fencing
    assert (fencing.fit, fencing.block) == (fit, block("RA", "RA", any_of("UH", "KOB")))


def test_7_11_with_no_initial_he_starts_as_if_a_choice_had_run_out():
    assert first(1, block(default="P", conditionals=[when(ALWAYS, "B")])) == "B"
    assert first(1, block(default="P")) == "P"


def test_7_11_with_no_default_he_attacks_at_random():
    assert first(5, block("T", None)) == "JB X T CL K"


@pytest.mark.parametrize(
    ("catch_all", "expected"),
    [([block(surrender=FIRST_BLOOD)], FIRST_BLOOD), ([], any_of("UH", "KOB"))],
)
def test_7_11_with_no_surrender_that_of_the_catch_all_or_the_default(catch_all, expected):
    orders = Standing([block(surrender=None, heading=Heading(SABRE)), *catch_all])
    assert orders.block(SABRE, FOIL)[0].surrender == expected


@pytest.mark.parametrize(
    ("a", "declines"),
    [
        ({}, False),
        ({"endurance": 49}, True),
        ({"constitution": 3}, True),
        ({"regiment": "KM"}, True),
        ({"regiment": "RFG"}, False),
    ],
)
def test_7_12_the_default_orders_decline_under_half_kob_or_his_own_regiment(a, declines):
    men = (
        Duellist(man("A", **a), RAPIER, Standing([block()])),
        Duellist(man("B", regiment="KM"), RAPIER, Standing()),
    )
    assert (Bout(*men, SURE).fight(Dice("seed")).sides[0].end is End.DECLINED) is declines


@pytest.mark.parametrize(("strength", "endurance"), [(10, 100 - 3 * 20), (20, 100 - 40)])
def test_7_12_and_surrender_under_half_or_kob(strength, endurance):
    resting = block(surrender=None)
    assert left(fight(resting, block(default="L"), b=man("B", strength=strength)))[0] == endurance


def test_7_12_and_return_when_a_man_clears_his_own():
    orders = Standing([block(), o.Clear("Block")])
    assert orders.block(SABRE, FOIL)[1] is Fit.NONE_SENT
