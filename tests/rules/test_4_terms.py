import pytest
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.honour.events import (
    Arming,
    CauseEnded,
    CauseHeld,
    ChallengeFailed,
    Counted,
    Duel,
    Ending,
)
from pbm.rules.papers import Notice
from pbm.rules.standing import Standing
from pbm.rules.world import Grounds
from tests.paris import RULES, man, paris, play
from tests.rules.scenes import (
    AYE,
    CUTLASS,
    DAGGER,
    FOIL,
    LUNGER,
    PISTOLS,
    RAPIER,
    SABRE,
    YIELDER,
    armed,
    cast,
    cause,
    court,
    duels,
    held,
    only,
    quarrel,
    visit,
    weapons,
)

MUSKETEER, GUARD = man("A", regiment="KM"), man("B", regiment="CG")
LOVER = man("A", mistress="Célimène")
MUTUAL = [cause("A", "B"), cause("B", "A")]


def terms(week=None, *swords, whom="B"):
    return o.Challenge(whom, o.Terms(week, swords))


def moved(world, who, location):
    men = world.characters
    return replace(world, characters=men | {who: replace(men[who], location=location)})


@pytest.mark.parametrize("answer", [[], [o.Refuse("A")]], ids=["fought", "declined"])
def test_4_1_two_men_fight_once_a_month_and_meeting_again_gives_no_cause(answer):
    record = quarrel(MUSKETEER, GUARD, orders={"A": visit(1, 3), "B": visit(1, 3) + answer})
    assert (duels(record), held(record)) == ([("AB", 1)], [])


def test_4_1_one_duel_settles_every_cause_between_them():
    orders = {"A": [terms(4), *visit(2)], "B": visit(2)}
    record = quarrel(MUSKETEER, GUARD, causes=MUTUAL, orders=orders)
    assert (duels(record), len(only(record).causes), held(record)) == ([("AB", 2)], 4, [])


def test_4_1_courting_his_mistress_afterwards_gives_cause_for_next_month():
    record = quarrel(LOVER, orders={"A": court(2), "B": court(2)})
    assert (duels(record), held(record)) == ([("AB", 1)], [("AB", Grounds.MISTRESS)])
    assert duels(play(record.after)) == [("AB", 1)]


def test_4_2_on_the_spot_each_uses_his_default_weapon():
    record = play(cast(MUSKETEER, GUARD), {"A": visit(3), "B": [*visit(3), weapons(DAGGER)]})
    duel = only(record)
    assert (duel.on_the_spot, duel.week, duel.place) == (True, 3, "the theatre")
    assert (armed(record), duel.arming) == ({"A": RAPIER, "B": DAGGER}, Arming.CARRIED)


@pytest.mark.parametrize(("meeting", "expected"), [(1, []), (4, [("AB", 4)])])
def test_4_2_so_do_men_who_meet_after_a_cause_arose_that_month(meeting, expected):
    record = play(cast(LOVER), {"A": visit(meeting), "B": visit(meeting) + court(2)})
    assert duels(record) == expected


def test_4_2_but_an_older_cause_or_a_vote_waits_for_its_week():
    orders = {"A": [terms(3), *visit(1)], "B": visit(1)}
    for record in (quarrel(orders=orders), play(cast(), orders, late=AYE)):
        assert (duels(record), only(record).on_the_spot) == ([("AB", 3)], False)


def test_4_3_an_automatic_cause_is_due_next_month_on_terms_that_need_no_vote():
    january = play(cast(LOVER), {"B": court(1)})
    february = play(january.after, {"A": [terms(3, SABRE)]})
    assert (duels(january), duels(february), february.every(Counted)) == ([], [("AB", 3)], [])
    assert armed(february) == {"A": SABRE, "B": SABRE}


def test_4_3_otherwise_it_is_week_1_and_his_default_weapon_for_both():
    record = quarrel(man("A", regiment="RM"), man("B", regiment="DG"))
    assert (duels(record), armed(record)) == ([("AB", 1)], {"A": CUTLASS, "B": CUTLASS})


def test_4_3_terms_that_come_too_late_are_refused():
    record = quarrel(late={"A": [terms(3, SABRE)]})
    assert (duels(record), armed(record)) == ([("AB", 1)], {"A": FOIL, "B": FOIL})
    assert only(record, ChallengeFailed).who == "A"


def test_4_3_late_terms_do_not_undo_those_sent_in_time():
    assert duels(quarrel(orders={"A": [terms(2)]}, late={"A": [terms(4)]})) == [("AB", 2)]


def test_4_3_where_both_have_cause_the_earlier_challenge_stands():
    orders = {"B": [terms(2, DAGGER, whom="A")], "A": [terms(4, SABRE)]}
    record = play(cast(man("A", sl=9), causes=tuple(MUTUAL)), orders)
    assert (duels(record), armed(record)) == ([("BA", 2)], {"A": DAGGER, "B": DAGGER})


def test_4_3_so_it_does_where_both_were_upheld():
    orders = {"B": [terms(4, whom="A")], "A": [terms(2)]}
    record = play(cast(), orders, late={"V": [o.Vote("for", 1), o.Vote("for", 2)]})
    assert duels(record) == [("BA", 4)]


@pytest.mark.parametrize(("sl", "week", "parties"), [(5, 1, "AB"), (6, 1, "BA"), (6, 2, "AB")])
def test_4_3_with_no_challenge_the_older_cause_and_then_the_higher_level(sl, week, parties):
    record = quarrel(man("B", sl=sl), causes=[cause("A", "B"), cause("B", "A", week=week)])
    assert duels(record) == [(parties, 1)]


