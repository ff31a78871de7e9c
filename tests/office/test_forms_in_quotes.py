"""What a player writes into the mail that he answers. The letters are model-written."""

import pytest

from tests.table import FRIENDLY, ORDERS, Table, day


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.write("AV", FRIENDLY["AV"], at=day(10))
    table.write("ER", "Weapon: sabre\nSurrender: UH", at=day(10))
    table.run(day(21))
    return table


def quoted(mail):
    return "".join(f"> {line}\n" for line in mail.text.split("\n"))


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_blank_is_answered_on_the_line_below(table, gap):
    ballot = table.last("ballot", "DL")
    text = quoted(ballot)
    for blank, answer in ("Vote 1:", "for"), ("Week 2:", "practise foil"):
        text = text.replace(f"{blank}\n", f"{blank}\n{gap}{answer}\n{gap}")
    assert table.ask("DL", text, reply=ballot).subject.endswith("all understood")
    assert set(table.orders("DL")) == {"Vote: 1 for", "Week 2: practise foil"}


def test_an_order_or_a_farewell_below_a_blank_does_not_fill_it(table):
    ballot = table.last("ballot", "DL")
    form = quoted(ballot).partition("> Week 4:")[0].replace("Week 1:\n", "Week 1:\nAim: head\n")
    answer = table.ask("DL", f"{form}> Week 4:\n\nThanks, Didier", reply=ballot)
    assert table.orders("DL") == ["Aim: head"]
    assert "Week 4" not in answer.text


@pytest.mark.parametrize(("old", "new"), [("sabre\n", "cutlass\n"), ("UH]", "never]")])
def test_a_standing_order_that_he_changes_in_the_quote_is_warned_of(table, old, new):
    ballot = table.last("ballot", "ER")
    answer = table.ask("ER", f"Week 1: rest\n{quoted(ballot).replace(old, new)}", reply=ballot)
    assert f"{new[:-1]} An order in the quoted part" in answer.words


def test_the_games_address_above_a_date_begins_an_older_mail(table):
    old = f"Gazette <{ORDERS}>\n21/01/2021 12:00\n\nTo\nDidier\n\nWeek 1: practise foil"
    table.ask("DL", f"Week 1: rest\n\n{old}")
    assert table.orders("DL") == ["Week 1: rest"]
