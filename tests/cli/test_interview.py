"""`init` at a terminal: from nothing to the first welcome, with no file edited."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

from pbm.common.schedule import Span
from pbm.office.upkeep.answers import Answers, Mailbox, providers, revise_mailbox, write_settings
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
        wrong = mailbox_answers(*ends, "wrong")
        said = init(tmp_path, *OPENING, *wrong, "y", *[""] * 8, servers.PASSWORD, "n", "y", "y")
        assert said.exit_code == 0, said.output
        assert sorted(mail.recipient for mail in smtp.mails) == ["av@example.org", "bm@example.org"]
    settings = read_settings(tmp_path / "game")
    assert (settings.game.name, settings.rules.society.enabled) == ('Lames "d\'Été"', True)
    assert settings.schedule.exact(settings.schedule.first) == day(1, 2).replace(hour=23)
    assert re.search(r"(?s)^0 5 .* feed-the-horse\n.*/game/pbm-cron", crontab.read_text())
    assert (tmp_path / "game/password.txt").stat().st_mode & 0o077 == 0
    assert "imap.example.org" not in said.output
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


def test_a_faulty_roster_is_named_before_any_question(tmp_path):
    said = init(tmp_path, roster="name,email\nAnatole Vidal,nowhere\n")
    assert (said.exit_code, "nowhere" in said.output, "questions" in said.output) == (
        1,
        True,
        False,
    )
    assert not (tmp_path / "game").exists()


def test_a_roster_that_does_not_suit_his_answers_leaves_nothing_if_he_gives_up(tmp_path):
    said = init(tmp_path, "", "n", *OPENING[2:], "", "y", "n")
    assert (said.exit_code, said.output.count("Try again")) == (1, 2)
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize(
    ("every", "first", "span", "deadline"),
    [
        ("monthly", "25 January", Span(months=1), "2021-01-25 18:00"),
        ("Every two weeks", "February 3rd 9pm", Span(days=14), "2021-02-03 21:00"),
        ("once a fortnight", "1 September", Span(days=14), "2021-09-01 18:00"),
    ],
)
def test_the_schedule_may_be_given_in_words(tmp_path, every, first, span, deadline):
    init(tmp_path, *OPENING[:4], every, first, "")
    schedule = read_settings(tmp_path / "game").schedule
    assert (schedule.every, f"{schedule.first:%Y-%m-%d %H:%M}") == (span, deadline)


def test_a_second_try_takes_a_private_certificate_and_keeps_what_he_mended(
    tmp_path, pymap, smtp, ca, monkeypatch
):
    inbox, file, confirm = pymap.fresh().server, tmp_path / "game/game.toml", click.confirm

    def mend_and_confirm(question, default):
        if "mailbox again" in question:
            mended = f'[inbox]\nfolder = "{inbox.folder}" # mine\n'
            file.write_text(file.read_text().replace("[inbox]\n", mended))
        return confirm(question, default)

    monkeypatch.setattr(click, "confirm", mend_and_confirm)
    again = [*[""] * 7, "no-such.pem", str(ca.ca_file), "", ""]
    said = init(tmp_path, *OPENING, *mailbox_answers(inbox, smtp.server), "y", *again, "n", "n")
    assert said.exit_code == 0 and "Name a PEM file" in said.output, said.output
    settings = read_settings(tmp_path / "game")
    assert (settings.inbox.folder, settings.outbox.ca_file) == (inbox.folder, ca.ca_file)
    assert "# mine" in file.read_text() and smtp.logins


def test_leaving_a_provider_drops_its_cap_and_its_kind_of_secret(tmp_path):
    mailbox = Mailbox(providers()["Outlook.com"], "game@example.org", "./token")
    write_settings(tmp_path, Answers(deadline=day(25), society=True, open=True, mailbox=mailbox))
    own = {"host": "mail.example.org", "password_file": "password.txt"}
    revise_mailbox(tmp_path, "game@example.org", {"inbox": own, "outbox": own})
    settings = read_settings(tmp_path)
    assert (settings.provider, settings.per_minute, settings.outbox.token_command) == (None,) * 3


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
