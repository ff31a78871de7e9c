"""Moving the deadline, and stopping the clock."""

from datetime import datetime

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.common.schedule import REMINDER, is_real_date
from pbm.office.batches import deadline_batch
from pbm.office.game import Game
from pbm.office.letters.held import take_in_late_letters
from pbm.office.outbox.post import tell_all
from pbm.office.outbox.sending import expire_old_drafts
from pbm.orders.gm_commands import time_in_words
from pbm.render.wording import when


def read_time(game: Game, text: str) -> datetime:
    """The time that the GM typed.

    With no offset it is in the game's zone, and with no hour it keeps the deadline's.
    """
    text, usual = text.strip(), game.local(game.month.deadline)
    try:
        time = time_in_words(text, game.local(game.now), usual) or datetime.fromisoformat(text)
    except ValueError:
        raise PbmError(
            f'"{text}" is not a time. Write it like 27 January 18:00, or 2027-01-27T18:00.'
        ) from None
    if not text.strip("0123456789W-"):  # A date with no hour, such as 2027-01-27 or 2027-W04-3.
        time = datetime.combine(time.date(), usual.time())
    if not is_real_date(time):
        raise PbmError(
            f"{time.year} is not a year for a deadline. Give the real date, not the game's."
        )
    return game.settings.schedule.exact(time)


class Move(Struct, frozen=True, kw_only=True):
    """What moving the deadline to a time would do."""

    announcements: datetime
    deadline: datetime
    closes: tuple[str, ...]  # What the players lose by it,
    upsets: tuple[str, ...]  # and what else the GM may not expect.

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.closes + self.upsets

    def described(self, game: Game) -> str:
        time, challenges = (when(game.local(one)) for one in (self.deadline, self.announcements))
        told = [f"Nothing is moved yet. If you move it, orders close on {time}."]
        if self.announcements > game.now:
            told.append(f"Challenges close on {challenges}.")
        return " ".join([*told, *self.warnings])


def _need_a_clock(game: Game) -> None:
    game.refuse_if_ended()
    if game.store.facts.ended:
        raise PbmError("The game plays on from its next run, which sets the deadlines. Try then.")


def plan_move(game: Game, time: datetime) -> Move:
    _need_a_clock(game)
    month, draft, now = game.month, game.draft, game.now
    if time < now:
        raise PbmError(f"{when(game.local(time))} is past. Name a time that is still to come.")
    if month.corrections:
        raise PbmError(
            "A month that was taken back keeps its deadline, but a late letter can count.",
            Remedy.LET_IN,
            number="N",
        )
    announcements, usual = month.announcements, game.settings.schedule.ending(time).announcements
    if announcements > now:
        announcements = max(usual, now)
    elif announcements < _first_announcements(game):  # A move had cut them short.
        announcements = max(usual, announcements)
    closes, upsets = [], []
    if month.announcements > now >= announcements:
        closes.append("Challenges close at once.")
    if time - game.settings.notice <= now < game.cutoff and month.announcements > now:
        closes.append("No time is left for a ballot, so every vote waits for next month.")
    if draft:
        upsets.append(
            f"Draft {draft.number} is thrown away, and the month opens again. Your rulings and "
            "your own words are kept."
        )
    if game.store.facts.paused:
        upsets.append("The clock, which you had stopped, starts again.")
    return Move(
        announcements=announcements, deadline=time, closes=tuple(closes), upsets=tuple(upsets)
    )


def _first_announcements(game: Game) -> datetime:
    """When challenges were to close, before the GM moved anything."""
    month = game.month
    return game.store.documents.find(month.month, "announcements", datetime) or month.announcements


def set_deadline(game: Game, move: Move) -> None:
    """Moves the deadline, and tells the players.

    A month that had closed opens again, and takes in the letters that came late for it.
    """
    store, time = game.store, move.deadline
    with game.transaction():
        month, paused = game.month, store.facts.paused
        store.documents.save(month.month, "announcements", _first_announcements(game))
        store.drafts.remove(month.month)
        expire_old_drafts(game)
        store.note(paused=None)
        store.months.change(
            month.month,
            announcements=move.announcements,
            deadline=time,
            reminded=month.reminded and time - game.now <= REMINDER,
        )
        reopened = month.announcements <= game.now < move.announcements
        _tell_players(game, "moved", restarted=bool(paused), reopened=reopened)
        take_in_late_letters(game)


def pause(game: Game) -> None:
    _need_a_clock(game)
    with game.transaction():
        if game.store.facts.paused:
            raise PbmError("The clock is stopped already.", Remedy.RESUME)
        game.store.note(paused=game.now)
        _tell_players(game, "paused")


def resume(game: Game) -> None:
    """Starts the clock again.

    The deadlines that were still to come move on by the days that the clock was stopped.
    """
    _need_a_clock(game)
    with game.transaction():
        if not game.store.facts.paused:
            raise PbmError("The clock is running.", Remedy.PAUSE)
        month = game.month
        game.store.note(paused=None)
        game.store.months.change(
            month.month, announcements=month.announcements, deadline=month.deadline
        )
        _tell_players(game, "resumed")


def _tell_players(game: Game, change: str, restarted: bool = False, reopened: bool = False) -> None:
    month = game.month
    game.store.months.change(month.month, moves=month.moves + 1, balloted=None)
    batch = deadline_batch(month.month, month.moves + 1)
    tell_all(
        game,
        "mail/deadline",
        batch,
        diary=game.diary,
        now=game.now,
        change=change,
        restarted=restarted,
        reopened=reopened,
    )
    game.report(f"The deadline of {month.month} was {change}.")
