"""Mail that the server took, and that came back afterwards. It never went (3.4)."""

from pbm.common.schedule import DAY
from pbm.common.text import mailbox_of
from pbm.mail.bounces import Bounce
from pbm.mail.delivery import gist
from pbm.mail.letter import Letter
from pbm.office.deliveries import told_in_time
from pbm.office.game import Game
from pbm.office.order_book import order_book_of
from pbm.office.outbox.bounced import next_try
from pbm.office.outbox.post import raise_alert
from pbm.office.outbox.refusals import SEVERAL
from pbm.office.passwords import masker
from pbm.rules.papers import Papers
from pbm.store.outbox import Cause, Kind, MailState, Outgoing


def note_bounce(game: Game, letter: Letter) -> None:
    """Records that one of the game's mails came back.

    Only a notice that names one of the game's Message-IDs changes anything.
    """
    if letter.forged or game.households.at(letter.sender):  # A player knows his own mail's ID.
        return
    outbox = game.store.outbox
    mail = next(filter(None, map(outbox.with_key, letter.returned)), None)
    if mail is None:
        for bounce in letter.bounces:
            _mention(game, bounce)
        return
    # One that still waits may have gone before a crash or a restore.
    if mail.state in (MailState.REFUSED, MailState.EXPIRED):
        return
    his = [
        one for one in letter.bounces if not one.address or mailbox_of(one.address) == mail.mailbox
    ]
    bounce = (his or letter.bounces)[0]
    cause = Cause(bounce.cause) if his else Cause.READER  # Else it failed where he forwards to.
    reason = masker(game, game.households.at(mail.recipient))(bounce.reason)
    outbox.bounce(mail, cause, reason, game.now, next_try(game, mail, cause))
    if cause is Cause.UNKNOWN:
        _blame_account_if_several(game, mail, reason)
    if mail.kind in (Kind.BALLOT, Kind.GAZETTE):
        _outdate_draft_if_notice_changed(game)


def _mention(game: Game, bounce: Bounce) -> None:
    """Tells the GM, once a day, of a bounce that names none of the game's mails.

    It may be true all the same. A bounce from a stranger's address is ignored as spam.
    """
    men = game.households.at(bounce.address)
    reason = masker(game, men)(bounce.reason)
    if Cause(bounce.cause).is_the_accounts and (men or not bounce.address):
        text = game.printer.line("gm/bounces.txt.j2", "unplaced", cause=bounce.cause)
    elif men:
        details = {"recipient": bounce.address, "names": [man.name for man in men]}
        text = game.printer.line("gm/alerts.txt.j2", "bounced", reason=reason, **details)
    else:
        return
    if not game.store.alerts.raised_within(text, DAY, game.now):
        raise_alert(game, text)


def _blame_account_if_several(game: Game, mail: Outgoing, reason: str) -> None:
    """Blames the game's account if several readers' mail bounced for the same unknown reason."""
    outbox = game.store.outbox
    alike = [
        one for one in outbox.bounced(mail.month, mail.kind) if gist(one.reason) == gist(reason)
    ]
    if len({one.mailbox for one in alike}) >= SEVERAL:
        for one in alike:
            if one.cause is Cause.UNKNOWN:
                outbox.change(one.id, cause=Cause.BLOCKED)


def _outdate_draft_if_notice_changed(game: Game) -> None:
    month, draft = game.month, game.draft
    if draft is None or draft.revision != month.revision:
        return
    papers = game.store.documents.load(month.month, "papers", Papers)
    if told_in_time(game, order_book_of(game).docket) != (papers.announced, papers.notices):
        game.store.months.revise(month.month)
