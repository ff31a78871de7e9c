from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbm.common.schedule import DAY, Schedule, Span

PARIS = ZoneInfo("Europe/Paris")


def paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS)


def schedule(first, every="1 month", announcements="5 days"):
    return Schedule(
        PARIS, datetime.fromisoformat(first), Span.read(every), Span.read(announcements)
    )


def deadlines(calendar, count):
    now, found = paris("2026-12-01"), []
    for _ in range(count):
        now = calendar.opening(now, now)[0].orders
        found.append(f"{now.astimezone(PARIS):%m-%d %H:%M}")
    return found


def test_a_deadline_keeps_its_day_across_short_months_and_its_hour_across_summer_time():
    assert deadlines(schedule("2027-01-31T18:00"), 4) == [
        "01-31 18:00",
        "02-28 18:00",
        "03-31 18:00",
        "04-30 18:00",
    ]


def test_weeks_keep_the_local_hour_and_hours_are_elapsed_time():
    assert deadlines(schedule("2027-03-20T18:00", "2 weeks"), 2) == ["03-20 18:00", "04-03 18:00"]
    assert deadlines(schedule("2027-03-20T18:00", "336 hours"), 2) == ["03-20 18:00", "04-03 19:00"]


@pytest.mark.parametrize(
    ("now", "opens", "skipped"),
    [("2027-02-19T18:00", 2, []), ("2027-02-19T18:01", 3, [2]), ("2027-04-01", 4, [2, 3])],
)
def test_a_month_opens_with_a_day_to_announce(now, opens, skipped):
    opened, passed = schedule("2027-01-25T18:00").opening(paris(now), paris("2027-01-25T18:00"))
    assert opened.orders == paris(f"2027-0{opens}-25T18:00")
    assert [time.month for time in passed] == skipped


@given(st.integers(0, 24 * 3650), st.sampled_from(["1 month", "2 weeks", "10 days"]))
def test_whenever_a_month_opens_there_is_a_day_to_announce(hours, every):
    now = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(hours=hours)
    opened, _ = schedule("2027-01-31T02:30", every).opening(now, now)
    assert now + DAY <= opened.announcements < opened.orders


def test_a_time_with_no_zone_is_in_the_games():
    naive = datetime.fromisoformat("2027-07-01T12:00")
    assert schedule("2027-01-25T18:00").exact(naive) == datetime(2027, 7, 1, 10, tzinfo=UTC)
