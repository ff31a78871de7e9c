"""Where a man stands. Only his report may go by a draft."""

from collections.abc import Iterable

from pbm.office.game import Game
from pbm.office.order_book import order_book_of
from pbm.render.prospects import (
    Basis,
    ToldProspects,
    not_yet_known,
    prospects_text,
    told_prospects,
)
from pbm.rules.advice import Adviser
from pbm.rules.characters import Character
from pbm.rules.events import Record
from pbm.rules.month import carried_over
from pbm.rules.orders import Order
from pbm.rules.papers import Papers
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import prospects
from pbm.rules.standing import Standing, standings


def paris_of(game: Game) -> Paris:
    return game.cached("paris", lambda: Paris(game.world, game.rules, game.settings.game.ladies))


def prospects_of(
    game: Game,
    who: str,
    supposing: Iterable[Order] = (),
    basis: Basis = "standing",
    *,
    whole: bool = False,
) -> ToldProspects | None:
    man = game.world.characters[who]
    if not _has_prospects(game, man):
        return None
    paris, orders = paris_of(game), order_book_of(game).orders(who).then(supposing)
    adviser = game.cached("adviser", lambda: _adviser(paris))
    return _forecast(game, paris, adviser, man, orders, basis, whole=whole)


def _forecast(
    game: Game,
    paris: Paris,
    adviser: Adviser | None,
    man: Character,
    orders: Standing,
    basis: Basis,
    *,
    whole: bool = False,
) -> ToldProspects:
    forecast = prospects(paris, man, orders)
    advice = adviser.advise(man, orders, forecast) if adviser else None
    return told_prospects(game.printer, forecast, game.rules, basis, whole=whole, advice=advice)


def _adviser(paris: Paris) -> Adviser | None:
    return Adviser(paris) if paris.rules.court.enabled else None


def where_he_stands(
    game: Game, who: str, month: str, supposing: Iterable[Order] = (), *, whole: bool = False
) -> str:
    """The passage for the answer to a letter that counts for `month`."""
    if month != game.world.month and _has_prospects(game, game.world.characters[who]):
        return not_yet_known(game.printer, month)
    told = prospects_of(game, who, supposing, whole=whole)
    return prospects_text(game.printer, told) if told else ""


def next_prospects(game: Game, papers: Papers, record: Record) -> dict[str, ToldProspects]:
    """Each player's forecast for the month after the record's, by the orders that last into it."""
    men = [man for man in record.after.living if man.emails and _has_prospects(game, man)]
    if not men:
        return {}
    paris = Paris(record.after, game.rules, game.settings.game.ladies)
    orders = standings(carried_over(papers.entries, record))
    adviser = _adviser(paris)
    return {man.id: _forecast(game, paris, adviser, man, orders[man.id], "none new") for man in men}


def _has_prospects(game: Game, man: Character) -> bool:
    return game.rules.society.enabled and man.alive
