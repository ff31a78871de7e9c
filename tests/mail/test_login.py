"""Servers that offer one way to log in, and take another."""

import pytest

from pbm.mail.account import Login
from pbm.mail.endpoints import MailError, Server
from pbm.mail.inbox import probe_inbox
from pbm.mail.outbox import probe_outbox
from tests import servers
from tests.mail.fickle import fickle


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, servers.PASSWORD)


@pytest.mark.parametrize(
    ("offers", "taken", "refused"),
    [
        ("AUTH=PLAIN", "LOGIN", "AUTHENTICATE"),
        ("AUTH=PLAIN LOGINDISABLED", "AUTHENTICATE", "LOGIN"),
    ],
)
def test_imap_logs_in_at_the_first_try(offers, taken, refused):
    with fickle() as box:
        box.offers, box.steps[refused] = offers, "NO [AUTHENTICATIONFAILED] Failed"
        probe_inbox(box.server)
        assert [verb for line in box.heard if (verb := line.split()[0]) in (taken, refused)] == [
            taken
        ]


def test_smtp_tries_login_when_plain_is_refused():
    with servers.smtp(security="none") as smtp:
        smtp.refuse("535 5.7.8 Authentication failed", at="AUTH", times=1)
        probe_outbox(smtp.server)
        assert smtp.logins == ["LOGIN"]


def test_smtp_blames_the_password_when_both_are_refused():
    with (
        servers.smtp(security="none", password="another") as smtp,
        pytest.raises(MailError, match="check user and the password"),
    ):
        probe_outbox(smtp.server)


def test_no_piece_of_the_password_shows_where_a_long_answer_is_cut(monkeypatch):
    monkeypatch.setenv("SECRET", "QWERTYUIOP")
    server = Server(host="localhost", port=1, security="none", user="u", password_env="SECRET")
    for before in range(280, 310):
        quoted = Login(server, "[inbox]").quote("." * before + "QWERTYUIOP")
        assert set(quoted) <= {".", "*"}, before
