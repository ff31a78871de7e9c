"""The shape of the house rules of duelling. Their values and meanings are in rulebook.toml."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from pbm.rules.bounds import Count, Positive
from pbm.rules.duelling.arms import Action, Routine, Weapon


class SwordRules(Struct, frozen=True):
    skill_step: Fraction
    skill_min: Fraction
    skill_max: Fraction
    hit_base: Fraction
    hit_step: Fraction
    hit_min: Fraction
    hit_max: Fraction
    least_damage: Count
    unarmed_kick: Fraction
    random_attacks: tuple[Routine, ...]
    throw_kills: tuple[Weapon, ...]
    throw_chance: dict[Weapon, Fraction]
    routines: dict[Routine, tuple[Action, ...]]
    weapon_factor: dict[Weapon, dict[Action, Fraction]]
    action_factor: dict[Action, dict[Action, Fraction]]


class PistolRules(Struct, frozen=True):
    paces: Positive
    min_paces: Positive
    max_paces: Positive
    short_share: Fraction
    graze_factor: Count
    hit_factor: Count
    critical: Fraction
    wound_penalty: Count
    exchanges: Annotated[int, Meta(ge=1, le=39)]  # The deck holds 78 cards.
