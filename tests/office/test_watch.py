"""`pbm run --watch`, as a process and as a loop."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from pbm.mail import lookout
from pbm.office import watch
from pbm.office.appointments import MARGIN, next_appointment
from tests import servers
from tests.mail.fickle import DROP, fickle
from tests.table import Table, command, day


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, servers.PASSWORD)
    monkeypatch.setattr(lookout, "TICK", 0.01)
    monkeypatch.setattr(lookout, "POLL", 0.01)
    monkeypatch.setattr(lookout, "FIRST_RECONNECTION", 0.01)


def until(condition):
    ends = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < ends
        time.sleep(0.02)


@contextmanager
def watching(table, ended_by=signal.SIGTERM):
    """Yields the file that holds all that it prints."""
    printed = table.file("", "printed.txt")
    words = [sys.executable, "-m", "pbm", *table.arguments("run", "--watch")]
    with printed.open("w") as file, subprocess.Popen(words, stdout=file, stderr=file) as process:
        try:
            yield printed
        finally:
            process.send_signal(ended_by)
    assert process.returncode == 0


def test_letters_are_answered_in_silence_though_the_connection_is_dropped(tmp_path):
    with servers.authority() as ca, servers.dovecot(ca) as imap:
        table = Table(tmp_path / "game", inbox=imap.fresh()).begin()
        with watching(table) as printed:
            for who in ("AV", "BM"):
                table.write(who, "Week 1: rest")
                until(lambda who=who: table.mails("receipt", who))
                table.pbm("run")
            assert printed.read_text() == ""
            table.inbox.recreate()  # Dovecot hangs up on whoever had the folder open.
            table.write("CF", "Week 1: rest")
            until(lambda: table.mails("receipt", "CF"))
        assert len(table.mails("receipt")) == 3


def test_broken_settings_are_reported_and_mended_ones_are_used(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.change_settings('"The Test Gazette"', "The Mercury")
    table.write("AV", "Week 1: rest")
    with watching(table, signal.SIGINT) as printed:
        until(printed.read_text)
        table.change_settings("The Mercury", '"The Mercury"')
        until(lambda: table.mails("receipt"))
    assert "The Mercury" in table.last("receipt", "AV").message["From"]
    assert printed.read_text().count("is not valid TOML") == 1


def test_there_must_be_a_game_and_a_real_run(tmp_path):
    assert "no game" in command("--game", tmp_path, "run", "--watch").stderr
    assert "not both" in command("--game", tmp_path, "run", "--watch", "--dry-run").stderr


def times_of_runs(table, monkeypatch, start, step, count, run=lambda: True):
    """Watches on a clock that moves by `step` at each wait."""
    clock, times = [start], []

    def timed_run():
        times.append(clock[0])
        return run()

    def wait(*_):
        clock[0] += step

    monkeypatch.setattr(watch, "_now", lambda: clock[0])
    monkeypatch.setattr(lookout, "pause", wait)
    watch.Watch(table.folder, timed_run, lambda: len(times) == count, rehearsing=False).keep()
    return [(time - start).total_seconds() for time in times]


def test_it_wakes_once_for_a_deadline_and_then_every_five_minutes(tmp_path, monkeypatch):
    table, start = Table(tmp_path / "game").begin(), day(25, hour=18) - timedelta(minutes=1)
    assert times_of_runs(table, monkeypatch, start, timedelta(seconds=1), 3) == [0, 62, 362]


def test_a_lasting_fault_is_tried_less_and_less_often(tmp_path, monkeypatch):
    table = Table(tmp_path / "game").begin()
    times = times_of_runs(table, monkeypatch, day(2), timedelta(seconds=15), 8, lambda: False)
    assert times == [0, 15, 45, 105, 225, 465, 765, 1065]


@pytest.mark.parametrize("hours", [9, -9])
def test_it_runs_when_the_clock_jumps(tmp_path, monkeypatch, hours):
    table = Table(tmp_path / "game").begin()
    assert times_of_runs(table, monkeypatch, day(2), timedelta(hours=hours), 2) == [0, hours * 3600]


@pytest.mark.parametrize("change", ["letter", "template"])
def test_a_change_during_a_run_brings_another_at_once(tmp_path, monkeypatch, change):
    table = Table(tmp_path / "game").begin()

    def run():
        if change == "letter":
            table.write("AV", "Week 1: rest")
        else:
            (table.folder / "templates").mkdir(exist_ok=True)
            (table.folder / "templates/style.css.j2").write_text("p {}")
        return True

    assert times_of_runs(table, monkeypatch, day(2), timedelta(seconds=1), 2, run) == [0, 0]


def test_the_months_appointments_come_in_turn_unless_it_is_paused(tmp_path):
    table = Table(tmp_path / "game").begin()
    with table.game() as game:
        for after, due in ((2, 20), (21, 23), (24, 25)):
            assert next_appointment(game, day(after)) == day(due, hour=18) + MARGIN
    table.pbm("pause")
    with table.game() as game:
        assert next_appointment(game, day(2)) is None


def test_a_server_without_idle_is_polled_and_found_again_after_an_outage():
    with fickle() as box:
        watcher = lookout.lookout_for(box.server)
        before = watcher.look()
        box.steps["EXAMINE"] = DROP
        box.append(b"Subject: Orders\n\nWeek 1: rest", datetime.now(UTC))
        watcher.wait(lambda: False)
        assert watcher.look() == before
        box.steps.clear()
        watcher.wait(lambda: False)
        assert watcher.look() != before
        assert "IDLE" not in box.heard
        watcher.close()
