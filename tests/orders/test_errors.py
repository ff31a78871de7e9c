"""A line that looks like an order and is not one: its line, the reason and the remedy."""

import pytest

from pbm.orders import limits
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Target
from tests.orders.letters import kinds, message, orders_in, read

REMEDIES = {
    "Ambush: AM": 'no order called "Ambush"',
    "Weeks 4-2: rest": '"Weeks 2-4:"',
    "Weapon: foil [too light": "no ] closes it",
    "as I said [more or less": "no ] closes it",
    "Weapon: spoon": "rapier, sabre, foil",
    "Initial: FZ": '"Initial: FL" or "Initial: FS"',
    "Initial: L L S": '"Initial: L-L-S"',
    "Initial: S-*": "before",
    "Initial: S-C": "C is an action and not a routine",
    "Initial: OP": "write P or PR",
    "Initial: L vs anything, S vs foil": "Only the last option",
    "X-S-Z: JB": 'could not follow "Z" after "X-S-"',
    "FL: P": '"L-X-X"',
    "RA: P": "RA is a routine",
    "UH, FB: L": '"UH: L", and below it "FB: L"',
    "Montfrot: L": '"Anselme Montfort"',
    "Surrender: X-S-X": '"X-S-X: Sur"',
    "Surrender: UH KOB": '"Surrender: UH, KOB"',
    "Surrender: DC": "DC 5 or 6",
    "Surrender: DC 7": "1 to 6",
    "Surrender: DC > 6": "fits nobody",
    "Surrender: action ≠ 3": 'could not follow "≠"',
    "Surrender: endurance < 2.5": "whole number",
    "Surrender: action > " + "9" * 3000: "whole number",
    "Decline: UH v FB": '"Surrender: FB"',
    "Decline: unarmed": '"Surrender: unarmed"',
    "Decline: strength > 14": '"Surrender: strength > 14"',
    "Decline: action > 3": '"Surrender: action > 3"',
    "Conditionals: L": "only none",
    "Routine: pistols": '"Aim:"',
    "Foil v sabre": '"Routine: foil v sabre"',
    "Challenge: Anselme": "Anselme Montfort (AM) or Anselme de Valclair (AdV)",
    "Challenge: Zed": "as the gazette prints it",
    "Seconds: Montfor, BR, Belreve": 'Nobody is called "Belreve"',
    "Character: Montfor": "Anselme Montfort",
    "Challenge: week 2": "takes a man",
    "Challenge: AM, week 0": "1 to 4",
    "Challenge: AM, week 1, week 2": "both 1 and 2",
    "Challenge: AM, pistols\n16 paces": "1 to 15",
    "Challenge: AM, foil, to first blood": '"Surrender: FB"',
    "Challenge: AM, foil, sabre, dagger": "or two",
    "Challenge: AM, foil or pistols": "only one kind",
    "Challenge: AM, for " + "ha " * 300: f"{limits.PHRASE} characters",
    "Choose: foil": '"Choose: sabre v ',
    "Vote: 3": "for, against or abstain",
    "Vote: 0 for": "no challenge 0",
    "Vote 3: 4 for": "not both",
    "Vote: AM v BR none": '"Vote 3: none"',
    "Second: AM": '"Seconds: AM". To second them, write "Offer to second: AM"',
    "Appoint: AM to school 7": "1 to 6",
    "Weeks 3-5: rest": "no week 5",
    "Week: rest": "which week",
    "Week 1: did I really lose?": "when you have decided",
    "Week 1: not sure yet": "when you have decided",
    "Week 1: ditto": "nothing to repeat",
    "Week 1: practise": '"practise sabre"',
    "Shots: 4": "1 to 3",
    "Spar: pistols": "Name a sword",
    "Spar: foil, sabre": '"sabre v rapier"',
    "Spar: class 9": "1 to 6",
    "Spar: expertise 1000": "0 to 100",
    "Address: 1 Elm Street": "not a mail address",
    "Mail: sometimes": "off or on",
    "Join: " + "Jean " * 30: "too long",
    "Default: " + "L-" * 3000: "too long",
}


@pytest.mark.parametrize("line", REMEDIES, ids=lambda line: line[:40])
def test_an_error_gives_its_line_and_a_remedy_and_spares_the_rest(line):
    reading = read(f"Aim: leg\n\n{line}\n\nShots: 1")
    (error,) = reading.errors
    assert error.line == 3 and line.startswith(error.text.removesuffix("..."))
    assert REMEDIES[line] in message(error)
    assert orders_in(reading) == [o.Aim(Target.LEG), o.Shots(1)]
    assert reading.requests == ()


def test_one_letter_reports_all_its_errors():
    reading = read("Weapon: spoon\nAim: leg\nWeek 9: rest\r\nShots: 0")
    assert [error.line for error in reading.errors] == [1, 3, 4]


def test_ditto_does_not_reach_past_a_faulty_week():
    reading = read("Week 1: teach\nWeek 2: practise\nWeek 3: ditto")
    assert kinds(reading.errors) == [(2, "half_activity"), (3, "nothing_to_repeat")]


def test_orders_below_a_second_character_are_not_given_to_the_first():
    reading = read("Character: AM\nAim: leg\nCharacter: BR\nAim: head")
    assert orders_in(reading) == [o.Aim(Target.LEG)]
    assert kinds(reading.errors) == [(3, "second_character")]
    assert "letter of its own" in message(reading.errors[0])


def test_naming_himself_twice_loses_no_order():
    reading = read("Character: AM\nCharacter: Montfort\nAim: leg")
    assert orders_in(reading) == [o.Aim(Target.LEG)]
    assert "is enough" in message(reading.errors[0])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Challenge: AM for lying, foil", "sets no terms"),
        ("Challenge: AM for week 2", "sets no terms"),
        ("Decline: none", '"Decline: never"'),
        ("Surrender: none", '"Surrender: never"'),
    ],
)
def test_what_is_legal_and_may_mean_otherwise_is_taken_with_a_warning(line, advice):
    reading = read(line)
    assert len(reading.orders) == 1
    assert advice in message(reading.warnings[0])
