"""A receipt calls nothing sure that the King can take away, and warns of what is public."""

import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.court.orders import Back, Oppose, Petition
from pbm.rules.honour.events import Duel
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import prospects
from pbm.rules.standing import Standing
from tests.office.test_advice import words
from tests.paris import paris
from tests.rules.levee import AIDE, COURT, REVELS, courtier, month, printed
from tests.rules.salon import FROG, PHILLIPS, earned, weeks

SALT_TAX = "Farmer of the Salt Tax"


def test_an_office_that_he_would_give_up_for_a_lesser_is_not_sure():
    me, due = courtier("A", AIDE, sl=6), printed(A=SALT_TAX)
    told = words(me, matters=due, rules=COURT)
    assert "sure of 1 (office 1)" in told and "could have 2 in all" in told
    assert "the 1 SP that you lose if the King takes your present post" in told
    assert earned(month(me, due=due, A=[Back("A", 4)])) == {"office": 1}


def test_nor_is_it_when_he_joins_a_contest_that_is_decided_this_month():
    me, rival = courtier("A", AIDE, sl=6), courtier("B", sl=6)
    contest = {"others": [rival], "matters": printed(B=SALT_TAX), "rules": COURT}
    assert "sure of 2 (office 2)" in words(me, **contest)
    assert "sure of 1 (office 1)" in words(me, Petition(SALT_TAX), **contest)


def test_a_better_office_is_only_luck():
    told = words(courtier("A", AIDE), matters=printed(A=REVELS), rules=COURT)
    assert "sure of 2 (office 2)" in told and "could have 3 in all" in told
    assert "that you lose" not in told


def test_neither_party_to_a_denunciation_is_promised_the_verdict():
    accused, accuser, due = courtier("A", AIDE), courtier("B"), printed(("B", "A", AIDE))
    told = words(accused, others=[accuser], matters=due, rules=COURT)
    assert "sure of -5 (disgrace -5)" in told and "could have 2 in all" in told
    assert "the 7 SP that you lose if the King upholds the denunciation" in told
    assert earned(month(accused, accuser, due=due, B=[Oppose("A", 1)])) == {"disgraced": -5}
    told = words(accuser, others=[accused], matters=due, rules=COURT)
    assert "sure of -3 (a denunciation that failed -3)" in told and "could have 3 in all" in told


def test_he_is_told_of_the_enemy_in_his_club_and_the_way_out_avoids_the_duel():
    me = courtier("A", sl=2, club=FROG, regiment="KM")
    enemy = courtier("B", club=FROG, regiment="CG")
    told = words(me, *weeks(o.Carouse(), o.MyClub()), others=[enemy], rules=COURT)
    assert f"Take care at {FROG}, where your orders may take you in weeks 1 and 2." in told
    assert "Monsieur B, of your enemy regiment, is a member" in told and "must fight" in told
    assert "enough to rise, unless a duel costs you SP" in told
    elsewhere = COURT.society.low_place
    assert f"[Week 1: visit {elsewhere}]" in told
    assert month(me, enemy, A=weeks(o.Carouse()), B=weeks(o.Carouse())).every(Duel)
    assert not month(me, enemy, A=weeks(o.Visit(elsewhere)), B=weeks(o.Carouse())).every(Duel)


def test_nobody_is_named_whom_he_could_not_be_made_to_fight_there():
    me = courtier("A", club=FROG, regiment="KM")
    harmless = [
        courtier("B", club=PHILLIPS, regiment="CG"),
        courtier("C", club=FROG, regiment="DG"),
        courtier("D", club=FROG, regiment="CG", location=Location.FRONT),
        courtier("E", club=FROG, regiment="CG", emails=()),
    ]
    assert "Take care" not in words(me, *weeks(o.MyClub()), others=harmless, rules=COURT)
    enemy = courtier("B", club=FROG, regiment="CG")
    assert "Take care" not in words(me, others=[enemy], rules=COURT)


