"""An address is taken as it is pasted, at every door, and kept as any server can be handed it."""

import pytest

from pbm.common.text import ascii_address, mailbox_of
from tests.office.test_review import men, update

MARKED = "\u202asam@example.org\u202c"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (MARKED, "sam@example.org"),
        ("\u2066Sam\u200b@example.org\u2069\u00a0", "Sam@example.org"),
        ("sam@Bücher.example", "sam@xn--bcher-kva.example"),
        ("sam@bu\u0308cher.example", "sam@xn--bcher-kva.example"),
        ("sam@faß.example", "sam@xn--fa-hia.example"),
        ("sam@ü..example", "sam@ü..example"),
    ],
)
def test_the_form_that_is_kept(typed, kept):
    assert ascii_address(typed) == kept
    assert mailbox_of(typed) == kept.lower()


def test_in_the_roster(table):
    update(table, f"id,email\nAV,Sam <{MARKED}>\nBM,bm@bücher.example")
    now = men(table)
    assert now["AV"]["email"] == "sam@example.org"
    assert now["BM"]["email"] == "bm@xn--bcher-kva.example"
    assert '"é" before the @' in update(table, "id,email\nAV,rené@example.org", status=1)


def test_in_an_order(table):
    table.ask("AV", "Address: av@bücher.example.")
    table.ask("BM", f"Address: {MARKED}")
    assert table.mails("welcome", "av@xn--bcher-kva.example")
    assert table.mails("welcome", "sam@example.org")
    assert '"é" before the @' in table.ask("CF", "Address: rené@example.org").words


def test_in_the_settings(table):
    table.change_settings('"gm@example.org"', '"\\u202agm@bücher.example\\u202c"')
    table.draft()
    assert table.mails("draft", "gm@xn--bcher-kva.example")


@pytest.mark.parametrize("domain", ["bücher.example", "xn--bcher-kva.example"])
def test_in_a_letters_from(table, domain):
    update(table, "id,email,password\nAV,av@bücher.example,secret-of-av")
    headers = f"From: Anatole <av@{domain}>\nMessage-ID: <1@example.org>\nSubject: Orders"
    table.deliver(f"{headers}\n\nPassword: secret-of-av\nAim: head\n".encode())
    table.run()
    assert table.orders("AV") == ["Aim: head"]
