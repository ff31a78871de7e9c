"""What is logged for a letter that the rules allow, and what a receipt must not give away."""

import pytest
from msgspec.structs import replace

from pbm.orders.reading import Read, Reading
from pbm.orders.vetting.letter import vet_letter
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.docket import docket
from pbm.rules.orders import Appoint, Challenge, Clear, Teach, Terms, Vote, Week, Withdraw
from pbm.rules.standing import standings
from pbm.rules.world import OpenChallenge
from tests.orders.situations import READY, answer, cause, read, situation, vetted
from tests.paris import EARLY, LATE, RULES, season

MASTER = {"expertise": 16}
DIRECTING = {"AB": {"director": True}, "CD": MASTER, "EF": MASTER, "GH": MASTER}
BALLOT = {"sent": {"KK": "Challenge: CD", "NM": "Challenge: EF"}, "late": True}
PROBES = (
    "Vote: 1 for", "Vote: CD v EF for", "Vote: for", "Challenge: CD", "Withdraw: CD", "Refuse: CD",
    "Choose: foil v CD", "Seconds: KK", "Weeks 1-4: school", "Week 1: teach", READY,
)  # fmt: skip


def logged(text, **state):
    got = answer(READY + text, **state)
    assert (got.errors, got.warnings) == ({}, {})
    return got.orders[1:]


@pytest.mark.parametrize("vote", ["Vote: 2 for", "Vote: NM v EF for", "Vote: for"])
def test_3_5_a_vote_is_bound_to_its_number(vote):
    """He has no vote on his comrade's challenge, so only his enemy's is open to him."""
    assert logged(vote, **BALLOT) == [Vote("for", 2)]


def test_3_5_names_mean_the_challenger_first_when_each_has_challenged_the_other():
    both = {"sent": {"CD": "Challenge: EF", "EF": "Challenge: CD"}, "late": True}
    assert logged("Vote: EF v CD against", **both) == [Vote("against", 2)]


def test_3_4_a_challenge_held_over_can_be_voted_on_before_the_ballot():
    old = OpenChallenge(number=1, challenger="CD", challenged="EF", arrived=EARLY)
    assert logged("Vote: 1 for", held_over=[old]) == [Vote("for", 1)]


def test_3_3_a_challenge_may_be_changed_or_withdrawn_until_it_is_announced():
    state = {"sent": {"AB": "Challenge: CD"}, "late": True, "announced": frozenset()}
    assert logged("Challenge: CD, week 3", **state) == [Challenge("CD", Terms(3))]
    assert logged("Withdraw: CD", **state) == [Withdraw("CD")]


def test_3_3_each_line_is_judged_after_those_above_it():
    assert logged("Challenge: CD\nWithdraw: CD") == [Challenge("CD"), Withdraw("CD")]


def test_3_3_none_withdraws_every_challenge():
    got = logged("Challenge: none", sent={"AB": "Challenge: CD\nChallenge: EF"})
    assert got == [Withdraw("CD"), Withdraw("EF")]


def test_3_3_a_cause_may_be_waived_and_taken_up_again_before_the_deadline():
    causes = [cause("AB", "CD")]
    assert logged("Withdraw: CD", causes=causes) == [Withdraw("CD")]
    assert logged("Challenge: CD", causes=causes, sent={"AB": "Withdraw: CD"}) == [Challenge("CD")]


def test_4_3_once_a_waiver_is_final_a_challenge_is_an_ordinary_one():
    state = {"causes": [cause("AB", "CD")], "sent": {"AB": "Withdraw: CD"}, "late": True}
    got = answer(READY + "Challenge: CD", **state)
    assert (got.errors, list(got.warnings)) == ({}, ["held_over"])


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("causes", [[], [cause("AB", "CD")]])
@pytest.mark.parametrize("text", ["Challenge: CD, week 2, foil, for my hat", "Withdraw: CD"])
def test_a_letter_sent_twice_is_harmless(text, causes, late):
    again = logged(text, sent={"AB": text}, causes=causes, late=late)
    assert again == [one.order for one in read(text, situation().world).orders]


def test_9_5_appointments_fill_a_school_in_turn():
    letter = "Appoint: CD to school 1\nAppoint: EF to school 1\nAppoint: GH to school 1"
    got = answer(letter, men=DIRECTING)
    assert (got.orders, got.lines) == ([Appoint("CD", 1), Appoint("EF", 1)], [3])
    assert len(logged(letter + " in place of CD", men=DIRECTING)) == 3


