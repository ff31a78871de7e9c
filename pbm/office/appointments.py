"""The times at which a run will have work to do, though no letter comes."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pbm.common.schedule import REMINDER
from pbm.office.game import Game
from pbm.office.month.review import next_reminder, publishes_itself

# A letter's arrival is known only to the second, so a deadline's last second must be over.
MARGIN = timedelta(seconds=2)
# A run leaves its mail unsent if another process is sending, which may not have seen it.
SECOND_TRY = timedelta(seconds=15)


def next_appointment(game: Game, after: datetime) -> datetime | None:
    """The first such time that is later than `after`, which is when the last run began.

    An earlier one has had its run, so work that keeps failing is not due over and over.
    """
    times = (time + MARGIN for time in _appointments(game) if time)
    return min((time for time in times if time > after), default=None)


def _appointments(game: Game) -> Iterator[datetime | None]:
    if not (game.store.facts.paused or game.ended):
        month = game.month
        yield from (month.announcements, month.deadline - REMINDER, month.deadline)
        yield from (publishes_itself(game), next_reminder(game))
    for mail in game.store.outbox.waiting():
        yield mail.next_try or mail.queued + SECOND_TRY
    for mail in game.store.outbox.to_try_again():
        yield mail.next_try
