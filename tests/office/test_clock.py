"""A clock that has been years ahead, and one that has fallen behind."""

import sqlite3
from contextlib import closing

import pytest

from pbm.common.errors import GameFault
from pbm.office.upkeep.clock import recover_clock
from pbm.store.outbox import Cause
from tests.table import GM, Table, command, day

AHEAD = 121  # Months: January 2031.


def recover(table, at):
    """What the GM is then told."""
    return " ".join(mail.words for mail in table.run(at) if mail.to == GM)


def deadline(table):
    with table.game() as game:
        return game.month.deadline


def doctor(table):
    return " ".join(command(*table.arguments("doctor")).stdout.split())


def dump(table):
    with closing(sqlite3.connect(table.folder / "game.db")) as db:
        return list(db.iterdump())


def test_an_early_draft_is_dropped_and_its_late_letters_count(table):
    table.now = day(4, AHEAD)
    table.write("AV", "Weapon: foil")
    table.write("BM", "Weapon: foil")
    table.run()
    table.write("BM", "Weapon: sabre", at=day(5))
    table.now = day(6)
    assert "the next run undoes" in doctor(table)
    told = recover(table, day(6))
    assert "has been dropped" in told and "2 letters" in told and "2031" in told
    assert table.json("status")["state"] == "open"
    assert (table.orders("AV"), table.orders("BM")) == (["Weapon: foil"], ["Weapon: sabre"])
    assert "fault" not in doctor(table)


def test_a_month_past_its_true_deadline_is_drafted_anew(table):
    table.run(day(4, AHEAD))
    assert "A new one takes its place" in recover(table, day(26))
    assert len(table.mails("draft")) == 2


@pytest.mark.parametrize("months", [1, 2])
def test_a_month_that_opened_years_ahead_gets_the_next_deadline(tmp_path, months):
    table = Table(tmp_path / "game", review="none").begin()
    for n in range(months):
        table.now = day(26, AHEAD + n)
        table.write("AV", "Weapon: foil")
        table.run()
    table.now = day(6)
    assert "fault deadline" in doctor(table)
    assert "published" in recover(table, day(6))
    assert deadline(table) == day(25, 2, hour=18)
    assert "25 February 2021" in table.last("notice", "BM").words
    table.ask("AV", "Weapon: sabre")
    assert table.orders("AV") == ["Weapon: sabre"]
    assert "fault" not in doctor(table)


def test_a_reopened_month_stays_closed_and_the_next_gets_its_deadline(table):
    table.run(day(4, AHEAD))
    table.pbm("approve")
    table.pbm("reopen")
    table.run()
    recover(table, day(6))
    assert table.json("status")["state"] == "draft"
    table.pbm("approve")
    assert deadline(table) == day(25, 2, hour=18)


def test_the_gms_own_long_break_is_kept(table):
    table.pbm("deadline", "set", "2021-09-25")
    table.run(day(4, 3))
    recover(table, day(2))
    assert deadline(table) == day(25, 9, hour=18)


def test_backups_dated_in_the_future_do_not_crowd_out_the_rest(table):
    for month in (AHEAD, 1):
        for n in range(1, 8):
            table.now = day(n, month)
            table.pbm("backup")
    kept = sorted(path.name[:8] for path in table.folder.glob("backups/2021*"))
    assert kept == [f"2021010{n}" for n in range(2, 8)]


def test_a_pause_counts_from_today(table):
    table.run(day(4, AHEAD))
    table.pbm("deadline", "pause")
    assert "still stopped" in recover(table, day(6))
    table.now = day(9)
    table.pbm("deadline", "resume")
    assert deadline(table) == day(28, hour=18)


@pytest.mark.parametrize(
    ("now", "cause"), [(day(-400), "before the game began"), (day(3), "was played on")]
)
def test_a_clock_that_has_fallen_behind_changes_nothing(table, now, cause):
    table.play()
    table.play()
    table.now, before = now, dump(table)
    with pytest.raises(GameFault, match=cause), table.game() as game:
        recover_clock(game)
    assert dump(table) == before
    assert cause in doctor(table)


@pytest.mark.parametrize("today", [day(4), day(25, hour=17)])
def test_a_draft_made_days_or_hours_early_is_dropped(table, today):
    table.run(day(25, hour=19))
    table.now = today
    assert "stale" in table.pbm("approve", status=1)
    assert "has been dropped" in recover(table, today)
    assert table.json("status")["state"] == "open"
    table.ask("AV", "Weapon: foil")
    table.run(day(26))
    assert len(table.mails("draft")) == 2


def test_an_early_ballot_and_reminder_do_not_stand_in_for_the_true_ones(table):
    table.write("AV", "Challenge: BM", at=day(2))
    table.run(day(24))
    told = recover(table, day(4))
    assert "ballot was made early" in told and "reminder was made early" in told
    table.ask("CF", "Challenge: ER")
    table.run(day(24))
    assert len(table.mails("ballot", "DL")) == len(table.mails("reminder", "DL")) == 2


def test_a_month_published_days_early_is_named_once(tmp_path):
    table = Table(tmp_path / "game", review="none").begin()
    table.run(day(26))
    assert "January 1630 went out under the wrong clock" in recover(table, day(4))
    assert recover(table, day(5)) == ""


def test_an_ignore_list_sent_under_a_wrong_clock_can_be_replaced(tmp_path):
    table = Table(tmp_path / "game", game="post = true").begin()
    table.now = day(4, AHEAD)
    table.ask("BM", "Ignore: AV")
    table.run(day(6))
    table.ask("BM", "Ignore: none")
    table.ask("AV", "Write to BM:\nAll is forgiven.\nEnd letter")
    assert "All is forgiven." in table.last("letter", "BM").text


def test_a_bounce_read_under_a_wrong_clock_is_dated_again(table):
    with table.game() as game, game.changing(), game.transaction():
        (mail,) = game.store.outbox.latest(1)
        game.store.outbox.bounce(mail, Cause.READER, "No such user", day(4, AHEAD), None)
    table.run(day(4, AHEAD))
    table.run(day(6))
    with table.game() as game:
        assert game.store.outbox.get(mail.id).bounced <= day(6)
