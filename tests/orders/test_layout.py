"""How a letter's lines hang together: prose, wrapping, blocks, the press and notes."""

import textwrap

import pytest

from pbm.rules import orders as o
from tests.orders.letters import DIRECTORY, kinds, message, orders_in, read, spelt

DUELLING = """\
Decline: under half, senior members of same regiment, DC 5 or 6 and enemy regiment
Weapon: two-hander, regimental [the first is a loan: take care of it]
Routine: cutlass v anything else
Surrender: killed in one blow, first blood vs. strength >= 15
Initial: furious slash-*-jump back-parry and riposte then return to default
rest-slash-rest and endurance < 40: block vs sabre, jump back-kick vs anything else
Default: S-*-FS
Fallback weeks 1-2: go to the fencing school, cutlass
Offer to second: AM, BR
"""


@pytest.mark.parametrize("directory", [DIRECTORY, None])
@pytest.mark.parametrize("width", [14, 17, 20, 23, 28, 33, 41, 50, 72])
def test_wrapping_changes_nothing(width, directory):
    wrapped = "\n".join(textwrap.fill(line, width) for line in DUELLING.splitlines())
    assert spelt(wrapped, directory) == spelt(DUELLING, directory)
    assert read(wrapped, directory).ignored == ()


@pytest.mark.parametrize("directory", [DIRECTORY, None])
@pytest.mark.parametrize(
    "text",
    [
        "Montfort:\nK",
        "UH and Montfort:\njump\nback",
        "Montfort: jump\nback",
        "Montfort: L vs\nfoil",
        "Montfort: kick then return to\ndefault",
    ],
)
def test_a_conditional_that_names_a_man_may_be_wrapped_too(text, directory):
    assert spelt(text, directory) == spelt(text.replace("\n", " "), directory) != ""


@pytest.mark.parametrize("order", ["Surrender: FB", "Seconds: AM"])
def test_a_sentence_that_starts_with_and_does_not_spoil_the_order_above(order):
    text = f"{order}\nAnd good luck"
    assert (spelt(text), kinds(read(text).warnings)) == (order, [(2, "not_continued")])
    assert "Anselme de Valclair" in message(read(f"{order}\nAnd de Valclare").errors[0])


LONG = "Challenge: AM, week 2, foil, for saying in public that my"


@pytest.mark.parametrize(
    ("text", "grievance"),
    [
        (f"{LONG}\nhat is wide", "for saying in public that my hat is wide"),
        (f"{LONG}\nend", "for saying in public that my end"),
        (f"{LONG}\nEnd", "for saying in public that my"),
        (f"{LONG}\nKind regards,\nSam", "for saying in public that my"),
        (f"{LONG}\nSent from my phone", "for saying in public that my"),
        (f"{LONG}\nSurrender UH", "for saying in public that my"),
        ("Challenge: AM, for lying,\nand badly", "for lying, and badly"),
        ("Challenge: AM, for lying\nSam", "for lying"),
        ("Challenge: AM, for lying [as everybody in Paris knows well]\nSam", "for lying"),
        ("Challenge: AM\nfor lying", "for lying"),
        ("Challenge: AM\nFor now, that is all", ""),
    ],
)
def test_free_text_runs_on_only_from_a_long_line_or_a_comma(text, grievance):
    assert read(text).orders[0].order.grievance == grievance


@pytest.mark.parametrize(
    "text", ["Challenge: AM, for my\nhat", "Seconds: AM\nBR", "Week 4:\nwrite odes"]
)
def test_a_line_that_may_belong_to_the_order_above_is_not_dropped_in_silence(text):
    reading = read(text)
    assert kinds(reading.warnings) == [(2, "not_continued")]
    assert "all on one line" in message(reading.warnings[0])


@pytest.mark.parametrize(
    "line",
    [
        "Dear GM,", "Hi Pat: hope you are well", "Here are my orders:", "PS: thanks", "Sam",
        "P.S. back at 10:30", "Note: I am away", "Quick question: how are you?", "T: 555 0100",
        "https://example.org/a", "W: example.org", "Press on regardless", "Join us for a drink",
        "JB",
    ],
)  # fmt: skip
def test_prose_is_listed_and_harms_no_block(line):
    reading = read(f"Routine: foil\nInitial: L\n{line}\n\nDefault: K")
    assert [(one.line, one.text) for one in reading.ignored] == [(3, line)]
    assert (reading.errors, reading.warnings) == ((), ())
    (block,) = orders_in(reading)
    assert block.initial and block.default


@pytest.mark.parametrize(
    "line",
    [
        "I may challenge Montfort",
        "I vote for 3?",
        "Week 1 was fun",
        "BR can be asked to second",
        "End press",
    ],
)
def test_prose_that_seems_meant_as_an_order_gets_a_warning(line):
    reading = read(line)
    assert (reading.orders, reading.errors, len(reading.ignored)) == ((), (), 1)
    assert "not taken as an order" in message(reading.warnings[0])


def test_wrapped_prose_is_no_order_whatever_its_next_line_starts_with():
    text = "It has been a long month at work, and so I had no time to\nchallenge Montfort"
    assert read(text).errors == ()


def test_end_stops_the_reading():
    reading = read("Aim: leg\nEnd.\nSam\nAim: head\nShots: spoon")
    assert (len(reading.orders), reading.errors) == (1, ())
    assert [one.line for one in reading.ignored] == [3, 4, 5]
    assert kinds(reading.warnings) == [(4, "below_the_end")]
    assert "send it again" in message(reading.warnings[0])


