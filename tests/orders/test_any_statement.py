"""Sentences drawn at random from the grammar itself, which reach corners that no writer does."""

import random

import pytest
from parsimonious import expressions

from pbm.orders.peg.compiling import Reference, compiled
from pbm.orders.peg.grammar import definitions
from pbm.orders.peg.matchers import BuiltIn, Name, Word
from pbm.orders.reader import read_orders
from pbm.orders.reading import Reading
from pbm.orders.writer import write_orders
from tests.orders.letters import DIRECTORY, RULES, SOCIETY, message, orders_in

STAND_INS = {
    "man": ["Montfort", "BR"], "owner": ["Montfort's"], "myself": ["Valclair"], "him": ["him"],
    "lady": ["Célimène"], "place": ["Bothwell's", "Red Phillips"], "rank": ["captaincy"],
    "regiment": ["Dragoon Guards"], "proper": ["Sam"], "word": ["hat"], "digits": [*"12349", "30"],
    "free": ["a@example.org"], "text": ["a hat"],
}  # fmt: skip


def drawn(expression, dice, depth=0):
    if isinstance(expression, Word):
        return [dice.choice(sorted(expression.words))]
    if isinstance(expression, Reference):
        return drawn(compiled(expression.rule), dice, depth + 1)
    if isinstance(expression, BuiltIn | Name):
        return [dice.choice(STAND_INS.get(expression.name, [""]))]
    members = expression.members
    if isinstance(expression, expressions.Lookahead) or depth > 30:
        members = []
    elif isinstance(expression, expressions.OneOf):
        members = [dice.choice(members)]
    elif isinstance(expression, expressions.Quantifier):
        members = list(members) * (expression.min or dice.random() < 0.25)
    return [word for member in members for word in drawn(member, dice, depth)]


def sentence(rule, dice):
    return " ".join(filter(None, drawn(compiled(rule), dice)))


@pytest.mark.parametrize("rule", [one for one in definitions() if one.endswith("_plain")])
def test_whatever_is_read_or_offered_can_be_worded_and_reads_back(rule, tries=3):
    dice = random.Random(rule)
    for rules in (RULES, SOCIETY) * tries:
        after = dice.choice(["", "", "correction", "misgiving", "statement"])
        text = f"{sentence(rule, dice)}. {after and sentence(after, dice)} "
        text += sentence("replacement", dice) * (after == "correction")
        reading = read_orders(text, rules, DIRECTORY, writer="AdV")
        # A password line is taken out whole before the letter is read.
        assert reading != Reading() or text.startswith("password"), text
        assert all(map(message, (*reading.errors, *reading.warnings))), text
        written = write_orders(orders_in(reading), DIRECTORY)
        for lines in (written, *(one.text.split("\n") for one in reading.offered)):
            again = read_orders("\n".join(lines), rules, DIRECTORY, writer="AdV")
            assert not (again.errors or again.offered), text
            assert again.requests or write_orders(orders_in(again), DIRECTORY) == lines, text
