"""Moving the deadline, and stopping the clock."""

import re
from datetime import datetime

from pbm.errors import PbmError
from pbm.office.game import Game
from pbm.office.letters.applying import apply_letter
from pbm.office.letters.held import late_letters
from pbm.office.letters.senders import open_letter
from pbm.office.outbox.post import tell_all
from pbm.render.wording import when
from pbm.schedule import is_real_date
from pbm.text import fold

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_IN_WORDS = re.compile(
    r"(?:(?:to|on) )?(?:[a-z]+day,? )?"
    r"(?:(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>[a-z]{3,})"
    r"|(?P<m>[a-z]{3,}) (?P<d>\d\d?)(?:st|nd|rd|th)?)"
    r"(?:,? (?P<year>\d{4}))?"
    r"(?:,? (?:at )?(?P<hour>\d\d?)(?=[:.h]| ?[ap]m)(?:[:.h](?P<minute>\d\d))? ?(?P<half>[ap]m)?)?"
)


def read_time(game: Game, text: str) -> datetime:
    """With no offset it is in the game's zone, and with no hour it keeps the deadline's."""
    text = text.strip()
    try:
        time = _in_words(game, text) or datetime.fromisoformat(text)
    except ValueError:
        raise PbmError(
            f'"{text}" is not a time. Write it like 27 January 18:00, or 2027-01-27T18:00.'
        ) from None
    if re.fullmatch(r"[\dW-]+", text):
        time = datetime.combine(time.date(), game.local(game.month.deadline).time())
    if not is_real_date(time):
        raise PbmError(
            f"{time.year} is not a year for a deadline. Give the real date, not the game's."
        )
    return game.settings.schedule.exact(time)


def _in_words(game: Game, text: str) -> datetime | None:
    """As in "27 January 6pm". With no year it is the nearest such day, past or to come."""
    found = _IN_WORDS.fullmatch(fold(text))
    if not found:
        return None
    usual, now = game.local(game.month.deadline), game.local(game.now)
    hour, minute = usual.hour, usual.minute
    if found["hour"]:
        hour, minute = int(found["hour"]), int(found["minute"] or 0)
        hour = hour % 12 + 12 * (found["half"] == "pm") if found["half"] else hour
    month = _MONTHS.index((found["month"] or found["m"])[:3]) + 1
    year = int(found["year"] or now.year + round((now.month - month) / 12))
    return datetime(year, month, int(found["day"] or found["d"]), hour, minute, tzinfo=now.tzinfo)


def set_deadline(game: Game, time: datetime) -> None:
    """A month that had closed opens again, and takes in the letters that came late for it."""
    store = game.store
    with game.transaction():
        month = game.month
        if time < game.now:
            raise PbmError(f"{when(game.local(time))} is past. Name a time that is still to come.")
        if month.corrections:
            raise PbmError(
                "A month that was taken back keeps its deadline. Let a late letter in with "
                "`pbm letters accept N --this-month`."
            )
        announcements = month.announcements
        if announcements >= game.now:
            announcements = max(game.settings.schedule.ending(time).announcements, game.now)
        late = late_letters(game)
        store.drafts.remove(month.month)
        store.note(paused=None)
        store.months.change(month.month, announcements=announcements, deadline=time)
        _tell_players(game, "moved")
        for stored in late:
            if stored.arrived <= time and stored.who:
                apply_letter(
                    game,
                    stored,
                    open_letter(game, stored),
                    game.world.characters[stored.who],
                    month.month,
                )


def pause(game: Game) -> None:
    with game.transaction():
        if game.store.facts.paused:
            raise PbmError("The clock is stopped already. `pbm deadline resume` starts it.")
        game.store.note(paused=game.now)
        _tell_players(game, "paused")


def resume(game: Game) -> None:
    """The deadlines that were still to come move on by the days that the clock was stopped."""
    with game.transaction():
        if not game.store.facts.paused:
            raise PbmError("The clock is running. `pbm deadline pause` stops it.")
        month = game.month
        game.store.note(paused=None)
        game.store.months.change(
            month.month, announcements=month.announcements, deadline=month.deadline
        )
        _tell_players(game, "resumed")


def _tell_players(game: Game, change: str) -> None:
    month = game.month
    game.store.months.change(month.month, moves=month.moves + 1, balloted=None)
    batch = f"deadline {month.month} {month.moves + 1}"
    tell_all(game, "mail/deadline", batch, change=change, diary=game.diary, now=game.now)
    game.report(f"The deadline of {month.month} was {change}.")
