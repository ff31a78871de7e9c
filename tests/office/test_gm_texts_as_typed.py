"""Lines that the GM begins with ">" in a text of his own are kept, unless they quote the game."""

import pytest

from tests.table import GM


@pytest.mark.parametrize("opening", ["Notice: Rain", "Tell BM"])
def test_his_own_quotation_reaches_the_player(table, opening):
    table.draft()
    text = f"{opening}\nThe King says:\n> Let it pour.\nNotice is hereby given.\nEnd\n> Stray words"
    answer = table.ask(GM, text, reply=table.last("draft", GM))
    assert answer.subject == "Your commands were carried out"
    sent = table.last("notice", "BM").text
    assert "> Let it pour." in sent
    assert "Stray words" not in sent


def test_his_own_quotation_is_printed_in_the_editorial(table):
    table.draft()
    table.ask(GM, "Editorial\nThe King says:\n> Let it pour.\nEnd", reply=table.last("draft", GM))
    table.run()
    assert "Let it pour." in table.last("draft", GM).text


def test_a_quoted_draft_is_left_out_and_he_is_told(table):
    table.draft()
    draft = table.last("draft", GM)
    line = max(draft.text.splitlines(), key=len)
    answer = table.ask(GM, f"Notice: Rain\nIt rains.\n> {line}\nEnd", reply=draft)
    assert "left out of your text" in answer.words
    assert line.strip() not in table.last("notice", "BM").text
