"""Which letters "Accept all" covers, however the mail that he answers was worded."""

import pytest

from tests.table import GM, Table, day


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game").begin()


def test_it_covers_the_letters_of_a_notice_in_his_own_words(table):
    table.pbm("templates", "gm/notice.txt.j2")
    (table.folder / "templates/gm/notice.txt.j2").write_text("Post\n\nSomething is held.")
    table.write("AV", "Week 1: rest", password="")
    table.run()
    table.ask(GM, "Accept all", reply=table.last("notice", GM))
    assert table.orders("AV") == ["Week 1: rest"]


def test_words_that_only_look_like_the_list_add_nothing_to_it(table):
    table.write("AV", "Week 1: rest", password="")
    table.run()
    helped = table.ask(GM, "Help\nLetter 1, from my aunt", reply=table.last("notice", GM))
    assert "Letter 1, from my aunt" in helped.words
    refusal = table.ask(GM, "Accept all", reply=helped)
    assert table.orders("AV") == []
    table.ask(GM, "Accept all", reply=refusal)  # That one lists it.
    assert table.orders("AV") == ["Week 1: rest"]


def test_it_covers_the_letters_of_a_draft(table):
    table.write("AV", "Week 1: rest", password="")
    table.run()
    table.run(day(26))
    table.ask(GM, "Accept all", reply=table.last("draft", GM))
    assert table.states()[0] == "applied"
