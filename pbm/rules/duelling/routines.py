"""Duelling orders as data: tests, choices and routine blocks (7.4, 7.11)."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from pbm.rules.duelling.arms import Action, Routine, Weapon


class Fact(StrEnum):
    UNDER_HALF = "UH"
    KILLED_IN_ONE_BLOW = "KOB"
    FIRST_BLOOD = "FB"
    SAME_REGIMENT = "SR"
    SENIOR_OF_SAME_REGIMENT = "SSR"
    FRIENDLY_REGIMENT = "FR"
    ENEMY_REGIMENT = "ER"
    UNARMED = "unarmed"
    NEVER = "never"
    ALWAYS = "always"


class Is(Struct, frozen=True, tag="Is"):
    fact: Fact


class OfClass(Struct, frozen=True, tag="OfClass"):
    classes: tuple[int, ...]


class Holding(Struct, frozen=True, tag="Holding"):
    weapon: Weapon


class Facing(Struct, frozen=True, tag="Facing"):
    whom: str


class Comparison(Struct, frozen=True, tag="Comparison"):
    quantity: Literal["endurance", "action", "strength"]
    sign: Literal["<", "<=", "=", ">=", ">"]
    number: int


class Pattern(Struct, frozen=True, tag="Pattern"):
    actions: tuple[Action, ...]  # His latest, oldest first.


Test = Is | OfClass | Holding | Facing | Comparison | Pattern
AllOf = tuple[Test, ...]
AnyOf = tuple[AllOf, ...]


class Step(Struct, frozen=True, omit_defaults=True):
    routine: Routine
    starred: bool = False  # A * stands before it.


class Option(Struct, frozen=True, omit_defaults=True):
    steps: tuple[Step, ...]
    then_default: bool = False
    when: AllOf = ()  # Empty for "anything else", and where there is no other option.


Choice = tuple[Option, ...]


class Conditional(Struct, frozen=True):
    when: AllOf
    choice: Choice


class Heading(Struct, frozen=True, omit_defaults=True):
    mine: Weapon | None = None  # None is "anything".
    his: Weapon | None = None

    def __str__(self) -> str:
        if self == CATCH_ALL:
            return "anything"
        return f"{self.mine or 'anything'} v {self.his or 'anything'}"


CATCH_ALL = Heading()

# 7.12
_UNDER_HALF_OR_KOB: AnyOf = ((Is(Fact.UNDER_HALF),), (Is(Fact.KILLED_IN_ONE_BLOW),))
DEFAULT_SURRENDER = _UNDER_HALF_OR_KOB
DEFAULT_DECLINE: AnyOf = (*_UNDER_HALF_OR_KOB, (Is(Fact.SAME_REGIMENT),))
AT_RANDOM: Choice = (Option((Step(Routine.RANDOM_ATTACK),)),)
