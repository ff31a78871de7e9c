"""A cell left alone changes nothing, whichever export it came from."""

import pytest

from tests.office.test_review import as_csv, men, update
from tests.table import GM


def as_released(rows):
    """Version 0.1.0 wrote no row_version."""
    return {
        who: {column: text for column, text in row.items() if column != "row_version"}
        for who, row in rows.items()
    }


def move_on(table):
    update(table, "id,crowns\nAV,777")
    table.ask("BM", "Address: basile@example.org")
    table.ask("CF", "Retire: yes")


def assert_nothing_undone(table):
    now = men(table)
    assert now["AV"]["crowns"] == "777"
    assert now["BM"]["email"] == "basile@example.org"
    assert now["CF"]["location"] == "retired"


@pytest.mark.parametrize("written", [dict, as_released])
@pytest.mark.parametrize("by_letter", [False, True])
def test_an_export_from_earlier_in_the_month(table, written, by_letter):
    old = written(men(table))
    move_on(table)
    men(table)
    old["DL"]["crowns"] = "55"
    if by_letter:
        table.ask(GM, f"Roster\n{as_csv(old)}End", reply=table.last("notice", GM))
    else:
        update(table, as_csv(old))
    table.run()
    assert_nothing_undone(table)
    assert men(table)["DL"]["crowns"] == "55"
    assert len(table.mails("welcome", "BM")) == 1


def test_a_workbook(table):
    book = table.folder.parent / "old.xlsx"
    table.pbm("roster", "export", book)
    move_on(table)
    assert "changes nothing" in table.pbm("roster", "import", book)
    assert_nothing_undone(table)


@pytest.mark.parametrize("written", [dict, as_released])
def test_a_cell_that_both_have_changed_is_refused(table, written):
    old = written(men(table))
    update(table, "id,crowns\nAV,777")
    old["AV"]["crowns"] = "250"
    assert "it was 200, so both have changed it" in update(table, as_csv(old), status=1)


def test_a_new_export_can_put_an_old_value_back(table):
    men(table)
    update(table, "id,crowns\nAV,777")
    new = men(table)
    new["AV"]["crowns"] = "200"
    update(table, as_csv(new))
    assert men(table)["AV"]["crowns"] == "200"


@pytest.mark.parametrize("written", [dict, as_released])
def test_a_second_download_in_review(table, written):
    table.draft()
    first = written(men(table, "--next-month"))
    update(table, "id,sl\nAV,9")
    men(table, "--next-month")
    first["BM"]["sl"] = "7"
    update(table, as_csv(first))
    table.pbm("approve")
    assert [men(table)[who]["sl"] for who in ("AV", "BM")] == ["9", "7"]


def test_an_export_cut_down_to_a_few_columns(table):
    update(table, "id,foil\nAV,15")
    his = men(table)["AV"]
    update(table, "id,sl\nAV,9")
    row = f"AV,5,{his['expertise']},Baron,{his['row_version']}"
    update(table, f"id,sl,expertise,title,row_version\n{row}")
    assert [men(table)["AV"][one] for one in ("sl", "foil", "title")] == ["9", "15", "Baron"]
