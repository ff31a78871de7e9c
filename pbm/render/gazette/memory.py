"""What earlier issues reported, gathered man by man."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from pbm.render.gazette.digest import Meeting
from pbm.render.gazette.outings import Fared, Look, Outing, fared
from pbm.render.gazette.people import Person
from pbm.rules.duelling.bout import End


class Annal(Struct, frozen=True):
    """The part of a stored digest that the paper looks back on."""

    month: str
    meetings: tuple[Meeting, ...] = ()


def careers(issues: Iterable[Annal], men: Mapping[str, Person]) -> dict[str, list[Outing]]:
    """The oldest first."""
    found: dict[str, list[Outing]] = {who: [] for who in men}
    for issue in issues:
        for one in issue.meetings:
            if men.keys() >= {*one.parties}:
                for me, him in ((0, 1), (1, 0)):
                    who, mine, his = one.parties[me], End(one.ends[me]), End(one.ends[him])
                    how = fared(who, mine, his, one.winner)
                    outing = Outing(
                        month=issue.month,
                        week=one.week,
                        foe=men[one.parties[him]],
                        weapon=one.weapons[him],
                        fared=how,
                        killed=his is End.DEAD,
                        shirked=one.shirked[me] or how is Fared.REFUSED,
                        came=Look(one.came[me]),
                        left=Look(one.left[me]),
                        struck=one.struck[me] or one.left[me] > one.came[me],
                        seconds=one.seconds[me],
                        lady=one.lady,
                    )
                    found[who].append(outing)
    return found
