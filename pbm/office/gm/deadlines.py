"""Moving the deadline, and stopping the clock."""

from datetime import datetime

from pbm.errors import PbmError
from pbm.office.game import Game
from pbm.office.letters.applying import apply_letter
from pbm.office.letters.held import late_letters
from pbm.office.letters.senders import open_letter
from pbm.office.outbox.post import tell_all
from pbm.orders.gm_commands import time_in_words
from pbm.remedies import Remedy
from pbm.render.wording import when
from pbm.schedule import is_real_date


def read_time(game: Game, text: str) -> datetime:
    """With no offset it is in the game's zone, and with no hour it keeps the deadline's."""
    text, usual = text.strip(), game.local(game.month.deadline)
    try:
        time = time_in_words(text, game.local(game.now), usual) or datetime.fromisoformat(text)
    except ValueError:
        raise PbmError(
            f'"{text}" is not a time. Write it like 27 January 18:00, or 2027-01-27T18:00.'
        ) from None
    if not text.strip("0123456789W-"):
        time = datetime.combine(time.date(), usual.time())
    if not is_real_date(time):
        raise PbmError(
            f"{time.year} is not a year for a deadline. Give the real date, not the game's."
        )
    return game.settings.schedule.exact(time)


def set_deadline(game: Game, time: datetime) -> None:
    """A month that had closed opens again, and takes in the letters that came late for it."""
    store = game.store
    with game.transaction():
        month = game.month
        if time < game.now:
            raise PbmError(f"{when(game.local(time))} is past. Name a time that is still to come.")
        if month.corrections:
            raise PbmError(
                "A month that was taken back keeps its deadline, but a late letter can count.",
                Remedy.LET_IN,
                number="N",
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
            raise PbmError("The clock is stopped already.", Remedy.RESUME)
        game.store.note(paused=game.now)
        _tell_players(game, "paused")


def resume(game: Game) -> None:
    """The deadlines that were still to come move on by the days that the clock was stopped."""
    with game.transaction():
        if not game.store.facts.paused:
            raise PbmError("The clock is running.", Remedy.PAUSE)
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
