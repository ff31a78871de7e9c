"""What becomes of a mail that the server does not take."""

from datetime import timedelta

from msgspec.structs import replace

from pbm.mail.delivery import Delivery, Fate, blames_the_reader, gist
from pbm.mail.endpoints import MailError
from pbm.office.game import Game
from pbm.office.outbox.bounced import report_bounces
from pbm.store.outbox import MailState, Outgoing

FIRST_RETRY, LONGEST_RETRY = timedelta(minutes=5), timedelta(hours=6)
TELL_GM_AFTER, GIVE_UP_AFTER = 9, 60  # Attempts: about a day, and about a fortnight.
SEVERAL = 3  # Recipients in a row who get the same refusal. Two will do, if one is the GM.


def settle_unsent(game: Game, mail: Outgoing, delivery: Delivery) -> MailError | None:
    """Puts off or gives up a mail that the server did not take.

    Returns the fault of the game's account, if this refusal shows one.
    """
    outbox, reason = game.store.outbox, delivery.reason
    game.log(f"The {mail.kind} to {mail.recipient} was not sent: {reason}")
    if delivery.outcome is not Fate.REFUSED:
        _put_off(game, mail, reason, may_give_up=delivery.outcome is Fate.DEFERRED)
        return None
    outbox.change(mail.id, gist=gist(reason))
    alike = outbox.refused_alike(gist(reason))
    readers = {one.mailbox for one in alike}
    if any(is_for_gm(game, one) for one in alike):
        blocked = len(readers) > 1
    else:
        blocked = len(readers) >= SEVERAL and not _is_readers_fault(game, mail, reason)
    if blocked:
        for one in alike:
            if one.id == mail.id or one.state is MailState.REFUSED:
                outbox.change(one.id, state=MailState.WAITING, reported=True)
                _put_off(game, one, reason, may_give_up=False, telling=False)
        return MailError(
            f"The mail server gave the same refusal for {len(readers)} recipients ({reason}), so "
            "the fault is the account's, and not their addresses. Sign in at the provider, and "
            "see what it asks. All the mail is kept, and will be tried again; "
            "`pbm outbox release` sends it at once."
        )
    if is_for_gm(game, mail):  # Nobody could be told of it, so it is never given up.
        _put_off(game, mail, reason, may_give_up=False)
    else:
        outbox.refuse(mail, reason)
    return None


def _is_readers_fault(game: Game, mail: Outgoing, reason: str) -> bool:
    """Whether the refusal is the fault of the reader's address.

    It is if the server says so, or has refused the mail twice while it took the like for others.
    """
    again = gist(mail.reason) == gist(reason)
    return blames_the_reader(reason) or (again and game.store.outbox.has_sent_like(mail))


def _put_off(
    game: Game, mail: Outgoing, reason: str, *, may_give_up: bool, telling: bool = True
) -> None:
    outbox, attempts = game.store.outbox, mail.attempts + 1
    if may_give_up and attempts >= GIVE_UP_AFTER and not is_for_gm(game, mail):
        outbox.refuse(mail, reason)
        return
    wait = min(FIRST_RETRY * 2 ** min(mail.attempts, 10), LONGEST_RETRY)
    outbox.change(mail.id, attempts=attempts, next_try=game.clock() + wait, reason=reason)
    if telling and attempts == TELL_GM_AFTER and not is_for_gm(game, mail):
        _alert(game, "delayed", replace(mail, reason=reason))


def report_refusals(game: Game) -> None:
    """Alerts the GM to the refusals and bounces that he has not heard of.

    Call this after the other mail has been tried, which may show that the fault is the account's.
    """
    outbox = game.store.outbox
    if mails := outbox.unreported():
        with game.store.transaction():
            report_bounces(game, [mail for mail in mails if mail.bounced])
            for mail in mails:
                if not mail.bounced:
                    _alert(game, "refused", mail)
                outbox.change(mail.id, reported=True)


def is_for_gm(game: Game, mail: Outgoing) -> bool:
    return mail.mailbox == game.gm_mailbox


def _alert(game: Game, macro: str, mail: Outgoing) -> None:
    from pbm.office.outbox.post import alert  # Late: an idle run needs no templates.

    names = [man.name for man in game.households.at(mail.recipient)]
    alert(game, macro, kind=mail.kind, recipient=mail.recipient, names=names, reason=mail.reason)