def test_9_5_earlier_appointments_count_until_they_are_cleared():
    two = "Appoint: CD to school 1\nAppoint: EF to school 1"
    state = {"men": DIRECTING, "sent": {"AB": two}}
    assert "is full" in answer("Appoint: GH to school 1", **state).errors["cannot_appoint"]
    assert logged(two, **state) == [Appoint("CD", 1), Appoint("EF", 1)]
    got = logged("Appoint: none\nAppoint: GH to school 1", **state)
    assert got == [Clear("Appoint"), Appoint("GH", 1)]


def test_9_5_a_school_must_exist():
    reading = Reading((Read(1, "", Appoint("CD", 7)),))
    got = vetted(reading, situation(men=DIRECTING))
    assert "Name school 1, 2, 3, 4, 5 or 6." in got.errors["cannot_appoint"]


def test_9_5_an_instructor_may_teach():
    assert logged("Week 4: teach", men={"AB": {"school": 1}}) == [Week(4, Teach())]


def test_a_body_and_its_attachment_are_one_letter():
    known = situation()
    texts = ("Weapon: foil\nChallenge: CD\nChallenge: EF", READY + "Withdraw: EF")
    parts = vet_letter([read(text, known.world) for text in texts], RULES, known)
    assert [(len(one.orders), one.errors, one.warnings) for one in parts] == [
        (3, (), ()),
        (2, (), ()),
    ]


@pytest.mark.parametrize("probe", PROBES)
@pytest.mark.parametrize(
    "causes", [[], [cause("CD", "AB")], [cause("AB", "CD"), cause("CD", "AB")]]
)
def test_1_3_no_receipt_depends_on_another_mans_secrets(probe, causes):
    plain = answer(probe, causes=causes)
    sheet = {"strength": 20, "constitution": 5, "endurance": 1, "expertise": 24, "crowns": 0}
    assert answer(probe, causes=causes, men={"CD": sheet}) == plain
    for secret in (
        "Challenge: EF\nChallenge: AB, cutlass",
        "Withdraw: AB",
        "Refuse: AB\nDecline: always\nWeapon: dagger, pistols\nChoose: foil v AB",
    ):
        assert answer(probe, causes=causes, sent={"CD": secret}) == plain
    director = {"men": {"AB": MASTER, "CD": {"director": True}}}
    assert answer(probe, **director, sent={"CD": "Appoint: AB to school 1"}) == answer(
        probe, **director
    )


@pytest.mark.parametrize("probe", PROBES)
@pytest.mark.parametrize("whom", ["AB", "EF"])
def test_1_3_a_late_challenge_is_secret_until_the_gazette_prints_it(probe, whom):
    late = OpenChallenge(
        number=1,
        challenger="CD",
        challenged=whom,
        terms=Terms(swords=(Weapon.SABRE,)),
        arrived=LATE,
    )
    during = answer(probe, in_review=True, held_over=[late], embargoed=frozenset({1}))
    assert during == answer(probe, in_review=True)


def test_3_3_his_own_late_challenge_stands_once_the_month_has_closed():
    late = OpenChallenge(number=1, challenger="AB", challenged="CD", arrived=LATE)
    got = answer("Withdraw: CD", in_review=True, held_over=[late], embargoed=frozenset({1}))
    assert list(got.errors) == ["stands_as_printed"]


def test_1_3_the_director_does_not_learn_a_mans_expertise():
    sheets = ({"expertise": 3}, {"expertise": 15}, {"expertise": 20, "sl": 2})
    one, *others = (answer("Appoint: CD to school 1", men=DIRECTING | {"CD": s}) for s in sheets)
    assert one.errors and others == [one, one]


@pytest.mark.parametrize("late", [False, True])
def test_in_a_season_of_random_orders_whatever_stands_can_be_sent_again(late):
    for made, _ in season("vetting", men=10, months=5):
        stands = standings(made.entries)
        for me in made.world.living:
            orders = [
                replace(one, number=None) if isinstance(one, Challenge) else one
                for one in stands[me.id].orders
            ]
            known = replace(
                situation(),
                who=me.id,
                world=made.world,
                his_men=(me,),
                docket=docket(made.world, made.entries, made.announcements_close),
                his_entries=[one for one in made.entries if one.who == me.id],
                announcements_close=made.announcements_close,
                announced=made.announced if late else frozenset(),
                orders_of=stands.__getitem__,
                late=late,
            )
            reading = Reading(tuple(Read(n, "", one) for n, one in enumerate(orders, 1)))
            got = vetted(reading, known)
            assert (got.errors, got.orders) == ({}, orders)
