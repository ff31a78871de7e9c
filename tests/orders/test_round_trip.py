"""Properties: what is written reads back as itself, and no text breaks the reader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.common.reading_limit import LINES
from pbm.orders.peg.vocabulary import vocabulary
from pbm.orders.reader import credentials
from pbm.orders.writer import write_orders
from pbm.rules import orders as o
from pbm.rules.duelling import routines as r
from pbm.rules.duelling.arms import SWORDS, Action, Firing, Routine, Target, Until, Weapon
from pbm.rules.standing import Standing
from tests.orders.letters import DIRECTORY, WORLD, kinds, message, orders_in, read, spelt
from tests.paris import GRIEVANCES, RULES


def some(elements, most=3, least=1):
    return st.lists(elements, min_size=least, max_size=most, unique=True).map(tuple)


def maybe(strategy):
    return st.none() | strategy


men = st.sampled_from(sorted(WORLD.characters))
swords, weeks = st.sampled_from(SWORDS), st.integers(1, 4)
signs = st.sampled_from(["<", "<=", "=", ">=", ">"])
known_before = st.one_of(
    st.builds(r.Is, st.sampled_from([f for f in r.Fact if f not in ("FB", "unarmed")])),
    st.builds(r.OfClass, some(st.integers(1, 6)).map(lambda ns: tuple(sorted(ns)))),
    st.builds(r.Holding, st.sampled_from(Weapon)),
    st.builds(r.Facing, men),
    st.builds(r.Comparison, st.just("endurance"), signs, st.integers(0, 300)),
)
tests = known_before | st.one_of(
    st.builds(r.Is, st.sampled_from(r.Fact)),
    st.builds(r.Comparison, st.sampled_from(["action", "strength"]), signs, st.integers(0, 99)),
)
steps = some(st.builds(r.Step, st.sampled_from(Routine), st.booleans()))
choices = st.builds(
    lambda guarded, last: (*guarded, last),
    st.lists(st.builds(r.Option, steps, st.booleans(), some(tests, 2)), max_size=1),
    st.builds(r.Option, steps, st.booleans(), some(tests, 1, 0)),
)
patterns = st.builds(r.Pattern, some(st.sampled_from(Action)))
parts = {
    "surrender": maybe(some(some(tests, 2))),
    "initial": maybe(choices),
    "conditionals": some(st.builds(r.Conditional, some(tests | patterns, 2), choices), 2, 0),
    "default": maybe(choices),
}
headings = st.builds(r.Heading, maybe(swords), maybe(swords))
pistols = st.builds(
    o.PistolTerms, st.sampled_from(Firing), st.integers(1, 15), st.sampled_from(Until)
)
terms = st.builds(o.Terms, maybe(weeks), some(swords, 2, 0)) | st.builds(
    o.Terms, maybe(weeks), pistols=pistols
)
activities = st.one_of(
    st.builds(o.Practise, swords),
    st.builds(o.Study, maybe(swords)),
    st.builds(o.Visit, st.sampled_from(RULES.cause.places)),
    st.sampled_from([o.Exercise("strength"), o.Teach(), o.Rest(), o.Court("Philaminte de Prés")]),
    st.sampled_from([o.Pastime("write odes"), o.Pastime("dine at Hunter's", "Hunter's")]),
)
cleared = "Challenge Refuse Choose Appoint Vote Offer Week FallbackWeek Press Note Decline Weapons"
orders = st.one_of(
    st.builds(o.Challenge, men, terms, st.sampled_from(GRIEVANCES)),
    st.builds(o.Withdraw, men) | st.builds(o.Refuse, men),
    st.builds(o.Choose, men, st.sampled_from(Weapon)),
    st.builds(o.Appoint, men, st.integers(1, 6), maybe(men)),
    st.builds(o.Vote, st.sampled_from(["for", "against", "abstain"]), maybe(st.integers(1, 12))),
    st.builds(o.Vote, st.just("against"), parties=st.tuples(men, men)),
    st.builds(o.Seconds, some(men), men | st.just("")) | st.builds(o.Offer, some(men)),
    st.builds(o.Week, weeks, activities) | st.builds(o.FallbackWeek, weeks, activities),
    st.builds(
        o.Press,
        st.sampled_from(["Hats", "Hats: a [short] reply"]),
        st.sampled_from(["", "Too wide.\n\nAim: head [sic"]),
        st.sampled_from([None, "", "A Friend"]),
    ),
    st.sampled_from([o.Note("A horse, please."), o.Shots(2), o.Aim(Target.ARM)]),
    st.builds(o.Decline, some(some(known_before, 2))),
    st.builds(o.Weapons, some(maybe(st.sampled_from(Weapon)))),
    st.builds(o.Block, headings, **parts),
    *(st.builds(o.Amendment, st.just(p), st.builds(o.Block, **{p: parts[p]})) for p in parts),
    st.builds(o.Clear, st.sampled_from([*cleared.split(), "Block", "Aim", "Shots"])),
    st.builds(o.Clear, st.sampled_from(["Week", "FallbackWeek", "Vote"]), weeks.map(str)),
    st.builds(o.Clear, st.sampled_from(["Seconds", "Choose"]), men),
    st.builds(o.Clear, st.just("Block"), headings.map(str)),
)
letters = st.lists(orders, max_size=8)


@settings(max_examples=150)
@given(letters, st.booleans())
def test_what_is_written_reads_back_as_itself(letter, full_names):
    text = "\n".join(write_orders(letter, DIRECTORY, full_names=full_names))
    assert read(text).ignored == ()
    assert spelt(text) == "\n".join(write_orders(letter, DIRECTORY))


@given(letters, letters)
def test_the_written_letter_changes_what_stands_as_the_letter_did(before, letter):
    def stands(sent):
        return sorted(write_orders(Standing([*before, *sent]).orders, DIRECTORY))

    text = "\n".join(write_orders(letter, DIRECTORY))
    assert stands(orders_in(read(text))) == stands(letter)


def test_a_man_whose_id_is_a_test_is_printed_in_full_only_among_tests():
    assert spelt("Seconds: FB\nSurrender: Firmin") == "Seconds: FB\nSurrender: Firmin Bellemare"
    assert write_orders([o.Refuse("AM")], DIRECTORY, full_names=True) == [
        "Refuse: Anselme Montfort"
    ]


KEYWORDS = [
    "Challenge", "Vote", "Vote 2", "Seconds", "Week 1", "Weeks 2-4", "Press", "GM", "Routine", "UH",
    "Surrender", "Default", "Decline", "Weapon", "Spar", "Character", "Password", "Appoint",
    "Signed",
]  # fmt: skip
pieces = st.one_of(
    st.sampled_from(sorted(vocabulary())),
    st.sampled_from([*"-,:*[]()\n\"'.3", "AM", "Foil", "none", "End press", "for", "L", "v"]),
    st.text(max_size=3),
)
lines = st.builds(
    "{}{}{}".format,
    st.sampled_from(KEYWORDS) | pieces,
    st.sampled_from([": ", ": ", ": AM ", " ", ""]),
    st.lists(pieces, max_size=5).map(" ".join),
)


@settings(max_examples=200)
@given(st.lists(lines, max_size=5).map("\n".join) | st.text(), st.sampled_from([DIRECTORY, None]))
def test_any_text_is_answered_in_words_and_its_orders_read_back(text, directory):
    reading = read(text, directory)
    credentials(text)
    assert all(message(problem) for problem in reading.errors + reading.warnings)
    written = "\n".join(write_orders(orders_in(reading), directory))
    assert spelt(written, directory) == written


HOSTILE = {
    "brackets": "Default: " + "[(" * 50_000,
    "nesting": "Default: " + "(" * 3000 + "L" + ")" * 900,
    "one long line": "Seconds: " + "AM, " * 200_000,
    "a long number": "Shots: " + "7" * 3900,
    "wrapped without end": "Default: L-\n" + "L-\n" * 500 + "Q",
    "too many lines": "Aim: leg\n" * (LINES + 1),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_gets_a_short_error(name):
    reading = read(HOSTILE[name])
    assert reading.errors
    assert all(len(one.text + message(one)) < 1000 for one in reading.errors)


def test_a_block_cut_short_by_the_limit_falls():
    reading = read("Routine: foil\n" + "UH: L\n" * LINES)
    assert reading.orders == ()
    assert kinds(reading.errors) == [(LINES + 1, "letter_too_long")]
