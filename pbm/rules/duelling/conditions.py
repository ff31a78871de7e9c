"""A man on the ground, and whether the tests in his orders hold there."""

import operator
from collections.abc import Callable

from msgspec import Struct

from pbm.rules.characters import Character, Tie, duelling_class, seniority, tie
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.blows import Arm
from pbm.rules.duelling.routines import (
    AllOf,
    Comparison,
    Facing,
    Fact,
    Holding,
    Is,
    OfClass,
    Pattern,
    Test,
)
from pbm.rules.house import Rules


class FighterState:
    """What can change about a man during a duel."""

    __slots__ = ("actions", "endurance", "unarmed", "wounded")

    def __init__(self, endurance: int) -> None:
        self.endurance = endurance
        self.actions: list[Action] = []
        self.wounded = self.unarmed = False


class Matchup(Struct, frozen=True):
    """What cannot change, as one man sees it."""

    me: Character
    him: Character
    his_weapon: Weapon
    his_arm: Arm | None  # None with pistols.
    rules: Rules


Check = Callable[[FighterState, FighterState], bool]  # Mine, then his.

_SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def check_for(tests: AllOf, matchup: Matchup, *, declining: bool = False) -> Check:
    """The tests as one function, with all that is known beforehand already worked out."""
    checks = [_check(test, matchup, declining) for test in tests]
    if False in checks:
        return lambda me, him: False
    open_ones = [check for check in checks if not isinstance(check, bool)]
    if len(open_ones) == 1:
        return open_ones[0]

    def all_hold(me: FighterState, him: FighterState) -> bool:
        for check in open_ones:  # noqa: SIM110 (all() takes twice as long, at every action)
            if not check(me, him):
                return False
        return True

    return all_hold


def _check(test: Test, matchup: Matchup, declining: bool) -> Check | bool:
    match test:
        case Is(Fact.KILLED_IN_ONE_BLOW):
            return _killed_in_one_blow(matchup, declining)
        case Is(fact):
            return _fact(fact, matchup)
        case OfClass(classes):
            return duelling_class(matchup.him, matchup.rules) in classes
        case Holding(weapon):
            return matchup.his_weapon is weapon and (lambda me, him: not him.unarmed)
        case Facing(whom):
            return matchup.him.id == whom
        case Comparison():
            return _comparison(test, matchup)
        case Pattern(actions):
            latest, start = list(actions), -len(actions)
            return lambda me, him: him.actions[start:] == latest


def _fact(fact: Fact, matchup: Matchup) -> Check | bool:
    full, rules = matchup.me.full_endurance, matchup.rules
    regiments = tie(matchup.me, matchup.him, rules)
    outranked = seniority(matchup.him, rules) > seniority(matchup.me, rules)
    facts: dict[Fact, Check | bool] = {
        Fact.UNDER_HALF: lambda me, him: 2 * me.endurance < full,
        Fact.FIRST_BLOOD: lambda me, him: me.wounded,
        Fact.UNARMED: lambda me, him: me.unarmed,
        Fact.SAME_REGIMENT: regiments is Tie.SAME,
        Fact.SENIOR_OF_SAME_REGIMENT: regiments is Tie.SAME and outranked,
        Fact.FRIENDLY_REGIMENT: regiments is Tie.FRIEND,
        Fact.ENEMY_REGIMENT: regiments is Tie.ENEMY,
        Fact.NEVER: False,
        Fact.ALWAYS: True,
    }
    return facts[fact]


def _killed_in_one_blow(matchup: Matchup, declining: bool) -> Check | bool:
    """Whether his opponent's worst blow would kill him (7.10)."""
    arm = matchup.his_arm
    if arm is None:
        return False
    if declining:
        return not matchup.me.under_half and arm.worst_armed >= matchup.me.endurance
    return lambda me, him: (
        me.wounded and (arm.worst_unarmed if him.unarmed else arm.worst_armed) >= me.endurance
    )


def _comparison(test: Comparison, matchup: Matchup) -> Check | bool:
    holds, number = _SIGNS[test.sign], test.number
    match test.quantity:
        case "endurance":
            return lambda me, him: holds(me.endurance, number)
        case "action":
            return lambda me, him: holds(len(me.actions) + 1, number)
        case "strength":
            return bool(holds(matchup.him.strength, number)) and (lambda me, him: me.wounded)
