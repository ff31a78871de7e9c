"""An heir's coming in the paper, and the offer of one to a dead man's player (23.1)."""

from collections.abc import Iterator

from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.town.doings import Doing
from pbm.render.printer import Printer
from pbm.rules.characters import Character
from pbm.rules.court.heirs import awaiting_heirs, entitlement, legacy
from pbm.rules.house import Rules
from pbm.rules.world import Grounds, World

_WORDS = "court/heirs.txt.j2"
_WEIGHT, _A_LEVEL, _HIGHEST_LEVEL = 130, 6, 20  # The heir of a man of SL 12 is sure of an article.
_WORTH = 82  # In the town column, just above another newcomer.


def _new_heirs(month: Month) -> list[Character]:
    before = month.record.before
    return [man for man in before.living if man.heir_of and man.joined == before.month]


def arrivals(month: Month) -> Iterator[Doing]:
    for heir in _new_heirs(month):
        yield Doing("inherited", (heir.id,), month.men[heir.id].forebear, worth=_WORTH)


def happenings(month: Month) -> Iterator[Happening]:
    """They say nothing of what he inherited, since a purse is secret."""
    before, after = month.record.before, month.record.after
    killers = {one.holder: one.against for one in before.causes if one.grounds is Grounds.VENGEANCE}
    for heir in _new_heirs(month):
        if not after.characters[heir.id].alive:
            continue
        dead, killer = before.characters[str(heir.heir_of)], killers.get(heir.id)
        yield Happening(
            angle="heir",
            weight=_WEIGHT + _A_LEVEL * min(dead.sl, _HIGHEST_LEVEL),
            who=heir.id,
            facts=those({"avenger": killer}),
            words={"B": month.men[killer]} if killer else {},
            tells=(("inherited", heir.id),),
        )


def is_owed_an_heir(man: Character, rules: Rules) -> bool:
    return rules.court.enabled and bool(awaiting_heirs([man]))


def offer(printer: Printer, dead: Character, world: World, rules: Rules) -> str:
    """What his player's next man would have, if he came today."""
    left = legacy(dead, world, entitlement(rules))
    killer = world.characters[left.killer].name if left.killer else None
    return printer.macro(_WORDS, "offer", left=left, killer=killer)


def welcome(printer: Printer, man: Character, world: World) -> str:
    """The passage of his welcome that says whose heir he is, if he is anybody's."""
    if not man.heir_of:
        return ""
    killers = (
        world.characters[one.against]
        for one in world.causes
        if one.holder == man.id and one.grounds is Grounds.VENGEANCE
    )
    dead, killer = world.characters[man.heir_of], next(killers, None)
    return printer.macro(_WORDS, "welcome", dead=dead, killer=killer).strip()
