"""Looking up a month that has been resolved."""

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.office.game import Game
from pbm.office.month.unjudged import unjudged
from pbm.office.order_wording import speller
from pbm.orders.names.directory import Directory
from pbm.render.doings import Doings, doings
from pbm.render.gazette.issue import Issue
from pbm.render.pages import Page
from pbm.render.private.explain import explain
from pbm.render.results import results_rows
from pbm.roster.sheets import write_csv
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.months import is_month, month_name


class Resolved(Struct, frozen=True):
    record: Record
    published: bool

    @property
    def state(self) -> str:
        return "published" if self.published else "draft"


def months_resolved(game: Game) -> list[str]:
    published = [one.month for one in game.store.months.published()]
    return [*published, game.month.month] if game.draft else published


def check_month(game: Game, month: str) -> None:
    if not is_month(month):
        raise PbmError(f'"{month}" is not a month. Write it like {game.month.month}.')


def resolved(game: Game, month: str | None = None) -> Resolved:
    """The resolved month with this name, or by default the latest, draft or published."""
    months = months_resolved(game)
    if month:
        check_month(game, month)
    if not months:
        raise PbmError("No month has been resolved yet.", Remedy.SEE_DEADLINE)
    if month and month not in months:
        span = months[0] if len(months) == 1 else f"one from {months[0]} to {months[-1]}"
        raise PbmError(f"{month_name(month)} has not been resolved. Ask for {span}.")
    month = month or months[-1]
    return Resolved(game.store.documents.load(month, "record", Record), month != game.month.month)


def doings_in(game: Game, record: Record) -> dict[str, Doings]:
    left = {who: [one.line for one in his] for who, his in unjudged(game, record).items()}
    return doings(game.printer, record, left)


def results_csv(game: Game, record: Record) -> str:
    return write_csv(results_rows(record, doings_in(game, record)))


def explanation(game: Game, record: Record, name: str, *, secrets: bool = False) -> str:
    directory = Directory(record.before, game.settings.game.ladies, game.rules)
    rules = game.store.documents.load(record.month, "rules", Rules)
    try:
        who = directory.id_of(name)
    except PbmError:  # He may have come since, and `explain` will say so.
        who = game.directory.id_of(name)
    return explain(game.printer, record, rules, who, speller(directory), secrets=secrets)


def winner_in(game: Game, record: Record) -> str | None:
    """The man who won the game in this month, if it was the last."""
    return game.store.documents.load(record.month, "issue", Issue).winner


def gazette(game: Game, month: Resolved) -> Page:
    return game.store.documents.load(month.record.month, "page", Page)
