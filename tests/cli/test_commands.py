import csv
import io
import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from pbm.cli.main import main
from pbm.common.resources import shipped
from tests.table import FRIENDLY, MEN, ROSTER, Table, command, day

BOUT = """
seed = "fixed"
[a]
strength = 10
constitution = 10
expertise = 10
weapon = "rapier"
orders = "Decline: never"
[b]
strength = 10
constitution = 10
expertise = 10
weapon = "sabre"
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PBM_GAME", raising=False)


def test_init_makes_a_private_game_that_runs_with_no_server():
    assert "pbm roster import" in command("init", "paris").stdout
    assert command("--game", "paris", "run").output == ""
    assert command("--game", "paris", "doctor").exit_code == 0
    assert os.name != "posix" or stat.S_IMODE(Path("paris").stat().st_mode) == 0o700
    assert "already holds a game" in command("init", "paris").stderr


def test_the_first_month_follows_the_settings_until_the_first_run(tmp_path):
    table = Table(tmp_path / "game")
    table.pbm("init", table.folder)
    table.change_settings("1630-01", "1640-06")
    table.change_settings("2021-01-25", "2021-01-28")
    status = table.json("status")
    assert (status["month"], status["orders_deadline"][:10]) == ("1640-06", "2021-01-28")


@pytest.mark.parametrize("roster", [ROSTER.replace(",5,KM", ",five,KM"), None])
def test_a_failed_init_leaves_nothing(roster):
    if roster:
        Path("roster.csv").write_text(roster, encoding="utf-8")
    assert command("init", "paris", "--roster", "roster.csv").exit_code == 1
    assert not Path("paris").exists()


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("status", 1, "pbm init"),
        ("stats", 2, "status"),
        ("--now yesterday status", 2, "2027-01-25T18:00"),
        ("check missing.txt", 1, "missing.txt"),
        ("duel bout.toml --runs 0", 2, "--runs"),
        ("duel bout.toml --runs 99999999999", 2, "--runs"),
    ],
)
def test_an_error_is_a_sentence_on_standard_error(words, status, told):
    result = command(*words.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert told in result.stderr


def test_check_needs_no_game_and_is_coloured_only_at_a_terminal():
    letter = "Dear GM,\ndecline: under half\nShots: 9 \x1b]0;title\x07".encode("utf-8-sig")
    plain, coloured = (command("check", "-", input=letter, color=on) for on in (False, True))
    assert plain.exit_code == 1
    assert "\x1b" not in plain.stdout
    assert "\x1b[31m" in coloured.stdout
    assert "\x1b]" not in coloured.stdout
    read = json.loads(command("check", "-", "--json", input=letter).stdout)
    assert read["orders"] == ["Decline: UH"]
    assert [[one["line"] for one in read[key]] for key in ("ignored", "errors")] == [[1], [3]]


def test_check_names_a_request_and_does_not_grant_it(table):
    assert '"Retire" is understood' in table.pbm("check", "-", "--as", "AV", input="Retire: yes")
    assert "retired" not in table.pbm("roster", "export")


def test_check_reads_a_saved_mail_as_its_sender_and_changes_nothing(table):
    letter = table.write("AV", "Seconds: Fabre\n> Aim: head", at=day(1, hour=0))
    assert table.json("check", table.file(letter.as_string(), "a.eml"))["orders"] == ["Seconds: CF"]
    assert table.orders("AV") == []


def test_printed_orders_can_be_set_again_unchanged(table):
    table.ask("AV", "Challenge: BM, week 2\nRoutine: sabre\nDefault: S\nX-L-X: P\nGM: a note")
    printed = table.pbm("orders", "Verdier")
    table.pbm("orders", "AV", "--set", "-", input=printed)
    assert table.pbm("orders", "AV") == printed


def test_a_month_can_be_looked_up_in_every_form(table):
    assert "No month has been resolved" in table.pbm("results", status=1)
    table.play(FRIENDLY)
    assert [row["id"] for row in csv.DictReader(io.StringIO(table.pbm("results", "--csv")))] == [
        *MEN
    ]
    assert "Morand" in table.pbm("results", "1630-01")
    assert "3.6" in table.pbm("explain", "AV")
    assert table.pbm("gazette") == (table.folder / "gazettes/1630-01.txt").read_text("utf-8-sig")
    assert "Ask for 1630-01" in table.pbm("explain", "AV", "1630-02", status=1)


def test_one_bout_is_a_table_and_a_story_and_many_are_counted():
    Path("bout.toml").write_text(BOUT)
    assert command("duel", "bout.toml").stdout == command("duel", "bout.toml").stdout != ""
    many = json.loads(command("duel", "bout.toml", "--runs", 50, "--json").stdout)
    assert many["wins"]["a"] + many["wins"]["b"] + many["draws"] == many["runs"] == 50


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"rapier"', '"rapeir"', "rapier"),
        ('weapon = "sabre"', "", "[b] has no weapon"),
        ("Decline: never", "Decline: DC 9", "[a], line 1"),
        ("strength = 10", "strenght = 10", "strength"),
        ("[a]", "[pistols]\npaces = 40\n[a]", "from 1 to 15"),
        ("[a]", '[pistols]\ncards = ["7 of Coin"]\n[a]', "7 of Coins"),
        ("[a]", '[pistols]\ncards = ["Fool", "0 of Trumps"]\n[a]', "twice"),
    ],
)
def test_a_bad_bout_file_is_named_with_its_remedy(old, new, told):
    Path("bout.toml").write_text(BOUT.replace(old, new, 1))
    result = command("duel", "bout.toml")
    assert result.exit_code == 1
    assert told in result.stderr


def test_balance_plays_by_the_house_rules(table):
    standard = command("balance", "--runs", 2, "--json").stdout
    assert table.pbm("balance", "--runs", 2, "--json") != standard


@pytest.mark.skipif(os.name != "posix", reason="cron needs a shell")
def test_the_crontab_line_runs_the_game_with_its_secrets_in_a_bare_environment(tmp_path, pymap):
    table = Table(tmp_path / "paris", inbox=pymap.fresh())
    table.change_settings("2021-01-25", "2999-01-25")
    command("init", table.folder)
    name = table.inbox.server.password_env
    (table.folder / "secrets.env").write_text(f"{name}='{os.environ[name]}'\n")
    (tmp_path / ".local").mkdir()
    (tmp_path / ".local/bin").symlink_to(Path(sys.executable).parent)
    (line,) = (
        one for one in (shipped("cron") / "crontab").read_text().splitlines() if one[:1] == "*"
    )
    bare = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    run = subprocess.run(["sh", "-c", line.split(None, 5)[5]], env=bare, capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
    assert "never run" not in command("--game", table.folder, "status").stdout
    assert str(table.folder / "pbm-cron") in table.pbm("cron")


@pytest.mark.parametrize("words", ["init file", "demo file", "--game file status"])
def test_a_file_in_place_of_a_folder_is_refused_input(words):
    Path("file").write_text("kept")
    result = command(*words.split())
    assert (result.exit_code, Path("file").read_text()) == (1, "kept")
    assert "file" in result.stderr


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["deep", "long"])
def test_toml_past_pythons_own_limits_is_refused(value):
    Path("bout.toml").write_text(f"seed = {value}")
    assert "not valid TOML" in command("duel", "bout.toml").stderr


def test_no_output_is_written_over_the_game(table):
    for name in ("game.db", "game.toml"):
        for words in (("roster", "export"), ("gazette", "--pdf", "-o")):
            assert "game itself" in table.pbm(*words, table.folder / name, status=1)
    assert table.json("status")["state"] == "open"


def test_the_clock_stops_and_starts_by_the_bare_words(table):
    table.pbm("pause")
    assert table.json("status")["paused"]
    table.pbm("resume")
    assert not table.json("status")["paused"]


def test_a_subject_cannot_turn_the_terminals_lines_backwards(table):
    table.write("stranger@example.org", "Hello", Subject="a\u202eb")
    table.run()
    assert "Subject: a b" in table.pbm("letters", "show", 1)


def exit_of_main(monkeypatch, words):
    monkeypatch.setattr(sys, "argv", ["pbm", *words])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code


@pytest.mark.skipif(os.name != "posix", reason="elsewhere arguments are not bytes")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_in_an_argument_outlive_an_ascii_locale(table, monkeypatch, encoding):
    who, why = (w.encode(encoding).decode("ascii", "surrogateescape") for w in ("Émile", "café"))
    assert exit_of_main(monkeypatch, table.arguments("rule", "sp", who, 1, "--why", why)) == 0
    assert "café" in table.pbm("rule", "list")


def test_an_unforeseen_failure_is_a_sentence_that_quotes_nothing(monkeypatch, capsys):
    monkeypatch.delenv("PBM_DEBUG", raising=False)
    monkeypatch.setattr("pbm.cli.check.read_bytes", lambda path: int("a secret"))
    assert exit_of_main(monkeypatch, ["check", "-"]) == 1
    told = capsys.readouterr().err
    assert "PBM_DEBUG" in told
    assert "secret" not in told


def test_an_emptied_database_is_refused_untouched_and_can_be_restored(table):
    table.pbm("backup", "kept.db")
    (table.folder / "game.db").write_bytes(b"")
    assert "pbm restore" in table.pbm("run", status=1)
    assert (table.folder / "game.db").read_bytes() == b""
    table.pbm("restore", "kept.db")
    assert table.json("status")["month"] == "1630-01"


def test_a_file_may_have_accents_in_an_ascii_locale(table):
    only_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = [sys.executable, "-m", "pbm", *table.arguments("backup", "été.db")]
    subprocess.run(words, env=os.environ | only_ascii, check=True)
    assert Path("été.db").stat().st_size
