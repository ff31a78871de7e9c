import pytest
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.honour.events import (
    CauseArose,
    CauseEnded,
    ChallengeVoided,
    Counted,
    Duel,
    Ending,
    Verdict,
)
from pbm.rules.world import Grounds
from tests.paris import man, play
from tests.rules.scenes import (
    AYE,
    FOIL,
    LUNGER,
    YIELDER,
    cast,
    cause,
    court,
    duels,
    held,
    only,
    points,
    quarrel,
    visit,
)

MUSKETEER, GUARD = man("A", regiment="KM"), man("B", regiment="CG")
CHALLENGE = {"A": [o.Challenge("B", o.Terms(2), "for his hat")]}
FOR, AGAINST = o.Vote("for", 1), o.Vote("against", 1)


def arisen(record):
    causes = [event.cause for event in record.every(CauseArose)]
    return [(one.holder + one.against, one.grounds) for one in causes]


def tally(record):
    count = only(record, Counted)
    return count.yes, count.no, count.verdict


@pytest.mark.parametrize(
    ("his", "theirs", "meet"),
    [
        (o.Visit("Hunter's"), o.Visit("Hunter's"), True),
        (o.Visit("Hunter's"), o.Pastime("dine at Hunter's", "Hunter's"), True),
        (o.Court("Célimène"), o.Court("Célimène"), True),
        (o.Court("Célimène"), o.Court("celimene"), True),
        (o.Visit("Hunter's"), o.Visit("the court"), False),
        (o.Court("Célimène"), o.Court("Arsinoé"), False),
        (o.Practise(FOIL), o.Practise(FOIL), False),
        (o.Study(), o.Study(), False),
        (o.Rest(), o.Rest(), False),
        (o.Pastime("fish"), o.Pastime("fish"), False),
    ],
)
def test_3_1_men_meet_at_a_place_or_at_a_ladys(his, theirs, meet):
    record = play(cast(MUSKETEER, GUARD), {"A": [o.Week(2, his)], "B": [o.Week(2, theirs)]})
    assert duels(record) == [("AB", 2)] * meet


def test_3_1_but_only_in_the_same_week():
    assert arisen(play(cast(MUSKETEER, GUARD), {"A": visit(1, 3), "B": visit(2, 4)})) == []


@pytest.mark.parametrize(
    ("b", "expected"),
    [
        (GUARD, [("AB", Grounds.REGIMENTS), ("BA", Grounds.REGIMENTS)]),
        (replace(GUARD, emails=()), []),
        (man("B", regiment="DG"), []),
    ],
)
def test_3_2_two_players_men_of_enemy_regiments(b, expected):
    assert arisen(play(cast(MUSKETEER, b), {"A": visit(1), "B": visit(1)})) == expected


@pytest.mark.parametrize(
    ("mine", "his", "sl", "offended"),
    [
        ("Baron", None, 9, True),
        ("Baron", None, 8, False),
        ("Baron", "Duc", 12, False),
        (None, None, 12, False),
    ],
)
def test_3_2_a_noble_and_a_commoner_four_levels_above_him(mine, his, sl, offended):
    world = cast(man("A", title=mine), man("B", title=his, sl=sl))
    record = play(world, {"A": visit(1), "B": visit(1)})
    assert arisen(record) == [("AB", Grounds.UPSTART)] * offended


def test_3_2_rivals_for_a_lady():
    record = play(cast(), {"A": court(3), "B": court(3)})
    assert arisen(record) == [("AB", Grounds.RIVALS), ("BA", Grounds.RIVALS)]
    assert only(record).lady == "Célimène"


def test_3_2_her_lover_has_cause_met_or_not_and_once():
    record = play(cast(man("A", mistress="Célimène")), {"A": court(1), "B": court(2, 3)})
    assert (duels(record), held(record)) == ([], [("AB", Grounds.MISTRESS)])


def test_3_2_her_lover_is_no_rival():
    record = play(cast(man("A", mistress="Célimène")), {"A": court(1), "B": court(1)})
    assert (arisen(record), duels(record)) == ([("AB", Grounds.MISTRESS)], [("AB", 1)])


def test_3_2_rivals_for_a_third_mans_mistress_offend_him_and_each_other():
    record = play(
        cast(man("V", mistress="Célimène")), {"A": [*court(1), *LUNGER], "B": [*court(1), *YIELDER]}
    )
    assert duels(record) == [("AB", 1)]
    assert held(record) == [("VA", Grounds.MISTRESS), ("VB", Grounds.MISTRESS)]


def test_3_2_a_dead_lover_takes_no_offence():
    world = cast(man("A", mistress="Célimène", location=Location.DEAD))
    assert arisen(play(world, {"B": court(1)})) == []


def test_3_3_a_second_challenge_replaces_the_terms_and_keeps_the_number():
    sent = [o.Challenge("B", o.Terms(2), number=1), o.Challenge("B", o.Terms(4), number=2)]
    record = play(cast(), {"A": sent}, late=AYE)
    assert (only(record, Counted).challenge.number, duels(record)) == (1, [("AB", 4)])


def test_3_3_challenges_are_counted_by_number():
    record = play(cast(), {"V": [o.Challenge("A")], "A": [o.Challenge("V"), o.Challenge("B")]})
    counted = [event.challenge for event in record.every(Counted)]
    assert [(one.number, one.challenger + one.challenged) for one in counted] == [
        (1, "VA"),
        (2, "AV"),
        (3, "AB"),
    ]


