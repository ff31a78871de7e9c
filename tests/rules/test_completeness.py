"""No order is read and then ignored, and no event is declared and never happens.

Both are shown by play. A new order or event that random months do not reach needs a scene here.
"""

from functools import cache
from typing import get_args

import pytest
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.core_events import Crowns, Points
from pbm.rules.duelling.arms import Firing, Target, Until
from pbm.rules.events import Event
from pbm.rules.month import resolve
from pbm.rules.world import OpenChallenge
from tests.paris import EARLY, SURE, any_of, man, papers, paris
from tests.rules import scenes as s
from tests.rules.levee import COURT
from tests.rules.merits import ACCOUNTS, MERITS
from tests.rules.salon import PHILLIPS, SOCIETY, soldier, war, weeks
from tests.rules.test_21_tournament import ENTER
from tests.rules.test_court_properties import months as months_at_court
from tests.rules.test_society_properties import months

PISTOLS = o.Terms(pistols=o.PistolTerms(Firing.SIMULTANEOUS, 10, Until.FIRST_BLOOD))


def scene(world, rules=SURE, **sent):
    return papers(world, sent, rules=rules), rules


def mistress_courted(**details):
    return s.cause(lady="Ninon", **details)


def quarrel(his=(), theirs=(), **cause):
    world = s.cast(causes=(mistress_courted(**cause),))
    return scene(world, A=[*s.LUNGER, *his], B=[*s.YIELDER, *theirs])


def scenes():
    armed = s.weapons(s.RAPIER, s.PISTOLS)
    yield quarrel([o.Seconds(("V",))])
    yield quarrel([o.Withdraw("B")])
    yield quarrel(theirs=[o.Refuse("A")])
    yield quarrel(theirs=[s.block(surrender=s.after(0))])
    yield quarrel(theirs=[o.Amendment("surrender", o.Block(surrender=any_of("UH")))])
    yield quarrel(theirs=[o.Clear.of(o.Block)])
    yield quarrel(theirs=[o.Choose("A", s.SABRE)], terms=o.Terms(swords=(s.RAPIER, s.SABRE)))
    for seed in "abcdef":  # An aim shows only when a ball strikes.
        sent = {"A": [s.WILLING, armed, o.Aim(Target.HEAD), o.Shots(1)], "B": [s.WILLING, armed]}
        yield papers(s.cast(causes=(mistress_courted(terms=PISTOLS),)), sent, seed=seed), SURE
    yield quarrel()[0], house_rules({"status": {"lost": -1}})
    yield scene(s.cast(causes=(mistress_courted(),)), A=[o.Seconds(("V",))], V=[o.Offer(("A",))])
    yield scene(s.cast(causes=(mistress_courted(due="1629-12"),)), A=[o.Challenge("B")])
    yield scene(s.cast(), A=[o.Challenge("B")], V=[o.Vote("against", 1)])
    waiting = OpenChallenge(number=1, challenger="A", challenged="B", arrived=EARLY)
    yield scene(s.cast(man("B", location=Location.DEAD), challenges=(waiting,)))
    yield scene(
        s.cast(man("B", 40, school=1), man("V", director=True)),
        A=weeks(o.Study(s.RAPIER), o.Exercise("strength"), o.Teach(), o.Visit("the theatre")),
        B=weeks(o.Teach(), o.Practise(s.RAPIER), o.Court("Ninon"), o.Pastime("fishing")),
        V=[o.Appoint("A", 1), o.FallbackWeek(1, o.Rest()), o.Note("Well?"), o.Press("Ho", "Hum")],
    )
    rivals = [man(f"R{n}") for n in range(12)]
    yield scene(paris(*rivals), **{one.id: s.court(1) for one in rivals})
    yield scene(paris(soldier()), war(death=1))
    guests = {"A": weeks(o.Attend(60)), "B": weeks(o.Attend())}  # January's feast is in week 1.
    yield scene(paris(man("A", crowns=900), man("B", crowns=900)), COURT, **guests)
    for field in ("A", "ABC"):  # February has a tournament.
        entries = {who: [ENTER] for who in field}
        yield scene(paris(*map(man, field), month="1630-02"), COURT, **entries)
    yield scene(
        paris(man("A", sl=20, club=PHILLIPS, crowns=900), man("B", sl=1)),
        SOCIETY,
        A=[*weeks(o.MyClub()), o.Guests(from_sl=1)],
        B=weeks(o.Toady("A")),
    )


@cache
def played():
    """The papers, the rules and the record of each month."""
    staged = [(made, rules, resolve(made, rules)) for made, rules in scenes()]
    at_random = [(made, SOCIETY, record) for seed in range(3) for made, record in months(seed)]
    at_court = [(made, COURT, one) for seed in range(3) for made, one in months_at_court(seed)]
    return staged + at_random + at_court


def test_every_event_merit_and_account_happens():
    events = [event for *_, record in played() for event in record.events]
    assert set(get_args(Event)) - {type(event) for event in events} == set()
    assert set(MERITS) - {one.merit for one in events if isinstance(one, Points)} == set()
    assert set(ACCOUNTS) - {one.account for one in events if isinstance(one, Crowns)} == set()


@pytest.mark.parametrize("kind", get_args(o.Order))
def test_some_month_goes_otherwise_without_the_order(kind):
    def matters(made, rules, record):
        rest = tuple(entry for entry in made.entries if not isinstance(entry.order, kind))
        if len(rest) == len(made.entries):
            return False
        return resolve(replace(made, entries=rest), rules).events != record.events

    assert any(matters(*month) for month in played())
