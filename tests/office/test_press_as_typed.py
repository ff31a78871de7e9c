"""A press item is printed as it was typed, and a quoted report never is."""

from email.message import EmailMessage
from html import escape, unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.house_rules import standard_rules
from pbm.office.letters.checking import letter_in
from pbm.orders.reader import read_orders
from pbm.rules.orders import Press

WORDS = ["hat", "l'épée", "“so”", '"so"', "—", "–", "…", "<b>", "&", "M.", "[sic]", "*oh*"]
WORDS += ["👨\u200d👩\u200d👧", "🏴\U000e0067\U000e0062\U000e007f", "\U0001fae9", "می\u200cروم"]
PHRASES = st.lists(st.sampled_from(WORDS), max_size=4).map(lambda words: " ".join(["Oho", *words]))
LINES = st.builds(str.__add__, st.sampled_from(["", "> ", ">> "]), PHRASES)


def mail_of(lines, shape):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "av@example.org", "Orders"
    if shape == "flowed":  # A space before a typed > says that it is no quote.
        stuffed = (f" {line}" if line.startswith(">") else line for line in lines)
        mail.set_content("\n".join(stuffed), params={"format": "flowed"})
    elif shape != "html":
        mail.set_content("\n".join(lines))
    if shape in ("html", "both"):
        mail.add_alternative("".join(f"<div>{escape(one)}</div>" for one in lines), subtype="html")
    return mail.as_bytes()


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    PHRASES,
    st.lists(LINES, min_size=1, max_size=4),
    PHRASES,
    st.sampled_from(["plain", "flowed", "html", "both"]),
)
def test_an_item_is_read_as_it_was_typed(headline, body, alias, shape):
    lines = [f"Press: {headline}", *body, f"Signed: {alias}", "End press", "", "> Aim: leg"]
    letter = letter_in(mail_of(lines, shape), "letter.eml")
    reading = read_orders(letter.body.own, standard_rules())
    assert [one.order for one in reading.orders] == [Press(headline, "\n".join(body), alias)]


def test_an_item_reaches_the_paper_the_site_and_the_mail(table):
    typed = [
        "Hats — “a reply” 👨\u200d👩\u200d👧",
        "The Major wrote:",
        "> Felt's finished",
        'Jo "Brim"',
    ]
    text = "Press: {}\n{}\n{}\nSigned: {}\nEnd press".format(*typed)
    receipt = table.ask("AV", text)
    assert "all understood" in receipt.subject
    # The receipt gives his quotation back, and it is still his when he sends it again.
    assert "all understood" in table.ask("AV", text, reply=receipt).subject
    table.draft()
    table.pbm("approve")
    table.run()
    mail = table.last("gazette", "BM")
    site = "".join(page.read_text() for page in (table.folder / "gazettes").rglob("*.html"))
    for copy in (table.pbm("gazette"), mail.text, unescape(mail.html), unescape(site)):
        assert [part for part in typed if part not in copy] == []


@pytest.mark.parametrize("replying", [True, False])
def test_the_games_own_mail_is_left_out_and_the_receipt_says_so(table, replying):
    sheet = table.ask("AV", "Status")
    secret = [line for line in sheet.text.splitlines() if "200" in line]
    assert secret
    quoted = "".join(f"> {line}\n" for line in secret)
    text = f"Press: Hats\nMine is best.\n{quoted}So there.\nEnd press"
    receipt = table.ask("AV", text, reply=sheet if replying else None)
    assert "left out of your press item" in receipt.words
    assert "all understood" not in receipt.subject
    assert "200" not in str(table.orders("AV"))


@pytest.mark.parametrize(
    "rest",
    [
        "> My purse is empty.\n> End press",
        "> My purse is empty.\nPress: Boots\nEnd press",
        "On 3 Jan 2021, at 10:00, Anne <anne@example.org> wrote:\n> My purse is empty.\nEnd press",
        "> End press\n> GM: My purse is empty.\nEnd press",
    ],
)
def test_an_older_letter_is_not_printed(rest):
    assert "purse" not in letter_in(f"Press: Hats\nMine is best.\n{rest}".encode()).body.own
