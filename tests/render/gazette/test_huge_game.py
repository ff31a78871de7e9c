"""A game so large that each player is mailed a selection from the paper."""

from functools import cache
from html import unescape

import pytest

from pbm.house_rules import house_rules
from pbm.mail.compose import Attachment, compose
from pbm.orders.reader import read_orders
from pbm.render.gazette.editions import MailEdition
from pbm.render.gazette.issue import set_issue
from pbm.render.pages import Page
from pbm.render.printer import Printer
from pbm.rules import orders as o
from tests.paris import RULES
from tests.render.gazette.newsroom import ADDRESS, DIARY, PRINTER, crowd, edition
from tests.table import FRIENDLY, day

COURT = house_rules({"society": {"enabled": True}, "court": {"enabled": True}})
PAPER = {"game": "G", "number": 1, "colour_seed": "c"}
REPORT = Page("My report\n" * 1000, f"<p>My report {'x' * 20_000}</p>")


@cache
def month_of_500():
    item = o.Press("Hats", "Week 1: rest\n<b>Victor Votant</b> wears one.")
    record = crowd(250, extra=[item], rules=COURT)
    return record, set_issue(PRINTER, record, COURT, **PAPER)


def flat(text):
    return " ".join(text.split())


def size_as_sent(mail):
    files = [Attachment("a", "text/html", one.html.encode()) for one in [mail.enclosure] if one]
    raw = compose(
        sender=ADDRESS, sender_name="G", recipient="a@example.org", subject=mail.subject,
        message_id="<a@example.org>", date=DIARY.orders, kind="gazette", text=mail.text,
        html=mail.html, attachments=files,
    )  # fmt: skip
    return len(raw)


def test_each_of_500_players_gets_the_lead_his_own_duel_and_his_place():
    record, paper = month_of_500()
    mails = edition(paper)
    for who in list(record.after.characters)[:500:23]:
        mail = mails.for_player([REPORT], "Week 1:", men=[who])
        story = next(one for one in paper.stories if who in one.key.split())
        assert size_as_sent(mail) < 300_000 and mail.enclosure is None
        assert "attached" not in mail.html
        for form in (flat(mail.text), flat(unescape(mail.html))):
            assert paper.headline in form and flat(story.text)[:60] in form
            assert f"{record.after.characters[who].name} is number" in form
            assert "reply with the two words Whole paper" in form and "on the web" not in form


def test_a_player_with_every_man_or_an_endless_report_is_still_under_300_kb():
    record, paper = month_of_500()
    endless = Page("My report\n", f"<p>{'x' * 75_000} FINIS</p>")
    mail = edition(paper).for_player([endless], "Week 1:", men=list(record.after.characters))
    assert size_as_sent(mail) < 300_000 and "FINIS" in mail.enclosure.html
    assert "more in the whole paper" in mail.text.partition("WHERE YOU ARE NAMED")[2]


def test_a_cutting_from_the_press_stays_text():
    mail = edition(month_of_500()[1]).for_player([], "", men=["V"])
    assert "<b>Victor" not in mail.html and "&lt;b&gt;Victor" in mail.html
    cuttings = mail.text.partition("WHERE YOU ARE NAMED")[2]
    assert "wears one" in cuttings
    reading = read_orders(cuttings, RULES)
    assert reading.orders == () and reading.requests == ()


def test_the_mail_names_the_site_if_there_is_one():
    printer = Printer()
    printer.environment.globals["site_url"] = lambda page="": f"https://example.org/{page}"
    mail = MailEdition(printer, month_of_500()[1], DIARY, address=ADDRESS).for_player([], "")
    assert "on the web" in flat(mail.text) and "on the web" in mail.html


def test_the_gm_gets_all_of_it():
    paper = month_of_500()[1]
    mail = edition(paper).for_gm(Page("Draft", "Draft"))
    assert paper.text.strip() in mail.text and mail.enclosure


def test_a_small_game_has_no_selection_however_long_its_paper():
    record = crowd(2, extra=[o.Press("Hats", "hat " * 50_000)], rules=COURT)
    assert set_issue(PRINTER, record, COURT, **PAPER).selection is None


def copies(table):
    return [mail for mail in table.mails("notice") if mail.subject.startswith("The whole paper")]


@pytest.mark.parametrize("words", ["Whole paper", "Please send me the whole paper."])
def test_a_player_who_asks_is_sent_the_whole_paper_once_a_day(table, words):
    def receipt(**options):
        table.write("AV", words, **options)
        return next(mail for mail in table.run() if mail.kind == "receipt").words

    assert "No paper has been published yet" in receipt()
    table.play(FRIENDLY)
    for _ in range(2):
        assert "The whole paper for January 1630 comes" in receipt()
    (copy,) = copies(table)
    assert copy.to == "av@example.org" and "Basile Morand" in copy.text
    assert [one.get_filename() for one in copy.message.iter_attachments()] == [
        "gazette-1630-01.html"
    ]
    table.now = day(3, 2)
    receipt()
    assert len(copies(table)) == 2