def test_a_bracket_never_closed_hides_nothing_below_its_line():
    reading = read("Weapon: foil [or\nAim: leg [low]")
    assert kinds(reading.errors) == [(1, "unclosed_comment")]
    assert [one.line for one in reading.orders] == [2]


@pytest.mark.parametrize(
    "slip",
    ["Default: FZ", "Defalt: FZ", "Default FZ", "X-S-Z: L", "X-S-X-JB", "Dflt: FZ", "UH: L [a"],
)
def test_a_block_falls_whole(slip):
    reading = read(
        f"Routine: foil\nInitial: K\n\n{slip}\nSurrender: UH\nRoutine: sabre\nDefault: S"
    )
    assert [order.key for order in orders_in(reading)] == ["sabre v anything"]
    assert [error.line for error in reading.errors] == [4]
    assert kinds(reading.warnings) == [(1, "block_falls")]
    assert "whole block again" in message(reading.warnings[0])


@pytest.mark.parametrize(
    "heading",
    [
        "Routine: spoon", "Routin: spoon", "Routine sabre v spoon", "Routine 2: sabre",
        "Routine:", "Routine",
    ],
)  # fmt: skip
def test_the_lines_of_a_faulty_heading_join_no_other_block(heading):
    reading = read(f"Routine: foil\nDefault: L\n\n{heading}\nInitial: K\nUH: T")
    assert orders_in(reading) == orders_in(read("Routine: foil\nDefault: L"))
    (error,) = reading.errors
    assert error.line == 4 and "Routine: " in message(error)


def test_a_mistyped_order_of_another_kind_leaves_the_block_open():
    (block,) = orders_in(read("Routine: foil\nInitial: K\nWepon: spoon\nDefault: L"))
    assert block.initial and block.default


def test_an_order_of_another_kind_ends_the_block_and_the_receipt_says_so():
    reading = read("Routine: foil\nInitial: K\nAim: leg\nDefault: L")
    assert [type(order) for order in orders_in(reading)] == [o.Block, o.Aim, o.Amendment]
    assert "line 3 ended the block that began on line 1" in message(reading.warnings[0])


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Routine: foil\nDefault: K\nDefault: L", "on line 2"), ("Routine: foil", "no lines")],
)
def test_a_doubtful_block_is_taken_with_a_warning(text, advice):
    reading = read(text)
    assert len(reading.orders) == 1 and advice in message(reading.warnings[0])


def test_conditionals_outside_a_block_go_together():
    assert spelt("UH: K\nAim: leg\nDefault: L\nCL: S") == "UH: K\nCL: S\nDefault: L\nAim: leg"
    reading = read("UH: K\nCL: FZ\nDefault: L")
    assert [order.part for order in orders_in(reading)] == ["default"]
    assert "all again" in message(reading.warnings[0])


def test_nothing_in_the_press_is_an_order_or_a_comment():
    text = "“Wide” [sic\n\n  Aim: head\nEnd\nRegards"
    reading = read(
        f"Préss: On [old] hats\n\n{text}\nSigned: A Friend.\n\nEND PRESS\nShots: 1 [one]"
    )
    assert orders_in(reading) == [o.Press("On [old] hats", text, "A Friend."), o.Shots(1)]
    assert (reading.errors, reading.warnings, reading.ignored) == ((), (), ())


@pytest.mark.parametrize(
    "below", ["Aim: head", "Surender: UH", "X-S-X: JB", "Press: More\nEnd press", "End", "Regards,"]
)
def test_press_left_open_ends_before_the_next_order(below):
    reading = read(f"Press: Hats\nToo wide.\n\nBeware: they flap in the wind\n\n{below}")
    assert orders_in(reading)[0] == o.Press("Hats", "Too wide.\n\nBeware: they flap in the wind")
    assert "end with line 4" in message(reading.warnings[0])


@pytest.mark.parametrize(("signed", "alias"), [("Anonymous", ""), ("Montfort", None)])
def test_a_man_may_sign_no_name_or_his_own(signed, alias):
    reading = read(f"Press: Hats\nWide.\nSigned: {signed}\nEnd press", writer="AM")
    assert orders_in(reading) == [o.Press("Hats", "Wide.", alias)]


@pytest.mark.parametrize(
    ("item", "remedy"),
    [
        ("Hats\nAim: head\nSigned: Rochegris", "taken for Barnabé Rochegris"),
        ("Hats\nAim: head\nSigned: br", "taken for Barnabé Rochegris"),
        ("Hats\nSigned: Barnabé Rochegris, Major", "taken for Barnabé Rochegris"),
        ("Hats\nSigned:", "needs an alias"),
        ("Hats\nSigned: anonymous\nThey are wide.", "last line"),
        ("\nAim: head", "needs a headline"),
        ("Hats " * 50, "headline is too long"),
        ("Hats\n" + "Far too wide.\n" * 800, "item is too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_item_is_refused_whole(item, remedy):
    reading = read(f"Press: {item}\nEnd press", writer="AM")
    assert (reading.orders, reading.ignored) == ((), ())
    assert remedy in message(reading.errors[0])


@pytest.mark.parametrize("below", ["\nSam", "Shots: 1", "Cheers,\nSam", "End"])
def test_a_note_runs_to_a_blank_line_or_an_order(below):
    reading = read(f"GM: I mean to\nchallenge Montfort. One thing:\nMay I?\n{below}")
    assert orders_in(reading)[0] == o.Note("I mean to challenge Montfort. One thing: May I?")
