"""Servers that fail, and going back to a backup."""

import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from pbm.office import folder
from pbm.office.run import run
from tests import servers
from tests.table import FRIENDLY, GM, MEN, Table, command, day

HOUR = timedelta(hours=1)


@pytest.fixture
def online(tmp_path, pymap, smtp):
    return Table(tmp_path / "game", inbox=pymap.fresh(), outbox=smtp).begin()


def unplug(table, server):
    """Points the game at a port where nothing listens. Returns what plugs it back."""
    with servers.smtp(security="none", login=False) as gone:
        ports = f"port = {server.server.port}\n", f"port = {gone.server.port}\n"
    table.change_settings(*ports)
    return lambda: table.change_settings(*ports[::-1])


def test_no_month_is_resolved_until_the_mailbox_has_been_read(online):
    online.write("AV", "Week 1: practise foil")
    plug = unplug(online, online.inbox)
    online.run(day(26), status=1)
    online.pbm("resolve", status=1)
    assert online.json("status")["state"] == "closed"
    plug()
    online.run()
    assert online.json("results")["characters"]["AV"]["expertise"]["foil"] > 12


def test_a_brief_outage_is_silent_under_cron_and_a_lasting_one_is_told_daily(online):
    unplug(online, online.inbox)
    told = []
    for hours in (0, 1, 2, 3, 25, 26):
        online.now = day(2) + hours * HOUR
        told.append(bool(online.pbm("run", "--cron", status=1)))
    assert told == [False, False, True, False, False, True]


def failing_runs(table, times):
    """Whether each run, at these times, spoke of the outage."""
    told = []
    for table.now in times:
        told.append(bool(table.pbm("run", "--cron", status=1)))
    return told


def test_a_laptop_that_wakes_twice_without_a_network_is_told_nothing(online):
    plug = unplug(online, online.inbox)
    wakings = [day(2), day(2) + HOUR / 6, day(5), day(5) + HOUR / 6]
    assert failing_runs(online, wakings) == [False] * 4
    plug()
    assert online.run(day(6)) == []


def test_a_game_that_runs_seldom_still_hears_of_a_lasting_outage(online):
    unplug(online, online.inbox)
    assert failing_runs(online, map(day, range(2, 7))) == [False] * 4 + [True]


def test_an_outage_that_holds_up_the_month_is_told_after_a_day(online):
    unplug(online, online.inbox)
    assert failing_runs(online, [day(26), day(26) + 9 * HOUR, day(28)]) == [False, False, True]


def test_a_letter_is_read_once_though_the_folder_is_recreated(online):
    online.ask("AV", "Aim: head")
    online.inbox.recreate()
    online.ask("BM", "Aim: leg")
    assert online.states() == ["applied", "applied"]


def test_a_deferred_mail_backs_off_and_holds_up_nobody_else(online):
    online.outbox.refuse("451 Try later", to="av@example.org", times=2)
    online.write("AV", "Aim: head")
    online.write("BM", "Aim: head")
    assert [mail.to for mail in online.run(day(2))] == ["bm@example.org"]
    sent = [len(online.run(day(2) + timedelta(minutes=minutes))) for minutes in (4, 5, 14, 15)]
    assert sent == [0, 0, 0, 1]


def test_a_mail_refused_for_good_is_reported_to_the_gm(online):
    online.outbox.refuse("550 No such user", to="av@example.org")
    online.write("AV", "Aim: head")
    (notice,) = online.run()
    assert notice.to == GM
    assert "av@example.org" in notice.text
    assert online.json("status")["unsent"] == 0


def test_a_ballot_that_could_not_go_in_time_is_dropped_and_the_challenge_held_over(online):
    online.ask("AV", "Challenge: BM")
    plug = unplug(online, online.outbox)
    online.run(day(21), status=1)
    online.run(day(24), status=1)
    plug()
    assert [mail.to for mail in online.run(day(26))] == [
        GM
    ] * 2  # The draft, and what the fault was.
    assert online.json("results")["challenges"][0]["result"] == "held over"


def test_under_a_daily_limit_the_draft_goes_first(tmp_path):
    table = Table(tmp_path / "game", limits="per_day = 2").begin()
    assert len(table.mails()) == 2
    assert table.run(day(2, hour=11)) == []
    assert [mail.kind for mail in table.run(day(26))] == ["draft", "welcome"]


def test_a_command_says_why_it_cannot_wait_for_a_run(table, monkeypatch):
    monkeypatch.setattr(folder, "WAIT_SECONDS", 0)
    with folder.exclusively(table.folder, "game"):
        assert "Another pbm" in table.pbm("rule", "sp", "AV", "1", status=1)
        assert table.json("status")["state"] == "open"


