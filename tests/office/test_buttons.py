"""The buttons in a ballot, a reminder and a receipt. The letters are model-written."""

import re
from email.message import EmailMessage
from html import escape

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbm.common.link_tokens import TOKEN
from pbm.mail.quotes import letters_of
from pbm.render import buttons as setting
from tests.office.tapping import links, tap
from tests.table import ORDERS, ROSTER, Table, address, day

WROTE = f"On Thu, 21 Jan 2021 at 12:00, The Test Gazette <{ORDERS}> wrote:"
GRIEVANCE = f'for <b>mocking</b> my "hat" & {TOKEN}'


def balloted(tmp_path, roster=ROSTER, copies=None):
    table = Table(tmp_path / "game").begin(roster)
    for name, text in (copies or {}).items():
        table.pbm("templates", f"mail/{name}")
        (table.folder / "templates/mail" / name).write_text(text)
    table.write("AV", f"Challenge: BM, {GRIEVANCE}", at=day(10))
    table.write("ER", "Challenge: FP", at=day(11))
    table.run(day(21))
    return table


@pytest.fixture
def table(tmp_path):
    return balloted(tmp_path)


def shown(mail):
    page = LexborHTMLParser(mail.html)
    page.strip_tags(["a"])
    return letters_of(page.body.text())


def test_each_mail_says_the_same_in_both_parts_and_its_links_are_well_formed(table):
    table.run(day(24, hour=19))
    table.ask("DL", "Status\nWeek 1: rest <i>& drink")
    for kind in ("ballot", "reminder", "receipt"):
        mail = table.last(kind, "DL")
        assert shown(mail) == letters_of(mail.text)
        assert not LexborHTMLParser(mail.html).css("b, i")
        for link in LexborHTMLParser(mail.html).css("a"):
            href = link.attributes["href"]
            assert re.fullmatch(rf"mailto:{ORDERS}\?subject=[\w%-]+&body=[\w%.:-]+", href, re.A)
            assert href.count("%0A") == href.count("%0D%0A") > 0
    assert len(links(table.last("reminder", "DL"), "Against")) == 2


def test_a_token_is_only_ever_in_a_link(table):
    ballot = table.last("ballot", "DL")
    key = ballot.id[1:33]
    assert ballot.html.count(key) == len(links(ballot)) == 5
    assert escape(TOKEN) in ballot.html
    tap(table, "CF", links(ballot, "For")[1])
    seen = [table.pbm("letters", "list", "--all"), table.pbm("letters", "show", 3)]
    seen += [mail.text for mail in table.mails()]
    assert not [text for text in seen if key in text]


def test_he_has_buttons_only_where_he_has_a_vote(table):
    (link,) = links(table.last("ballot", "CF"), "Against")  # No. 1 is his regiment's quarrel.
    tap(table, "CF", link)
    assert table.orders("CF") == ["Vote: 2 against"]


def test_the_form_is_ready_to_fill_in(table):
    (form,) = links(table.last("ballot", "DL"), "Write")
    tap(table, "DL", form)
    assert table.orders("DL") == []
    body = form["body"].replace("Vote 2: ", "Vote 2: for").replace("Week 4: ", "Week 4: rest")
    receipt = tap(table, "DL", form | {"body": f"{body}\r\nSent from my iPhone"})
    assert table.orders("DL") == ["Vote: 2 for", "Week 4: rest"]
    assert receipt.subject.endswith("all understood"), receipt.text
    (form,) = links(receipt, "Write")
    tap(table, "DL", form | {"body": "Week 4: none"})
    assert table.orders("DL") == ["Vote: 2 for"]


def test_a_token_vouches_for_its_owners_address_until_he_has_a_new_password(table):
    link = links(table.last("ballot", "DL"), "For")[1]
    for who in ("CF", "stranger@example.org"):
        tap(table, who, link)
    table.pbm("password", "DL")
    tap(table, "DL", link)
    assert table.states()[2:] == ["held"] * 3


def test_a_token_vouches_this_month_and_next(table):
    (form,) = links(table.last("ballot", "DL"), "Write")
    for _ in range(2):
        table.play(late={})
        tap(table, "DL", form)
    assert table.states()[-2:] == ["applied", "held"]


