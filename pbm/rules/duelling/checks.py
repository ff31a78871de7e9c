"""Finds house rules of duelling that make no sense. Each fault begins with its key."""

from collections.abc import Iterator

from pbm.rules.duelling.arms import BLOWS, Routine, Weapon
from pbm.rules.duelling.house import SwordRules
from pbm.rules.house import Rules

UNLISTED_ROUTINES = frozenset(
    {
        Routine.PARRY,
        Routine.PARRY_AND_RIPOSTE,
        Routine.RIPOSTE,
        Routine.RANDOM_ATTACK,
        Routine.SURRENDER,
    }
)
CHANCES = (
    "swords.hit_base", "swords.hit_min", "swords.hit_max", "swords.throw_chance.",
    "swords.hit_step", "pistols.critical", "pistols.short_share",
)  # fmt: skip


def nonsense(rules: Rules) -> Iterator[str]:
    yield from _swords(rules.swords)
    if not rules.pistols.min_paces <= rules.pistols.paces <= rules.pistols.max_paces:
        yield "pistols.paces must lie between min_paces and max_paces"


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
