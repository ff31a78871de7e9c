"""What one man's blows do to another (7.3, 7.6, 7.7, 7.10)."""

from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import floor

from msgspec import Struct

from pbm.rules.duelling.arms import BLOWS, Action, Routine, Weapon
from pbm.rules.duelling.house import SwordRules


class Fate(StrEnum):
    LANDED = "landed"
    MISSED = "missed"
    PARRIED = "parried"
    BLOCKED = "blocked"
    DODGED = "dodged"
    HARMLESS = "harmless"  # His weapon cannot deal it.


class Blow(Struct, frozen=True):
    fate: Fate
    weapon_factor: Fraction
    action_factor: Fraction
    damage: int = 0  # As reckoned, even past the endurance left.
    kills: bool = False  # A heavy sword, thrown: the damage is whatever he had left.


class Attempt(Struct, frozen=True):
    """A blow before the dice."""

    chance: float
    success: Blow
    failure: Blow


_FOILED_BY = {Action.PARRY: Fate.PARRIED, Action.BLOCK: Fate.BLOCKED}


def is_useful(routine: Routine, weapon: Weapon, rules: SwordRules) -> bool:
    """Whether every blow in the routine does something with this weapon."""
    factors = rules.weapon_factor[weapon]
    return all(factors[action] for action in rules.routines[routine] if action in BLOWS)


class Arm:
    """A man's weapon and skill against one opponent. `edge` is his lead in expertise."""

    def __init__(self, strength: int, weapon: Weapon, edge: Fraction, rules: SwordRules) -> None:
        self._strength, self._weapon, self._rules = strength, weapon, rules
        self.edge = edge
        self.skill = min(max(1 + rules.skill_step * edge, rules.skill_min), rules.skill_max)
        self.chance = min(max(rules.hit_base + rules.hit_step * edge, rules.hit_min), rules.hit_max)
        useful = [one for one in rules.random_attacks if is_useful(one, weapon, rules)]
        self.random_attacks = useful or [Routine.KICK]
        self._attempts: dict[tuple[Action, Action, bool], Attempt] = {}

    def attempt(self, blow: Action, against: Action, unarmed: bool) -> Attempt:
        # Exact arithmetic is slow, and the same few cases come up again and again.
        key = blow, against, unarmed
        if key not in self._attempts:
            self._attempts[key] = self._reckon(*key)
        return self._attempts[key]

    @cached_property
    def worst_armed(self) -> int:
        blows = (Action.LUNGE, Action.SLASH, Action.CUT, Action.KICK)
        return max(self._worst(blow, unarmed=False) for blow in blows)

    @cached_property
    def worst_unarmed(self) -> int:
        return self._worst(Action.KICK, unarmed=True)

    def _worst(self, blow: Action, unarmed: bool) -> int:
        factors = self._rules.action_factor[blow]
        return self.attempt(blow, max(factors, key=factors.__getitem__), unarmed).success.damage

    def _reckon(self, blow: Action, against: Action, unarmed: bool) -> Attempt:
        rules, thrown = self._rules, blow is Action.THROW
        by_weapon = rules.unarmed_kick if unarmed else rules.weapon_factor[self._weapon][blow]
        by_action = rules.action_factor[blow][against]
        kills = thrown and self._weapon in rules.throw_kills
        if not by_action or not (by_weapon or kills):
            fate = Fate.HARMLESS if by_action else _FOILED_BY.get(against, Fate.DODGED)
            nothing = Blow(fate, by_weapon, by_action)
            return Attempt(0, nothing, nothing)
        exact = self._strength * by_weapon * by_action * self.skill
        damage = 0 if kills else max(floor(exact + Fraction(1, 2)), rules.least_damage)
        return Attempt(
            float(rules.throw_chance[self._weapon] if thrown else self.chance),
            Blow(Fate.LANDED, by_weapon, by_action, damage, kills),
            Blow(Fate.MISSED, by_weapon, by_action),
        )
