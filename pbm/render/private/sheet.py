"""A man's own sheet, and the quarrels that await him."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from pbm.render.private.chapters import SHEET_PARTS
from pbm.render.private.narrator import Narrator
from pbm.render.private.quarrels import gauntlet, quarrel
from pbm.render.private.telling import SheetPart
from pbm.render.wording import number
from pbm.rules.characters import Character, duelling_class, monthly_pay
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.house import Rules
from pbm.rules.world import World


class SheetEntry(Struct, frozen=True):
    key: str  # The template has its label.
    now: str
    was: str | None  # None if it has not changed.


class CharacterSheet(Struct, frozen=True):
    id: str
    name: str
    station: str
    figures: list[SheetEntry]
    record: str
    own: dict[str, str] = {}  # The GM's own columns, by heading in lower case.


def sheet(narrator: Narrator, now: Character, was: Character) -> CharacterSheet:
    old = _figures(was, narrator.rules)
    figures = [
        SheetEntry(key, number(value), None if value == old[key] else number(old[key]))
        for key, value in _figures(now, narrator.rules).items()
    ]

    def told(macro: str) -> str:
        text = narrator.say(macro, now)
        for part in _parts(narrator.rules):
            text += " " + narrator.say(macro, now, part.template)
        return text.strip()

    return CharacterSheet(now.id, now.name, told("station"), figures, told("record"), now.own)


def _parts(rules: Rules) -> list[SheetPart]:
    return [part for part in SHEET_PARTS if part.played(rules)]


def _figures(man: Character, rules: Rules) -> dict[str, Fraction | int]:
    return {
        "sl": man.sl,
        "strength": man.strength,
        "constitution": man.constitution,
        "endurance": man.endurance,
        "full_endurance": man.full_endurance,
        "class": duelling_class(man, rules),
        "agility": man.agility,
        "firearms": man.firearms,
        "crowns": man.crowns,
        **{sword.value: man.expertise[sword] for sword in SWORDS},
        "pay": monthly_pay(man, rules),
        "allowance": man.allowance,
        **{key: getattr(man, key) for part in _parts(rules) for key in part.figures},
    }


def awaiting(
    narrator: Narrator, world: World, only: str | None = None
) -> defaultdict[str, list[str]]:
    """For each man, or only one, a paragraph on each cause and open challenge that touches him."""

    def readers(men: tuple[str, str]) -> list[str]:
        if not all(world.characters[who].alive for who in men):
            return []
        return [who for who in men if only in (None, who)]

    told: defaultdict[str, list[str]] = defaultdict(list)
    for cause in world.causes:
        for who in readers(cause.pair):
            his = quarrel(cause, who, world.month, narrator.rules)
            told[who].append(narrator.say("cause_stands", his))
    for challenge in world.challenges:
        for who in readers((challenge.challenger, challenge.challenged)):
            told[who].append(narrator.say("challenge_stands", gauntlet(challenge, who)))
    return told
