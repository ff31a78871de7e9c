"""`init` at a terminal: from nothing to the first welcome, with no file edited."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pbm.office.upkeep.answers import Answers, Mailbox, providers, write_settings
from pbm.settings import read_settings
from tests import servers
from tests.table import command, day

FRIENDS = "name,email\nAnatole Vidal,av@example.org\nBlaise Morel,bm@example.org\n"
OPENING = ['Lames "d\'Été"', "", "gm@example.org", "new york", "2 weeks", "2021-02-01"]


def init(tmp_path, *answers, roster=FRIENDS):
    (tmp_path / "friends.csv").write_text(roster)
    words = ["--now", day(1).isoformat(), "init", tmp_path / "game", "--ask"]
    return command(*words, "--roster", tmp_path / "friends.csv", input="\n".join([*answers, ""]))


def mailbox_answers(inbox, outbox, password=servers.PASSWORD):
    ends = [word for one in (inbox, outbox) for word in (one.host, str(one.port), one.security)]
    return ["orders@example.org", "another", *ends, inbox.user, password]


@pytest.fixture
def crontab(tmp_path, monkeypatch):
    """A stand-in for the program, which keeps its table in a file."""
    table, program = tmp_path / "table", tmp_path / "bin/crontab"
    table.write_text("0 5 * * * feed-the-horse\n")
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nif [ "$1" = -l ]; then cat {table}; else cat >{table}; fi\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    return table


def test_a_wrong_password_is_asked_again_and_then_the_game_is_running(tmp_path, pymap, crontab):
    with servers.smtp(security="none") as smtp:
        ends = pymap.fresh().server, smtp.server
        wrong, right = mailbox_answers(*ends, "wrong"), mailbox_answers(*ends)
        said = init(tmp_path, *OPENING, *wrong, "y", *right, "y", "y")
        assert said.exit_code == 0, said.output
        assert sorted(mail.recipient for mail in smtp.mails) == ["av@example.org", "bm@example.org"]
    settings = read_settings(tmp_path / "game")
    assert (settings.game.name, settings.rules.society.enabled) == ('Lames "d\'Été"', True)
    assert settings.schedule.exact(settings.schedule.first) == day(1, 2).replace(hour=23)
    assert re.search(r"(?s)^0 5 .* feed-the-horse\n.*/game/pbm-cron", crontab.read_text())
    assert (tmp_path / "game/password.txt").stat().st_mode & 0o077 == 0
    assert "edit game.toml" not in said.output and servers.PASSWORD not in said.output


def test_each_bad_answer_is_explained_and_asked_again(tmp_path):
    said = init(
        tmp_path, "", "y", "me", "gm@example.org", "Pariss", "paris", "3 days", "", "soon",
        "2021-01-03", "", "GM@example.org", "",
    )  # fmt: skip
    for remedy in (
        "bare address",
        "no time zone",
        "a week or more",
        "Write it like",
        "least a week",
    ):
        assert remedy in said.output
    assert "mailbox of its own" in said.output
    assert str(read_settings(tmp_path / "game").schedule.zone) == "Europe/Paris"


def test_a_faulty_roster_leaves_nothing_behind_if_he_gives_up(tmp_path):
    said = init(tmp_path, *OPENING, "", "y", "n", roster="name,email\nAnatole Vidal,nowhere\n")
    assert (said.exit_code, said.output.count("Try again")) == (1, 2)
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize("name", providers())
def test_what_it_knows_of_a_provider_is_sound_and_is_what_the_manual_says(tmp_path, name):
    provider = providers()[name]
    mailbox = Mailbox(provider, "game@example.org", "secret")
    write_settings(tmp_path, Answers(deadline=day(25), society=True, open=True, mailbox=mailbox))
    settings = read_settings(tmp_path)
    manual = (Path(__file__).parents[2] / "docs/providers.md").read_text(encoding="utf-8")
    section = manual.split(f"\n## {name}")[1].split("\n## ")[0]
    for server in (settings.inbox, settings.outbox):
        assert server.host in section and str(server.port) in section


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
def test_it_asks_at_a_terminal_and_not_in_a_script(tmp_path):
    ours, its = os.openpty()
    os.write(ours, b"Asked\nn\ngm@example.org\n\n\n\n\n")
    for name, stream in (("Asked", its), ("Les Lames de Paris", subprocess.DEVNULL)):
        words = [sys.executable, "-m", "pbm", "init", tmp_path / name]
        subprocess.run(words, stdin=stream, stdout=stream, check=True, timeout=60)
        assert tomllib.loads((tmp_path / name / "game.toml").read_text())["game"]["name"] == name
    os.close(ours)
    os.close(its)
