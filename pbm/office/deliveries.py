"""Who was told of what in time, judged by when the mail server took it (3.4, 4.6)."""

from functools import cache

from pbm.common.text import mailbox_of
from pbm.office.batches import gazette_batch
from pbm.office.game import Game
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.docket import Docket
from pbm.rules.honour.votes import has_vote
from pbm.rules.months import months_after
from pbm.rules.orders import Terms
from pbm.rules.papers import Notice
from pbm.store.outbox import MailState


def told_in_time(game: Game, docket: Docket) -> tuple[frozenset[int], tuple[Notice, ...]]:
    """The challenges that every voter had in time, and the terms that both parties had."""
    world, cutoff = game.world, game.cutoff
    printed = game.store.announcements.of_month(world.month)

    @cache
    def reach(batches: frozenset[str]) -> tuple[set[str], set[str]]:
        """The mailboxes that were served, and those still waited for."""
        mails = [mail for batch in batches for mail in game.store.outbox.of_batch(batch)]
        served = {
            mail.mailbox
            for mail in mails
            if (mail.sent and mail.sent <= cutoff)
            or (mail.state is MailState.DROPPED and mail.queued <= cutoff)
        }
        refused = {
            mail.mailbox
            for mail in mails
            if mail.state is MailState.REFUSED and not mail.never_left
        }
        return served, {mail.mailbox for mail in mails if not mail.copy_of} - served - refused

    def tellings(who: str, whom: str, number: int | None, terms: Terms) -> dict[str, Weapon]:
        return {one.batch: one.sword for one in printed if one.prints(who, whom, number, terms)}

    def notices(who: str, whom: str, told: dict[str, Weapon]) -> list[Notice]:
        parties = [world.characters[one].emails for one in (who, whom)]
        served, _ = reach(frozenset(told))
        if told and all(mailbox_of(emails[0]) in served for emails in parties if emails):
            return [Notice(who, whom, next(iter(told.values())))]
        return []

    counted, given = set(), []
    for challenge in docket.challenges:
        who, whom = challenge.challenger, challenge.challenged
        told = tellings(who, whom, challenge.number, challenge.terms)
        if challenge.sword:  # It was held over.
            told[gazette_batch(months_after(world.month, -1))] = challenge.sword
        _, waiting = reach(frozenset(told))
        unserved = (man for mailbox in waiting for man in game.households.reading.get(mailbox, ()))
        fellows = (game.households.fellows(man) for man in unserved)
        if told and not any(has_vote(men, challenge, world, game.rules) for men in fellows):
            counted.add(challenge.number)
        given += notices(who, whom, told)
    for cause in docket.causes:
        given += notices(
            cause.holder, cause.against, tellings(cause.holder, cause.against, None, cause.terms)
        )
    return frozenset(counted), tuple(given)
