import base64
import smtplib
import traceback
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from pbm.mail.delivery import Fate, meaning
from pbm.mail.endpoints import Maildir, MailError
from pbm.mail.outbox import LOSSES_IN_A_ROW, Courier, probe_outbox
from tests import servers

SENT, DEFERRED, REFUSED, QUOTA = Fate
RAW = b"Subject: Dawn\r\n\r\n.\r\n..dots\r\nFrom here\r\n"
ANNE, BRICE = "anne@example.org", "brice@example.org"


def send(target, *recipients):
    with Courier(target) as courier:
        return [courier.send(servers.USER, to, RAW, f"<{to}>").outcome for to in recipients]


def failure(target):
    with pytest.raises(MailError) as caught:
        send(target, ANNE)
    return caught.value


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_mail_arrives_unchanged_over_one_connection(ca, security):
    with servers.smtp(ca, security) as smtp:
        assert send(smtp.server, ANNE, BRICE) == [SENT, SENT]
        assert smtp.mails == [servers.Mail(servers.USER, to, RAW) for to in (ANNE, BRICE)]
        assert smtp.logins == ["PLAIN"]


def test_a_server_may_need_no_login():
    with servers.smtp(security="none", login=False) as smtp:
        send(smtp.server, ANNE)
        assert smtp.mails[0].raw == RAW


def test_nothing_is_connected_until_there_is_mail(smtp):
    assert send(smtp.server) == []
    assert smtp.logins == []


@pytest.mark.parametrize(("without", "used"), [((), "PLAIN"), (("PLAIN",), "LOGIN")])
def test_a_password_may_have_accents_and_come_from_a_command(ca, tmp_path, without, used):
    (tmp_path / "secret").write_bytes("épée à deux mains\r\nnotes\r\n".encode())
    with servers.smtp(ca, password="épée à deux mains", without=without) as smtp:
        send(replace(smtp.server, password_command="cat secret", workdir=tmp_path), ANNE)
        assert smtp.logins == [used]


@pytest.mark.parametrize("token", ["short", "long" * 150])
def test_oauth(ca, token):
    with servers.smtp(ca, password=token) as smtp:
        send(replace(smtp.server, token_command=f"echo {token}"), ANNE)
        assert smtp.logins == ["XOAUTH2"]
        assert "535" in str(failure(replace(smtp.server, token_command="echo expired")))


@pytest.mark.parametrize(
    ("change", "words", "transient"),
    [
        ({"password_env": "PBM_UNSET"}, "PBM_UNSET is not set", False),
        ({"password_env": "hunter2"}, "is not set", False),
        ({"password_env": None}, "no password", False),
        ({"password_command": "echo hunter2; echo hunter2 >&2; exit 3"}, "status 3", False),
        ({"password_command": "true hunter2"}, "printed nothing", False),
        ({"password_command": r"printf 'hunter2\377'"}, "not UTF-8", False),
        ({"password_command": "echo hunter2"}, "refused the login", False),
        ({"token_command": "echo hunter2; exec sleep 9", "timeout": 0.1}, "0.1 seconds", True),
        ({"ca_file": None}, "certificate", False),
        ({"ca_file": "missing.pem"}, "certificate", False),
    ],
)
def test_a_bad_setting_is_explained_without_the_secret(smtp, change, words, transient):
    error = failure(replace(smtp.server, **change))
    assert words in str(error)
    assert error.transient == transient
    assert "hunter2" not in "".join(traceback.format_exception(error))


def test_a_secret_that_the_server_echoes_is_masked(smtp):
    sent = base64.b64encode(f"\0{servers.USER}\0{servers.PASSWORD}".encode()).decode()
    smtp.refuse(f"454 No to {sent[:-5]} or {servers.PASSWORD.upper()} today", at="AUTH")
    error = failure(smtp.server)
    assert "(454 No to *** or *** today)" in str(error)
    assert error.transient


@pytest.mark.parametrize(
    "flaw", [{"name": "other.example.org"}, {"not_after": datetime(2020, 1, 1, tzinfo=UTC)}]
)
def test_a_certificate_for_another_name_or_time_is_refused(flaw):
    with servers.authority(**flaw) as ca, servers.smtp(ca, "starttls") as smtp:
        assert "certificate" in str(failure(smtp.server))
        assert smtp.logins == []


def test_starttls_is_never_done_without():
    with servers.smtp(security="none") as smtp:
        assert "STARTTLS" in str(failure(replace(smtp.server, security="starttls")))


