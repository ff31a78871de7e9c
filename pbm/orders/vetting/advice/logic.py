"""What can be told about a group of tests before any duel. In doubt, it finds no fault."""

from itertools import combinations_with_replacement, pairwise
from math import inf

from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.house import SwordRules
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

_FOLLOWS = {
    Fact.SENIOR_OF_SAME_REGIMENT: Fact.SAME_REGIMENT,
    Fact.KILLED_IN_ONE_BLOW: Fact.FIRST_BLOOD,  # 7.10: in a duel, only once he is wounded.
}
_REGIMENTS = {Fact.SAME_REGIMENT, Fact.FRIENDLY_REGIMENT, Fact.ENEMY_REGIMENT}


def implies(group: AllOf, other: AllOf) -> bool:
    """Whether `other` holds in a duel whenever `group` does."""
    return all(
        needed == Is(Fact.ALWAYS) or any(_implies(test, needed) for test in group)
        for needed in other
    )


def _implies(test: Test, other: Test) -> bool:
    match test, other:
        case Is(fact), Is(other_fact):
            return other_fact in (fact, _FOLLOWS.get(fact))
        case Comparison("strength"), Is(Fact.FIRST_BLOOD):
            return True
        case Pattern(actions), Pattern(latest):
            return actions[-len(latest) :] == latest
        case OfClass(classes), OfClass(wider):
            return set(classes) <= set(wider)
        case (Comparison() as one, Comparison() as two) if one.quantity == two.quantity:
            (low, high), (lower, higher) = _span(one), _span(two)
            return lower <= low and high <= higher
    return test == other


def impossible(group: AllOf, his: Weapon | None) -> bool:
    """Whether the tests can never all hold in a sword duel. `his` is from the block's heading."""
    tests = {*group, *([Holding(his)] if his else [])}
    if tests & {Is(Fact.NEVER), Holding(Weapon.PISTOLS)}:
        return True
    return any(_exclusive(*two) for two in combinations_with_replacement(tests, 2))


def _exclusive(test: Test, other: Test) -> bool:
    match test, other:
        case (Holding(), Holding()) | (Facing(), Facing()):
            return test != other
        case Pattern(), Pattern():
            return not (_implies(test, other) or _implies(other, test))
        case OfClass(classes), OfClass(others):
            return not set(classes) & set(others)
        case Is(fact), Is(other_fact):
            return len({_FOLLOWS.get(one, one) for one in (fact, other_fact)} & _REGIMENTS) > 1
        case (Comparison() as one, Comparison() as two) if one.quantity == two.quantity:
            (low, high), (other_low, other_high) = _span(one), _span(two)
            return max(low, other_low) > min(high, other_high)
    return False


def _span(test: Comparison) -> tuple[float, float]:
    """The least and the most for which it holds. In a duel, every quantity is at least 1."""
    n = test.number
    spans = {"<": (1, n - 1), "<=": (1, n), "=": (n, n), ">=": (n, inf), ">": (n + 1, inf)}
    low, high = spans[test.sign]
    return max(low, 1), high


def never_seen(group: AllOf, rules: SwordRules) -> tuple[Action, ...]:
    """An action, or two in a row, that the tests wait for and no routines can make (7.1)."""
    routines = [*rules.routines.values(), (Action.PARRY,), (Action.PARRY, Action.RIPOSTE)]
    made = {Action.REST, *(action for actions in routines for action in actions)}
    for pattern in (test.actions for test in group if isinstance(test, Pattern)):
        for action in pattern:
            if action not in made:
                return (action,)
        for two in pairwise(pattern):
            # Whatever an unarmed man cannot do becomes a rest, so a rest may stand anywhere.
            if Action.REST not in two and not _in_a_row(two, routines):
                return two
    return ()


def _in_a_row(two: tuple[Action, Action], routines: list[tuple[Action, ...]]) -> bool:
    within = any(two in pairwise(actions) for actions in routines)
    ends = any(actions[-1] is two[0] for actions in routines)
    begins = any(actions[0] is two[1] for actions in routines)
    return within or (ends and begins)
