"""Bringing new letters from the mailbox into the database."""

from contextlib import closing

from pbm.mail.arrival import Arrival
from pbm.mail.bookmark import JUNK, Bookmark
from pbm.mail.endpoints import MailError
from pbm.mail.inbox import fetch
from pbm.mail.visit import Unfetched, Visit
from pbm.office.game import Game
from pbm.office.letters.junk_folder import note_junk_failure, visit_to_junk
from pbm.store.letters import LetterState, StoredLetter, Why


def fetch_letters(game: Game) -> bool:
    """Stores the mailbox's new letters, unread.

    Returns False while a missing letter is still worth waiting for.
    """
    while True:
        before = game.store.facts
        try:
            return _fetch(game)
        except MemoryError:
            game.log("Memory ran out while fetching letters.")
        # A bookmark counts the tries at a large letter, and after a few less of it is asked for.
        after = game.store.facts
        if (after.bookmark, after.junk_bookmark) == (before.bookmark, before.junk_bookmark):
            raise MailError("There is too little memory to fetch letters; allow pbm more of it.")


def _fetch(game: Game) -> bool:
    store, facts = game.store, game.store.facts
    visit = Visit(facts.began, game.now, Bookmark.read(facts.bookmark), store.letters.keys)
    junk = visit_to_junk(game)
    stored = facts.bookmark, str(junk.bookmark)
    awaited = set(map(visit.bookmark.key, visit.bookmark.troubles))
    with closing(fetch(game.settings.inbox, visit, junk)) as batches:
        for batch in batches:
            bookmarks = str(visit.bookmark), str(junk.bookmark)
            if not batch and bookmarks == stored:
                continue
            with game.transaction():
                while batch:  # Emptied, so that a letter is let go before the next is fetched.
                    _keep(game, batch.pop(0), awaited)
                stored = bookmarks
                store.note(bookmark=bookmarks[0], junk_bookmark=bookmarks[1])
    incomplete = visit.incomplete or junk.incomplete
    if incomplete:
        game.report("A letter in the mailbox could not be fetched. The month waits up to an hour.")
    waits_for_junk = note_junk_failure(game, junk.failure)
    return not (incomplete or waits_for_junk)


def _keep(game: Game, one: Arrival | Unfetched, awaited: set[str]) -> None:
    in_junk = one.key.startswith(JUNK)
    if isinstance(one, Unfetched):
        if in_junk:  # It is most likely spam. It is still read if it can be fetched later.
            game.log(f"In the junk folder, {one.where} cannot be fetched ({one.why}).")
        else:
            _set_aside(game, one)
        return
    letters = game.store.letters
    digest, mark = one.digest, f"start:{one.start_digest}:"
    if one.start_digest:  # Known by its start too, as another fetch may get more of it, or less.
        had = next((key for key in letters.keys() if key.startswith(mark)), None)  # noqa: SIM118
        digest = had.removeprefix(mark) if had else digest
    letter = StoredLetter(digest=digest, arrived=one.arrived, cut=one.cut, in_junk=in_junk)
    letters.receive(one.key, letter, one.raw)
    if one.start_digest:
        letters.receive(mark + digest, letter, b"")
    if one.key in awaited:
        _withdraw_stand_in(game, one.key)


def _set_aside(game: Game, one: Unfetched) -> None:
    """Stores an empty letter in place of one that cannot be fetched, so that the GM is told."""
    came = f", which came on {game.local(one.arrived):%Y-%m-%d at %H:%M}" if one.arrived else ""
    letter = StoredLetter(
        digest=_stand_in(one.key),
        arrived=one.arrived or game.now,
        why=Why.UNFETCHED,
        detail=f"It is {one.where}{came}, and it cannot be fetched ({one.why}). Look for it in the "
        "game's mailbox, and if it holds orders, ask its writer to send them again. "
        "It will be read if it can be fetched later.",
    )
    game.store.letters.receive(letter.digest, letter, one.headers)


def _withdraw_stand_in(game: Game, key: str) -> None:
    letters = game.store.letters
    for one in letters.in_state(LetterState.HELD) + letters.in_state(LetterState.UNREAD):
        if one.digest == _stand_in(key):
            detail = "it was fetched later, and has another number"
            letters.change(one.id, state=LetterState.IGNORED, why=None, detail=detail)


def _stand_in(key: str) -> str:
    return f"unfetched:{key}"
