import hashlib
import os
import socket
import subprocess
import sys
import threading
import traceback
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pbm.mail import arrival
from pbm.mail.bookmark import Bookmark
from pbm.mail.endpoints import Maildir, MailError, Probe, Server
from pbm.mail.inbox import fetch, probe_inbox
from pbm.mail.visit import Visit
from tests import servers

START = datetime(2026, 3, 10, 12, tzinfo=UTC)


def letter(number):
    return b"From: gaston@example.org\r\nSubject: %d\r\n\r\nWeapon: foil\r\n" % number


def at(minutes):
    return START + timedelta(minutes=minutes)


def visiting(bookmark="", known=set, since=START):
    return Visit(since, at(60), Bookmark.read(bookmark), known)


def read(source, bookmark="", known=set, since=START):
    visit = visiting(bookmark, known, since)
    return [one for batch in fetch(source, visit) for one in batch], str(visit.bookmark)


def failure(source):
    with pytest.raises(MailError) as caught:
        read(source)
    return caught.value


def put(folder, name, raw, arrived):
    file = folder / name
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(raw)
    os.utime(file, (arrived.timestamp(),) * 2)
    return file


def test_every_letter_is_fetched_once_and_left_as_it_was(mailbox):
    assert read(mailbox.server)[0] == []
    tokyo = timezone(timedelta(hours=9))
    mailbox.extend([(letter(1), at(1), [rb"\Seen"]), (letter(2), at(2).astimezone(tokyo), [])])
    before = mailbox.letters()
    letters, bookmark = read(mailbox.server)
    assert [(one.raw, one.arrived) for one in letters] == [(letter(1), at(1)), (letter(2), at(2))]
    assert letters[1].arrived.tzinfo is UTC
    assert mailbox.letters() == before
    assert read(mailbox.server, bookmark) == ([], bookmark)
    mailbox.append(letter(3), at(0))
    assert [one.raw for one in read(mailbox.server, bookmark)[0]] == [letter(3)]


def test_old_mail_is_stepped_over(mailbox):
    mailbox.extend([(letter(1), at(-1), []), (letter(2), at(-90_000), [])])
    letters, bookmark = read(mailbox.server)
    assert letters == []
    assert bookmark
    assert read(mailbox.server, bookmark, since=at(-99_999))[0] == []


def test_a_recreated_folder_gives_new_keys_and_the_same_digests(mailbox):
    mailbox.append(letter(1), at(1))
    (first,), bookmark = read(mailbox.server)
    mailbox.recreate()
    (second,), _ = read(mailbox.server, bookmark)
    assert second.key != first.key
    assert second.digest == first.digest


def test_a_run_that_dies_resumes_after_its_last_batch(mailbox, monkeypatch):
    monkeypatch.setattr(arrival, "BATCH_LETTERS", 2)
    monkeypatch.setattr("pbm.mail.visit.LISTED_AT_ONCE", 3)
    mailbox.extend((letter(number), at(number), []) for number in range(7))
    visit = visiting()
    batch, bookmark = next(fetch(mailbox.server, visit)), str(visit.bookmark)
    assert len(batch) == 2
    rest, _ = read(mailbox.server, bookmark, lambda: {one.key for one in batch})
    assert [one.raw for one in batch + rest] == [letter(number) for number in range(7)]


def test_batches_are_bounded_in_bytes():
    half = arrival.BATCH_BYTES // 2
    sized = [("a", half), ("b", half), ("c", 1), ("d", 9 * half), ("e", 1)]
    assert list(arrival.batches(sized)) == [["a", "b"], ["c"], ["d"], ["e"]]


def test_a_huge_letter_is_cut_and_known_again_in_a_maildir(mailbox, tmp_path, monkeypatch):
    monkeypatch.setattr(arrival, "MAX_LETTER_BYTES", 1000)
    monkeypatch.setattr(arrival, "START_BYTES", 100)
    huge = letter(1) + b"photograph\r\n" * 500
    mailbox.append(huge, at(1))
    put(tmp_path, "new/1", huge.replace(b"\r\n", b"\n"), at(1))
    (remote,), (local,) = read(mailbox.server)[0], read(Maildir(tmp_path))[0]
    assert (remote.raw, remote.cut, local.cut) == (huge[:1001], True, True)
    assert remote.digest == local.digest


def test_probing_finds_the_newest_arrival(mailbox):
    assert probe_inbox(mailbox.server).newest_arrival is None
    mailbox.extend([(letter(1), at(1), []), (letter(2), at(2), [])])
    probe = probe_inbox(mailbox.server)
    assert probe.newest_arrival == at(2)
    assert (probe.certificate_expires is None) == (mailbox.server.security == "none")


def test_a_missing_folder_is_named(mailbox):
    error = failure(replace(mailbox.server, folder="Duels à l'aube"))
    assert "Duels à l'aube" in str(error)
    assert not error.transient


def test_a_wrong_password_is_a_lasting_fault(pymap, monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, "épée-de-travers")
    error = failure(pymap.server)
    assert "refused the login" in str(error)
    assert not error.transient


