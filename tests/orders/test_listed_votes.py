"""A vote in a numbered list is never counted on a challenge that he did not mean."""

import pytest

from pbm.rules.orders import Vote
from tests.orders.letters import read, spelt
from tests.orders.situations import answer

WEEKS = "1. rest\n2. rest\n3. rest\n4. rest\n"


@pytest.mark.parametrize("number", [2, 5, 9, 10, 13, 99])
@pytest.mark.parametrize(
    "line",
    [
        "{}) I vote for",
        "({}) I vote for",
        "- {}) I vote for",
        "{}) yes",
        "{}) in favour",
        "{}) Yes, I vote for",
        "{}. for, he was wronged",
        "{}) For. He was wronged.",
        "{}) Well, I think so. I vote for",
    ],
)
def test_a_vote_keeps_the_number_that_it_is_listed_under(line, number):
    assert spelt(line.format(number)) == f"Vote: {number} for"


def test_a_guessed_vote_is_offered_with_its_number():
    assert [one.text for one in read("5) I vote for it").offered] == ["Vote: 5 for"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("5) I vote for\n6) I vote against", "Vote: 5 for, 6 against"),
        ("Challenge Montfort.\n5) I vote for", "Challenge: AM\nVote: 5 for"),
        (WEEKS + "\n1. I vote for\n2. I abstain", WEEKS + "Vote: 1 for, 2 abstain"),
        (WEEKS + "\n7. I vote for", WEEKS + "Vote: 7 for"),
        # In these it is only a bullet.
        (WEEKS + "5. I vote for", WEEKS + "Vote: for"),
        ("1. Weapon: sabre\n2. I vote for", "Weapon: sabre\nVote: for"),
        ("2) Week 1 rest. I vote for", "Week 1: rest\nVote: for"),
        ("5) I vote for 2", "Vote: 2 for"),
        ("2. Montfort v Rochegris, for", "Vote: AM v BR for"),
        ("2. Vote: for", "Vote: for"),
    ],
)
def test_a_number_is_a_challenges_unless_something_shows_it_to_be_a_bullet(text, meant):
    assert spelt(text) == spelt(meant)


def test_a_vote_under_another_number_is_not_counted_on_the_one_open_challenge():
    ballot = {"sent": {"CD": "Challenge: EF"}, "late": True}
    got = answer("5) I vote for", **ballot)
    assert (got.orders, list(got.errors)) == ([], ["not_announced"])
    assert answer(WEEKS + "5) I vote for", **ballot).orders[-1] == Vote("for", 1)


@pytest.mark.parametrize("text", ["Zorglub v Quux: for", "1. Zorglub vs Quux - I vote for"])
def test_a_vote_on_men_who_are_not_known_is_not_counted_on_whatever_is_open(text):
    reading = read(text)
    assert not reading.orders
    assert reading.errors or reading.warnings
