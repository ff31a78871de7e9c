"""Spam, photographs and sent mail cost the GM and his disk little."""

import base64
import random
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlite_utils import Database

from pbm.mail.letter import read_letter
from pbm.mail.mime import parse
from pbm.mail.without_files import slimmed
from pbm.office.letters import intake
from pbm.store import schema
from pbm.store.mail_texts import MailText, MailTexts
from tests.table import GM, day

PHOTOGRAPH = random.Random(1).randbytes(400_000)


def spam(table, count):
    for number in range(count):
        table.write(f"seller{number}@example.org", "Fine wines, cheap", Subject="Offer")


def test_spam_is_one_line_a_day_and_leaves_the_lists_after_a_month(table):
    spam(table, 110)
    table.write("AV", "Aim: head", password="")
    notice = next(mail for mail in table.run() if mail.to == GM)
    lines = [line for line in notice.text.splitlines() if line.startswith("- ")]
    assert len(lines) == 2
    assert "av@example.org" in lines[0]
    assert "110 letters from strangers" in lines[1]

    spam(table, 2)
    assert table.run(day(1, hour=20)) == []
    assert "2 letters from strangers" in table.run(day(2, hour=14))[0].text
    table.run(day(26))
    assert table.last("draft", GM).text.count("seller") == 3
    table.run(day(3, month=2))
    assert [one["number"] for one in table.json("letters", "list")["letters"]] == [111]
    assert "counts for" in table.pbm("letters", "accept", "1", "--as", "BM")


@pytest.mark.parametrize(
    "text",
    [
        "Week 1: rest",
        "Character: AV",
        "May I play The Test Gazette?",
        "It is I, Anatole Verdier",
        "Can I join?",
    ],
)
def test_a_stranger_who_may_be_playing_has_a_line_of_his_own(table, text):
    table.write("new@example.org", text)
    (notice,) = table.run()
    assert "Letter 1, from new@example.org, is held" in notice.words


def test_no_news_of_a_player_is_cut_from_the_notices(table):
    for number in range(101):
        table.write("AV", f"Aim: head [{number}]", password="")
    table.run()
    table.run(day(2))
    assert "Letter 101," in table.last("notice", GM).words


def test_a_password_in_any_subject_is_masked(table):
    table.write("new@example.org", "Hello", Subject="Mine is secret-of-av")
    table.write("BM", "Aim: head", Subject="Is yours Secret of AV?")
    table.run()
    assert "of-av" not in table.pbm("letters", "show", "1")
    subjects = [one["subject"] for one in table.json("letters", "list", "--all")["letters"]]
    assert subjects == ["Mine is ********", "Is yours ********?"]


def test_a_letter_that_crashes_the_reader_keeps_its_sender(table, monkeypatch):
    monkeypatch.setattr(intake, "apply_letter", lambda *_: 1 / 0)
    table.write("AV", "Aim: head", Subject="April")
    (notice,) = table.run()
    (letter,) = table.json("letters", "list")["letters"]
    assert (letter["from"], letter["subject"]) == ("av@example.org", "April")
    assert "av@example.org" in notice.words
    table.pbm("letters", "accept", "1")
    assert table.orders("AV") == ["Aim: head"]


def illustrated(encoding="quoted-printable"):
    letter = EmailMessage()
    letter["From"], letter["Subject"] = "av@example.org", "My hat"
    letter.set_content("Aim: head")
    picture = base64.b64encode(PHOTOGRAPH).decode()
    html = f'<p>Aim: head</p><img src="data:image/png;base64,{picture}">'
    letter.add_alternative(html, subtype="html", cte=encoding)
    letter.add_attachment(PHOTOGRAPH, "image", "jpeg", filename="hat.jpg")
    letter.add_attachment("Shots: 2\n" + "[a remark]\n" * 900, filename="more.txt")
    return letter.as_bytes()


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64", "8bit"])
def test_a_slimmed_letter_says_the_same(encoding):
    raw = illustrated(encoding)
    slim = slimmed(parse(raw))
    assert len(slim) < 15_000
    assert read_letter(slim) == read_letter(raw)


def test_a_photograph_is_not_kept_and_the_letter_can_still_be_accepted(table):
    before = (table.folder / "game.db").stat().st_size
    table.deliver(illustrated())
    table.run()
    assert (table.folder / "game.db").stat().st_size - before < 50_000
    assert "hat.jpg" in table.pbm("letters", "show", "1")
    table.pbm("letters", "accept", "1")
    assert table.orders("AV") == ["Aim: head", "Shots: 2"]


def mail_texts():
    db = Database(memory=True)
    schema.migrate(db)
    return db, MailTexts(db)


def test_what_many_mails_share_is_stored_once():
    db, texts = mail_texts()
    paper = PHOTOGRAPH[:150_000].hex()
    for number in range(50):
        own = f"For reader {number}. "
        texts.put(number, "gazette", MailText(men=(), subject="", text=own + paper + own))
    assert db.execute("SELECT sum(length(content)) FROM mail_texts").fetchone()[0] < 50 * 500
    assert texts.get(7).text == f"For reader 7. {paper}For reader 7. "


@given(st.lists(st.tuples(st.sampled_from("ab"), st.text()), max_size=4))
def test_a_stored_mail_reads_back(mails):
    _, texts = mail_texts()
    for number, (model, text) in enumerate(mails):
        texts.put(number, model, MailText(men=(), subject="", text=text))
    assert [texts.get(number).text for number in range(len(mails))] == [text for _, text in mails]


def test_the_text_of_sent_mail_is_let_go_after_two_months(table):
    for _ in range(3):
        table.play()
    with table.game() as game:
        outbox = game.store.outbox
        kept = {mail.month for mail in outbox.latest(99) if outbox.texts.get(mail.id)}
    assert kept == {"1630-03", "1630-04"}
