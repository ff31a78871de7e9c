"""Any run may die, at any commit or network step, and the next one finishes."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.office import mortal
from tests.table import ROSTER, Table, day

THREE_MEN = "".join(
    line for line in ROSTER.splitlines(True) if line[:2] in ("id", "AV", "BM", "DL")
)


def opening(table):
    """The run that welcomes, reads a challenge, and sends the ballot."""
    table.pbm("init", table.folder, "--roster", table.file(THREE_MEN, "roster.csv"))
    table.write("AV", "Challenge: BM, week 2")
    table.now = day(21)


def closing(table):
    """The run that reads a vote, resolves the month, and publishes it."""
    opening(table)
    table.run()
    table.write("DL", "Vote: 1 for")
    table.now = day(26)


@pytest.fixture
def reaper():
    with subprocess.Popen(
        [sys.executable, "-m", "tests.office.mortal"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
    ) as process:

        def job(step, fate, table):
            print(json.dumps([step, fate, table.arguments("run")]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield job


def outcome(table):
    """All that the players and the GM can see of the game."""
    return (
        table.json("status"),
        table.json("letters", "list", "--all"),
        {path.name: path.read_bytes() for path in table.folder.glob("gazettes/**/[!.]*.*")},
        table.json("results") if table.now > day(25) else table.orders("AV"),
    )


@pytest.mark.skipif(os.name != "posix", reason="it forks")
@pytest.mark.parametrize("fate", ["kill", "full disk"])
@pytest.mark.parametrize("stage", [opening, closing])
def test_the_next_run_finishes_the_job(tmp_path, dovecot, smtp, reaper, stage, fate, pytestconfig):
    table = Table(tmp_path / "game", inbox=dovecot.fresh(), outbox=smtp, review="none")
    stage(table)
    saved, earlier = shutil.copytree(table.folder, tmp_path / "saved"), len(smtp.mails)
    reaper(0, "warm up", table)
    expected, mails = outcome(table), {mail.raw for mail in smtp.mails[earlier:]}

    # A mail takes five steps, so every third still strikes at each of them in some mail.
    for step in itertools.count(1, 1 if pytestconfig.getoption("--thorough") else 3):
        shutil.rmtree(table.folder)
        shutil.copytree(saved, table.folder)
        earlier = len(smtp.mails)
        status, errors = reaper(step, fate, table)
        if status == mortal.UNSCATHED:
            break
        assert status in ([-signal.SIGKILL] if fate == "kill" else [0, 1]), step
        assert status != 1 or "disk" in errors, step
        table.pbm("run")
        sent = Counter(mail.raw for mail in smtp.mails[earlier:])
        assert set(sent) == mails, step
        assert sent.total() <= len(mails) + 1, step
        assert outcome(table) == expected, step
    assert step > 2 * len(mails) >= 10


def test_runs_that_overlap_do_the_work_once(tmp_path, pymap, smtp):
    table = Table(tmp_path / "game", inbox=pymap.fresh(), outbox=smtp, review="none")
    closing(table)
    runs = [subprocess.Popen([sys.executable, "-m", "pbm", *table.arguments("run")]) for _ in "abc"]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert len(table.mails("gazette")) == 3
    assert len({mail.id for mail in table.mails()}) == len(table.mails())
    assert table.json("status")["month"] == "1630-02"
