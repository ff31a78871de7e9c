"""Finds house rules that make no sense. Each fault begins with its key."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from pbm.common.text import did_you_mean, fold
from pbm.rules.bounds import LARGEST, every
from pbm.rules.court import checks as court
from pbm.rules.duelling import checks as duelling
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour import checks as honour
from pbm.rules.house import Rules
from pbm.rules.schools import checks as schools
from pbm.rules.society import checks as society

# None of these may be above 1.
_SHARES = ("month.wound_recovery", *duelling.CHANCES, *society.CHANCES, *court.CHANCES)
_EXPERTISE = ("gain", ".gym_limit", ".to")  # These become a man's own, so they are in quarters.


def nonsense(rules: Rules) -> Iterator[str]:
    for key, number in every(Fraction, rules):
        if number < 0:
            yield f"{key} cannot be negative"
        if number > 1 and key.startswith(_SHARES):
            yield f"{key} cannot be above 1. Write 95% as 0.95"
        if number > LARGEST:
            yield f"{key} cannot be above {LARGEST}"
        if key.endswith(_EXPERTISE) and (number * 4).denominator != 1:
            yield f"{key} must be in quarter points, such as 0.25 or 0.5"
    yield from _names(rules)
    yield from _regiments(rules)
    yield from duelling.nonsense(rules)
    yield from honour.nonsense(rules)
    yield from schools.nonsense(rules)
    yield from society.nonsense(rules)
    yield from court.nonsense(rules)
    if any(low >= high for low, high in pairwise(rules.characters.class_limits)):
        yield "characters.class_limits must rise from each class to the next"


def _names(rules: Rules) -> Iterator[str]:
    """A roster may give a rank or a regiment by its code or by its name."""
    for table, entries in (("ranks", rules.ranks), ("regiments", rules.regiments)):
        owners: dict[str, str] = {}
        for code, entry in entries.items():
            for word in (fold(code), fold(entry.name)):
                if not word:
                    yield f"{table}.{code} needs both a code and a name"
                elif owners.setdefault(word, code) != code:
                    yield f"{table}.{code} is named like {table}.{owners[word]}. Rename one"


def _regiments(rules: Rules) -> Iterator[str]:
    friends = {frozenset((code, regiment.friend)) for code, regiment in rules.regiments.items()}
    for code, regiment in rules.regiments.items():
        for tie, other in (("friend", regiment.friend), ("enemy", regiment.enemy)):
            if other == code:
                yield f'regiments.{code} cannot be its own {tie}. Name another, or ""'
            elif other and other not in rules.regiments:
                hint = did_you_mean(other, rules.regiments) or " Give its code"
                yield f'regiments.{code}.{tie} is "{other}", which is no regiment.{hint}'
        if regiment.enemy and frozenset((code, regiment.enemy)) in friends:
            yield f"regiments.{code} and {regiment.enemy} cannot be both friends and enemies"
        if regiment.weapon is Weapon.PISTOLS:
            yield f"regiments.{code}.weapon must be a sword"
        for rank in sorted(regiment.bonus.keys() - rules.ranks.keys()):
            yield f"regiments.{code}.bonus names {rank}. Use one of: {', '.join(rules.ranks)}"
