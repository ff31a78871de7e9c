"""What holds at court in every world, whatever the orders."""

import random
from collections import Counter, defaultdict
from functools import cache
from math import floor

import pytest
from msgspec.structs import replace

from pbm.common import codec
from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.core_events import Crowns
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.events import Attended, Engaged, FavoursGained, FavoursSpent, Rescue
from pbm.rules.court.orders import (
    Attend,
    Back,
    Bestow,
    Denounce,
    Oppose,
    Petition,
    ResignOffice,
    StandBy,
)
from pbm.rules.court.tournament_events import Crowned
from pbm.rules.events import Record
from pbm.rules.month import resolve
from pbm.rules.rulings import AwardPoints
from tests.paris import papers, paris
from tests.rules.levee import AIDE, DIRECTOR, GOVERNOR, REVELS, WAR, WATCH, courtier
from tests.rules.test_society_properties import IDS, letter

PAY = {WAR: 100, GOVERNOR: 70, DIRECTOR: 40, WATCH: 30, REVELS: 20, AIDE: 20}
PLUNDER = {"quarters": 0.25, "skirmish": 1, "siege": 2, "battle": 1}
# Every blow lands, and reckless men fall often enough for their comrades to go back for them.
COURT = house_rules({
    "swords": {"hit_min": 1, "hit_max": 1},
    "society": {"enabled": True, "conduct": {"reckless": {"death": 0.3}}},
    "court": {"enabled": True},
})  # fmt: skip


def intrigues(rng, world):
    """Mostly about the men who are before the King, as a player's would be."""
    matters = world.matters
    heard = [one.who for one in matters.petitions] + [one.accused for one in matters.denunciations]
    orders = [
        rng.choice([Back, Oppose])(rng.choice([*heard, rng.choice(IDS)]), rng.randint(1, 6)),
        Petition(rng.choice([*PAY, 1])),
        Denounce(rng.choice(IDS), "for taking bribes"),
        *(Bestow(one.who, one.post) for one in matters.petitions if one.post in PAY),
    ]
    sent = [one for one in orders if rng.random() < 0.5]
    if rng.random() < 0.05:
        sent.append(ResignOffice())
    return sent


def outings(rng, world):
    """The occasion, mostly in its own week, and a comrade who is at the front."""
    week = occasion_in(world.month, COURT).week
    attend = Attend(spending=rng.choice([0, 0, 60, 700]))
    soldiers = [one.id for one in world.living if not one.in_paris]
    orders = [
        o.Week(rng.choice([week, week, week, 1]), attend, rng.choice([None, o.Carouse()])),
        StandBy(rng.choice(soldiers or IDS)),
    ]
    return [one for one in orders if rng.random() < 0.7]


@cache
def months(seed):
    """The papers and the record of each of six months."""
    rng, played = random.Random(seed), []
    offices = dict(zip(IDS, (WAR, GOVERNOR, rng.choice([DIRECTOR, None]), AIDE), strict=False))
    men = [
        courtier(
            who, offices.get(who), f"1630-0{rng.randint(1, 9)}", sl=rng.randint(3, 15),
            crowns=rng.choice([0, 200, 3000]), expertise=rng.choice([10, 40]),
            constitution=rng.choice([2, 10, 10]),
            location=rng.choice([Location.PARIS, Location.PARIS, Location.FRONT]),
        )
        for who in IDS
    ]  # fmt: skip
    world = paris(*men)
    for n in range(6):
        sent = {
            one.id: letter(rng) + intrigues(rng, world) + outings(rng, world)
            for one in world.living
        }
        awards = tuple(AwardPoints(one.id, rng.choice([0, 20])) for one in world.living)
        made = papers(world, sent, seed=f"{seed} {n}", rulings=awards)
        played.append((made, resolve(made, COURT)))
        world = played[-1][1].after
    return played


def test_the_months_hold_occasions_tournaments_rescues_and_every_engagement():
    """Or the tests below would say nothing of them."""
    records = [record for seed in range(8) for _, record in months(seed)]
    events = [event for record in records for event in record.events]
    assert any(isinstance(one, Attended) and one.talk_of_the_town for one in events)
    assert any(isinstance(one, Crowned) for one in events)
    assert {one.saved for one in events if isinstance(one, Rescue)} == {True, False}
    assert {one.kind for one in events if isinstance(one, Engaged)} == set(PLUNDER)
    gifts = [(r, one) for r in records for one in r.every(Crowns) if one.account == "gift"]
    assert any(one.amount < 0 and not r.before.characters[one.who].in_paris for r, one in gifts)


@pytest.mark.parametrize("seed", range(8))
def test_crowns_are_made_and_lost_only_by_the_rules(seed):
    for _, record in months(seed):
        lines = defaultdict(list)
        for line in record.every(Crowns):
            lines[line.account].append(line)
        assert sum(line.amount for line in lines["gift"]) == 0
        for line in lines["occasion"]:
            least = 3 * record.before.characters[line.who].sl
            assert -line.amount in (least, max(least, 60), 700)
        fees, prizes = ([line.amount for line in lines[one]] for one in ("entry money", "prize"))
        assert set(fees) <= {-10} and len(fees) != 1
        assert prizes == ([100 - sum(fees)] if fees else [])
        for line in lines["plunder"]:
            [day] = record.every(Engaged)
            sums = [floor(30 * dice * PLUNDER[day.kind] + 0.5) for dice in range(2, 13)]
            assert day.won is not False and line.amount in sums


@pytest.mark.parametrize("seed", range(8))
def test_every_crown_is_accounted_for_and_no_purse_goes_below_0(seed):
    for _, record in months(seed):
        purses = {who: one.crowns for who, one in record.before.characters.items()}
        for line in record.every(Crowns):
            purses[line.who] += line.amount
            assert purses[line.who] >= 0 or line.account == "fee"  # Its subsidy is the next line.
        assert purses == {who: one.crowns for who, one in record.after.characters.items()}
        salaries = [line for line in record.every(Crowns) if line.account == "salary"]
        assert all(line.amount == PAY[line.about] for line in salaries)
        assert len({line.who for line in salaries}) == len(salaries)


@pytest.mark.parametrize("seed", range(8))
def test_every_favour_is_accounted_for_and_no_office_is_overfilled(seed):
    for _, record in months(seed):
        men = record.after.characters
        favours = {who: one.favours for who, one in record.before.characters.items()}
        for one in record.every(FavoursSpent | FavoursGained):
            favours[one.who] += one.gained if isinstance(one, FavoursGained) else -one.favours
            assert 0 <= favours[one.who] <= 6
        assert favours == {who: one.favours for who, one in men.items()}
        holders = [one for one in men.values() if one.office]
        assert all(one.alive and one.office_until > record.month for one in holders)
        counts = Counter(one.office for one in holders)
        assert all(count <= (2 if office == AIDE else 1) for office, count in counts.items())
        assert all(one.director == (one.office == DIRECTOR) for one in men.values())


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_roster_and_of_the_log_changes_nothing(seed):
    for made, record in months(seed):
        world = replace(made.world, characters=dict(reversed(made.world.characters.items())))
        entries = tuple(sorted(made.entries, key=lambda entry: entry.who, reverse=True))
        assert resolve(replace(made, world=world, entries=entries), COURT) == record
        assert codec.decode(codec.encode(record), Record) == record
