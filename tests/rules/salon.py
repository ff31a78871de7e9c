"""Short ways to stage a month in society.

Unless told otherwise a man is SL 5 with 100 crowns, so his support is 10 and a drink is 5.
"""

from collections import Counter

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.core_events import Crowns, Points
from pbm.rules.rulings import AwardPoints
from pbm.rules.society.events import Thwarted
from tests.paris import man, paris, play

PHILLIPS, FROG, GABLES = "Red Phillips", "the Frog and Peach", "the Blue Gables"


def society(**changes):
    """Society is on, and every blow lands."""
    sure = {"hit_min": 1, "hit_max": 1}
    return house_rules({"swords": sure, "society": {"enabled": True} | changes})


def war(death=0, mention=0, promotion=0, plunder=0, **changes):
    steady = {"death": death, "mention": mention, "promotion": promotion, "plunder": plunder}
    return society(conduct={"steady": steady}, **changes)


SOCIETY, QUIET = society(), war()
YES, NO = society(court_min=1, court_max=1), society(court_min=0, court_max=0)


def month(*men, rules=SOCIETY, when="1630-01", sp=None, rulings=(), seed="seed", causes=(), **sent):
    """Orders are given by id. `sp` is what the GM awards, by id."""
    awards = [AwardPoints(who, points) for who, points in (sp or {}).items()]
    world = paris(*men, month=when, causes=tuple(causes))
    return play(world, sent, rules=rules, rulings=(*rulings, *awards), seed=seed)


def soldier(id="A", **sheet):
    """At the front, where the GM sent him."""
    return man(id, location=Location.FRONT, **sheet)


def weeks(*activities):
    return [o.Week(week, activity) for week, activity in enumerate(activities, 1)]


def _sums(record, kind, who, heading):
    sums = Counter()
    for event in record.every(kind):
        if event.who == who:
            sums[getattr(event, heading).value] += event.amount
    return dict(sums)


def earned(record, who="A"):
    return _sums(record, Points, who, "merit")


def accounts(record, who="A"):
    return _sums(record, Crowns, who, "account")


def each(record, field):
    return [getattr(one, field) for _, one in sorted(record.after.characters.items())]


def idled(record, who="A"):
    return [event.snag.hitch.value for event in record.every(Thwarted) if event.who == who]


def crowd(size, **sheet):
    return [man(f"M{n}", **sheet) for n in range(size)]
