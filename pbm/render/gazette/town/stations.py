"""Changes in men's stations: the GM's, before the month, and society's, at its start and end."""

from collections.abc import Iterator

from pbm.render.gazette.digest import Digest
from pbm.render.gazette.facts import those
from pbm.render.gazette.paper import Row
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.typesetting import printable
from pbm.rules.characters import Character, Location
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.society import events as e


def roster_changes(record: Record, rules: Rules, last: Digest | None) -> Iterator[Doing]:
    """The month's men against the last issue's, which holds only what is public."""
    were = {man.id: man for man in last.men} if last else {}
    for who, man in sorted(record.before.characters.items()) if last else ():
        was = were.get(who)
        if was and was.location != man.location:
            yield from _moved(man, Location(was.location))
        if man.alive and was is None:
            regiment = rules.regiments[man.regiment].name if man.regiment else ""
            yield Doing("arrived", (who,), regiment, those({"soldier": regiment}))
        elif man.alive and was:
            yield from _changed(man, was, rules)
            if last and last.society and rules.society.enabled:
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
        yield from [Doing("resigned", men, was.regiment)] if was.code else ()
    elif (rank := rules.ranks[man.rank]).name != was.rank or man.regiment != was.code:
        regiment = rules.regiments[man.regiment].name
        old = next((one.level for one in rules.ranks.values() if one.name == was.rank), rank.level)
        if man.regiment != was.code:
            facts = those({"officer": man.rank != rules.lowest_rank})
            yield Doing("enlisted", men, regiment, facts, words=(("rank", rank.name),))
        elif rank.level != old:
            kind = "commissioned" if rank.level > old else "reduced"
            yield Doing(kind, men, rank.name, words=(("regiment", regiment),))
    if man.sl != was.sl:
        yield Doing("rose" if man.sl > was.sl else "fell", men, str(man.sl))


def _retied(man: Character, was: Row) -> Iterator[Doing]:
    if (man.club or "") != was.club:
        yield Doing("joined" if man.club else "left", (man.id,), man.club or was.club)
    if (lady := printable(man.mistress or "")) != was.mistress:
        yield Doing("attached" if lady else "parted", (man.id,), lady or was.mistress)


def business(record: Record, rules: Rules) -> Iterator[Doing]:
    """A man who could not pay his dues is told of as one who resigned."""
    for gone in record.every(e.RegimentLeft):
        yield Doing("resigned", (gone.who,), rules.regiments[gone.regiment].name)
    for bought in record.every(e.RankBought):
        words = (("regiment", rules.regiments[bought.regiment].name),)
        yield Doing("commissioned", (bought.who,), rules.ranks[bought.rank].name, words=words)
    for new in record.every(e.ClubJoined):
        facts, former = those({"fickle": new.left}), (("former", new.left or ""),)
        yield Doing("joined", (new.who,), new.club, facts, words=former)
    yield from (Doing("left", (one.who,), one.club) for one in record.every(e.ClubLeft))


def reckoning(record: Record, last: Digest | None) -> Iterator[Doing]:
    """Why a lady left at the bills, or a man fell, may be a matter of his purse."""
    for lost in record.every(e.MistressLost):
        if lost.week is None:
            yield Doing("parted", (lost.who,), printable(lost.lady))
    moved = {man.id: man.moved for man in last.men} if last else {}
    for one in sorted(
        record.every(e.Weighed), key=lambda one: (one.after < one.before, -one.after)
    ):
        if step := one.after - one.before:
            facts = those({"again": moved.get(one.who) == step})
            yield Doing("rose" if step > 0 else "fell", (one.who,), str(one.after), facts)


def at_the_front(record: Record, rules: Rules) -> Iterator[Doing]:
    """Without his conduct, his plunder, his term, or why he went."""
    men, noticed = record.after.characters, set()
    for one in record.every(e.Campaigned):
        man = men[one.who]
        regiment = rules.regiments[man.regiment].name if man.regiment else ""
        if one.mentioned:
            facts = those({"again": man.mentions > 1, "soldier": regiment})
            words = ("n", man.mentions), ("regiment", regiment)
            yield Doing("mentioned", (one.who,), facts=facts, words=words)
        if one.promoted:
            rank = rules.ranks[one.promoted].name
            yield Doing("promoted", (one.who,), rank, words=(("regiment", regiment),))
        if one.mentioned or one.promoted:
            noticed.add(one.who)
    home = [one.who for one in record.every(e.Returned)]
    for man in record.before.living:
        if not man.in_paris and men[man.id].alive and man.id not in noticed and man.id not in home:
            yield Doing("serving", (man.id,))
    yield from (Doing("returned", (who,)) for who in home)
    yield from (Doing("marched", (one.who,)) for one in record.every(e.Marched) if not one.stays)
