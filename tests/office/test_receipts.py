"""What a receipt claims, and letters that are read again later. The letters are model-written."""

from email.message import EmailMessage

import pytest

from tests.table import ROSTER, Table, address, day


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game", game="open = true").begin()


def test_courtesies_are_no_fault(table):
    receipt = table.ask("DL", "Dear GM,\n\nWeek 1: rest\n\nKind regards,\nDidier")
    assert receipt.subject.endswith("all understood")
    assert "Line" not in receipt.text
    assert "Dear GM, / Kind regards, / Didier" in receipt.text


@pytest.mark.parametrize("line", ["Lend: 100 to BM", "The thing we spoke of, as usual"])
def test_a_line_that_went_unread_is_not_all_understood(table, line):
    receipt = table.ask("DL", f"Week 1: rest\n\n{line}")
    assert "all understood" not in receipt.subject
    assert line in receipt.text


def test_an_unread_attachment_is_not_all_understood(table):
    letter = EmailMessage()
    letter["From"], letter["In-Reply-To"] = address("DL"), table.last("welcome", "DL").id
    letter.set_content("Week 1: rest")
    letter.add_attachment(b"PK", "application", "msword", filename="more orders.doc")
    table.deliver(letter.as_bytes())
    assert table.run()[0].subject.endswith("please check 1 thing")


def test_an_ordinary_pastime_is_noted_and_not_queried(table):
    receipt = table.ask("DL", "Week 1: write a sonnet")
    assert receipt.subject.endswith("with 1 note")
    assert "word for word" in receipt.text
    assert "check" not in receipt.text.lower()


@pytest.mark.parametrize("week", ["Week 1", "Fallback week 1"])
def test_a_lady_who_is_listed_after_the_letter_came_is_courted(table, week):
    table.ask("DL", f"{week}: court Ninon")
    table.ask("ER", "Week 1: think of Ninon")
    table.pbm("roster", "import", table.file("id,mistress\nAV,Ninon\n", "more.csv"))
    assert table.play()["held_over"] == [["AV", "DL"]]


def test_a_lady_who_is_added_to_the_settings_is_courted(table):
    table.ask("DL", "Week 1: court Ninon")
    table.change_settings('["Agathe"]', '["Agathe", "Ninon"]')
    table.play()
    assert "courted Ninon" in table.last("gazette", "DL").words


def test_a_living_mans_join_asks_for_a_new_one_only_if_it_names_him(table):
    for name in ("the Gascon Regiment", "Dragoon Guards", "Gascons", "KM", "Hunter's", "Morand"):
        assert "changed nothing" in table.ask("DL", f"Join: {name}").words
    assert set(table.states()) == {"applied"}
    table.ask("DL", "Join: Jean Valcourt")
    assert table.states()[-1] == "held"


def test_a_stranger_who_wrote_before_the_game_was_opened_can_be_let_in(tmp_path):
    table = Table(tmp_path / "game", game="open = false").begin(ROSTER)
    table.write("jean@example.org", "Join: Jean Valcourt")
    table.run(day(2))
    table.change_settings("open = false", "open = true")
    table.pbm("letters", "accept", 1)
    assert "Jean Valcourt,jean@example.org" in table.pbm("roster", "export")