def test_starttls_and_oauth(dovecot):
    mailbox = dovecot.fresh().by_starttls()
    mailbox.append(letter(1), at(1))
    server = replace(mailbox.server, password_env=None, token_command=f"echo {servers.TOKEN}")
    assert [one.raw for one in read(server)[0]] == [letter(1)]
    error = failure(replace(server, token_command="echo expired"))
    assert "token_command" in str(error)
    assert not error.transient


def test_an_unknown_certificate_is_refused(dovecot):
    for server in (dovecot.server, dovecot.by_starttls().server):
        error = failure(replace(server, ca_file=None))
        assert "certificate" in str(error)
        assert not error.transient


def test_starttls_is_never_done_without(pymap):
    assert "STARTTLS" in str(failure(replace(pymap.server, security="starttls")))


def test_tls_on_a_plain_port_is_a_lasting_fault(pymap):
    error = failure(replace(pymap.server, security="tls"))
    assert "port and security" in str(error)
    assert not error.transient


@contextmanager
def scripted(answer):
    """An IMAP server that offers only LOGIN, and gives `answer(line)` to it."""

    def serve():
        with listener.accept()[0] as peer, peer.makefile("rb") as lines:
            peer.sendall(b"* OK\r\n")
            for line in lines:
                tag = line.split()[0]
                if b"CAPABILITY" in line:
                    peer.sendall(b"* CAPABILITY IMAP4rev1\r\n%s OK done\r\n" % tag)
                elif reply := answer(line):
                    peer.sendall(b"%s %s\r\n" % (tag, reply.strip()))
                else:
                    return

    with socket.create_server((servers.HOST, 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield plain_server(listener.getsockname()[1])


def plain_server(port):
    login = {"user": servers.USER, "password_env": servers.PASSWORD_ENV}
    return Server(host=servers.HOST, port=port, security="none", **login)


@pytest.mark.parametrize(
    ("answer", "transient"),
    [
        (lambda line: b"NO what is " + line, False),
        (lambda line: b"BAD what is " + line[:-8], False),
        (lambda line: b"NO [UNAVAILABLE] Try later", True),
        (lambda line: None, True),
    ],
)
def test_a_failed_login_says_whether_it_may_pass_and_hides_the_password(answer, transient):
    with scripted(answer) as server:
        error = failure(server)
    assert error.transient == transient
    assert servers.PASSWORD[:6] not in "".join(traceback.format_exception(error))


def test_a_password_that_the_server_cannot_take_is_refused_clearly(monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, "épée")
    with scripted(lambda line: b"OK") as server:
        assert "ASCII" in str(failure(server))


def test_a_silent_or_absent_server_is_a_passing_fault():
    with socket.socket() as silent:
        silent.bind((servers.HOST, 0))
        server = replace(plain_server(silent.getsockname()[1]), timeout=0.05)
        assert failure(server).transient
        silent.listen()
        assert "timed out" in str(failure(server))


def test_a_maildir_letter_keeps_its_key_when_it_is_filed(tmp_path):
    file = put(tmp_path, "new/17.abc.host", letter(1), at(1))
    put(tmp_path, "cur/16.abc.host:2,S", letter(0), at(-1))
    put(tmp_path, "new/.DS_Store", b"", at(1))
    put(tmp_path, "tmp/18.abc.host", letter(2), at(1))
    (one,), _ = read(Maildir(tmp_path))
    assert (one.key, one.arrived, one.raw, one.cut) == ("17.abc.host", at(1), letter(1), False)
    file.rename(tmp_path / "cur/17.abc.host:2,RS")
    assert read(Maildir(tmp_path), known=lambda: {one.key})[0] == []
    assert probe_inbox(Maildir(tmp_path)) == Probe(None, at(1))


def test_a_letter_filed_during_the_fetch_is_not_missed(tmp_path):
    file = put(tmp_path, "new/1", letter(1), at(1))
    put(tmp_path, "cur/2:2,", letter(2), at(2))

    def known():
        if file.exists():
            file.rename(tmp_path / "cur/1:2,S")
        return ()

    batch, _ = read(Maildir(tmp_path), known=known)
    assert sorted(one.key for one in batch) == ["1", "2"]


def test_a_missing_maildir_is_an_error(tmp_path):
    assert "no Maildir" in str(failure(Maildir(tmp_path / "gone")))


def test_an_idle_run_imports_no_network_library():
    code = "import sys, pbm.mail.inbox, pbm.mail.outbox; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"imapclient", "smtplib", "ssl"} & set(loaded)


@given(st.lists(st.sampled_from([b"\r", b"\n", b"a"])), st.integers(1, 5), st.integers(0, 20))
def test_a_digest_taken_in_pieces_is_that_of_the_whole(parts, piece, room):
    raw = b"".join(parts)
    whole = raw.replace(b"\r\n", b"\n")[:room].rstrip(b"\r\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrival, "_PIECE", piece)
        assert arrival._digest(raw, 2 * room) == hashlib.sha256(whole).hexdigest()
