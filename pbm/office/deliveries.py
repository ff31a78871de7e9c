"""Who was told of what in time, judged by when the mail server took it (3.4, 4.6)."""

from functools import cache, partial

from msgspec import Struct

from pbm.common.text import mailbox_of
from pbm.office.batches import gazette_batch, playing_on_batch
from pbm.office.game import Game
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.docket import Docket
from pbm.rules.honour.votes import has_vote
from pbm.rules.months import months_after
from pbm.rules.orders import Terms
from pbm.rules.papers import Notice
from pbm.store.outbox import MailState


class _Reach(Struct, frozen=True):
    """The mailboxes that an announcement reached in time, and those that it is still owed to."""

    served: set[str]
    awaited: set[str]


def told_in_time(game: Game, docket: Docket) -> tuple[frozenset[int], tuple[Notice, ...]]:
    """The challenges that every voter had in time, and the terms that both parties had."""
    world, households = game.world, game.households
    printed = game.store.announcements.of_month(world.month)
    reach = cache(partial(_reach, game))

    def ballots(who: str, whom: str, number: int | None, terms: Terms) -> dict[str, Weapon]:
        """The batch of each ballot that printed the quarrel, with the sword that it gave."""
        return {one.batch: one.sword for one in printed if one.prints(who, whom, number, terms)}

    def notices(who: str, whom: str, told: dict[str, Weapon]) -> list[Notice]:
        parties = [world.characters[one].emails for one in (who, whom)]
        served = reach(frozenset(told)).served
        if told and all(mailbox_of(emails[0]) in served for emails in parties if emails):
            return [Notice(who, whom, next(iter(told.values())))]
        return []

    counted, given = set(), []
    for challenge in docket.challenges:
        who, whom = challenge.challenger, challenge.challenged
        told = ballots(who, whom, challenge.number, challenge.terms)
        if challenge.sword:  # It was held over.
            told[_batch_that_opened_the_month(game)] = challenge.sword
        awaited = reach(frozenset(told)).awaited
        untold = (man for mailbox in awaited for man in households.reading.get(mailbox, ()))
        players = (households.fellows(man) for man in untold)
        if told and not any(has_vote(men, challenge, world, game.rules) for men in players):
            counted.add(challenge.number)
        given += notices(who, whom, told)
    for cause in docket.causes:
        who, whom = cause.holder, cause.against
        given += notices(who, whom, ballots(who, whom, None, cause.terms))
    return frozenset(counted), tuple(given)


def _batch_that_opened_the_month(game: Game) -> str:
    """The last gazette's batch. If that issue ended the game, it is the notice of playing on."""
    before = months_after(game.world.month, -1)
    last = game.store.months.get(before)
    if last and game.store.outbox.of_batch(playing_on_batch(last)):
        return playing_on_batch(last)
    return gazette_batch(before)


def _reach(game: Game, batches: frozenset[str]) -> _Reach:
    cutoff = game.cutoff
    mails = [mail for batch in batches for mail in game.store.outbox.of_batch(batch)]
    served = {
        mail.mailbox
        for mail in mails
        if (mail.sent and mail.sent <= cutoff)
        or (mail.state is MailState.DROPPED and mail.queued <= cutoff)
    }
    refused = {
        mail.mailbox for mail in mails if mail.state is MailState.REFUSED and not mail.never_left
    }
    addressed = {mail.mailbox for mail in mails if not mail.copy_of}
    return _Reach(served, addressed - served - refused)