def test_probing_logs_in_and_reads_the_certificate():
    expiry = datetime(2100, 1, 1, tzinfo=UTC)
    with servers.authority(not_after=expiry) as ca, servers.smtp(ca) as smtp:
        assert probe_outbox(smtp.server).certificate_expires == expiry
        assert (smtp.logins, smtp.mails) == (["PLAIN"], [])


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("550 5.1.1 No such user", REFUSED),
        ("550 5.1.1 <quota@example.org>: User unknown in relay recipient table", REFUSED),
        ("552 5.3.4 Message size exceeds fixed limit", REFUSED),
        ("554 5.7.1 Rejected as spam", REFUSED),
        ("451 4.7.1 Greylisted", DEFERRED),
        ("552 5.2.2 Quota exceeded (mailbox for user is full)", DEFERRED),
        ("550 User is over quota", DEFERRED),
        ("450 4.2.1 The user is receiving mail at a rate limit", DEFERRED),
        ("550 5.4.5 Daily user sending limit exceeded", QUOTA),
        ("554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", QUOTA),
        ("450 4.7.1 Error: too much mail from 127.0.0.1", QUOTA),
        ("421 4.4.2 Message submission rate for this client has exceeded the limit", QUOTA),
        ("551 5.7.1 Rate limited", QUOTA),
        ("530 5.7.0 Must issue a STARTTLS command first", None),
        ("554 5.7.1 <anne@example.org>: Relay access denied", None),
        ("553 5.7.1 <orders@example.org>: Sender address rejected: not owned by user", None),
        ("554 5.2.252 SendAsDenied", None),
    ],
)
def test_what_a_refusal_means(reply, outcome):
    assert meaning(int(reply[:3]), reply[4:], of_sender=False) is outcome


@pytest.mark.parametrize("at", ["RCPT", "DATA"])
@pytest.mark.parametrize(
    ("reply", "outcome"),
    [("550 No", REFUSED), ("450 Later", DEFERRED), ("421 Bye", DEFERRED), ("421 Quota", QUOTA)],
)
def test_one_recipient_never_holds_up_another(smtp, at, reply, outcome):
    smtp.refuse(reply, at=at, to=ANNE)
    assert send(smtp.server, ANNE, BRICE) == [outcome, SENT]
    assert [mail.recipient for mail in smtp.mails] == [BRICE]


@pytest.mark.parametrize(("reply", "transient"), [("550 Not you", False), ("451 Busy", True)])
def test_a_refused_sender_stops_the_sending(smtp, reply, transient):
    smtp.refuse(reply, at="MAIL")
    assert failure(smtp.server).transient == transient


@pytest.mark.parametrize("at", ["MAIL", "RCPT"])
@pytest.mark.parametrize("fault", [servers.DROP, "421 Closing"])
def test_a_dropped_connection_resumes(smtp, at, fault):
    smtp.refuse(fault, at=at, times=1)
    assert send(smtp.server, ANNE, BRICE) == [SENT, SENT]
    assert len(smtp.mails) == 2


def test_a_mail_of_unknown_fate_is_not_sent_again_at_once(smtp):
    smtp.drop(at="DATA")
    assert send(smtp.server, ANNE, BRICE) == [DEFERRED, SENT]
    assert [mail.recipient for mail in smtp.mails] == [ANNE, BRICE]


def test_a_server_that_always_drops_is_given_up(smtp):
    smtp.drop(at="MAIL", times=None)
    with pytest.raises(MailError, match="keeps dropping"):
        send(smtp.server, *[ANNE] * (LOSSES_IN_A_ROW + 1))


def test_a_recipient_cannot_carry_a_command(smtp):
    assert send(smtp.server, f"{ANNE}>\r\nRCPT TO:<{BRICE}") == [REFUSED]
    assert smtp.mails == []


def test_a_maildir_is_made_and_a_repeat_overwrites(tmp_path):
    target = Maildir(tmp_path / "mail/outbox")
    probe_outbox(target)
    assert not target.path.exists()
    assert send(target, ANNE, BRICE, ANNE) == [SENT] * 3
    files = [file for file in target.path.rglob("*") if file.is_file()]
    assert [file.parent.name for file in files] == ["new", "new"]
    assert files[0].read_bytes() == RAW.replace(b"\r\n", b"\n")


def test_a_maildir_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    target = Maildir(tmp_path / "file/outbox")
    assert "cannot be written" in str(failure(target))
    with pytest.raises(MailError, match="cannot be written"):
        probe_outbox(target)


def test_a_server_has_ten_minutes_to_accept_a_mail_and_one_for_all_else(smtp, monkeypatch):
    waits, getreply = [], smtplib.SMTP.getreply

    def watched(client):
        waits.append(client.sock.gettimeout())
        return getreply(client)

    monkeypatch.setattr(smtplib.SMTP, "getreply", watched)
    assert send(replace(smtp.server, timeout=60), ANNE) == [SENT]
    assert waits[-4:] == [60, 600, 600, 60]  # RCPT, DATA, the mail, QUIT.
