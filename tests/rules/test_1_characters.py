import pytest

from pbm.rules import orders as o
from pbm.rules.characters import (
    DuellingRecord,
    Location,
    Tie,
    duelling_class,
    monthly_pay,
    players,
    seniority,
    tie,
)
from pbm.rules.core_events import Noted
from pbm.rules.honour.events import Died
from tests.paris import RULES, any_of, man, play
from tests.rules.scenes import (
    JANUARY,
    LUNGER,
    YIELDER,
    block,
    cast,
    cause,
    duels,
    only,
    quarrel,
    sheet,
)


@pytest.mark.parametrize(
    ("location", "alive", "in_paris"),
    [
        ("Paris", True, True),
        ("front", True, False),
        ("retired", False, False),
        ("dead", False, False),
    ],
)
def test_1_1_where_a_man_may_be(location, alive, in_paris):
    one = man("A", location=Location(location))
    assert (one.alive, one.in_paris) == (alive, in_paris)


def test_1_1_a_retired_man_counts_as_dead():
    record = quarrel(man("B", location=Location.RETIRED, regiment="KM"))
    assert (duels(record), record.after.causes, sheet(record, "B").crowns) == ([], (), 100)


def test_1_1_men_who_share_any_address_have_one_player():
    men = [
        man("A", emails=("one@example.org",)),
        man("B", emails=("two@example.org",)),
        man("C", emails=("ONE+paris@example.org", "two@example.org")),
        man("D"),
        man("E", emails=()),
    ]
    assert [[one.id for one in his] for his in players(men)] == [["A", "B", "C"], ["D"]]


def test_1_2_full_endurance_is_strength_times_constitution_give_or_take():
    assert man("A", strength=12, constitution=9).full_endurance == 108
    assert man("A", strength=12, constitution=9, extra_endurance=-8).full_endurance == 100


@pytest.mark.parametrize(
    ("strength", "endurance", "under"),
    [(10, 45, False), (10, 44, True), (9, 41, False), (9, 40, True)],
)
def test_1_2_under_half(strength, endurance, under):
    assert man("A", strength=strength, constitution=9, endurance=endurance).under_half is under


def test_1_2_endurance_stops_at_nothing_and_there_he_is_dead():
    record = quarrel(man("B", endurance=15))
    assert (sheet(record, "B").endurance, sheet(record, "B").location) == (0, Location.DEAD)
    assert only(record, Died) == Died("B", 1, "A", (), rule="1.2")


@pytest.mark.parametrize(
    ("full", "expected"),
    [
        (9, 1), (60, 1), (61, 2), (85, 2), (86, 3), (110, 3), (111, 4), (135, 4), (136, 5),
        (170, 5), (171, 6),
    ],
)  # fmt: skip
def test_1_3_class_follows_full_endurance_and_not_wounds(full, expected):
    assert duelling_class(man("A", strength=1, constitution=full, endurance=1), RULES) == expected


def test_1_3_the_record_keeps_the_strength_that_a_wounded_man_learns():
    a, b = only(quarrel(man("A", strength=13))).outcome.sides
    assert (a.strength, b.before - b.after) == (13, 26)


def test_1_4_ranks_rise_in_this_order():
    codes = ["Pte", "Sub", "Cap", "Maj", "LtC", "Col", "BrG", "LtG", "Gen", "FM"]
    levels = [seniority(man("A", rank=code), RULES) for code in [None, *codes]]
    assert (levels, RULES.lowest_rank) == (list(range(11)), "Pte")


FRIENDS = "RFG-KM DG-GDMD QOC-CPC ALC-RM PM-27M 13F-53F PLLD-69A 4A-GAS"
ENEMIES = "CG-KM DG-QOC ALC-GDMD CPC-53F RM-69A PM-4A 13F-27M PLLD-GAS"


def test_1_5_friendship_and_enmity_are_mutual():
    expected = {frozenset([code]): Tie.SAME for code in RULES.regiments}
    for kind, pairs in ((Tie.FRIEND, FRIENDS), (Tie.ENEMY, ENEMIES)):
        expected |= {frozenset(two.split("-")): kind for two in pairs.split()}
    for ours in RULES.regiments:
        for theirs in RULES.regiments:
            found = tie(man("A", regiment=ours), man("B", regiment=theirs), RULES)
            assert found is expected.get(frozenset([ours, theirs]), Tie.NONE), (ours, theirs)


def test_1_5_two_civilians_are_not_of_one_regiment():
    assert tie(man("A"), man("B"), RULES) is Tie.NONE


@pytest.mark.parametrize(
    ("regiment", "rank", "pay"),
    [
        (None, None, 0), ("RFG", "Pte", 12), ("RFG", "Sub", 16), ("CG", "Sub", 14),
        ("KM", "Sub", 14), ("DG", "Sub", 14), ("QOC", "Sub", 10), ("RM", "Cap", 12),
        ("PM", "Maj", 14), ("GAS", "LtC", 16), ("KM", "Col", 28), ("KM", "BrG", 30),
        (None, "LtG", 35), ("GAS", "Gen", 40), (None, "FM", 45),
    ],
)  # fmt: skip
def test_1_5_pay(regiment, rank, pay):
    assert monthly_pay(man("A", regiment=regiment, rank=rank), RULES) == pay


def test_1_6_status_is_reported_and_the_level_is_left_to_the_gm():
    record = quarrel()
    assert (record.status_points(), sheet(record).sl) == ({"A": 2, "B": 0, "V": 0}, 5)


def test_1_6_notes_reach_the_gm():
    record = play(cast(), {"A": [o.Note("I should like a horse.")]})
    assert only(record, Noted) == Noted("A", "I should like a horse.", rule="1.6")


BEFORE = DuellingRecord(won=2, lost=1, streak=2)
TOGETHER = [block("Sur")]


@pytest.mark.parametrize(
    ("b", "orders", "winner", "loser"),
    [
        ({}, {}, DuellingRecord(3, 1, streak=3), DuellingRecord(2, 2, streak=-1)),
        (
            {"endurance": 5},
            {},
            DuellingRecord(3, 1, killed=1, streak=3),
            DuellingRecord(2, 2, streak=-1),
        ),
        (
            {},
            {"B": [o.Refuse("A")]},
            DuellingRecord(3, 1, streak=3),
            DuellingRecord(2, 1, declined=1),
        ),
        (
            {"endurance": 40},
            {"B": [o.Decline(any_of("UH"))]},
            BEFORE,
            DuellingRecord(2, 1, declined=1, streak=2),
        ),
        (
            {},
            {"A": TOGETHER, "B": TOGETHER},
            DuellingRecord(2, 1, drawn=1),
            DuellingRecord(2, 1, drawn=1),
        ),
    ],
)
def test_1_6_the_duelling_record(b, orders, winner, loser):
    record = quarrel(man("A", record=BEFORE), man("B", record=BEFORE, **b), orders=orders)
    assert (sheet(record, "A").record, sheet(record, "B").record) == (winner, loser)


def test_1_6_a_feud_is_counted_from_month_to_month():
    feuds, seen = (), []
    for month in (JANUARY, "1630-02", "1630-04"):
        world = cast(month=month, causes=(cause(due=month),), feuds=feuds)
        feuds = play(world, {"A": LUNGER, "B": YIELDER}).after.feuds
        seen += [(feud.winner, feud.count, feud.months_running) for feud in feuds]
    assert seen == [("A", 1, 1), ("A", 2, 2), ("A", 3, 1)]
