"""A receipt calls nothing sure that the King can take away, and warns of what is public."""

from pbm.rules.court.orders import Back, Oppose, Petition
from tests.office.test_advice import words
from tests.rules.levee import AIDE, COURT, REVELS, courtier, month, printed
from tests.rules.salon import earned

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
