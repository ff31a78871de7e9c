"""Mail that has bounced: when it goes again by itself, and what the GM is told of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from pbm.common.schedule import DAY
from pbm.office.batches import ALERTS, TROUBLE
from pbm.office.game import Game
from pbm.store.outbox import Cause, Kind, Outgoing

# Before each new try. A provider's limit lasts about a day, and the list's end stops a loop.
WAITS = tuple(timedelta(hours=hours) for hours in (2, 8, 16, 24, 48))


def next_try(game: Game, mail: Outgoing, cause: Cause) -> datetime | None:
    """When a bounced mail goes again by itself, or None if it does not.

    It does if a sending limit stopped it, since a limit passes, or if it is for the GM.
    """
    if cause is not Cause.LIMIT and mail.mailbox != game.gm_mailbox:
        return None
    tries = len(_earlier_bounces(game, mail))
    return game.now + WAITS[tries] if tries < len(WAITS) else None


def due_again(game: Game) -> list[Outgoing]:
    """The bounced mails whose next try is due.

    A try that is further off than any wait was set by a clock that was ahead.
    """
    return [
        mail
        for mail in game.store.outbox.to_try_again()
        if mail.next_try and not game.now < mail.next_try <= game.now + max(WAITS)
    ]


def _earlier_bounces(game: Game, mail: Outgoing) -> list[Outgoing]:
    """The earlier bounces of the same mail, the latest first.

    A welcome is made anew and not copied, so it is found by its batch.
    """
    outbox = game.store.outbox
    if mail.kind is Kind.WELCOME:
        earlier = [one for one in outbox.of_batch(mail.batch) if one.id < mail.id and one.cause]
        return sorted(earlier, key=lambda one: one.id, reverse=True)
    earlier = []
    while mail.copy_of and (original := outbox.get(mail.copy_of)) and original.cause:
        earlier.append(original)
        mail = original
    return earlier


def by_fault(mails: Iterable[Outgoing]) -> list[list[Outgoing]]:
    """The mails in groups: one for each fault of the account, and one for each reader at fault."""
    groups = defaultdict(list)
    for mail in mails:
        groups[mail.cause if mail.never_left else mail.mailbox].append(mail)
    return list(groups.values())


def report_bounces(game: Game, mails: Sequence[Outgoing]) -> None:
    """Alerts the GM once for each fault, however many mails it has cost."""
    from pbm.office.outbox.post import raise_alert  # Late: an idle run needs no templates.

    for group in by_fault(mail for mail in mails if _is_news(game, mail)):
        names = [man.name for man in game.households.at(group[0].recipient)]
        raise_alert(game, game.printer.line("gm/bounces.txt.j2", "alert", mails=group, names=names))


def _is_news(game: Game, mail: Outgoing) -> bool:
    if mail.batch in (ALERTS, TROUBLE):  # News of this bounce would bounce in its turn.
        return False
    earlier = _earlier_bounces(game, mail)
    if earlier and earlier[0].cause is mail.cause and mail.next_try:
        return False  # He was told that it would be tried again, and it still will be.
    since = mail.queued if earlier else game.now - DAY
    return not game.store.outbox.has_reported_like(mail, since, unless_in=(ALERTS, TROUBLE))
