"""How much of the junk folder a run asks for, and what it does when that folder fails."""

import hashlib
from datetime import datetime, timedelta

from pbm.mail.bookmark import PATIENCE, Bookmark
from pbm.mail.visit import Visit
from pbm.office.game import Game


def visit_to_junk(game: Game) -> Visit:
    """Says which letters of the junk folder to fetch.

    They are chosen by who plays, so a change of addresses has the folder searched again.
    """

    def sieve(headers: bytes) -> bool:
        from pbm.office.letters.junk import is_worth_fetching  # Late: an idle run reads nothing.

        return is_worth_fetching(game, headers)

    store = game.store
    addresses = {address for man in game.world.characters.values() for address in man.emails}
    senders = hashlib.sha256(" ".join([game.gm_mailbox, *sorted(addresses)]).encode()).hexdigest()
    if senders != store.facts.junk_senders:
        with game.transaction():
            store.note(junk_senders=senders, junk_bookmark="")
    bookmark = Bookmark.read(store.facts.junk_bookmark)
    return Visit(_start_of_month(game), game.now, bookmark, store.letters.keys, sieve)


def _start_of_month(game: Game) -> datetime:
    """The moment after the last published month's deadline, or else when the game began."""
    ends = (month.deadline + timedelta(seconds=1) for month in game.store.months.published())
    return max([game.store.facts.began, *ends])


def note_junk_failure(game: Game, failure: str | None) -> bool:
    """Records whether the junk folder failed, and returns whether the month should wait for it.

    After an hour the GM is told, once, and the game goes on.
    """
    store, facts = game.store, game.store.facts
    if failure is None:
        if facts.junk_failing_since:
            with game.transaction():
                store.note(junk_failing_since=None, junk_failure_told=False)
        return False
    since = min(facts.junk_failing_since or game.now, game.now)  # The clock may have been put back.
    waits = game.now - since < PATIENCE
    with game.transaction():
        store.note(junk_failing_since=since)
        if waits:
            game.report(f"The junk folder cannot be read. The month waits up to an hour. {failure}")
        elif not facts.junk_failure_told:
            from pbm.office.outbox.post import raise_alert

            raise_alert(game, game.printer.line("gm/junk.txt.j2", "unreadable", failure=failure))
            store.note(junk_failure_told=True)
    return waits
