"""Emptying the outbox."""

import time
from collections.abc import Callable, Iterator
from datetime import timedelta

from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.progress import counting
from pbm.common.remedies import Remedy
from pbm.common.schedule import DAY
from pbm.common.text import mailbox_of
from pbm.mail.delivery import Fate
from pbm.mail.outbox import Courier
from pbm.office.batches import TROUBLE, draft_batch, gazette_batch, is_of_draft, is_of_post
from pbm.office.folder import Busy, exclusively
from pbm.office.game import Game
from pbm.office.outbox.refusals import LONGEST_RETRY, is_for_gm, report_refusals, settle_unsent
from pbm.store.mail_texts import MailText
from pbm.store.outbox import Kind, MailState, Outgoing

MINUTE = timedelta(minutes=1)
_USUAL_CAP = 500  # Mails a day. The post keeps within it if the GM has set no `per_day`.


def send_mail(game: Game, *, trouble: bool = False) -> None:
    """Sends the mail that is due, or with `trouble` only the notices of a lasting fault.

    If another process is sending, the work is left to it.
    """
    if game.dry:
        return
    outbox = game.store.outbox
    if game.store.facts.mail_held and not trouble:
        if any(game.now - (mail.next_try or mail.queued) > DAY for mail in outbox.waiting()):
            raise PbmError(
                "Since the restore no mail has left, and some has waited over a day.",
                Remedy.END_HOLD,
            )
        return
    try:
        with exclusively(game.folder, "sending", wait=False):
            due = [
                m for m in outbox.waiting() if (m.batch == TROUBLE) == trouble and _is_due(game, m)
            ]
            due.sort(key=lambda mail: is_of_post(mail.batch))
            try:
                if due:
                    _send_all(game, due)
            finally:
                report_refusals(game)
    except Busy:
        return


def _is_due(game: Game, mail: Outgoing) -> bool:
    """Whether the mail should be tried now.

    A try that is further off than any wait was set by a clock that was ahead.
    """
    now = game.clock()
    return not (mail.next_try and now < mail.next_try <= now + LONGEST_RETRY)


def _send_all(game: Game, mails: list[Outgoing]) -> None:
    from pbm.office.outbox.composing import Composer  # Late: an idle run sends nothing.

    outbox, sent, to_gm, blocked = game.store.outbox, 0, "", None
    queue, composer = counting(mails, "Sending"), Composer(game, mails)
    try:
        with Courier(game.settings.outbox) as courier:
            with game.store.transaction():
                taken = _take_next(game, queue, composer.text_of)
            while taken and _within_limits(game):
                mail, text = taken
                sender, raw = game.settings.game.address, composer.compose(mail, text)
                delivery = courier.send(
                    sender, mail.recipient, raw, mail.message_id, meanwhile=composer.work_ahead
                )
                with game.store.transaction():  # One commit a mail: they cost more than sending.
                    if delivery.outcome is Fate.SENT:
                        outbox.close(mail, MailState.SENT, game.clock())
                    else:
                        blocked = settle_unsent(game, mail, delivery)
                    stops = blocked or delivery.outcome is Fate.QUOTA
                    taken = None if stops else _take_next(game, queue, composer.text_of)
                if delivery.outcome is Fate.SENT:
                    sent += 1
                if delivery.outcome is Fate.REFUSED and is_for_gm(game, mail):
                    to_gm = delivery.reason
    finally:
        if sent:
            game.report(f"Sent {sent} of the mails; {len(outbox.waiting())} still wait.")
    if blocked:
        raise blocked
    if to_gm:
        raise PbmError(
            f"The server refuses mail to the GM ({to_gm}). It is kept, and will be tried again. "
            "If game.gm in game.toml is right, see whether the provider has blocked the account."
        )


def _within_limits(game: Game) -> bool:
    per_minute, per_day, outbox = game.settings.per_minute, game.settings.per_day, game.store.outbox
    if per_day and outbox.sent_within(DAY, game.clock()) >= per_day:
        return False
    while per_minute and outbox.sent_within(MINUTE, game.clock()) >= per_minute:
        if game.rehearsing:  # Its clock will never move.
            return False
        time.sleep(1)
    return True


def _has_room_for_post(game: Game) -> bool:
    """Whether today's cap would still leave two mails for each player and for the GM.

    A game too big for that may send post until a tenth of the cap is used.
    """
    cap = game.settings.per_day or _USUAL_CAP
    reserve = 2 * (len(game.households.reading) + 1)
    return game.store.outbox.sent_within(DAY, game.clock()) < max(cap - reserve, cap / 10)


def _take_next(
    game: Game, queue: Iterator[Outgoing], text_of: Callable[[Outgoing], MailText | None]
) -> tuple[Outgoing, MailText] | None:
    """The next mail to send and its text, or None if there is no more.

    The attempt is committed before it is made, so that a full disk sends nothing.
    """
    outbox, gm = game.store.outbox, game.settings.game.gm
    for mail in queue:
        if not outbox.is_waiting(mail):  # The GM may have dropped it meanwhile.
            continue
        if is_of_post(mail.batch) and not _has_room_for_post(game):
            return None  # The post comes last, so all that is left must wait.
        text = text_of(mail)
        if text is None or is_out_of_date(game, mail):
            outbox.close(mail, MailState.EXPIRED)
            continue
        if not text.men and mail.recipient != gm:  # He has mended his address.
            mail = replace(mail, recipient=gm, mailbox=mailbox_of(gm))
            outbox.change(mail.id, recipient=gm, mailbox=mail.mailbox)
        outbox.note_attempt(mail)
        return mail, text
    return None


def is_out_of_date(game: Game, mail: Outgoing) -> bool:
    if is_of_draft(mail.batch):
        return game.draft is None or mail.batch != draft_batch(game.draft)
    if mail.bounced and mail.kind in (Kind.WELCOME, Kind.GAZETTE):
        return _is_superseded(game, mail)
    if mail.kind not in (Kind.BALLOT, Kind.REMINDER):
        return False
    last_moment = game.cutoff if mail.kind is Kind.BALLOT else game.month.deadline
    return mail.month != game.month.month or game.clock() > last_moment


def _is_superseded(game: Game, mail: Outgoing) -> bool:
    """Whether a later edition has replaced this mail, or its month has been taken back.

    A bounce may come after either, as when a new password has been issued meanwhile.
    """
    if mail.batch == gazette_batch(game.month.month):
        return True
    reader = mail.mailbox if mail.kind is Kind.GAZETTE else None  # A welcome's batch is one man's.
    return game.store.outbox.has_later_edition(mail, reader)


def expire_old_drafts(game: Game) -> None:
    """Expires the waiting mail about drafts that have been replaced."""
    for mail in game.store.outbox.waiting():
        if is_of_draft(mail.batch) and is_out_of_date(game, mail):
            game.store.outbox.close(mail, MailState.EXPIRED)


def refused_mail(game: Game) -> list[Outgoing]:
    """The refused mails that are still worth sending, and have not been sent again."""
    return [mail for mail in game.store.outbox.refused() if not is_out_of_date(game, mail)]


def lost_ballots(game: Game) -> list[Outgoing]:
    """This month's ballots that bounced, and that it is too late to send again."""
    outbox = game.store.outbox
    copies = (
        (mail, outbox.copy_of(mail)) for mail in outbox.bounced(game.month.month, Kind.BALLOT)
    )
    return [
        mail
        for mail, copy in copies
        if is_out_of_date(game, mail) and not (copy and (copy.sent or copy.bounced))
    ]
