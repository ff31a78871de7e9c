"""After a restore, reading letters in step with the months in which they came."""

from pbm.mail.mime import parse
from pbm.office.batches import ballot_batch
from pbm.office.catching_up import is_behind
from pbm.office.game import Game
from pbm.office.letters.senders import answered_by_gm, read_for
from pbm.office.outbox.post import mail_id
from pbm.store.letters import LetterState, StoredLetter
from pbm.store.outbox import Kind

_HEADER_BYTES = 2**16


def must_wait(game: Game, stored: StoredLetter) -> bool:
    """Whether a letter must stay unread while a restored game catches up.

    A letter for a later month stays unread until this one is published again.
    The GM's reply to mail that the game knows is read at once, since it may be his approval.
    """
    if stored.arrived <= game.month.deadline or not is_behind(game):
        return False
    try:
        letter = read_for(game, parse(game.store.letters.start(stored, _HEADER_BYTES)))
    except Exception:  # Whatever is wrong with it is reported when its turn comes.
        return True
    return answered_by_gm(game, letter) is None


def lost_ballot_had_gone(game: Game) -> bool:
    """Whether the month's ballot is known to have gone before the database was lost."""
    restore, month = game.store.documents.restore(), game.month
    if restore is None or restore.mail_kept:
        return False
    if month.announcements >= min(restore.at, game.cutoff):
        return False
    if game.store.announcements.of_month(month.month):
        return False
    if month.month in restore.published:
        return True
    letters, batch = game.store.letters, ballot_batch(month.month, 1)
    ballots = [
        mail_id(game, Kind.BALLOT, batch, "", man.emails[0]).encode()
        for man in game.world.living
        if man.emails
    ]
    headers = (letters.start(one, _HEADER_BYTES) for one in letters.in_state(LetterState.UNREAD))
    return any(ballot in header for header in headers for ballot in ballots)
