"""What holds at court in every world, whatever the orders."""

import random
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from pbm.common import codec
from pbm.rules.core_events import Crowns
from pbm.rules.court.events import FavoursGained, FavoursSpent
from pbm.rules.court.orders import Back, Bestow, Denounce, Oppose, Petition, ResignOffice
from pbm.rules.events import Record
from pbm.rules.month import resolve
from pbm.rules.rulings import AwardPoints
from tests.paris import papers, paris
from tests.rules.levee import AIDE, COURT, DIRECTOR, GOVERNOR, REVELS, WAR, WATCH, courtier
from tests.rules.test_society_properties import IDS, letter

PAY = {WAR: 100, GOVERNOR: 70, DIRECTOR: 40, WATCH: 30, REVELS: 20, AIDE: 20}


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
    return [one for one in orders if rng.random() < 0.5] + [ResignOffice()] * (rng.random() < 0.05)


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
        )
        for who in IDS
    ]  # fmt: skip
    world = paris(*men)
    for n in range(6):
        sent = {one.id: letter(rng) + intrigues(rng, world) for one in world.living}
        awards = tuple(AwardPoints(one.id, rng.choice([0, 20])) for one in world.living)
        made = papers(world, sent, seed=f"{seed} {n}", rulings=awards)
        played.append((made, resolve(made, COURT)))
        world = played[-1][1].after
    return played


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
