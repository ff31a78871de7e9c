"""The GM's word on mail that waits, or was refused."""

from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.office.catching_up import is_duplicate
from pbm.office.game import Game
from pbm.office.outbox.sending import is_out_of_date, refused_mail
from pbm.office.resending import present_address, send_again
from pbm.store.outbox import Kind, MailState, Outgoing


def release_mail(game: Game) -> int:
    """Lets the waiting mail go at the next run, after a restore or ahead of its retry."""
    with game.transaction():
        mails = game.store.outbox.waiting()
        for mail in mails:
            game.store.outbox.change(mail.id, next_try=None)
        game.store.note(mail_held=False)
    game.report(f"The GM released {len(mails)} waiting mails.")
    return len(mails)


def droppable(game: Game) -> list[Outgoing]:
    """All the mail that waits. After a restore, only that which its readers have had."""
    waiting = game.store.outbox.waiting()
    if game.store.facts.mail_held:
        return [mail for mail in waiting if is_duplicate(game, mail)]
    return waiting


def drop_mail(game: Game, number: int | None = None) -> int:
    """Drops one mail, waiting or refused, or all that is droppable, which ends a restore's hold."""
    outbox = game.store.outbox
    with game.transaction():
        if number is None:
            mails = droppable(game)
            game.store.note(mail_held=False)
        else:
            mails = [mail for mail in (*outbox.waiting(), *outbox.refused()) if mail.id == number]
            if not mails:
                raise PbmError(f"No mail numbered {number} is waiting.", Remedy.SEE_OUTBOX)
        for mail in mails:
            if mail.state is MailState.REFUSED:  # It stays so, since that decides who had notice.
                outbox.texts.forget([mail.id])
            else:
                outbox.close(mail, MailState.DROPPED)
    game.report(f"The GM dropped {len(mails)} mails.")
    return len(mails)


def resend_mail(game: Game, number: int | None = None) -> int:
    """Queues a copy of one mail, or of each that was refused, for its reader's present address."""
    with game.transaction():
        if number is None:
            mails = [mail for mail in refused_mail(game) if present_address(game, mail)]
        else:
            mails = [_resendable(game, number)]
        for mail in mails:
            send_again(game, mail)
    game.report(f"The GM had {len(mails)} mails sent again.")
    return len(mails)


def _resendable(game: Game, number: int) -> Outgoing:
    outbox = game.store.outbox
    mail = outbox.get(number) if 0 < number < 2**62 else None
    if mail is None or not (text := outbox.texts.get(mail.id)):
        raise PbmError(f"No mail numbered {number} is kept.", Remedy.SEE_OUTBOX)
    if mail.state is MailState.WAITING:
        raise PbmError(f"Mail {number} is still waiting.", Remedy.RELEASE)
    if copy := outbox.copy_of(mail):
        raise PbmError(f"Mail {number} has been sent again already, as mail {copy.id}.")
    if mail.kind is Kind.WELCOME and not (text.secret or mail.bounced):
        raise PbmError("That welcome's password is forgotten.", Remedy.NEW_PASSWORD)
    if mail.state is MailState.EXPIRED or is_out_of_date(game, mail):
        raise PbmError(f"That {mail.kind} is out of date, and would mislead its reader.")
    if not present_address(game, mail):
        raise PbmError(
            f"The men that mail {number} was for have no one address now. Give them one in the "
            "roster, or drop it."
        )
    return mail
