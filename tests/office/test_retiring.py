"""A retirement that is asked for while the month is under review."""

import pytest

from tests.table import FATAL, Table


@pytest.fixture
def table(tmp_path):
    """FP is killed in the draft."""
    table = Table(tmp_path / "game").begin()
    table.draft(FATAL)
    return table


def locations(table):
    with table.game() as game:
        return {who: str(man.location) for who, man in game.world.characters.items()}


def test_a_man_killed_in_the_draft_stays_dead_and_learns_nothing(table):
    killed, spared = (table.ask(who, "Retire: yes") for who in ("FP", "CF"))
    assert killed.words.replace("Firmin Petit", "Cyprien Fabre") == spared.words
    table.pbm("approve")
    assert (locations(table)["FP"], locations(table)["CF"]) == ("dead", "retired")


def test_he_retires_if_a_later_draft_spares_him(table):
    table.ask("FP", "Retire: yes")
    table.pbm("orders", "FP", "--this-month", "--set", table.file("Refuse: ER"))
    table.run()
    table.pbm("approve")
    assert locations(table)["FP"] == "retired"


def test_his_new_address_does_not_raise_him(table):
    table.ask("FP", "Address: firmin@example.org")
    table.pbm("approve")
    assert locations(table)["FP"] == "dead" and "firmin@" in table.pbm("roster", "export")


def test_a_late_retirement_goes_where_the_gm_sends_its_letter(table):
    for who in ("CF", "AV"):
        table.ask(who, "Retire: yes")
    last = len(table.states())
    table.pbm("letters", "accept", last - 1, "--this-month")
    table.pbm("letters", "reject", last)
    assert locations(table)["CF"] == "retired"
    table.run()
    table.pbm("approve")
    assert (locations(table)["CF"], locations(table)["AV"]) == ("retired", "Paris")
