"""The welcome and the gazette's first screen, for a player who would rather tap than type."""

from html import escape

from selectolax.lexbor import LexborHTMLParser

from pbm.mail.quotes import letters_of
from pbm.store.outbox import Kind
from tests.office.tapping import links, tap
from tests.table import ROSTER, Table, day

PASSWORD = "<b>clé&amp;</b>"


def test_the_welcomes_button_writes_the_letter_that_it_shows(tmp_path):
    table = Table(tmp_path / "game").begin()
    welcome = table.last("welcome", "DL")
    (link,) = links(welcome, "first letter")
    assert link["body"].replace("\r\n", "\n") in welcome.text
    receipt = tap(table, "DL", link)
    assert receipt.subject.endswith("all understood"), receipt.text
    assert {"Week 4: rest", "Weapon: rapier, sabre"} <= set(table.orders("DL"))


def test_the_button_names_his_man_if_he_has_several(tmp_path):
    table = Table(tmp_path / "game").begin(ROSTER.replace("fp@", "dl@"))
    (welcome,) = (one for one in table.mails("welcome", "DL") if "Petit" in one.subject)
    tap(table, "DL", *links(welcome, "first letter"))
    assert "Week 4: rest" in table.orders("FP") and table.orders("DL") == []


def test_the_password_is_text_is_in_no_link_and_is_forgotten(tmp_path):
    table = Table(tmp_path / "game").begin(ROSTER.replace("secret-of-dl", PASSWORD))
    welcome = table.last("welcome", "DL")
    assert welcome.html.count(escape(PASSWORD)) == 1
    assert not [link for link in links(welcome) if "Password" in link["body"]]
    page = LexborHTMLParser(welcome.html)
    page.strip_tags(["a"])
    assert letters_of(page.body.text()) == letters_of(welcome.text)
    with table.game() as game:
        mail = game.store.outbox.with_id(welcome.id)
        stored = game.store.outbox.texts.get(mail.id)
    assert mail.kind is Kind.WELCOME and stored.secret is None
    assert "clé" not in stored.text + stored.html and "cl&#233;" not in stored.html


def test_the_gazette_opens_with_both_deadlines_and_a_link_to_his_report(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.play()
    gazette = table.last("gazette", "DL")
    opening, _, rest = gazette.html.partition("<h1")
    assert "20 February 2021, 18:00" in opening and "25 February 2021, 18:00" in opening
    assert 'href="#report"' in opening
    assert "Didier Lacombe</h2>" in rest.partition('id="report"')[2]
    assert not links(gazette, "Against")


def test_a_gazette_that_says_he_has_a_vote_has_its_buttons(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.play()
    table.write("AV", "Challenge: BM", at=day(10, 2))
    table.run(day(21, 2))
    table.pbm("reopen")
    table.pbm("resolve")
    table.pbm("approve")
    gazette = table.last("gazette", "DL")
    assert "You have 1 vote to cast" in gazette.words
    tap(table, "DL", *links(gazette, "Against"))
    assert table.orders("DL") == ["Vote: 1 against"]
    assert not links(table.last("gazette", "AV"), "Against")


def test_headings_and_columns_are_set_as_such(table):
    assert "<h2>Voting</h2>" in table.ask("DL", "Help").html.replace("\n", " ")
    columns = LexborHTMLParser(table.ask("DL", "Status").html).css_first("pre").text()
    assert "Strength ............. 10" in columns
