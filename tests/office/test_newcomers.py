"""What becomes of the orders and the question in a letter that asks to join."""

import pytest

from tests.table import FATAL, GM, Table, day

LETTER = "Join: Jean Valcourt\nWeek 1: practise sabre\nGM: may I own a horse?"
JEAN = "jean@example.org"


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "game", game="open = true").begin()
    table.now = day(10)
    return table


def join(table, who, text=LETTER):
    table.write(who, text)
    table.run()
    table.pbm("letters", "accept", len(table.states()))
    table.run()


def assert_it_counted(table, player):
    assert "Week 1: practise sabre" in table.orders("Valcourt")
    (receipt,) = (one for one in table.mails("receipt", player) if "For Jean" in one.words)
    assert "all understood" in receipt.subject
    assert sum("own a horse" in one.text for one in table.mails("notice", GM)) == 1


def test_a_strangers_orders_count_once(table):
    join(table, JEAN)
    table.pbm("password", "Valcourt")
    table.run()
    assert_it_counted(table, JEAN)


def test_a_dead_mans_player_gives_orders_for_his_next(table):
    table.play(FATAL)
    join(table, "FP")
    assert_it_counted(table, "FP")


def test_so_does_one_whose_wish_to_join_needed_a_yes(table):
    table.play(FATAL)
    asked = table.ask("FP", "Week 1: practise sabre\n\nJoin: Jean Valcourt\nActually, no wait")
    assert "Did you mean" in asked.text
    table.ask("FP", "Yes", reply=asked)
    table.pbm("letters", "accept", len(table.states()))
    table.run()
    assert "Week 1: practise sabre" in table.orders("Valcourt")


def test_the_orders_of_one_accepted_in_review_wait_for_him(table):
    table.draft()
    join(table, JEAN)
    table.pbm("approve")
    table.run()
    assert_it_counted(table, JEAN)


def test_a_living_mans_orders_stay_his_and_he_is_told_so(table):
    join(table, "DL")
    assert "were taken for Didier Lacombe" in table.last("receipt", "DL").words
    assert "Week 1: practise sabre" in table.orders("DL") and table.orders("Valcourt") == []


@pytest.mark.parametrize("text", ["Join: Jean Valcourt", "Hello,\njoin Jean Valcourt\nThanks"])
def test_a_letter_that_only_asks_to_join_needs_no_receipt(table, text):
    join(table, JEAN, text)
    assert [mail.kind for mail in table.mails(to=JEAN)] == ["welcome"]
