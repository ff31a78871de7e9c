"""The paper's news of men's stations in society: at the month's start, its end, and the front."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbm.render.gazette.digest import Digest, months_served
from pbm.render.gazette.facts import those
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.typesetting import printable
from pbm.rules.house import Rules
from pbm.rules.society import events as e


def business(record: PublicRecord, rules: Rules) -> Iterator[Doing]:
    """A man who could not pay his dues is told of as one who resigned."""
    for gone in record.every(e.RegimentLeft):
        yield Doing("resigned", (gone.who,), rules.regiments[gone.regiment].name)
    for bought in record.every(e.RankBought):
        words = (("regiment", rules.regiments[bought.regiment].name),)
        yield Doing("commissioned", (bought.who,), rules.ranks[bought.rank].name, words=words)
    # A man may resign and join the same club again, or join and lapse. Either is one notice.
    men = record.after.characters
    joined = {(one.who, one.club) for one in record.every(e.ClubJoined)}
    left = [(one.who, one.club) for one in record.every(e.ClubLeft)]
    both = joined.intersection(left)
    for who, club in left:
        if (who, club) not in both:
            yield Doing("left", (who,), club)
    for new in record.every(e.ClubJoined):
        if (new.who, new.club) in both:
            facts = those({"kept": men[new.who].club})
            yield Doing("wavered", (new.who,), new.club, facts)
        else:
            facts, former = those({"fickle": new.left}), (("former", new.left or ""),)
            yield Doing("joined", (new.who,), new.club, facts, words=former)


def reckoning(record: PublicRecord, last: Digest | None) -> Iterator[Doing]:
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


def at_the_front(record: PublicRecord, rules: Rules, last: Digest | None) -> Iterator[Doing]:
    """Without his conduct, his plunder, his term, or why he went: 11.6 makes none public."""
    men, served, noticed = record.after.characters, months_served(record, last), set()

    def regiment(who: str) -> str:
        return rules.regiments[code].name if (code := men[who].regiment) else ""

    def service(kind: str, who: str, **facts: object) -> Doing:
        months = served.get(who, 0)
        known = those({"soldier": regiment(who), "counted": months, **facts})
        return Doing(kind, (who,), "", known, words=(("n", months), ("regiment", regiment(who))))

    for one in record.every(e.Campaigned):
        mentions, his = men[one.who].mentions, ("regiment", regiment(one.who))
        if one.mentioned:
            facts = those({"again": mentions > 1, "soldier": regiment(one.who)})
            yield Doing("mentioned", (one.who,), facts=facts, words=(("n", mentions), his))
        if one.promoted:
            yield Doing("promoted", (one.who,), rules.ranks[one.promoted].name, words=(his,))
        # A rescue brings a mention too, which the court's chapter tells of (22.3).
        if one.promoted or mentions > record.before.characters[one.who].mentions:
            noticed.add(one.who)
    home = [one.who for one in record.every(e.Returned)]
    for man in record.before.living:
        if not man.in_paris and men[man.id].alive and man.id not in home:
            if man.id not in noticed:
                yield service("serving", man.id, unmentioned=rules.society.enabled)
            elif served.get(man.id):
                yield Doing("stays", (man.id,), words=(("n", served[man.id]),))
    yield from (service("returned", who) for who in home)
    for gone in record.every(e.Marched):
        if not gone.stays:
            lady = printable(men[gone.who].mistress or "")
            his_going = service("marched", gone.who, loved=lady)
            yield replace(his_going, words=(*his_going.words, ("lady", lady)))
