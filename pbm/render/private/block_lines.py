"""The lines of a routine block, spelt out, each under the name by which it fires."""

from pbm.render.private.order_wording import Speller
from pbm.rules.duelling.fencer import Fired, Line
from pbm.rules.duelling.routines import AT_RANDOM
from pbm.rules.orders import Block


def block_lines(block: Block, speller: Speller) -> dict[Fired, str]:
    lines = {}
    for index, tests in enumerate(block.surrender or ()):
        lines[Fired(Line.SURRENDER, index)] = speller.tests(tests)
    if block.initial:
        lines[Fired(Line.INITIAL)] = speller.choice(block.initial)
    for index, conditional in enumerate(block.conditionals):
        lines[Fired(Line.CONDITIONAL, index)] = speller.conditional(conditional)
    lines[Fired(Line.DEFAULT)] = speller.choice(block.default or AT_RANDOM)
    return lines
