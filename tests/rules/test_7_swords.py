"""What actions do. How orders become actions is in test_7_routines.py."""

from fractions import Fraction

import pytest

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import SWORDS, Action
from pbm.rules.duelling.blows import Arm, Fate
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.routines import Conditional, Holding
from tests.paris import RULES, any_of, choice, man
from tests.rules.scenes import (
    CUTLASS,
    DAGGER,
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

KOB = any_of("KOB")


def attempt(blow, against="X", weapon=RAPIER, strength=10, edge=0):
    arm = Arm(strength, weapon, Fraction(edge), RULES.swords)
    return arm.attempt(Action(blow), Action(against), unarmed=False)


@pytest.mark.parametrize(
    ("blow", "damage"),
    [
        ("L", [20, 20, 20, 10, 0, 0]),
        ("S", [10, 5, 0, 20, 40, 30]),
        ("C", [20, 10, 0, 40, 0, 40]),
        ("K", [30, 30, 30, 30, 15, 15]),
        ("T", [40, 80, 40, 20]),
        ("R", [10, 10, 10, 5, 0, 0]),
    ],
)
def test_7_6_each_weapon_against_a_resting_man(blow, damage):
    assert [attempt(blow, weapon=one).success.damage for one in SWORDS[: len(damage)]] == damage


@pytest.mark.parametrize(
    ("blow", "factors"),
    [
        #      X R L S C K JB CL T P B OP Sur
        ("L", "2 2 2 1 1 2 0 3 2 0 2 1 2"),
        ("S", "1 1 1 1 1 1 0 2 1 1 0 1 1"),
        ("C", "2 2 2 2 2 2 0 3 2 2 2 2 2"),
        ("K", "3 3 2 2 2 1 0 3 3 3 3 3 3"),
        ("T", "4 4 4 4 4 3 4 3 4 4 4 4 4"),
        ("R", "1 1 1 1 1 1 1 1 1 1 1 1 1"),
    ],
)
def test_7_6_each_blow_against_each_action(blow, factors):
    against = ["X", "R", "L", "S", "C", "K", "JB", "CL", "T", "P", "B", "OP", "Sur"]
    damage = [attempt(blow, action).success.damage for action in against]
    assert damage == [10 * int(factor) for factor in factors.split()]


@pytest.mark.parametrize(
    ("edge", "damage"),
    [
        (1, 21),
        ("3/4", 20),
        (-1, 20),
        ("-5/4", 19),
        (3, 22),
        (20, 30),
        (30, 30),
        (-20, 10),
        (-30, 10),
    ],
)
def test_7_6_skill_is_exact_kept_within_bounds_and_rounded_half_up(edge, damage):
    assert attempt("L", edge=edge).success.damage == damage


def test_7_6_skill_compares_the_weapons_that_each_came_with():
    a, b = man("A", 1, rapier=14), man("B", 20, sabre=10)
    outcome = fight(block("L-Sur"), block("L"), a=a, b=b, swords=(RAPIER, SABRE))
    assert left(outcome) == (100 - 9, 100 - 22)


def test_7_6_a_blow_does_at_least_one():
    assert attempt("S", weapon=DAGGER, strength=1, edge=-20).success.damage == 1


@pytest.mark.parametrize(
    ("blow", "against", "weapon", "fate"),
    [
        ("L", "P", RAPIER, Fate.PARRIED),
        ("S", "B", RAPIER, Fate.BLOCKED),
        ("C", "JB", RAPIER, Fate.DODGED),
        ("S", "X", FOIL, Fate.HARMLESS),
    ],
)
def test_7_6_unless_a_factor_is_nothing(blow, against, weapon, fate):
    tried = attempt(blow, against, weapon)
    assert (tried.chance, tried.failure.fate, tried.failure.damage) == (0, fate, 0)


@pytest.mark.parametrize("weapon", [CUTLASS, ZWEIHANDER])
def test_7_6_a_heavy_sword_thrown_kills(weapon):
    outcome = fight(block("T"), block(), b=man("B", constitution=90), swords=(weapon, FOIL))
    assert (outcome.dead, left(outcome)) == (["B"], (100, 0))


@pytest.mark.parametrize(
    ("edge", "chance"), [(0, 0.8), (5, 0.9), ("-5/2", 0.75), (8, 0.95), (-37, 0.06), (-40, 0.05)]
)
def test_7_7_the_chance_of_a_blow(edge, chance):
    assert attempt("L", edge=edge).chance == chance


def test_7_7_a_throw_has_its_own():
    chances = [attempt("T", weapon=weapon, edge=9).chance for weapon in SWORDS]
    assert chances == [1 / 3, 1 / 2, 1 / 3, 1 / 3, 1 / 36, 1 / 36]


def test_7_7_blows_land_about_that_often():
    staged, dice = bout(block("FL"), block("Sur"), rules=RULES), Dice("seed")
    landed = sum(left(staged.fight(dice))[1] == 80 for _ in range(1000))
    assert 760 < landed < 840  # 800, give or take three standard deviations.


def test_7_8_an_unarmed_man_only_closes_kicks_jumps_back_and_surrenders():
    outcome = fight(
        block("T-L-P-B-T-K-Sur"), block(), swords=(DAGGER, FOIL), b=man("B", constitution=20)
    )
    assert actions(outcome) == "JB X T X X X X X JB X X CL K X X X Sur"
    assert left(outcome) == (100, 200 - 80 - 30)


def test_7_8_a_throw_that_misses_disarms_him_too_and_his_kick_has_factor_one():
    wild = house_rules({"swords": {"hit_min": 1, "hit_max": 1, "throw_chance": {"cutlass": 0}}})
    outcome = fight(block("T-K-Sur"), block(), swords=(CUTLASS, FOIL), rules=wild)
    assert left(outcome) == (100, 100 - 30)


def test_7_8_a_test_of_his_weapon_fails_once_he_has_thrown_it():
    wary = block(conditionals=[Conditional((Holding(RAPIER),), choice("P"))], surrender=after(4))
    assert actions(fight(wary, block("T"))) == "P P P X Sur"


def test_7_8_the_test_unarmed():
    assert actions(fight(block("T", surrender=any_of("unarmed")), block())) == "JB X T Sur"


@pytest.mark.parametrize(
    ("a", "b", "ends", "winner"),
    [
        (("X", 100), ("Sur", 100), "standing surrendered", "A"),
        (("X", 20), ("FL", 100), "dead standing", "B"),
        (("Sur", 20), ("FL", 100), "dead standing", "B"),
        (("Sur", 100), ("Sur", 100), "surrendered surrendered", None),
        (("FL", 20), ("FL", 20), "dead dead", None),
    ],
)
def test_7_9_the_duel_ends_with_the_action_in_which_a_man_surrenders_or_dies(a, b, ends, winner):
    men = {"a": man("A", endurance=a[1]), "b": man("B", endurance=b[1])}
    outcome = fight(block(a[0]), block(b[0]), **men)
    assert (" ".join(side.end for side in outcome.sides), outcome.winner) == (ends, winner)
    assert len(outcome.sides[0].fencing.moves) == 1


@pytest.mark.parametrize(
    ("weapon", "worst"), [(RAPIER, 30), (DAGGER, 30), (SABRE, 60), (CUTLASS, 80), (ZWEIHANDER, 60)]
)
def test_7_10_kob_is_his_worst_blow_but_for_a_throw(weapon, worst):
    def declines(endurance):
        small = man("A", strength=1, constitution=endurance)
        return not fight([o.Decline(KOB)], block(), a=small, swords=(FOIL, weapon)).fought

    assert (declines(worst), declines(worst + 1)) == (True, False)


def test_7_10_in_decline_it_needs_him_not_to_be_under_half():
    assert fight([o.Decline(KOB)], block(), a=man("A", endurance=25)).fought


def test_7_10_in_the_duel_it_holds_only_once_he_is_wounded():
    outcome = fight(block(surrender=KOB), block("X-X-L"), a=man("A", endurance=25))
    assert (actions(outcome), left(outcome)) == ("X X X X Sur", (5, 100))


def test_7_10_an_unarmed_man_has_only_his_kick():
    # The sabre, thrown, leaves him 50: a cut could do 60, but a kick only 30.
    outcome = fight(
        block(surrender=KOB), block("T-X-Sur"), a=man("A", endurance=70), swords=(FOIL, SABRE)
    )
    assert (left(outcome)[0], outcome.sides[0].end) == (50, End.STANDING)