def test_a_guest_and_a_recruit_are_warned_too():
    others = [courtier("B", club=FROG, regiment="PLLD"), courtier("C", sl=7, club=FROG)]
    guest = words(courtier("A", regiment="GAS"), *weeks(o.Toady("C")), others=others, rules=COURT)
    assert f"Take care at {FROG}" in guest
    his = weeks(o.MyClub(), o.Enlist("GAS"), o.MyClub())
    assert "take you in week 3." in words(
        courtier("A", club=FROG), *his, others=others, rules=COURT
    )


def test_he_is_warned_of_every_enemy_in_paris_when_he_attends_the_occasion():
    me = courtier("A", regiment="KM")
    enemies = [courtier(who, regiment="CG") for who in "BCDEFG"]
    told = words(me, *weeks(o.Attend()), others=enemies, rules=COURT)
    assert "at the Twelfth Night feast, where your orders may take you in week 1." in told
    assert "Monsieur E and 2 others, of your enemy regiment, may be there." in told
    assert "another club" not in told
    assert month(me, enemies[0], A=weeks(o.Attend()), B=weeks(o.Attend())).every(Duel)
    assert "Take care" not in words(me, *weeks(o.Rest()), others=enemies, rules=COURT)


def test_nobody_meets_at_a_tournament():
    me, enemy = courtier("A", regiment="KM"), courtier("B", regiment="CG")
    february = Paris(paris(me, enemy, month="1630-02"), COURT)
    assert not prospects(february, me, Standing([o.Week(2, o.Attend())])).dangers


@pytest.mark.parametrize(("sl", "warned"), [(8, False), (9, True)])
def test_a_noble_and_a_commoner_four_levels_above_him_are_both_warned(sl, warned):
    noble, commoner = courtier("A", sl=5, title="Baron", club=FROG), courtier("B", sl=sl, club=FROG)
    both = weeks(o.MyClub())
    to_noble = words(noble, *both, others=[commoner], rules=COURT)
    to_commoner = words(commoner, *both, others=[noble], rules=COURT)
    assert ("Monsieur B, a commoner far above you, is a member" in to_noble) == warned
    assert ("Monsieur A, a noble far below you, is a member" in to_commoner) == warned
    assert bool(month(noble, commoner, A=both, B=both).every(Duel)) == warned


def test_a_man_who_goes_over_to_the_enemy_regiment_is_not_warned_of_himself():
    his = [o.Resign("regiment"), *weeks(o.Enlist("CG"), o.MyClub())]
    assert "Take care" not in words(courtier("A", club=FROG, regiment="KM"), *his, rules=COURT)


def test_a_debtor_is_not_advised_to_borrow_in_the_month_that_he_repays():
    told = words(courtier("A", crowns=20, debt=20, debt_due="1630-05"), o.Repay(None), rules=COURT)
    assert "cannot pay your support" in told and "[Borrow" not in told


def test_a_guest_is_told_that_his_drinks_may_leave_nothing_for_a_later_week():
    host = courtier("B", sl=7, club=FROG)
    his = weeks(o.Toady("B"), o.Court("Margot", 40))
    told = words(courtier("A", crowns=44), *his, others=[host], rules=COURT)
    assert "too little in hand to pay for week 2," in told
    assert "in hand" not in words(courtier("A", crowns=45), *his, others=[host], rules=COURT)


def test_he_is_told_when_his_dues_leave_nothing_for_a_drink():
    me = courtier("A", club=FROG, crowns=10, allowance=50)
    told = words(me, *weeks(o.MyClub()), rules=COURT)
    assert "to pay for week 1," in told and "your income comes only at the month's end" in told


def test_the_steeper_ladder_is_announced_one_level_below_it():
    assert "from SL 10, where a rise will need 40 SP" in words(courtier("A", sl=9), rules=COURT)
    assert "steeper" not in words(courtier("A", sl=8), rules=COURT)
