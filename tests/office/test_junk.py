"""The junk folder is read for what the inbox would accept, and spam there costs nothing."""

import os
from datetime import timedelta
from itertools import count

import pytest

from pbm.mail import imap, maildir
from tests import servers
from tests.mail.fickle import DROP, fickle
from tests.table import GM, Table, day

FOIL, SABRE = "Weapon: foil", "Weapon: sabre"
LATE, HOUR = day(25, hour=19), timedelta(hours=1)


class ImapFolders:
    """Letters are written to whichever folder `into` names."""

    def __init__(self, mailbox):
        self.mailbox, self.toml, self.into, self.junk = mailbox, mailbox.toml, "inbox", "Junk"

    def _name(self, folder):
        return self.junk if folder == "junk" else self.mailbox.server.folder

    def append(self, raw, arrived):
        with self.mailbox.client() as client:
            if not client.folder_exists(self._name(self.into)):
                client.create_folder(self._name(self.into))
            client.append(self._name(self.into), raw, (), arrived)

    def move_all(self, source, target):
        with self.mailbox.client() as client:
            client.select_folder(self._name(source))
            client.move(client.search(), self._name(target))


class MaildirFolders:
    def __init__(self, path):
        self.paths, self.into = {"inbox": path, "junk": path / ".Junk"}, "inbox"
        self._numbers = count()

    def toml(self):
        return ""

    def append(self, raw, arrived):
        maildir.create(self.paths[self.into])
        file = self.paths[self.into] / "new" / str(next(self._numbers))
        file.write_bytes(raw)
        os.utime(file, (arrived.timestamp(),) * 2)

    def move_all(self, source, target):
        for file in list((self.paths[source] / "new").iterdir()):
            file.rename(self.paths[target] / "new" / file.name)


@pytest.fixture(scope="module")
def dovecot():
    with servers.authority() as ca, servers.dovecot(ca) as mailbox:
        yield mailbox


@pytest.fixture
def over_imap(tmp_path, dovecot, monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, servers.PASSWORD)
    with dovecot.client() as client:
        for _, _, name in client.list_folders():
            if name != "INBOX":
                client.delete_folder(name)
    return begun(tmp_path, ImapFolders(dovecot.fresh()))


@pytest.fixture
def on_disk(tmp_path):
    return begun(tmp_path, MaildirFolders(tmp_path / "game/mail/inbox"))


@pytest.fixture(params=["over_imap", "on_disk"])
def table(request):
    return request.getfixturevalue(request.param)


def begun(tmp_path, folders):
    table = Table(tmp_path / "game", inbox=folders).begin()
    table.now, folders.into = day(10), "junk"
    return table


def stored(table):
    """How many letters the database holds, whether or not they have numbers."""
    with table.game() as game:
        return game.store._db["raw_letters"].count


def test_a_letter_is_read_once_wherever_it_is_moved(table):
    table.write("AV", FOIL)
    table.inbox.into = "inbox"
    table.write("BM", FOIL)
    assert sorted(mail.to[:2] for mail in table.run()) == ["av", "bm"]
    assert FOIL in table.orders("AV")
    for folders in (("inbox", "junk"), ("junk", "inbox")):
        table.inbox.move_all(*folders)
        assert table.run() == []
    assert table.states() == ["applied", "applied"]


def test_the_two_folders_are_read_in_order_of_arrival(on_disk):
    on_disk.write("AV", FOIL)
    on_disk.inbox.into = "inbox"
    on_disk.write("AV", SABRE)
    on_disk.run()
    assert SABRE in on_disk.orders("AV")


def test_what_the_inbox_would_hold_leaves_no_trace_until_it_is_moved_there(table):
    table.write("pills@example.org", "Character: AV\nBuy now")
    table.write("AV", FOIL, password="wrong")
    table.write(GM, "Pause")
    assert (table.run(), stored(table)) == ([], 0)
    table.inbox.move_all("junk", "inbox")
    table.run()
    assert table.states() == ["held"] * 3


def test_automatic_and_unreadable_mail_is_passed_over(on_disk):
    welcome = on_disk.last("welcome", "AV")
    on_disk.write("AV", "Away", reply=welcome, Auto_Submitted="auto-replied")
    on_disk.write("AV", "Away", reply=welcome, Subject="Out of office")
    on_disk.write("mailer-daemon@example.org", "550 no", X_Failed_Recipients="av@example.org")
    on_disk.deliver(b"\0\1\2")
    assert (on_disk.run(), stored(on_disk)) == ([], 0)


