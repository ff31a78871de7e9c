"""What the receipt refuses, or takes with a word of caution, and in which words."""

import pytest

from pbm.house_rules import house_rules
from pbm.rules.characters import Location
from pbm.rules.orders import Terms
from pbm.rules.world import Grounds, OpenChallenge
from tests.orders.situations import READY, answer, cause, macros
from tests.paris import EARLY

HELD_OVER = OpenChallenge(number=1, challenger="AB", challenged="CD", terms=Terms(2), arrived=EARLY)
BALLOT = {"sent": {"CD": "Challenge: EF", "GH": "Challenge: EF"}, "late": True}
HAS_CAUSE = {"causes": [cause("AB", "CD")]}
ANNOUNCED = {"sent": {"AB": "Challenge: CD, week 2"}, "late": True}
MASTER = {"expertise": 16}  # With SL 5, he is just fit for school 1 (9.5).
TEACHER = {"expertise": 16, "school": 1}


def directing(**men):
    return {"men": {"AB": {"director": True}} | men}


def ballot(who, whom, **rest):
    return {"sent": {who: f"Challenge: {whom}"}, "late": True} | rest


REFUSED = [
    ("Challenge: AB", {}, "himself", "your own name"),
    ("Withdraw: AB", {}, "himself", "your own name"),
    ("Refuse: AB", {}, "himself", "your own name"),
    ("Challenge: ZZ", {}, "gone", "Zacharie Zéphyr is dead"),
    ("Seconds v ZZ: KK", {}, "gone", "is dead"),
    ("Choose: foil v CD", {"men": {"CD": {"location": Location.RETIRED}}}, "gone", "has retired"),
    ("Challenge: CD, week 3", ANNOUNCED, "stands_as_printed", "number 1"),
    ("Withdraw: CD", ANNOUNCED, "stands_as_printed", '"Refuse: CD"'),
    ("Challenge: none", ANNOUNCED, "stands_as_printed", "number 1"),
    ("Withdraw: CD", {"held_over": [HELD_OVER]}, "stands_as_printed", "number 1"),
    ("Challenge: CD, week 3", HAS_CAUSE | {"late": True}, "terms_too_late", "in week 1"),
    ("Challenge: CD, week 3", HAS_CAUSE | ANNOUNCED, "terms_too_late", "sent before still stand"),
    ("Challenge: CD", {"causes": [cause("AB", "CD", due="1630-02")]}, "terms_too_soon", "February"),
    ("Challenge: CD", {"causes": [cause("AB", "CD", due="1629-12")]}, "terms_settled", "held over"),
    ("Challenge: CD", {"causes": [cause("AB", "CD", Grounds.VOTE)]}, "terms_settled", "held over"),
    ("Withdraw: CD", {}, "nothing_to_withdraw", '"Refuse: CD"'),
    ("Withdraw: CD", {"causes": [cause("CD", "AB")]}, "nothing_to_withdraw", '"Refuse: CD"'),
    ("Withdraw: CD", HAS_CAUSE | {"late": True}, "waiver_too_late", "announcement deadline"),
    ("Withdraw: CD", {"causes": [cause("AB", "CD", Grounds.VOTE)]}, "upheld", "upheld by vote"),
    ("Vote: 1 for", {}, "not_announced", "None is open to you"),
    ("Vote: 1 for", {"in_review": True}, "not_announced", "closed before this letter came"),
    ("Vote: 3 no", BALLOT, "not_announced", '"Vote: 1 against"'),
    ("Vote: CD v GH for", BALLOT, "not_announced", "2 (Gontran Hautval v Eustache Fortclair)."),
    ("Vote: for", BALLOT, "which_vote", "1 (Cyprien Daubenoir v Eustache Fortclair), 2 ("),
    ("Vote: for", {}, "which_vote", "No challenge is open"),
    ("Vote: 1 for", ballot("CD", "ZZ"), "void", "challenge 1 is void"),
    ("Vote: 1 for", ballot("CD", "AB"), "no_vote", "you are a party to it"),
    ("Vote: 1 for", ballot("KK", "AB"), "no_vote", "you are a party to it"),
    ("Vote: for", ballot("KK", "CD"), "no_vote", "same regiment as Médard Kerloup"),
    ("Vote: 1 for", ballot("CD", "RF"), "no_vote", "friendly to that of Rémi Finvent"),
    ("Vote: 1 for", ballot("CD", "EF", plays=("AB", "EF")), "no_vote", "Eustache Fortclair, is a"),
    ("Vote: 1 for", ballot("CD", "EF", plays=()), "no_player", "living character"),
    ("Appoint: CD to school 1", {"men": {"CD": MASTER}}, "cannot_appoint", "Only the Director"),
    ("Appoint: AB to school 1", directing(), "cannot_appoint", "cannot appoint himself"),
    ("Appoint: ZZ to school 1", directing(), "cannot_appoint", "is no more"),
    ("Appoint: CD to school 1", directing(CD=TEACHER), "cannot_appoint", "already teaches"),
    ("Appoint: CD to school 1", directing(), "cannot_appoint", "of 3 and an expertise of 16 with"),
    ("Appoint: CD to school 2", directing(CD=MASTER), "cannot_appoint", "or a lower school"),
    (
        "Appoint: CD to school 1",
        directing(CD=MASTER, EF=TEACHER, GH=TEACHER),
        "cannot_appoint",
        '"Appoint: CD to school 1 in place of EF"',
    ),
    (
        "Appoint: CD to school 1 in place of GH",
        directing(CD=MASTER, EF=TEACHER),
        "cannot_appoint",
        'Name Eustache Fortclair after "in place of"',
    ),
    ("Appoint: CD to school 1 in place of GH", directing(), "cannot_appoint", "Nobody does"),
    (
        "Appoint: CD to school 1",
        directing() | {"rules": house_rules({"training": {"instructors": 0}})},
        "cannot_appoint",
        "no instructors in this game",
    ),
    ("Weeks 1-4: teach", {}, "no_post", "Nor are you yet qualified"),
    ("Week 1: teach", {"men": {"AB": MASTER | {"director": True}}}, "no_post", "The Director"),
]