def test_a_dry_run_says_what_would_be_done_and_does_none_of_it(table):
    table.write("AV", "Aim: head")
    table.now = day(26)
    before = {path: path.read_bytes() for path in table.folder.rglob("*") if path.is_file()}
    said = table.pbm("run", "--dry-run")
    assert "Anatole Verdier" in said
    assert "Resolved 1630-01" in said
    assert {path: path.read_bytes() for path in table.folder.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(("word", "repeats"), [("release", len(MEN)), ("drop", 0)])
def test_after_a_restore_the_month_falls_the_same_and_its_mail_waits(online, word, repeats):
    first = online.play(FRIENDLY)
    (backup,) = online.pbm("backup", "--list").splitlines()
    sent = {mail.id for mail in online.mails("gazette")}
    (online.folder / "game.db").unlink()
    online.pbm("restore", backup)
    assert online.json("status")["state"] == "draft"
    online.pbm("approve")
    assert (online.run(), online.json("results")) == ([], first)
    online.pbm("outbox", word)
    assert len(online.mails("gazette")) == len(MEN) + repeats
    assert {mail.id for mail in online.mails("gazette")} == sent
    online.ask("AV", "Aim: head")


@pytest.mark.parametrize("kind", ["gazette", "ballot", "reminder"])
def test_a_reply_to_mail_that_went_after_the_backup_still_counts(table, kind):
    table.play()
    table.write("AV", "Challenge: BM", at=day(2, month=2))
    table.run(day(24, month=2))
    table.ask("DL", "Aim: head", reply=table.last(kind, "DL"))
    table.write("ER", "Aim: head", reply=table.last(kind, "DL"))
    (table.folder / "game.db").unlink()
    table.pbm("restore", table.pbm("backup", "--list").strip())
    table.run()
    table.pbm("approve")
    table.run()
    assert table.states() == ["applied", "applied", "held"]
    assert table.orders("DL") == ["Aim: head"]


@pytest.mark.parametrize("restored_on", [22, 25])
def test_votes_survive_a_restore_to_before_their_ballot(table, restored_on):
    backup = table.pbm("backup").strip()
    table.write("AV", "Challenge: BM", at=day(2))
    table.run(day(21))
    table.ask("DL", "Vote 1: for", reply=table.last("ballot", "DL"))
    (table.folder / "game.db").unlink()
    table.pbm("restore", backup)
    table.run(day(restored_on))
    table.pbm("outbox", "drop")
    table.run(day(26))
    (challenge,) = table.json("results")["challenges"]
    assert (challenge["result"], challenge["yes"]) == ("upheld", 1)


def test_dropping_the_mail_after_a_restore_keeps_a_new_password(table):
    backup = table.pbm("backup").strip()
    table.ask("AV", "Address: anatole@example.org")
    (table.folder / "game.db").unlink()
    table.pbm("restore", backup)
    table.run()
    assert "Dropped 0 mails" in table.pbm("outbox", "drop")
    (welcome,) = (mail for mail in table.run() if mail.kind == "welcome")
    password = re.search(r"Password: (\S+)", welcome.text)[1]
    assert "understood" in table.ask(welcome.to, "Aim: head", password=password).subject


def test_a_gm_who_forgets_the_held_mail_is_told_by_cron(table):
    table.pbm("restore", table.pbm("backup").strip())
    table.write("AV", "Aim: head")
    assert table.run() == []
    table.now += 25 * HOUR
    assert "pbm outbox release" in table.pbm("run", "--cron", status=1)


def test_a_run_that_waited_for_a_restore_works_on_the_restored_game(table):
    backup = table.pbm("backup").strip()
    table.write("AV", "Aim: head")
    with table.game() as waiting:
        table.pbm("restore", backup)
        run(waiting)
    assert not table.mails("receipt")
    assert table.orders("AV") == ["Aim: head"]


def test_a_damaged_database_is_named_and_can_be_restored(table):
    backup = table.pbm("backup").strip()
    (table.folder / "game.db").write_bytes(b"not a database" * 100)
    assert "pbm restore" in table.pbm("run", status=1)
    assert "no game" in table.pbm("restore", table.file("nonsense" * 100), status=1)
    table.pbm("restore", backup)
    assert table.json("status")["month"] == "1630-01"


def test_a_database_from_a_newer_version_is_refused_untouched(table):
    with closing(sqlite3.connect(table.folder / "game.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (table.folder / "game.db").read_bytes()
    assert "Upgrade pbm" in table.pbm("run", status=1)
    assert (table.folder / "game.db").read_bytes() == before


def test_the_doctor_signs_in_at_both_ends_and_names_a_wrong_password(online, monkeypatch):
    said = online.pbm("doctor")
    assert said.count("Signed in") == 2
    assert "certificate" in said
    monkeypatch.setenv(servers.PASSWORD_ENV, "not-the-password")
    result = command(*online.arguments("doctor"))
    assert (result.exit_code, result.stdout.count("fault ")) == (1, 2)
    assert "not-the-password" not in result.output


def test_the_doctor_notices_a_slow_clock_and_a_dead_cron(table):
    table.now = day(1) - HOUR
    assert "NTP" in table.pbm("doctor", status=1)
    table.now = day(28)
    assert "crontab" in table.pbm("doctor", status=1)