def test_a_token_outlives_the_restoring_of_an_older_backup(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.pbm("backup")
    backup = max(table.folder.glob("backups/*.db"), key=lambda one: one.stat().st_mtime_ns)
    table.write("AV", "Challenge: BM", at=day(10))
    table.run(day(21))
    tap(table, "DL", links(table.last("ballot", "DL"), "For")[0])
    table.pbm("restore", backup)
    table.run()
    assert table.states() == ["applied"] * 2


def test_a_player_with_two_men_votes_with_one_tap(tmp_path):
    table = balloted(tmp_path, ROSTER + "GS,Gaston Sorel,dl@example.org,,5,,,9,9,9,200\n")
    ballot = table.last("ballot", "DL")
    tap(table, "DL", links(ballot, "For")[0])
    _, form = links(ballot, "Write")
    tap(table, "DL", form | {"body": form["body"].replace("Week 1: ", "Week 1: rest")})
    assert (table.orders("DL"), table.orders("GS")) == (["Vote: 1 for"], ["Week 1: rest"])


def test_a_restyled_text_is_followed_by_the_html(tmp_path):
    ballot = "Hear ye\n\nThe GM's <own> words.\n\n{{ listing | upper }}\n{{ form }}"
    table = balloted(tmp_path, copies={"ballot.txt.j2": ballot})
    mail = table.last("ballot", "DL")
    assert letters_of(mail.text.partition("NO. 1")[0]) == "thegmsownwords"
    assert shown(mail).startswith(letters_of(mail.text))
    assert len(links(mail, "For")) == 2


def test_a_page_that_would_be_clipped_sheds_its_vote_buttons(tmp_path, monkeypatch):
    whole = balloted(tmp_path / "whole").last("ballot", "DL")
    monkeypatch.setattr(setting, "LARGEST_PAGE", len(whole.html.encode()) - 100)
    mail = balloted(tmp_path).last("ballot", "DL")
    assert (len(links(mail)), shown(mail)) == (1, letters_of(mail.text))


def as_text(html, link):
    """As a mail program makes a text part of the HTML that it quotes."""
    html = re.sub(r"(?<!>)\r?\n", " ", html)
    html = re.sub(r'<a href="([^"]*)">(.*?)</a>', link, html.partition("<body>")[2])
    return LexborHTMLParser(re.sub(r"<br>|</p>|</h2>", "\n", html)).body.text()


@pytest.mark.parametrize("link", [r"\2", r"\2&lt;\1&gt;", "\\2\n&lt;\\1&gt;", r"\2 (\1)", None])
@pytest.mark.parametrize("mark", ["> ", ""])
def test_a_reply_that_quotes_the_html_is_read_rightly(table, link, mark):
    ballot = table.last("ballot", "DL")
    html = re.sub(r"Vote\s2:", "Vote 2: for", re.sub(r"Week\s4:", "Week 4: rest", ballot.html))
    letter = EmailMessage()
    letter["From"], letter["Subject"], letter["In-Reply-To"] = address("DL"), "Re", ballot.id
    if link:
        quote = "".join(f"{mark}{line}\n" for line in as_text(html, link).split("\n"))
        letter.set_content(f"Week 1: rest\n\n{WROTE if mark else ''}\n{quote}")
    else:
        quote = f"{escape(WROTE)}<blockquote>{html}</blockquote>" if mark else html
        letter.set_content(f"<div>Week 1: rest</div>{quote}", subtype="html")
    table.deliver(letter.as_bytes())
    (receipt,) = table.run()
    assert table.orders("DL") == ["Vote: 2 for", "Week 1: rest", "Week 4: rest"]
    assert receipt.subject.endswith("all understood"), receipt.text


@pytest.mark.parametrize("link", [r"\2", r"\2&lt;\1&gt;", None])
def test_the_sample_orders_of_a_quoted_welcome_are_not_obeyed(table, link):
    welcome = table.last("welcome", "DL")
    letter = EmailMessage()
    letter["From"], letter["Subject"], letter["In-Reply-To"] = address("DL"), "Re", welcome.id
    if link:
        letter.set_content(f"Week 1: rest\n\n{as_text(welcome.html, link)}")
    else:
        letter.set_content(f"<div>Week 1: rest</div>{welcome.html}", subtype="html")
    table.deliver(letter.as_bytes())
    (receipt,) = table.run()
    assert table.orders("DL") == ["Week 1: rest"]
    assert receipt.subject.endswith("all understood"), receipt.text


def test_a_long_ballot_goes_unencoded_and_whole(tmp_path):
    men = [f"M{a}{b}" for a in "ABCDEFG" for b in "ABCDEFGH"]
    rows = (f"{m},Léon {m}ier,{address(m)},secret-of-{m.lower()},5,,,9,9,9,9\n" for m in men)
    table = Table(tmp_path / "game").begin(ROSTER + "".join(rows))
    for who, whom in zip(men[::2], men[1::2], strict=True):
        table.write(who, f"Challenge: {whom}, for a remark about hats", at=day(10))
    table.run(day(21))
    ballot = table.last("ballot", "DL")
    assert ballot.message.get_body(("html",))["Content-Transfer-Encoding"] == "7bit"
    assert max(map(len, ballot.html.splitlines())) <= 998
    assert shown(ballot) == letters_of(ballot.text)
    tap(table, "DL", links(ballot, "Against")[-1])
    assert table.orders("DL") == ["Vote: 28 against"]


def test_the_gazette_has_a_button_that_needs_no_password(table):
    table.play()
    table.run()
    gazette = table.last("gazette", "DL")
    above, below = links(gazette, "Write my orders")
    assert above == below and gazette.id[1:33] in above["subject"]
    tap(table, "DL", above | {"body": above["body"].replace("Week 2: ", "Week 2: rest")})
    assert table.orders("DL") == ["Week 2: rest"]


def test_a_vote_shows_its_two_men_and_a_stray_number_casts_doubt_on_the_rest(table):
    with table.game() as game:
        a, b = game.name("ER"), game.name("FP")
    sound = table.ask("DL", "Vote: 2 for")
    assert f"Vote: 2 for  [{a} v {b}]" in sound.text and sound.subject.endswith("all understood")
    doubted = table.ask("DL", "Vote: 2 against, 3 for")
    assert f"no No. 3 on the ballot, so check this number too. In No. 2, {a} challenges {b}." in (
        doubted.words
    )
    assert table.orders("DL") == ["Vote: 2 against"]


def test_a_ballot_and_a_reminder_tell_of_an_offer_that_still_awaits_his_yes(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.write("AV", "Challenge: BM")
    asked = {who: table.ask(who, "I retire from the game") for who in ("BM", "CF", "DL")}
    assert "your Yes" in asked["CF"].subject
    table.ask("CF", "Yes", reply=asked["CF"])
    table.run(day(21))
    table.run(day(24, hour=19))
    for mail in (table.last("ballot", "DL"), table.last("reminder", "BM")):
        assert "still awaits your Yes" in mail.words and "[Retire: yes]" in mail.text
    assert "your Yes" not in table.last("ballot", "ER").words