def test_3_3_a_challenge_withdrawn_costs_nothing():
    record = play(cast(), {"A": [o.Challenge("B"), o.Withdraw("B")]})
    assert (record.every(Counted), points(record)) == ([], {})


@pytest.mark.parametrize("order", [o.Withdraw("B"), o.Challenge("B", o.Terms(4))])
def test_3_3_once_announced_it_stands_as_printed(order):
    february = play(cast(), late=CHALLENGE).after
    assert duels(play(february, {"A": [order]}, late=AYE)) == [("AB", 2)]


def test_3_3_he_may_waive_an_automatic_cause_before_the_deadline():
    record = quarrel(orders={"A": [o.Withdraw("B")]})
    assert (duels(record), held(record)) == ([], [])
    assert only(record, CauseEnded).ending is Ending.WAIVED


def test_3_3_but_not_after_it_nor_anothers_nor_one_upheld_by_vote():
    assert duels(quarrel(late={"A": [o.Withdraw("B")]})) == [("AB", 1)]
    assert duels(quarrel(orders={"B": [o.Withdraw("A")]})) == [("AB", 1)]
    upheld = [cause(grounds=Grounds.VOTE)]
    assert duels(quarrel(causes=upheld, orders={"A": [o.Withdraw("B")]})) == [("AB", 1)]


@pytest.mark.parametrize(
    "sent",
    [{"late": CHALLENGE | AYE}, {"orders": CHALLENGE, "late": AYE, "announced": frozenset()}],
    ids=["sent late", "announced late"],
)
def test_3_4_a_challenge_is_held_over_without_its_votes(sent):
    january = play(cast(), **sent)
    assert (tally(january), duels(january), points(january)) == ((0, 0, Verdict.HELD_OVER), [], {})
    assert duels(play(january.after, AYE)) == [("AB", 2)]
    assert tally(play(january.after)) == (0, 0, Verdict.VOTED_DOWN)


@pytest.mark.parametrize(
    ("voter", "counts"),
    [
        ({}, True),
        ({"regiment": "CG"}, True),
        ({"location": Location.FRONT}, True),
        ({"regiment": "KM"}, False),
        ({"regiment": "RFG"}, False),
        ({"regiment": "DG"}, False),
        ({"regiment": "GDMD"}, False),
        ({"location": Location.DEAD}, False),
        ({"emails": ("b@example.org",)}, False),
        ({"emails": ()}, False),
    ],
)
def test_3_5_who_has_a_vote(voter, counts):
    world = cast(MUSKETEER, man("B", regiment="DG"), man("V", **voter))
    assert only(play(world, CHALLENGE, late=AYE), Counted).yes == counts


def test_3_5_the_parties_have_none():
    assert tally(play(cast(), CHALLENGE, late={"A": [FOR], "B": [AGAINST]}))[:2] == (0, 0)


@pytest.mark.parametrize(("other", "yes"), [(Location.PARIS, 0), (Location.DEAD, 1)])
def test_3_5_any_living_man_of_his_may_cost_a_player_his_vote(other, yes):
    world = cast(MUSKETEER, man("W", emails=("v@example.org",), regiment="RFG", location=other))
    assert only(play(world, CHALLENGE, late=AYE), Counted).yes == yes


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ({"V": [FOR], "W": [FOR]}, (1, 0)),
        ({"W": [FOR], "V": [AGAINST]}, (0, 1)),
        ({"V": [AGAINST, FOR]}, (1, 0)),
        ({"V": [FOR, o.Vote("for", 1, ("A", "B"))]}, (1, 0)),
        ({"V": [FOR, o.Vote("abstain", 1)]}, (0, 0)),
        ({"V": [FOR], "W": [o.Clear("Vote")]}, (0, 0)),
        ({"V": [FOR, o.Vote("against", 9)]}, (1, 0)),
    ],
)
def test_3_5_a_player_has_one_vote_and_his_last_stands(votes, expected):
    world = cast(man("W", emails=("v@example.org",)))
    assert tally(play(world, CHALLENGE, late=votes))[:2] == expected


@pytest.mark.parametrize("who", "AB")
def test_3_5_a_challenge_is_void_at_no_cost_if_a_party_is_dead(who):
    record = play(cast(man(who, location=Location.DEAD)), CHALLENGE)
    assert (len(record.every(ChallengeVoided)), record.every(Counted), points(record)) == (
        1,
        [],
        {},
    )


def test_3_5_so_is_one_held_over_if_he_dies_that_month():
    record = quarrel(man("B", endurance=10), late={"V": [o.Challenge("B")]})
    assert (only(record, ChallengeVoided).challenge.challenger, record.after.challenges) == (
        "V",
        (),
    )


@pytest.mark.parametrize(
    ("yes", "no", "upheld"),
    [(1, 0, True), (2, 1, True), (1, 1, False), (0, 0, False), (1, 2, False)],
)
def test_3_6_more_for_than_against_or_it_costs_two_points(yes, no, upheld):
    votes = {f"V{n}": [vote] for n, vote in enumerate([FOR] * yes + [AGAINST] * no)}
    orders = {"A": CHALLENGE["A"] + LUNGER, "B": YIELDER}
    record = play(cast(*map(man, votes)), orders, late=votes)
    assert tally(record) == (yes, no, Verdict.UPHELD if upheld else Verdict.VOTED_DOWN)
    assert points(record) == {"A": 2 if upheld else -2}
    assert [duel.causes[0].grievance for duel in record.every(Duel)] == ["for his hat"] * upheld