def test_4_3_in_the_month_in_which_cause_arises_a_challenge_is_an_ordinary_one():
    record = play(cast(LOVER), {"A": [terms(3)], "B": court(1)})
    assert (only(record, Counted).verdict, duels(record)) == ("voted down", [])
    assert held(record) == [("AB", Grounds.MISTRESS)]


@pytest.mark.parametrize(
    ("orders", "skills", "takes"),
    [
        ([o.Choose("A", DAGGER), weapons(SABRE)], {"sabre": 12}, DAGGER),
        ([o.Choose("V", DAGGER), o.Choose("A", CUTLASS)], {}, SABRE),
        ([weapons(FOIL, DAGGER, SABRE)], {"sabre": 12}, DAGGER),
        ([weapons(FOIL)], {"dagger": 10.25}, DAGGER),
        ([weapons(FOIL)], {}, SABRE),
    ],
)
def test_4_4_the_opponent_picks_between_two_swords(orders, skills, takes):
    record = quarrel(man("B", **skills), orders={"A": [terms(1, SABRE, DAGGER)], "B": orders})
    assert armed(record) == {"A": SABRE if takes is DAGGER else DAGGER, "B": takes}


@pytest.mark.parametrize(
    ("regiment", "orders", "expected"),
    [
        ("DG", [], SABRE),
        (None, [], FOIL),
        ("DG", [weapons(DAGGER, None)], DAGGER),
        ("RM", [weapons(None, DAGGER)], CUTLASS),
        (None, [weapons(None, DAGGER)], DAGGER),
        (None, [weapons(PISTOLS, RAPIER)], RAPIER),
        ("DG", [weapons(PISTOLS)], FOIL),
        (None, [weapons(None)], FOIL),
    ],
)
def test_4_5_the_default_weapon(regiment, orders, expected):
    assert Standing(orders).default_weapon(man("A", regiment=regiment), RULES) is expected


def test_4_6_without_notice_each_uses_his_own_weapon_in_the_week_named():
    record = quarrel(orders={"A": [terms(2, SABRE)], "B": [weapons(DAGGER)]}, notices=())
    assert (armed(record), only(record).arming) == ({"A": FOIL, "B": DAGGER}, Arming.UNWARNED)
    assert duels(record) == [("AB", 2)]


def test_4_6_the_default_weapon_is_the_one_that_the_ballot_told():
    record = quarrel(late={"A": [weapons(CUTLASS)]}, notices=(Notice("A", "B", RAPIER),))
    assert armed(record) == {"A": RAPIER, "B": RAPIER}


@pytest.mark.parametrize("who", "AB")
def test_4_7_the_front_holds_a_duel_over_to_week_1_with_its_weapons(who):
    january = quarrel(man(who, location=Location.FRONT), orders={"A": [terms(3, SABRE)]})
    assert (duels(january), only(january, CauseHeld).at_front) == ([], (who,))
    february = play(moved(january.after, who, Location.PARIS), {"A": [terms(4)]}, notices=())
    assert (duels(february), armed(february)) == ([("AB", 1)], {"A": SABRE, "B": SABRE})


@pytest.mark.parametrize(("away", "fought"), [(5, [("AB", 1)]), (6, [])])
def test_4_7_cause_lapses_at_the_end_of_the_sixth_month(away, fought):
    world, endings = cast(man("B", location=Location.FRONT), causes=(cause(),)), []
    for _ in range(away):
        record = play(world)
        world = record.after
        endings += [(record.month, one.ending) for one in record.every(CauseEnded)]
    assert endings == ([] if fought else [("1630-06", Ending.LAPSED)])
    assert duels(play(moved(world, "B", Location.PARIS))) == fought


def test_4_7_a_house_may_keep_cause_for_ever():
    rules = house_rules({"cause": {"lapse_months": 120_000}})
    assert len(quarrel(man("B", location=Location.FRONT), rules=rules).after.causes) == 1


def test_4_8_arranged_duels_go_oldest_cause_first_and_then_by_number():
    causes = (cause("E", "F", week=3), cause("G", "H", week=2), cause("I", "J", due="1629-12"))
    orders = {"C": [o.Challenge("D")], "A": [o.Challenge("B")]}
    votes = {"J": [o.Vote("for", 1), o.Vote("for", 2)]}
    record = play(paris(*map(man, "ABCDEFGHIJ"), causes=causes), orders, late=votes)
    assert [parties for parties, _ in duels(record)] == ["IJ", "GH", "EF", "CD", "AB"]


def test_4_8_duels_on_the_spot_go_by_the_higher_level_the_lower_and_the_ids():
    levels = {"A": 3, "B": 8, "C": 8, "D": 7, "E": 9, "F": 1, "G": 8, "H": 3}
    men = [man(who, sl=sl) for who, sl in levels.items()]
    orders = {who: court(1, lady=f"Lady {n // 2}") for n, who in enumerate(levels)}
    record = play(paris(*men), orders)
    assert ["".join(sorted(one.parties)) for one in record.every(Duel)] == ["EF", "CD", "AB", "GH"]


def test_4_8_a_man_killed_on_the_spot_fights_no_more():
    world = cast(MUSKETEER, man("V", regiment="KM"), man("B", regiment="CG", endurance=20))
    record = play(world, {"A": LUNGER + visit(1), "V": LUNGER + visit(1), "B": YIELDER + visit(1)})
    assert (duels(record), held(record)) == ([("AB", 1)], [])
