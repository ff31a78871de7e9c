"""The GM's rulings."""

import pytest

from pbm.rules import orders as o
from pbm.rules import rulings as gm
from pbm.rules.characters import Location
from pbm.rules.core_events import Points, Printed
from pbm.rules.duelling.arms import Firing, Until
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.routines import Heading
from pbm.rules.honour.events import Arming, CauseEnded, Counted, Died, Duel, Ending
from pbm.rules.standing import Fit
from pbm.rules.world import Grounds
from tests.paris import man, play
from tests.rules.scenes import (
    AYE,
    DAGGER,
    PISTOLS,
    SABRE,
    WILLING,
    actions,
    armed,
    block,
    cast,
    cause,
    duels,
    held,
    only,
    points,
    quarrel,
    sheet,
    visit,
    weapons,
)

CHALLENGE = {"A": [o.Challenge("B")]}
GRANT, VOID = gm.GrantCause("A", "B"), gm.VoidPair("B", "A")
AT_DAWN = o.Terms(pistols=o.PistolTerms(Firing.SIMULTANEOUS, 15, Until.WOUNDING))


def test_3_2_cause_granted_arises_at_the_months_end_and_is_due_in_the_next():
    january = play(cast(), {"A": visit(4), "B": visit(4)}, rulings=(GRANT, GRANT))
    assert (duels(january), held(january)) == ([], [("AB", Grounds.GRANTED)])
    assert duels(play(january.after, {"A": [o.Challenge("B", o.Terms(3))]})) == [("AB", 3)]


def test_3_2_no_cause_is_granted_against_the_dead():
    assert held(play(cast(man("B", location=Location.DEAD)), rulings=(GRANT,))) == []


def test_a_void_ends_a_pairs_causes_old_and_new_and_says_so_once():
    men = man("A", regiment="KM"), man("B", regiment="CG")
    record = quarrel(*men, orders={"A": visit(1, 2), "B": visit(1, 2)}, rulings=(VOID,))
    assert (duels(record), held(record)) == ([], [])
    assert [
        (one.cause.holder, one.cause.grounds, one.ending) for one in record.every(CauseEnded)
    ] == [
        ("A", Grounds.MISTRESS, Ending.VOIDED),
        ("A", Grounds.REGIMENTS, Ending.VOIDED),
        ("B", Grounds.REGIMENTS, Ending.VOIDED),
    ]


def test_a_void_leaves_the_vote():
    upheld = play(cast(), CHALLENGE, late=AYE, rulings=(VOID,))
    assert (only(upheld, Counted).verdict, duels(upheld)) == ("upheld", [])
    assert only(upheld, CauseEnded).ending is Ending.VOIDED
    assert points(play(cast(), CHALLENGE, rulings=(VOID,))) == {"A": -2}


@pytest.mark.parametrize(
    ("rulings", "expected"), [((VOID, GRANT), [("AB", Grounds.GRANTED)]), ((GRANT, VOID), [])]
)
def test_of_a_void_and_a_grant_the_later_stands(rulings, expected):
    record = quarrel(rulings=rulings)
    assert (duels(record), held(record)) == ([], expected)


@pytest.mark.parametrize(
    ("votes", "upheld", "expected"),
    [({}, True, (0, "upheld", 1)), (AYE, False, (1, "voted down", 0))],
)
def test_3_6_the_gm_settles_a_vote_whatever_the_tally(votes, upheld, expected):
    rulings = gm.SettleVote(1, not upheld), gm.SettleVote(1, upheld)
    record = play(cast(), CHALLENGE, late=votes, rulings=rulings)
    count = only(record, Counted)
    assert (count.yes, count.verdict, len(duels(record)), count.ruled) == (*expected, True)


def test_3_4_even_one_that_would_be_held_over():
    record = play(cast(), late=CHALLENGE, rulings=(gm.SettleVote(1, True),))
    assert (duels(record), record.after.challenges) == ([("AB", 1)], ())


@pytest.mark.parametrize(
    ("ruled", "week", "pair"),
    [
        ([o.Terms(3)], 3, (DAGGER, DAGGER)),
        ([o.Terms(swords=(SABRE,))], 2, (SABRE, SABRE)),
        ([o.Terms(4, (SABRE,)), o.Terms(3)], 3, (SABRE, SABRE)),
        ([o.Terms(4, (SABRE,)), AT_DAWN], 4, (PISTOLS, PISTOLS)),
        ([o.Terms(swords=(DAGGER, SABRE))], 2, (DAGGER, SABRE)),
    ],
)
def test_4_3_ruled_terms_change_only_what_they_name(ruled, week, pair):
    orders = {"A": [o.Challenge("B", o.Terms(2, (DAGGER,)))], "B": [weapons(SABRE)]}
    record = quarrel(orders=orders, rulings=tuple(gm.SetTerms("B", "A", one) for one in ruled))
    assert (duels(record), tuple(armed(record).values())) == ([("AB", week)], pair)


def test_4_6_ruled_terms_need_no_notice_and_no_consent():
    record = quarrel(rulings=(gm.SetTerms("A", "B", AT_DAWN),), notices=())
    assert (only(record).arming, only(record).outcome.gunplay.terms) == (
        Arming.RULED,
        AT_DAWN.pistols,
    )


def test_7_11_the_gm_picks_a_block():
    orders = {"B": [block("P-Sur", heading=Heading(SABRE))]}
    outcome = only(quarrel(orders=orders, rulings=(gm.PickBlock("B", Heading(SABRE)),))).outcome
    assert (actions(outcome, 1), outcome.sides[1].fencing.fit) == ("P Sur", Fit.RULED)


def test_8_3_the_gm_plays_the_fool_on_a_mans_next_shot_only():
    rulings = gm.SetTerms("A", "B", AT_DAWN), gm.SetTerms("A", "V", AT_DAWN), gm.PlayFool("A")
    record = quarrel(
        man("A", constitution=99),
        causes=[cause("A", "B"), cause("A", "V")],
        orders={"V": [WILLING]},
        rulings=rulings,
    )
    shots = [shot for duel in record.every(Duel) for shot in duel.outcome.gunplay.shots]
    assert (len(duels(record)), shots[0].by, shots[0].result) == (2, "A", "jam")
    assert [shot for shot in shots if shot.ruled] == shots[:1]


def test_a_man_spared_loses_and_lives_with_one_endurance():
    record = quarrel(man("B", constitution=2), rulings=(gm.Spare("B"),))
    spared = only(record).outcome.sides[1]
    assert (spared.end, spared.after, points(record)) == (End.SPARED, 1, {"A": 2})
    assert (sheet(record, "B").alive, record.every(Died)) == (True, [])


def test_sparing_a_man_who_would_have_lived_changes_nothing():
    assert quarrel(rulings=(gm.Spare("B"),)) == quarrel()


def test_the_gm_awards_points():
    record = play(cast(), rulings=(gm.AwardPoints("A", 4, "a fine ode"), gm.AwardPoints("A", -1)))
    assert (points(record), record.every(Points)[0].why) == ({"A": 3}, "a fine ode")


def test_the_gm_spikes_one_mans_item():
    orders = {"A": [o.Press("Hats", "Too wide.")], "B": [o.Press("Hats", "Wider still.")]}
    printed = play(cast(), orders, rulings=(gm.Spike("A", "Hats"),)).every(Printed)
    assert [(item.who, item.spiked) for item in printed] == [("A", True), ("B", False)]
