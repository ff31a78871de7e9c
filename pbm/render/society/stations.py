"""The paper's news of men's stations in society: at the month's start, its end, and the front."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.digest import Digest, months_served
from pbm.render.gazette.facts import those
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.typesetting import printable
from pbm.render.society.tour import tour_of
from pbm.render.wording import listed
from pbm.rules.house import Rules
from pbm.rules.society import events as e


def business(record: PublicRecord, rules: Rules) -> Iterator[Doing]:
    """A man who could not pay his dues is told of as one who resigned."""
    taken = {(one.who, one.activity.regiment) for one in record.every(e.Applied) if one.taken}
    for gone in record.every(e.RegimentLeft):
        if (gone.who, gone.regiment) not in taken:  # Or his rejoining tells both.
            facts = those({"officer": gone.rank != rules.lowest_rank})
            regiment, rank = rules.regiments[gone.regiment].name, rules.ranks[gone.rank].name
            yield Doing("resigned", (gone.who,), regiment, facts, words=(("rank", rank),))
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
            last_step = moved.get(one.who)
            facts = those({"again": last_step == step, "turned": last_step == -step})
            yield Doing("rose" if step > 0 else "fell", (one.who,), str(one.after), facts)


def at_the_front(month: Month) -> Iterator[Doing]:
    """A sentence at most for each man. 11.6 keeps secret his plunder, his term and why he went."""
    record = month.record
    served = months_served(record, month.last)
    campaigns = {one.who: one for one in record.every(e.Campaigned)}
    home = {one.who for one in record.every(e.Returned)}
    for man in record.before.living:
        who, months = man.id, served.get(man.id, 0)
        if who in home:
            if ("returned", who) not in month.told:
                yield _homecoming(month, who, months)
        elif not man.in_paris and not month.any_gone(who):
            yield from _still_serving(month, who, months, campaigns.get(who))
    if leaving := [one.who for one in record.every(e.Marched) if not one.stays]:
        yield _departure(month, leaving)


def _service(month: Month, kind: str, who: str, months: int, **facts: object) -> Doing:
    regiment = month.men[who].regiment
    known = those({"soldier": regiment, "counted": months, **facts})
    return Doing(kind, (who,), "", known, words=(("n", months), ("regiment", regiment)))


def _homecoming(month: Month, who: str, months: int) -> Doing:
    tour = tour_of(month, who)
    if not tour.laurels:
        return _service(month, "returned", who, months, unmentioned=month.rules.society.enabled)
    mentions = len(tour.every("mentioned"))
    facts = those({"promoted": tour.left_as, "mentioned": mentions})
    words = (("n", mentions), ("former", tour.left_as))
    return Doing("honoured", (who,), month.men[who].rank, facts, words=words)


def _still_serving(
    month: Month, who: str, months: int, campaign: e.Campaigned | None
) -> Iterator[Doing]:
    man, mentions = month.men[who], month.record.after.characters[who].mentions
    words = (("n", mentions), ("regiment", man.regiment))
    if campaign and campaign.mentioned and campaign.promoted:
        if ("mentioned", who) not in month.told:
            yield Doing("distinguished", (who,), man.rank, words=words)
    elif campaign and campaign.mentioned:
        facts = those({"again": mentions > 1, "soldier": man.regiment})
        yield Doing("mentioned", (who,), facts=facts, words=words)
    elif campaign and campaign.promoted:
        yield Doing("promoted", (who,), man.rank, words=(("regiment", man.regiment),))
    # A rescue brings a mention too, which the court's chapter tells of (22.3).
    elif mentions == month.record.before.characters[who].mentions:
        yield _service(month, "serving", who, months, unmentioned=month.rules.society.enabled)


def _departure(month: Month, men: list[str]) -> Doing:
    """All who march in one month march in one sentence."""
    leaving = (month.men[who] for who in men)
    ladies = {man.short: printable(man.mistress) for man in leaving if man.mistress}
    if len(men) > 1:
        his = [month.writer.word("his_lady", man=man, lady=lady) for man, lady in ladies.items()]
        words = (("ladies", listed(his)),)
        return Doing("marched", tuple(men), facts=those({"lovers": ladies}), words=words)
    again = month.history.tenures(men[0], "front")[1:]
    alone = _service(month, "marched", men[0], 0, loved=ladies, again=again)
    return replace(alone, words=(*alone.words, ("lady", "".join(ladies.values()))))
