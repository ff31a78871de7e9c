"""Every order that a receipt offers or suggests can be sent back as it stands."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.orders.letters import RULES, SOCIETY, message, read

OPENINGS = [
    "", "Week 1:", "Week:", "Weeks 3-2:", "wk 2", "the remaining three", "the other weeks", "2.",
    "Fallback week:", "Challenge:", "Chalenge:", "Vote:", "Second:", "Seconds:", "Decline:",
    "Surrender:", "Weapon:", "Wepon:", "Default:", "Initial:", "I will", "Club:", "Give:", "X-S:",
]  # fmt: skip
WORDS = [
    "practise", "practse", "sabre", "sabr", "pistols", "rest", "court", "Célimène", "Celimen",
    "visit", "theatr", "Hunter's", "carouse", "toady to", "Montfort", "Nobody", "week 2", "week 9",
    "first blood", "under a third", "FS", "L, S", "X-S", "for", "and", "or", ",", "3", "a sonnet",
    "ditto", "the rest of the month", "Vote: 1", "quickly", "school",
]  # fmt: skip
LINES = st.builds(
    lambda opening, words: " ".join([opening, *words]).strip(),
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4),
)
# A whole order in quotes, after words that hold it up for him to copy.
SUGGESTED = re.compile(r'(?:as in|like|[Ww]rite|meant?|simply|example:|Put|or) "([^":]+:[^"]*)"')
CAST = {"NAME": "AM", "CdR": "AM", "PdV": "AM", "AdH": "BR", "Jean Brisac": "PF"}


def suggestions(reading):
    for problem in (*reading.errors, *reading.warnings):
        if problem.kind != "prose.offered":
            yield from SUGGESTED.findall(" ".join(message(problem).split()))


def sent_back(order):
    """A keyword that is shown alone is given a value, and a made-up man is replaced."""
    for made_up, man in CAST.items():
        order = order.replace(made_up, man)
    return f"{order} rest" if re.fullmatch(r".*\d:", order) else order


@settings(max_examples=250, derandomize=True, deadline=None)
@given(LINES, st.sampled_from([RULES, SOCIETY]))
@example("I'll practise sabre for the remaining three", SOCIETY)
def test_what_is_offered_or_suggested_reads_back_with_no_error(line, rules):
    reading = read(line, rules=rules)
    for order in (*(one.text for one in reading.offered), *suggestions(reading)):
        assert read(sent_back(order), rules=rules).errors == (), order


def test_the_suggestions_of_a_receipt_are_found():
    assert list(suggestions(read("Second: Montfort"))) == [
        "Seconds: Montfort",
        "Offer to second: Montfort",
    ]