def test_spam_is_fetched_once_and_only_to_its_headers(over_imap, monkeypatch):
    asked, fetch = [], imap.Session.fetch

    def listening(session, names, *items, **options):
        asked.extend(item for item in items if item.startswith("BODY"))
        return fetch(session, names, *items, **options)

    monkeypatch.setattr(imap.Session, "fetch", listening)
    over_imap.write("pills@example.org", "Buy now")
    over_imap.run()
    over_imap.run()
    assert asked == ["BODY.PEEK[HEADER]<0.65536>"]
    with over_imap.inbox.mailbox.client() as client:
        assert client.folder_status("Junk", ["UNSEEN"]) == {b"UNSEEN": 1}


def test_a_bounce_of_the_games_mail_reaches_the_gm(on_disk):
    words = f"550 No such user\n\nMessage-ID: {on_disk.last('welcome', 'AV').id}"
    on_disk.write("mailer-daemon@example.org", words, X_Failed_Recipients="av@example.org")
    on_disk.run()
    assert "av@example.org" in on_disk.last("notice", GM).words


def test_the_gm_approves_from_junk(on_disk):
    on_disk.draft()
    on_disk.write(GM, "Approve", reply=on_disk.last("draft", GM))
    on_disk.run()
    assert on_disk.json("results")["state"] == "published"


def test_a_letter_meant_for_a_published_month_is_passed_over(on_disk):
    on_disk.play()
    on_disk.write("AV", FOIL, at=day(25, hour=18))
    on_disk.write("BM", FOIL, at=day(25, hour=18) + timedelta(seconds=1))
    assert [mail.to for mail in on_disk.run() if mail.kind == "receipt"] == ["bm@example.org"]


def test_guessing_is_limited_there_and_does_not_shut_the_inbox(on_disk):
    for guess in range(10):
        on_disk.write("AV", FOIL, password=f"guess-{guess}")
    on_disk.write("AV", FOIL)
    assert on_disk.run() == []
    on_disk.inbox.into = "inbox"
    assert on_disk.ask("AV", SABRE).kind == "receipt"


def test_a_letter_from_a_new_address_is_read_once_the_roster_has_it(table):
    table.write("new@example.org", FOIL, password="his-new-secret")
    assert table.run() == []
    table.pbm(
        "roster",
        "import",
        table.file("id,email,password\nAV,new@example.org,his-new-secret\n", "new.csv"),
    )
    table.run()
    assert FOIL in table.orders("AV")


def test_a_restored_game_reads_junk_again(on_disk, tmp_path):
    with on_disk.game() as game:
        game.store.copy_to(tmp_path / "backup.db")
    on_disk.ask("AV", FOIL)
    on_disk.pbm("restore", tmp_path / "backup.db")
    on_disk.run()
    assert (FOIL in on_disk.orders("AV"), on_disk.states()) == (True, ["applied"])


@pytest.mark.parametrize("name", ["INBOX.spam", "Bulk Mail", "Courrier indésirable"])
def test_the_folder_is_known_by_its_name_or_its_flag(over_imap, name):
    over_imap.inbox.junk = name
    assert over_imap.ask("AV", FOIL).kind == "receipt"


def test_another_game_on_the_same_account_keeps_its_letters(over_imap):
    letter = f"From: av@example.org\nTo: other@example.org\n\nPassword: secret-of-av\n{FOIL}\n"
    over_imap.deliver(letter.encode())
    assert over_imap.run() == []


@pytest.mark.parametrize("fault", ["NO [SERVERBUG] Not today", DROP])
def test_a_failure_holds_the_month_an_hour_and_is_told_once(tmp_path, monkeypatch, fault):
    monkeypatch.setenv(servers.PASSWORD_ENV, servers.PASSWORD)
    with fickle() as box:
        table = Table(tmp_path / "game", inbox=box).begin()
        table.write("AV", FOIL)
        box.steps["LIST"] = fault
        assert [mail.kind for mail in table.run(LATE)] == ["receipt"]
        assert "draft" in [mail.kind for mail in table.run(LATE + HOUR)]
        table.run(LATE + 5 * HOUR)
        assert sum("junk folder cannot be read" in mail.words for mail in table.mails(to=GM)) == 1
