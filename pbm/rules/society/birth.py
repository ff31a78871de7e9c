"""A new man's qualities, and his father (12.1)."""

from pbm.rules.dice import Dice
from pbm.rules.house import Rules


def born(dice: Dice, rules: Rules) -> dict[str, int | str]:
    """By the fields of a Character, with one expertise for every sword."""
    society = rules.society
    qualities: dict[str, int | str] = {
        quality: dice.total(society.birth_dice, society.birth_sides) + society.birth_bonus
        for quality in ("strength", "constitution", "expertise")
    }
    father = society.fathers[dice.pick(sorted(society.fathers))]
    return qualities | {
        "father": father.name,
        "sl": father.sl,
        "crowns": father.crowns,
        "allowance": father.allowance,
    }
