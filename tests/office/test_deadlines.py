"""Moving the deadline, and stopping the clock."""

from datetime import datetime, timedelta

import pytest

from tests.office.test_doors import at_desk
from tests.table import GM, day


def deadlines(table):
    status = table.json("status")
    return [
        datetime.fromisoformat(status[f"{one}_deadline"]) for one in ("announcements", "orders")
    ]


USUAL = [day(20, hour=18), day(25, hour=18)]


@pytest.mark.parametrize("slip", ["2021-01-03", "2021-01-05", "2021-01-08"])
def test_a_correction_reopens_challenges_and_brings_back_the_reminder(table, slip):
    table.now = day(2)
    table.pbm("deadline", "set", slip)
    table.run(day(2, hour=13))
    table.run(day(4))
    table.pbm("deadline", "set", "2021-01-25")
    assert deadlines(table) == USUAL
    assert "Challenges are open again" in table.last("notice", "AV").words
    assert "reminder" in [mail.kind for mail in table.run(day(24))]


def test_challenges_that_closed_in_their_time_stay_closed(table):
    table.run(day(21))
    for time in ("2021-01-23", "2021-01-30"):
        table.pbm("deadline", "set", time)
    assert deadlines(table) == [USUAL[0], day(30, hour=18)]


def test_each_door_says_first_what_a_move_will_close(table, monkeypatch):
    table.write("stranger@example.org", "Aim: head")
    table.run(day(2))
    notice = table.last("notice", GM)
    monkeypatch.setattr("pbm.cli.month.at_terminal", lambda: True)
    assert "stays where" in table.pbm("deadline", "set", "5 January", input="n\n", status=1)
    for told in (
        table.pbm("deadline", "set", "5 January", "--dry-run"),
        table.ask(GM, "Deadline 5 January", reply=notice).words,
        at_desk(table, "/deadline", time="2021-01-05T18:00"),
    ):
        assert "Challenges close at once." in " ".join(told.split())
    assert "No time is left for a ballot" in at_desk(table, "/deadline", time="2021-01-03T09:00")
    assert deadlines(table) == USUAL
    table.ask(GM, "Deadline 5 January anyway", reply=notice)
    assert deadlines(table)[1] == day(5, hour=18)


def test_a_move_that_is_made_twice_is_told_once(table):
    table.pbm("deadline", "set", "2021-01-28")
    assert "already" in table.pbm("deadline", "set", "2021-01-28")
    assert len(table.mails("notice", "AV")) == 1


def test_a_move_says_that_it_throws_away_the_draft_and_starts_the_clock(table):
    table.draft()
    table.pbm("deadline", "pause")
    for told in (
        at_desk(table, "/deadline", time="2021-01-29"),
        table.pbm("deadline", "set", "2021-01-29"),
    ):
        assert "Draft 1 is thrown away" in told
        assert "The clock, which you had stopped, starts again." in told
    assert "started the clock again" in table.last("notice", "AV").words


@pytest.mark.parametrize(
    ("stopped", "hours", "days"),
    [
        (day(10), 0.01, 0),
        (day(10), 11, 0),
        (day(10), 13, 1),
        (day(10), 49, 2),
        (day(25, hour=16), 0.01, 0),
        (day(25, hour=16), 1.5, 1),  # Three quarters of what the players had left.
        (day(25, hour=16), 27, 2),
    ],
)
def test_a_pause_costs_the_nearest_whole_days_and_never_the_last_hours(table, stopped, hours, days):
    table.now = stopped
    table.pbm("deadline", "pause")
    table.now += timedelta(hours=hours)
    table.pbm("deadline", "resume")
    assert deadlines(table)[1] == day(25 + days, hour=18)


def test_a_gazette_approved_while_the_clock_is_stopped_gives_no_deadline(table):
    table.draft()
    table.pbm("deadline", "pause")
    assert "still stopped" in table.pbm("approve")
    gazette = table.last("gazette", "AV")
    for copy in (gazette.words, gazette.html, (table.folder / "gazettes/1630-01.html").read_text()):
        assert "stopped the clock" in copy
        assert "February 2021" not in copy
    table.now += timedelta(days=3, seconds=5)
    table.pbm("deadline", "resume")
    assert "28 February 2021, 18:00" in table.last("notice", "AV").subject
