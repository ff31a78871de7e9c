"""Finds house rules that make no sense. Each fault begins with its key."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from pbm.common.text import did_you_mean, fold
from pbm.rules.bounds import LARGEST, every
from pbm.rules.duelling.arms import BLOWS, Routine, Weapon
from pbm.rules.duelling.house import SwordRules
from pbm.rules.house import Rules
from pbm.rules.society import checks as society

UNLISTED_ROUTINES = frozenset(
    {
        Routine.PARRY,
        Routine.PARRY_AND_RIPOSTE,
        Routine.RIPOSTE,
        Routine.RANDOM_ATTACK,
        Routine.SURRENDER,
    }
)
_SHARES = (
    "swords.hit_base", "swords.hit_min", "swords.hit_max", "swords.throw_chance.",
    "swords.hit_step", "month.wound_recovery", "pistols.critical", "pistols.short_share",
)  # fmt: skip
_EXPERTISE = ("gain", ".gym_limit", ".to")  # These become a man's own, so they are in quarters.


def nonsense(rules: Rules) -> Iterator[str]:
    for key, number in every(Fraction, rules):
        if number < 0:
            yield f"{key} cannot be negative"
        if number > 1 and key.startswith((*_SHARES, *society.CHANCES)):
            yield f"{key} cannot be above 1. Write 95% as 0.95"
        if number > LARGEST:
            yield f"{key} cannot be above {LARGEST}"
        if key.endswith(_EXPERTISE) and (number * 4).denominator != 1:
            yield f"{key} must be in quarter points, such as 0.25 or 0.5"
    yield from _names(rules)
    yield from _regiments(rules)
    yield from _swords(rules.swords)
    yield from _schools(rules)
    yield from society.nonsense(rules)
    if any(low >= high for low, high in pairwise(rules.characters.class_limits)):
        yield "characters.class_limits must rise from each class to the next"
    if not rules.pistols.min_paces <= rules.pistols.paces <= rules.pistols.max_paces:
        yield "pistols.paces must lie between min_paces and max_paces"
    if rules.cause.default_weapon is Weapon.PISTOLS:
        yield "cause.default_weapon must be a sword"
    places = [fold(place) for place in rules.cause.places]
    if "" in places or len(set(places)) < len(places):
        yield "cause.places must name each place once"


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
    if rules.training.director_rank not in rules.ranks:
        yield f"training.director_rank must be one of: {', '.join(rules.ranks)}"


def _swords(swords: SwordRules) -> Iterator[str]:
    if swords.hit_min > swords.hit_max:
        yield "swords.hit_min cannot be above hit_max. Change both"
    if swords.skill_min > swords.skill_max:
        yield "swords.skill_min cannot be above skill_max. Change both"
    for routine, actions in swords.routines.items():
        if routine in UNLISTED_ROUTINES:
            yield f"swords.routines.{routine} is a rule and not a list. Remove it"
        if not actions:
            yield f"swords.routines.{routine} needs at least one action"
    if not swords.random_attacks or UNLISTED_ROUTINES.intersection(swords.random_attacks):
        yield "swords.random_attacks must list some of the routines in swords.routines"
    for key in ("weapon_factor", "throw_chance", "throw_kills"):
        if Weapon.PISTOLS in getattr(swords, key):
            yield f"swords.{key} cannot name pistols. Their numbers are under rules.pistols"
    blows = {f"weapon_factor.{weapon}": set(one) for weapon, one in swords.weapon_factor.items()}
    for key, named in (blows | {"action_factor": set(swords.action_factor)}).items():
        for action in sorted(named - BLOWS):
            yield f"swords.{key}.{action} is no blow. Use L, S, C, K, T or R"


def _schools(rules: Rules) -> Iterator[str]:
    reached = Fraction(0)
    for number, school in sorted(rules.schools.items()):
        if school.bottom != reached:
            yield (
                f"schools.{number}.from must be {float(reached):g}, "
                "so that the ranges have no gap and no overlap"
            )
        if school.top <= school.bottom:
            yield f"schools.{number}.to must be above its from"
        reached = school.top
