"""The password file, each system's scheduler, and the test mail."""

import os
import platform
from datetime import UTC, datetime
from pathlib import PureWindowsPath

import pytest

from pbm.cli import upkeep
from pbm.common.errors import PbmError
from pbm.office.upkeep import trial_mail
from pbm.office.upkeep.crontab import install_crontab, windows_task
from tests import servers
from tests.table import GM, Table


@pytest.fixture
def online(tmp_path, pymap, smtp):
    return Table(tmp_path / "game", inbox=pymap.fresh(), outbox=smtp).begin()


def test_a_password_file_is_read_as_windows_writes_it_and_a_bad_one_is_explained(online):
    settings = online.folder / "game.toml"
    by_variable = f'password_env = "{servers.PASSWORD_ENV}"'
    settings.write_text(settings.read_text().replace(by_variable, 'password_file = "hunter2"'))
    said = online.pbm("doctor", status=1)
    assert "password_file" in said and "hunter2" not in said
    (online.folder / "hunter2").write_text("\n")
    assert "nothing on its first line" in online.pbm("doctor", status=1)
    for encoding in ("utf-8-sig", "utf-16"):
        (online.folder / "hunter2").write_bytes(f"{servers.PASSWORD}\r\n".encode(encoding))
        assert online.pbm("doctor").count("Signed in") == 2


@pytest.mark.parametrize(
    ("system", "start"),
    [("Windows", "schtasks /Create"), ("Darwin", "# On macOS"), ("Linux", "# A")],
)
def test_each_system_gets_its_own_scheduler_line(table, monkeypatch, system, start):
    monkeypatch.setattr(platform, "system", lambda: system)
    said = table.pbm("cron")
    assert said.startswith(start)
    assert ("*/10 * * * *" in said) == (system != "Windows")


def test_a_windows_task_quotes_paths_with_spaces():
    task = windows_task(PureWindowsPath(r"C:\My Games\paris"), PureWindowsPath(r"C:\py.exe"))
    assert task[-1] == r'C:\py.exe -m pbm --game "C:\My Games\paris" run --cron'


@pytest.mark.skipif(os.name != "posix", reason="cron needs a shell")
def test_only_a_missing_crontab_is_taken_for_an_empty_one(tmp_path, monkeypatch):
    program, installed = tmp_path / "crontab", tmp_path / "installed"
    program.write_text(f'#!/bin/sh\n[ "$1" = -l ] && echo "$WHY" >&2 && exit 1\ncat >{installed}\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("WHY", "crontab: can't open 'gm': Permission denied")
    with pytest.raises(PbmError, match="Permission denied"):
        install_crontab(tmp_path, "line")
    assert not installed.exists()
    monkeypatch.setenv("WHY", "crontab: can't open 'gm': No such file or directory")
    install_crontab(tmp_path, "line")
    assert installed.read_text() == "line\n"


def test_a_test_mail_is_read_back_when_it_comes(online, monkeypatch):
    def deliver(_seconds):
        online.inbox.append(online.outbox.mails[-1].raw, datetime.now(UTC))

    monkeypatch.setattr(trial_mail.time, "sleep", deliver)
    assert "read back" in online.pbm("doctor", "--test-mail")
    assert online.outbox.mails[-2].recipient == GM


def test_a_test_mail_that_is_lost_or_refused_is_a_fault(online, monkeypatch):
    monkeypatch.setattr(upkeep, "DOCTOR_WAITS_SECONDS", 0)
    assert "has not come" in online.pbm("doctor", "--test-mail", status=1)
    online.outbox.refuse("550 No such user", to=GM)
    assert "No such user" in online.pbm("doctor", "--test-mail", status=1)


def test_a_test_mail_needs_a_server(table):
    assert "no mail leaves" in table.pbm("doctor", "--test-mail", status=1)
