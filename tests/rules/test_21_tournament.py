"""The tournament (21.3, 21.4). February's is in the second week."""

from collections import Counter

import pytest

from pbm.rules import orders as o
from pbm.rules.core_events import Crowns, Points
from pbm.rules.court.orders import Attend
from pbm.rules.court.tournament_events import Crowned, Fenced, HadBye, Unopposed
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.routines import Fact, Is
from pbm.rules.honour.events import Duel
from tests.paris import choice, man, paris, play
from tests.rules.levee import COURT

ENTER = o.Week(2, Attend())
ALWAYS = ((Is(Fact.ALWAYS),),)


def by(routine, **more):
    return [ENTER, o.Block(initial=choice(routine), default=choice(routine), **more)]


def tournament(*men, seed="seed", **sent):
    orders = {one.id: [ENTER] for one in men} | sent
    return play(paris(*men, month="1630-02"), orders, rules=COURT, seed=seed)


def total(record, kind, who):
    his = [one for one in record.every(kind) if one.who == who]
    return sum(one.amount for one in his if one.rule in ("21.3", "21.4"))


def sides(record):
    (bout,) = record.every(Fenced)
    return {side.who: side for side in bout.outcome.sides}


def test_21_3_every_man_is_fresh_and_of_one_build_and_no_wound_lasts():
    weak, giant = man("A", strength=3, constitution=3), man("B", strength=18, constitution=18)
    record = tournament(weak, giant, A=by("L"), B=by("X"))
    # Each lunge costs 11 × 2, and the third leaves 55, which is under half of 121.
    assert {who: side.after for who, side in sides(record).items()} == {"A": 121, "B": 55}
    after = record.after.characters
    assert (after["B"].endurance, after["B"].strength) == (324, 18)


def test_21_3_nobody_declines_surrenders_or_throws():
    coward = [*by("Sur-T", surrender=ALWAYS), o.Decline(ALWAYS), o.Refuse("A")]
    moves = sides(tournament(man("A"), man("B"), A=by("L"), B=coward))["B"].fencing.moves
    assert len(moves) > 3
    assert not {move.action for move in moves} & {Action.SURRENDER, Action.THROW}


def test_21_3_fatigue_ends_it_and_level_men_go_by_expertise_and_then_by_lot():
    def champions(expertise):
        men, idle = (man("A", rapier=expertise), man("B")), {"A": by("X"), "B": by("X")}
        return {tournament(*men, seed=str(n), **idle).every(Crowned)[0].who for n in range(10)}

    assert champions(10.5) == {"A"}
    assert champions(10) == {"A", "B"}


def test_21_3_enemies_do_not_meet_there_and_nothing_is_learnt_or_recorded():
    men = man("A", regiment="KM"), man("B", regiment="CG")
    record = tournament(*men, A=by("L"), B=by("X"))
    winner = record.after.characters["A"]
    assert not record.every(Duel)
    assert (winner.expertise, winner.record) == (men[0].expertise, men[0].record)


@pytest.mark.parametrize("size", [2, 3, 5, 8, 17])
def test_21_4_all_but_the_champion_lose_once_and_the_money_adds_up(size):
    men = [man(f"M{n}") for n in range(size)]
    record = tournament(*men)
    bouts, (crowned,) = record.every(Fenced), record.every(Crowned)
    assert sorted([crowned.who, *(one.loser for one in bouts)]) == sorted(one.id for one in men)
    wins = Counter(one.winner for one in bouts)
    for one in men:
        champion = one.id == crowned.who
        assert total(record, Points, one.id) == 2 * wins[one.id] + (4 if champion else 0)
        assert total(record, Crowns, one.id) == (100 + 10 * size if champion else 0) - 10
    byes = {(one.who, one.round) for one in record.every(HadBye)}
    assert not any((who, number + 1) in byes for who, number in byes)
    assert tournament(*reversed(men)).events == record.events


def test_21_4_a_lone_entrant_idles_and_pays_nothing():
    second_choice = o.Week(2, Attend(), otherwise=o.Rest())
    record = tournament(man("A"), man("B", crowns=9), A=[second_choice])
    assert [one.who for one in record.every(Unopposed)] == ["A"]
    assert not any(getattr(one, "instead", False) for one in record.events)
    assert not record.every(Crowned)
    assert total(record, Crowns, "A") == 0
