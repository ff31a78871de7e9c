"""Section 20: offices, petitions and denunciations."""

import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.court.orders import Back, Bestow, Denounce, Oppose, Petition, ResignOffice
from pbm.rules.world import Grounds
from tests.rules.levee import (
    AIDE,
    DIRECTOR,
    GOVERNOR,
    REVELS,
    WAR,
    WATCH,
    answers,
    courtier,
    month,
    printed,
    rebuffs,
    then,
)
from tests.rules.salon import accounts, each, earned
from tests.rules.scenes import held, sheet

A, B, C = map(courtier, "ABC")
TEACHES = o.Week(1, o.Teach())


def test_20_1_a_place_lost_by_disgrace_is_free_for_that_months_petitions():
    due = printed(("B", "A", REVELS), C=REVELS)
    record = month(courtier("A", REVELS), B, C, due=due, B=[Oppose("A", 2)], C=[Back("C", 3)])
    assert each(record, "office") == [None, None, REVELS]


def test_20_1_a_new_director_makes_his_appointments_that_month():
    sent = {"A": [Back("A", 6), o.Appoint("B", 1)], "B": [Back("A"), TEACHES]}
    men = courtier("A", sl=12, title="Baron"), courtier("B", expertise=40)
    record = month(*men, due=printed(A=DIRECTOR), **sent)
    assert sheet(record).director and sheet(record, "B").school == 1


def test_20_1_a_man_at_the_front_takes_part():
    record = month(courtier("A", location=Location.FRONT), due=printed(A=AIDE), A=[Back("A", 2)])
    assert answers(record) == {"A": "granted"}


def test_20_2_an_office_pays_from_the_month_that_it_is_won_and_for_twelve():
    record = month(A, due=printed(A=REVELS), A=[Back("A", 3)])
    assert (accounts(record)["salary"], earned(record)) == (20, {"office": 3})
    assert sheet(record).office_until == "1630-12"


def test_20_2_a_term_ends_after_its_last_months_favours():
    record = month(courtier("A", WAR, until="1630-01", favours=0))
    assert (sheet(record).office, sheet(record).favours) == (None, 2)
    assert (accounts(record)["salary"], earned(record)) == (100, {"office": 9})


def test_20_2_a_man_who_resigns_has_nothing_of_it_that_month():
    record = month(courtier("A", WAR), B, A=[ResignOffice()], B=[ResignOffice()])
    assert sheet(record).office is None and "salary" not in accounts(record)
    assert rebuffs(record) == [("B", "no office")]


def test_20_2_a_sitting_director_begins_a_term_and_has_only_the_tables_sp():
    record = month(courtier("A", director=True))
    assert (sheet(record).office, sheet(record).office_until) == (DIRECTOR, "1630-12")
    assert earned(record) == {"office": 5}


def test_20_2_a_director_keeps_the_term_that_the_gm_gave_him():
    record = month(courtier("A", director=True, office_until="1630-03"))
    assert sheet(record).office_until == "1630-03"


def test_20_2_the_king_picks_no_director():
    assert not sheet(month(courtier("A", sl=15, title="Comte"))).director


@pytest.mark.parametrize(("living", "refused"), [(12, [("B", "not open")]), (13, [])])
def test_20_2_the_lesser_offices_grow_with_paris(living, refused):
    crowd = [courtier(f"M{n}") for n in range(living - 2)]
    assert rebuffs(month(courtier("A", REVELS), B, *crowd, B=[Petition(REVELS)])) == refused


def test_20_3_a_petition_is_printed_and_decided_next_month_whatever_becomes_of_his_sl():
    first = month(A, A=[Petition(REVELS), Back("A", 3)])
    assert (answers(first), first.after.matters) == ({}, printed(A=REVELS))
    assert (sheet(first).sl, sheet(first).favours) == (4, 6)
    second = then(first, A=[Back("A", 3), Petition(AIDE)])
    assert (answers(second), rebuffs(second)) == ({"A": "granted"}, [("A", "petition stands")])


def test_20_3_a_rival_is_decided_unannounced():
    sent = {"A": [Back("A", 3)], "B": [Petition(REVELS), Back("B", 4)]}
    record = month(A, B, due=printed(A=REVELS), **sent)
    assert answers(record) == {"B": "granted", "A": "no place left"}
    assert record.after.matters == printed()


@pytest.mark.parametrize(
    ("until", "refused"), [("1630-01", []), ("1630-02", [("A", "holds it"), ("B", "not open")])]
)
def test_20_3_an_office_is_open_in_the_last_month_of_a_term(until, refused):
    record = month(courtier("A", REVELS, until), B, A=[Petition(REVELS)], B=[Petition(REVELS)])
    assert rebuffs(record) == refused


def test_20_3_he_needs_its_sl():
    assert rebuffs(month(courtier("A", sl=4), A=[Petition(REVELS)])) == [("A", "level")]


