"""A month over Dovecot under `--watch`, with the site on a web server, and no typing."""

import html
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.desk.test_order_page import choose, link_in, tapped_letter
from tests.office.test_watch import until, watching
from tests.table import GM, Table, day


@pytest.fixture
def web(tmp_path):
    """The address at which the folder www is served."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def watched_on(table, time):
    """A rehearsal's clock stands still, so each day has a watch of its own."""
    table.now = time
    with watching(table) as printed:
        yield
    assert printed.read_text() == ""


def mail_for(table, kind, who, number=1):
    until(lambda: len(table.mails(kind, who)) >= number)
    return table.mails(kind, who)[number - 1]


def send_from(page, table, who):
    subject, body = tapped_letter(page)
    table.write(who, body, password="", Subject=subject)


def test_a_man_plays_a_month_from_the_order_page(tmp_path, dovecot, chromium, web):
    site = f'[site]\nurl = "{web}"\npublish_command = "rsync -a gazettes/ ../www/"\n'
    table = Table(tmp_path / "game", inbox=dovecot.fresh(), limits=site).begin()
    uploaded = tmp_path / "www"
    with chromium.new_page(viewport={"width": 360, "height": 740}) as phone:
        with watched_on(table, day(10)):
            table.write("AV", "Challenge: ER, week 2, rapier\nSurrender: FB")
            phone.goto(link_in(table.last("welcome", "DL")))
            phone.get_by_text("How you fight").click()
            choices = {"Week 1": "practise", "Week 1, what": "sabre", "Week 3": "rest"}
            choose(phone, **choices, **{"After that, keep repeating": "lunge"})
            send_from(phone, table, "DL")
            assert "practise sabre" in mail_for(table, "receipt", "DL").words

        with watched_on(table, day(21)):
            ballot = mail_for(table, "ballot", "DL")
            until(lambda: "Anatole Verdier v " in (uploaded / "orders.html").read_text("utf-8"))
            phone.goto("about:blank")
            phone.goto(link_in(ballot))
            choose(phone, **{"1. Anatole Verdier v Émile Roussel": "for"})
            send_from(phone, table, "DL")
            mail_for(table, "receipt", "DL", number=2)
        weeks, routine = (
            {"Week 1: practise sabre", "Week 3: rest"},
            {"Routine: anything", "Default: L"},
        )
        assert set(table.orders("DL")) == weeks | routine | {"Vote: 1 for"}

        with watched_on(table, day(26)):
            draft = mail_for(table, "draft", GM)
            assert not (uploaded / "1630-01.html").exists()
            table.write(GM, "Approve", reply=draft)
            gazette = mail_for(table, "gazette", "DL")
        assert [duel["parties"] for duel in table.json("results")["duels"]] == [["AV", "ER"]]

        links = set(map(html.unescape, re.findall(f'href="({web}[^"]*)"', gazette.html)))
        assert {f"{web}1630-01.html", f"{web}guide.html"} <= links
        for link in links:
            assert phone.request.get(link).ok, link
        phone.set_content(gazette.html)
        phone.get_by_role("link", name="Your career").click()
        expect(phone.get_by_role("heading", level=1)).to_have_text("Didier Lacombe")
