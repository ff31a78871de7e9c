"""Sending a mail again, at the GM's word or after it bounced."""

from pbm.common.text import mailbox_of
from pbm.office.game import Game
from pbm.office.outbox.post import queue
from pbm.office.outbox.sending import is_out_of_date
from pbm.office.passwords import replace_password
from pbm.office.roster.next_month import men_to_be
from pbm.store.outbox import Kind, Outgoing


def send_again(game: Game, mail: Outgoing) -> None:
    """Queues a copy of the mail for its reader's present address.

    The copy has a Message-ID of its own, since a provider may discard a repeated one.
    """
    outbox = game.store.outbox
    text, address = outbox.texts.get(mail.id), present_address(game, mail)
    assert text and address
    if mail.kind is Kind.WELCOME and not text.secret:
        # Its password was forgotten when the server took it. The new one brings a new welcome.
        replace_password(game, men_to_be(game)[text.men[0]])
    else:
        edition = f"copy of {mail.message_id}"
        queue(game, text, mail.kind, mail.batch, address, edition, copy_of=mail.id)
        outbox.texts.forget_secret(mail.id)
    outbox.change(mail.id, next_try=None)


def retry_bounced(game: Game, mails: list[Outgoing]) -> None:
    with game.transaction():
        for mail in mails:
            if is_out_of_date(game, mail) or not present_address(game, mail):
                game.store.outbox.change(mail.id, next_try=None)
            else:
                send_again(game, mail)
                game.report(f"The {mail.kind} to {mail.recipient} bounced, and goes again.")


def present_address(game: Game, mail: Outgoing) -> str | None:
    """The address at which the mail's reader is now, if he has one.

    An address that was mended during review is used, though it waits for publication.
    """
    text = game.store.outbox.texts.get(mail.id)
    if text is None or not text.men:
        return game.settings.game.gm
    men = men_to_be(game)
    emails = [men[who].emails if who in men else () for who in text.men]
    together = all(emails) and len({mailbox_of(his[0]) for his in emails}) == 1
    return emails[0][0] if together else None
