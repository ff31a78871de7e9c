"""A restored game, until it has published again the months that it had published before."""

from enum import Enum, auto
from hashlib import sha256

from msgspec.structs import replace

from pbm.common.codec import digest_of
from pbm.common.schedule import Deadlines
from pbm.office.game import Game
from pbm.render.gazette.issue import Issue
from pbm.render.pages import Page
from pbm.rules.events import Record
from pbm.rules.months import months_after
from pbm.store.database import Store
from pbm.store.outbox import Kind, Outgoing


def fingerprint(store: Store, month: str) -> str:
    """A digest of the month's results and its paper."""
    load = store.documents.load
    return digest_of(load(month, "record", Record), load(month, "issue", Issue))


def fingerprint_of_paper(text: str) -> str:
    """A digest of an issue's text, for a month of which only that file is left."""
    return sha256(" ".join(text.split()).encode()).hexdigest()


def is_behind(game: Game) -> bool:
    """Whether the current month is over, and had been published before the restore."""
    restore, month = game.store.documents.restore(), game.month
    if restore is None or game.now <= month.deadline:
        return False
    return month.month in restore.published or (restore.in_the_dark and month.deadline < restore.at)


def deadlines_as_before(game: Game) -> Deadlines | None:
    """The deadlines that the next month had before the restore, if it had opened."""
    restore, month = game.store.documents.restore(), game.month
    if restore is None or not is_behind(game):
        return None
    following = months_after(month.month)
    if waiting := game.store.months.get(following):
        still_fits = waiting.deadline > month.deadline
        return Deadlines(waiting.announcements, waiting.deadline) if still_fits else None
    usual, _ = game.settings.schedule.opening(month.deadline, month.deadline)
    return usual


class Republished(Enum):
    """How an issue compares with the one that was published before a restore."""

    IN_OUTBOX = auto()  # It is the same, and the outbox remembers mailing it.
    FORGOTTEN = auto()  # It is the same, but the record of its mail was lost.
    CHANGED = auto()


def note_published(game: Game, month: str) -> Republished | None:
    """Compares the month with its publication before the restore, and records the result.

    Returns None if the month is being published for the first time.
    """
    store, restore = game.store, game.store.documents.restore()
    if restore is None or month not in restore.published:
        return None
    paper = store.documents.load(month, "page", Page).text
    same = restore.published[month] in (fingerprint(store, month), fingerprint_of_paper(paper))
    rest = {other: issue for other, issue in restore.published.items() if other != month}
    unchanged = (*restore.unchanged, month) if same else restore.unchanged
    store.documents.save_restore(replace(restore, published=rest, unchanged=unchanged))
    if not same:
        return Republished.CHANGED
    return Republished.IN_OUTBOX if restore.mail_kept else Republished.FORGOTTEN


def is_duplicate(game: Game, mail: Outgoing) -> bool:
    """Whether a waiting mail had gone before the restore. In any doubt, it had not.

    Where the record of sent mail was kept, no mail is ever queued twice. Where it was lost, a
    receipt is never a duplicate: its letter was read again, and it says what stands now.
    """
    restore = game.store.documents.restore()
    if restore is None or restore.mail_kept:
        return False
    if mail.kind is Kind.GAZETTE:
        return months_after(mail.month, -1) in restore.unchanged
    over = mail.month in restore.unchanged or mail.month in restore.published
    return over and mail.kind in (Kind.BALLOT, Kind.REMINDER)