@pytest.mark.parametrize(("credit", "answer"), [(2, "too little credit"), (3, "granted")])
def test_20_4_he_needs_the_offices_level(credit, answer):
    assert answers(month(A, due=printed(A=REVELS), A=[Back("A", credit)])) == {"A": answer}


def test_20_4_ties_go_by_sl_and_then_by_lot():
    def winners(rival):
        due, sent = printed(A=REVELS, B=REVELS), {"A": [Back("A", 3)], "B": [Back("B", 3)]}
        records = (month(A, rival, due=due, seed=seed, **sent) for seed in "abcdefghij")
        return {one.id for record in records for one in record.after.living if one.office}

    assert (winners(courtier("B", sl=6)), winners(B)) == ({"B"}, {"A", "B"})


def test_20_4_a_winners_old_place_is_free_at_once():
    sent = {"A": [Back("A", 4)], "B": [Back("B", 3)]}
    record = month(courtier("A", REVELS), B, due=printed(A=WATCH, B=REVELS), **sent)
    assert each(record, "office") == [WATCH, REVELS]


def test_20_5_a_patrons_word_beats_any_credit():
    sent = {"A": [Bestow("B", REVELS)], "C": [Back("C", 6), Oppose("B")]}
    record = month(courtier("A", GOVERNOR), B, C, due=printed(B=REVELS, C=REVELS), **sent)
    assert answers(record) == {"B": "bestowed", "C": "no place left"}


def test_20_5_he_names_only_another_man_who_petitioned_and_the_rest_goes_by_credit():
    sent = {"A": [Bestow("A", AIDE), Bestow("C", AIDE)], "B": [Back("B", 2)]}
    record = month(courtier("A", WAR), B, C, due=printed(A=AIDE, B=AIDE), **sent)
    assert rebuffs(record) == [("A", "himself"), ("A", "not a petitioner")]
    assert each(record, "office") == [WAR, AIDE, None]


def test_20_5_a_patron_who_is_disgraced_that_month_has_no_word():
    due, sent = printed(("C", "A", WAR), B=AIDE), {"A": [Bestow("B", AIDE)], "C": [Oppose("A", 5)]}
    record = month(courtier("A", WAR), B, C, due=due, **sent)
    assert (rebuffs(record), sheet(record, "B").office) == ([("A", "not patron")], None)


@pytest.mark.parametrize(("credit", "school"), [(3, None), (4, 1)])
def test_20_6_an_instructors_place_is_of_level_4(credit, school):
    first = month(courtier("A", expertise=40), A=[Petition(1)])
    assert sheet(then(first, A=[Back("A", credit), TEACHES])).school == school


@pytest.mark.parametrize(
    ("emails", "refused"), [(("b@example.org",), [("A", "director's gift")]), ((), [])]
)
def test_20_6_not_while_a_players_man_is_director(emails, refused):
    men = courtier("A", expertise=40), courtier("B", DIRECTOR, emails=emails)
    assert rebuffs(month(*men, A=[Petition(1)])) == refused


def test_20_6_a_printed_petition_stands_though_a_player_has_become_director():
    men = courtier("A", expertise=40), courtier("B", DIRECTOR)
    assert answers(month(*men, due=printed(A=1), A=[Back("A", 4)])) == {"A": "granted"}


def test_20_7_only_the_first_denunciation_of_a_holder_is_printed_and_it_gives_cause():
    sent = {"C": [Denounce("A")], "B": [Denounce("A")], "A": [Denounce("B")]}
    record = month(courtier("A", WAR), B, C, **sent)
    assert record.after.matters == printed(("C", "A", WAR))
    assert rebuffs(record) == [("B", "denounced already"), ("A", "he has no office")]
    assert held(record) == [("AC", Grounds.DENOUNCED)]


@pytest.mark.parametrize(("against", "office", "sp"), [(4, WAR, (9, -3)), (5, None, (-5, 3))])
def test_20_7_a_minister_falls_to_half_his_level_rounded_up(against, office, sp):
    record = month(courtier("A", WAR), B, due=printed(("B", "A", WAR)), B=[Oppose("A", against)])
    assert sheet(record).office == office
    assert (record.status_points()["A"], record.status_points()["B"]) == sp


def test_20_7_it_drops_at_no_cost_if_he_has_left_the_office():
    record = month(A, B, due=printed(("B", "A", WAR)), B=[Oppose("A", 5)])
    assert (earned(record, "B"), sheet(record, "B").favours) == ({}, 6)


def test_20_7_a_man_makes_one_denunciation_at_a_time():
    men = courtier("A", WAR), B, courtier("C", AIDE)
    record = month(*men, due=printed(("B", "A", WAR)), B=[Denounce("C")])
    assert rebuffs(record) == [("B", "denunciation stands")]
