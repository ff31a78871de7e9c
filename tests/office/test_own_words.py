"""Whose words a letter holds, in a game. The letters are model-written."""

import textwrap
from email.message import EmailMessage
from html import escape

import pytest

from tests.table import FRIENDLY, GM, ORDERS, Table, address, day

WROTE = f"On Thu, 21 Jan 2021 at 12:00, The Test Gazette <{ORDERS}> wrote:"
CZECH = f"Od: Gazette <{ORDERS}>\nOdesláno: 21. ledna 2021 12:00\nKomu: Didier\nPředmět: Hra\n"
BANNER = (
    "CAUTION: This email originated from outside of the organisation. Do not\n"
    "click links or open attachments unless you know that they are\nsafe.\n"
)
REST, FOIL = "Week 1: rest", "Week 2: practise foil"


def marked(text, width=1000):
    lines = (part for line in text.split("\n") for part in textwrap.wrap(line, width) or [""])
    return "".join(f"> {line}\n" for line in lines)


def page(text):
    return "".join(f"<div>{escape(line)}<br></div>" for line in text.split("\n"))


QUOTINGS = {
    "marked": lambda text: f"{WROTE}\n{marked(text)}",
    "wrapped": lambda text: f"{WROTE}\n{marked(text, 56)}",
    "under headers": lambda text: f"{CZECH}\n{text}",
    "bare": lambda text: text,
}


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game").begin()


@pytest.fixture
def ballot(table):
    table.write("AV", FRIENDLY["AV"], at=day(10))
    table.run(day(21))
    return table.last("ballot", "DL")


def filled(mail):
    return mail.text.replace("Week 2:", FOIL).replace("Vote 1:", "Vote 1: for")


def ask_in_html(table, who, html, reply):
    letter = EmailMessage()
    letter["From"], letter["Subject"], letter["In-Reply-To"] = address(who), "Re", reply.id
    letter.set_content(html, subtype="html")
    table.deliver(letter.as_bytes())
    (answer,) = table.run()
    return answer


def test_the_welcomes_examples_are_not_his_however_it_is_quoted(table):
    for quoting in QUOTINGS.values():
        welcome = table.last("welcome", "DL")
        answer = table.ask("DL", f"{REST}\n\n{quoting(welcome.text)}", reply=welcome)
        assert table.orders("DL") == [REST]
        assert answer.subject.endswith("all understood"), answer.text


def test_examples_that_he_copies_are_his(table):
    welcome = table.last("welcome", "DL")
    opening = welcome.text[: welcome.text.index("Week 2")]
    table.ask("DL", f"Week 4: rest\n\n{welcome.text}\nWeapon: rapier, sabre", reply=welcome)
    table.ask("DL", opening, reply=welcome)
    assert set(table.orders("DL")) == {
        "Week 1: practise rapier", "Week 4: rest", "Weapon: rapier, sabre"
    }  # fmt: skip


@pytest.mark.parametrize("quoting", [*QUOTINGS, "html", "not kept"])
def test_a_form_filled_in_where_it_stands(table, ballot, quoting):
    if quoting == "not kept":
        with table.game() as game, game.transaction():
            game.store.outbox.texts.forget([game.store.outbox.with_id(ballot.id).id])
    if quoting == "html":
        quote = f"<blockquote type=cite>{page(WROTE)}{page(filled(ballot))}</blockquote>"
        answer = ask_in_html(table, "DL", REST + quote, ballot)
    else:
        quote = QUOTINGS.get(quoting, QUOTINGS["marked"])(filled(ballot))
        answer = table.ask("DL", f"{REST}\n\n{quote}", reply=ballot)
    assert set(table.orders("DL")) == {REST, FOIL, "Vote: 1 for"}
    assert answer.subject.endswith("all understood"), answer.text


def test_the_gazettes_form_in_either_dress(table):
    table.play(FRIENDLY)
    gazette = table.last("gazette", "AV")
    html = gazette.html.replace("Week 2:", FOIL)
    answers = [
        ask_in_html(table, "AV", f"{escape(WROTE)}<blockquote>{html}</blockquote>", gazette),
        table.ask("AV", marked(gazette.text.replace("Week 1:", REST), 60), reply=gazette),
    ]
    assert {REST, FOIL} <= set(table.orders("AV"))
    assert all(one.subject.endswith("all understood") for one in answers), answers[0].text


@pytest.mark.parametrize("quoting", ["marked", "under headers"])
def test_his_earlier_letter_is_not_obeyed_again(table, ballot, quoting):
    quote = QUOTINGS[quoting]
    first = f"[Such as]\n{REST}\n\n{quote(filled(ballot))}"
    sent = table.write("DL", first, reply=ballot)
    table.run()
    thread = {"In_Reply_To": sent["Message-ID"], "References": f"{ballot.id} {sent['Message-ID']}"}
    again = quote(first).replace(ORDERS, address("DL"), 1)
    answer = table.ask("DL", f"Week 2: rest\nWeek 1: none\n\n{again}", reply=ballot, **thread)
    assert set(table.orders("DL")) == {"Week 2: rest", "Vote: 1 for"}
    assert "quoted" not in answer.words


@pytest.mark.parametrize(
    ("top", "old", "new"),
    [
        (REST, "Week 4:", "Week 4:\nWeapon: cutlass"),
        (REST, "Week 1:", "Week 1: practise cutlass"),
        (f"{REST}\nEnd", "Week 3:", "Week 3: practise cutlass"),
    ],
)
def test_any_other_order_in_the_quote_is_warned_of(table, ballot, top, old, new):
    answer = table.ask("DL", f"{top}\n{marked(ballot.text.replace(old, new))}", reply=ballot)
    assert table.orders("DL") == [REST]
    assert "cutlass An order in the quoted part" in answer.words


def test_orders_are_never_a_header_block(table):
    away = "GM: 9 March 2021 10:15\nAddress: dl@example.net\nWeapon: foil\nAim: head"
    table.ask("DL", f"{away}\nOdesláno: 21. ledna 2021 12:00\n{CZECH.split('Odes')[0]}\n{REST}")
    assert set(table.orders("DL")) == {"Weapon: foil", "Aim: head", "GM: 9 March 2021 10:15"}


def test_an_order_in_a_marked_signature_is_warned_of(table):
    html = f"{REST}<div id=Signature><p>Address: dl@example.net</p></div>"
    answer = ask_in_html(table, "DL", html, table.last("welcome", "DL"))
    assert "your signature" in answer.words
    assert not table.mails(to="dl@example.net")


def test_a_tag_does_not_hide_the_subject(table):
    for subject in "[EXTERNAL] Status", "EXT: status", "**External** Status", "Status (External)":
        assert "Social level" in table.ask("DL", BANNER, Subject=subject).text


def test_the_gms_first_line_and_the_drafts_examples(table):
    table.draft(FRIENDLY)
    draft = table.last("draft", GM)
    for first in "Do not approve yet", f"{BANNER}\nThe link is broken", "Wait: an external email":
        table.ask(GM, f"{first}\nApprove", reply=draft)
        assert not table.mails("gazette", "AV")
    examples = draft.text[draft.text.index('"Show') : draft.text.index("=====")]
    table.write(GM, f"{BANNER}Approve\n{examples}\n{draft.text}", reply=draft)
    table.run()
    assert table.mails("gazette", "AV")
