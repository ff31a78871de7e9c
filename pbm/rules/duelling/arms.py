"""Weapons, and what can be done with them (7.1, 8.1)."""

from enum import StrEnum


class Weapon(StrEnum):
    RAPIER = "rapier"
    DAGGER = "dagger"
    FOIL = "foil"
    SABRE = "sabre"
    CUTLASS = "cutlass"
    ZWEIHANDER = "zweihander"
    PISTOLS = "pistols"


SWORDS = tuple(weapon for weapon in Weapon if weapon is not Weapon.PISTOLS)


class Action(StrEnum):
    REST = "X"
    LUNGE = "L"
    SLASH = "S"
    CUT = "C"
    KICK = "K"
    JUMP_BACK = "JB"
    CLOSE = "CL"
    THROW = "T"
    PARRY = "P"
    BLOCK = "B"
    RIPOSTE = "R"
    OP = "OP"
    SURRENDER = "Sur"


BLOWS = frozenset(
    {Action.LUNGE, Action.SLASH, Action.CUT, Action.KICK, Action.THROW, Action.RIPOSTE}
)


class Routine(StrEnum):
    REST = "X"
    LUNGE = "L"
    SLASH = "S"
    FURIOUS_SLASH = "FS"
    FURIOUS_LUNGE = "FL"
    KICK = "K"
    JUMP_BACK = "JB"
    THROW = "T"
    PARRY = "P"
    PARRY_AND_RIPOSTE = "PR"
    RIPOSTE = "R"
    BLOCK = "B"
    CLOSE = "CL"
    RANDOM_ATTACK = "RA"
    SURRENDER = "Sur"


class Target(StrEnum):
    HEAD = "head"
    ARM = "arm"
    CHEST = "chest"
    THIGH = "thigh"
    LEG = "leg"


class Firing(StrEnum):
    SIMULTANEOUS = "simultaneous"
    TURNS = "turns"


class Until(StrEnum):
    FIRST_BLOOD = "first blood"
    WOUNDING = "wounding"
