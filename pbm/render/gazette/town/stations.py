"""What the GM changed in men's stations between two issues."""

from collections.abc import Iterator

from pbm.render.gazette.digest import Digest
from pbm.render.gazette.facts import those
from pbm.render.gazette.paper import Row
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.typesetting import printable
from pbm.rules.characters import Character, Location
from pbm.rules.house import Rules


def roster_changes(record: PublicRecord, rules: Rules, last: Digest | None) -> Iterator[Doing]:
    """The month's men against the last issue's, which holds only what is public."""
    if not last:
        return
    were = {man.id: man for man in last.men}
    for who, man in sorted(record.before.characters.items()):
        was = were.get(who)
        if was and was.location != man.location:
            yield from _moved(man, Location(was.location))
        if man.alive and was is None and not man.heir_of:  # The court tells of an heir.
            regiment = rules.regiments[man.regiment].name if man.regiment else ""
            yield Doing("arrived", (who,), regiment, those({"soldier": regiment}))
        elif man.alive and was:
            yield from _changed(man, was, rules)
            if last.society and rules.society.enabled:
                yield from _retied(man, was)


def _moved(man: Character, was: Location) -> Iterator[Doing]:
    if not man.alive:
        if was is not Location.DEAD:
            yield Doing("died" if man.location is Location.DEAD else "retired", (man.id,))
    elif was in (Location.DEAD, Location.RETIRED):
        yield Doing("revived", (man.id,), facts=those({"mourned": was is Location.DEAD}))
    else:
        yield Doing("returned" if man.in_paris else "marched", (man.id,))


def _changed(man: Character, was: Row, rules: Rules) -> Iterator[Doing]:
    men = (man.id,)
    if (man.title or "") != was.title:
        yield Doing("titled" if man.title else "untitled", men, printable(man.title or was.title))
    if not (man.regiment and man.rank):
        if was.code:
            yield Doing("resigned", men, was.regiment, words=(("rank", was.rank),))
    elif (rank := rules.ranks[man.rank]).name != was.rank or man.regiment != was.code:
        regiment = rules.regiments[man.regiment].name
        old = next((one.level for one in rules.ranks.values() if one.name == was.rank), rank.level)
        if man.regiment != was.code:
            facts = those({"officer": man.rank != rules.lowest_rank})
            yield Doing("enlisted", men, regiment, facts, words=(("rank", rank.name),))
        elif rank.level != old:
            kind = "commissioned" if rank.level > old else "reduced"
            yield Doing(kind, men, rank.name, words=(("regiment", regiment),))
    if man.sl != was.sl and rules.society.enabled:  # There, only the ladder makes a rise or a fall.
        yield Doing("placed", men, str(man.sl))
    elif man.sl != was.sl:
        yield Doing("rose" if man.sl > was.sl else "fell", men, str(man.sl))


def _retied(man: Character, was: Row) -> Iterator[Doing]:
    if (man.club or "") != was.club:
        yield Doing("joined" if man.club else "left", (man.id,), man.club or was.club)
    if (lady := printable(man.mistress or "")) != was.mistress:
        yield Doing("attached" if lady else "parted", (man.id,), lady or was.mistress)
