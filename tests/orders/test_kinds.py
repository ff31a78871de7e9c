"""Each kind of order is declared whole, so that a part left out fails here and not in a month."""

from typing import get_args

import pytest

from pbm.orders.declaration import OrderKind
from pbm.orders.kinds import BY_TAG, KINDS
from pbm.orders.kinds.activities import ACTIVITIES
from pbm.orders.parsing.recognising import kind_of
from pbm.orders.peg.dialect import dialect_of
from pbm.orders.peg.grammar import definitions
from pbm.orders.writer import write_orders
from pbm.render.problems import word_problem
from pbm.rules.orders import Activity, Clear, Order, tag_of
from pbm.rules.requests import Request
from tests.orders.letters import COURT, PRINTER, message, orders_in, read

STORED = [name for name, kind in KINDS.items() if isinstance(kind, OrderKind)]


def orders(text):
    reading = read(text, None, COURT)
    assert (reading.errors, reading.ignored) == ((), ())
    return orders_in(reading)


def test_every_order_and_activity_is_declared():
    assert BY_TAG.keys() == {tag_of(kind) for kind in get_args(Order) if kind is not Clear}
    assert ACTIVITIES.keys() == set(get_args(Activity))


def test_every_request_is_what_some_example_asks_for():
    asked = [one for kind in KINDS.values() for one in read(kind.example, None).requests]
    assert {type(one.request) for one in asked} == set(get_args(Request))
    assert all(kind.__struct_config__.tag for kind in get_args(Request))


def test_the_grammar_and_the_declarations_name_the_same_kinds():
    def named(suffix):
        return {rule.removesuffix(suffix) for rule in definitions() if rule.endswith(suffix)}

    sharing = {name for name, kind in KINDS.items() if kind.under}
    assert named("_key") == KINDS.keys() - {"status", "whole_paper", "conditional", *sharing}
    assert named("_value") == KINDS.keys() - {"status", "whole_paper"}
    assert {kind.rule for kind in ACTIVITIES.values()} <= definitions().keys()


@pytest.mark.parametrize("name", STORED)
def test_an_example_is_read_written_and_read_back(name):
    kind = KINDS[name]
    given = orders(kind.example)
    with dialect_of(COURT):
        assert kind_of(kind.example.partition(":")[0]) is KINDS[kind.under or name]
    assert {type(order) for order in given} == {kind.stores}
    written = write_orders(given)
    again = orders("\n".join(written))
    assert [one.slot for one in again] == [one.slot for one in given]
    assert write_orders(again) == written


@pytest.mark.parametrize("name", STORED)
def test_its_none_is_written_and_read_back(name):
    cleared = orders(KINDS[name].example.partition(":")[0] + ": none")
    assert orders("\n".join(write_orders(cleared))) == cleared


@pytest.mark.parametrize("kind", ACTIVITIES.values(), ids=lambda kind: kind.example)
def test_an_activity_is_read_written_and_read_back(kind):
    (week,) = orders(f"Week 1: {kind.example}")
    assert type(week.activity) is kind.stores
    assert orders(*write_orders([week])) == [week]


def test_every_quota_has_its_wording():
    for quota in filter(None, (kind.quota for kind in BY_TAG.values())):
        cases = [{"most": 77}, {"most": 900, "size": 77, "left": 5}]
        for details in cases + [{"lines": 77}] * bool(quota.lines):
            assert "77" in word_problem(PRINTER, f"limits.{quota.wording}", details)


@pytest.mark.parametrize(
    ("label", "name"),
    [("Default", "default"), ("Default week 1", "fallback"), ("Default weapon", "weapon"),
     ("Second", "second"), ("Second week", "week"), ("Second v AM", "seconds")],
)  # fmt: skip
def test_the_longest_keyword_wins(label, name):
    assert kind_of(label) is KINDS[name]


def test_an_unreadable_value_is_answered_with_the_form_of_its_kind():
    (error,) = read("Aim: hat").errors
    assert message(error).endswith('head, arm, chest, thigh or leg. For example: "Aim: chest".')
