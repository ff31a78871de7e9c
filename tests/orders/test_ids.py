"""Any id that the roster allows can be named in any order, even if it is a word of the grammar."""

import re

import pytest

from pbm.common.resources import shipped
from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.writer import write_orders
from pbm.roster.cells import RESERVED_IDS
from tests.paris import RULES, man, paris

SHORT_WORDS = {
    word
    for path in shipped("grammar").glob("*.peg")
    if path.name != "gm.peg"
    for word in re.findall(r'"([a-z][a-z0-9]{0,3})"', path.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize(
    "order",
    [
        "Challenge: Vexlard, week 2, sabre, for a hat",
        "Withdraw: Vexlard",
        "Choose: sabre v Vexlard",
        "Vote: Vexlard v Zorq for",
        "Vote: Zorq v Vexlard against",
        "Seconds: Zorq, Vexlard",
        "Seconds v Vexlard: Zorq",
        "Appoint: Vexlard to school 1 in place of Zorq",
        "Decline: Vexlard",
    ],
)
def test_an_order_reads_back_whatever_his_id(order):
    for word in sorted(SHORT_WORDS - RESERVED_IDS):
        world = paris(man(word.upper(), name="Quirin Vexlard"), man("ZZQ", name="Zed Zorq"))
        directory = Directory(world, ())
        (meant,) = read_orders(order, RULES, directory).orders
        (written,) = write_orders([meant.order], directory)
        assert [one.order for one in read_orders(written, RULES, directory).orders] == [meant.order]
