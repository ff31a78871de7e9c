"""Reads a sum of money."""

from pbm.orders.context import number
from pbm.orders.peg.tree import Tree

MOST_CROWNS = 1_000_000


def crowns(tree: Tree) -> int:
    return number(tree["digits"], "sum", 1, MOST_CROWNS)