# The last value is whether the order is taken.
CAUTIONED = [
    ("Challenge: CD", {"late": True}, "held_over", "voted on next month", True),
    ("Challenge: CD, week 2", {"held_over": [HELD_OVER]}, "already_announced", "number 1", False),
    ("Challenge: none", {}, "no_challenges", "changes nothing", False),
    ("Challenge: none", {"held_over": [HELD_OVER]}, "stands_as_printed", "number 1", False),
    ("Withdraw: CD", {"in_review": True}, "nothing_known_to_withdraw", "waives it", True),
    ("Withdraw: CD", HAS_CAUSE | {"sent": {"AB": "Challenge: CD"}}, "waived", "gives up", True),
    ("Withdraw: CD", HAS_CAUSE | {"held_over": [HELD_OVER]}, "waived_but_announced", "vote", True),
    ("Vote: EF v CD for", BALLOT, "other_way_round", "Cyprien Daubenoir has cause", True),
    ("Week 1: teach", {"men": {"AB": MASTER}}, "no_post_yet", "Unless you are appointed", True),
    ("Week 1: teach", {"in_review": True}, "no_post_yet", "idle", True),
    ("Fallback week 1: teach", {}, "no_post_yet", "idle", True),
    ("Appoint: CD to school 1", directing() | {"in_review": True}, "cannot_appoint", "kept", True),
    ("Choose: foil v ZZ", {"sent": {"AB": "Choose: foil v ZZ"}}, "gone", "is dead", True),
]


@pytest.mark.parametrize(("line", "state", "kind", "words"), REFUSED)
def test_a_forbidden_order_is_refused_once_and_the_rest_stands(line, state, kind, words):
    got = answer(READY + line, **state)
    assert (list(got.errors), got.warnings, got.lines) == ([kind], {}, [3])
    assert words in got.errors[kind]
    assert got.orders == answer(READY).orders


@pytest.mark.parametrize(("line", "state", "kind", "words", "taken"), CAUTIONED)
def test_a_doubtful_order_is_no_error(line, state, kind, words, taken):
    got = answer(READY + line, **state)
    assert (got.errors, list(got.warnings), got.lines) == ({}, [kind], [3])
    assert words in got.warnings[kind]
    assert len(got.orders) == 1 + taken


def test_a_number_that_is_not_on_the_ballot_casts_doubt_only_on_numbered_votes():
    doubted = answer("Vote: 2 for\nVote: 3 for", **BALLOT).warnings
    assert "In No. 2, Gontran Hautval challenges Eustache Fortclair" in doubted["miscounted"]
    assert not answer("Vote: GH v EF for\nVote: 3 for", **BALLOT).warnings
    assert not answer("Vote: 2 for\nVote: CD v GH for", **BALLOT).warnings


def test_every_wording_is_tried():
    assert {case[2] for case in (*REFUSED, *CAUTIONED)} | {"miscounted"} == macros("vetting")
