"""What holds in every world, whatever the orders."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pbm.common import codec
from pbm.rules.core_events import Crowns, Recovered
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.routines import CATCH_ALL
from pbm.rules.events import Record, WeekEvent
from pbm.rules.honour.events import Died, Duel
from pbm.rules.month import resolve
from pbm.rules.papers import Papers
from pbm.rules.schools.events import Learnt
from pbm.rules.world import pair
from tests.paris import RULES, season
from tests.rules import strategies as any_
from tests.rules.scenes import fight


def endurance_stays_between_nothing_and_full(record):
    for duel in record.every(Duel):
        assert all(0 <= side.after <= side.before <= side.full for side in duel.outcome.sides)
    for one in record.after.characters.values():
        assert 0 <= one.endurance <= one.full_endurance
        assert one.endurance or not one.alive


def no_pair_fights_twice(record):
    pairs = [pair(*duel.parties) for duel in record.every(Duel)]
    assert len(pairs) == len(set(pairs))


def nobody_seconds_both_sides(record):
    for duel in record.every(Duel):
        present = [*duel.parties, *(who for side in duel.attendance for who in side.seconds)]
        assert len(present) == len(set(present))
        assert all(record.before.characters[who].in_paris for who in present)


def nobody_acts_when_dead(record):
    dead = {who for who, one in record.before.characters.items() if not one.alive}
    for event in record.events:
        if isinstance(event, Duel):
            seconds = [who for side in event.attendance for who in side.seconds]
            assert dead.isdisjoint([*event.parties, *seconds])
        elif isinstance(event, WeekEvent | Crowns | Recovered | Learnt | Died):
            assert event.who not in dead
            dead |= {event.who} if isinstance(event, Died) else set()
    assert dead == {who for who, one in record.after.characters.items() if not one.alive}
    assert dead.isdisjoint(who for cause in record.after.causes for who in cause.pair)


def crowns_add_up(record):
    purses = Counter({who: one.crowns for who, one in record.before.characters.items()})
    for entry in record.every(Crowns):
        purses[entry.who] += entry.amount
    for who, one in record.after.characters.items():
        assert one.crowns == purses[who] >= 0


def expertise_stays_in_quarters(record):
    for one in record.after.characters.values():
        assert all(skill * 4 % 1 == 0 for skill in one.expertise.values())


def it_survives_storage(record):
    assert codec.decode(codec.encode(record), Record) == record


INVARIANTS = (
    endurance_stays_between_nothing_and_full,
    no_pair_fights_twice,
    nobody_seconds_both_sides,
    nobody_acts_when_dead,
    crowns_add_up,
    expertise_stays_in_quarters,
    it_survives_storage,
)


@given(any_.months())
def test_any_month_keeps_the_invariants(papers):
    record = resolve(papers, RULES)
    for holds in INVARIANTS:
        holds(record)


@pytest.mark.parametrize("seed", range(3))
def test_so_does_each_month_of_a_year(seed):
    records = [record for _, record in season(seed)]
    assert sum(len(record.every(Duel)) for record in records) > 12
    for record in records:
        for holds in INVARIANTS:
            holds(record)


@settings(max_examples=25)
@given(any_.months(), st.permutations(any_.IDS))
def test_neither_storage_nor_the_order_of_the_characters_changes_a_month(papers, order):
    stored = codec.decode(codec.encode(papers), Papers)
    men = stored.world.characters
    shuffled = replace(stored.world, characters={who: men[who] for who in order})
    again, record = resolve(replace(stored, world=shuffled), RULES), resolve(papers, RULES)
    assert codec.encode([again.events, again.after]) == codec.encode([record.events, record.after])


@given(any_.men("A"), any_.men("B"), any_.blocks, any_.blocks, any_.swords, any_.swords)
def test_7_9_every_duel_ends_at_the_first_surrender_or_death(a, b, his, theirs, mine, other):
    his, theirs = (replace(one, heading=CATCH_ALL) for one in (his, theirs))
    outcome = fight(his, theirs, a=a, b=b, swords=(mine, other), rules=RULES)
    over = [
        any(move.action is Action.SURRENDER or not move.endurance for move in both)
        for both in zip(*(side.fencing.moves for side in outcome.sides), strict=True)
    ]
    assert over.index(True) + 1 == len(over) <= min(a.endurance, b.endurance)
