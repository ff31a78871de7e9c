"""Bringing new letters from the mailbox into the database."""

from pbm.mail.inbox import fetch
from pbm.office.game import Game
from pbm.store.letters import StoredLetter


def fetch_letters(game: Game) -> bool:
    """Stores them unread. Returns whether the mailbox was read to its end."""
    store, facts = game.store, game.store.facts
    batches = fetch(
        game.settings.inbox, since=facts.began, bookmark=facts.bookmark, known=store.letters.keys
    )
    for arrivals, bookmark in batches:
        with game.transaction():
            for one in arrivals:
                letter = StoredLetter(digest=one.digest, arrived=one.arrived, cut=one.cut)
                store.letters.receive(one.key, letter, one.raw)
            store.note(bookmark=bookmark)
    return True
