"""Reads the public history, and works it out for months that were published without one."""

from pbm.office.game import Game
from pbm.render.gazette.history import MONTHS_OF_DEEDS, History, Page, PastPage
from pbm.render.gazette.public import public_record
from pbm.render.gazette.recording import next_page
from pbm.rules.events import Record
from pbm.rules.house import Rules


def published_history(game: Game) -> History:
    documents = game.store.documents
    months = [one.month for one in game.store.months.published()]
    if not months:
        return History()
    _write_missing_pages(game, months)
    earlier = [documents.load(month, "history", PastPage) for month in months[-MONTHS_OF_DEEDS:-1]]
    return History(documents.load(months[-1], "history", Page), earlier)


def _write_missing_pages(game: Game, months: list[str]) -> None:
    """Works out each missing page from its month's record. Version 0.1.0 kept no history."""
    documents = game.store.documents
    written = documents.months_with("history")
    for number, month in enumerate(months):
        if month not in written:
            last = documents.load(months[number - 1], "history", Page) if number else None
            rules = documents.load(month, "rules", Rules)
            record = public_record(documents.load(month, "record", Record), rules)
            with game.transaction():
                documents.save(month, "history", next_page(last, record, rules))
