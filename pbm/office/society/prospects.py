"""Forecasts of a man's month. Only the one in his private report may be made from a draft."""

from collections.abc import Iterable

from msgspec import Struct

from pbm.office.game import Game
from pbm.office.order_book import order_book_of
from pbm.render.prospects import (
    Basis,
    ToldProspects,
    not_yet_known,
    prospects_text,
    told_prospects,
)
from pbm.rules.advice import Advice, Adviser
from pbm.rules.characters import Character
from pbm.rules.events import Record
from pbm.rules.month import carried_over
from pbm.rules.orders import Order
from pbm.rules.papers import Papers
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import Prospects, prospects
from pbm.rules.standing import Standing, standings
from pbm.rules.world import World


def paris_of(game: Game) -> Paris:
    return _paris_in(game, game.world)


def _paris_in(game: Game, world: World) -> Paris:
    ladies = game.settings.game.ladies
    return game.cached("paris", lambda: Paris(world, game.rules, ladies), of=world)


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
    orders = order_book_of(game).orders(who).then(supposing)
    forecaster = game.cached("this month's forecaster", lambda: _forecaster_of(game, game.world))
    return forecaster.tell(man, orders, basis, whole=whole)


class _Forecast(Struct, frozen=True):
    orders: list[Order]
    ahead: Prospects
    advice: Advice | None
    told: dict[tuple[Basis, bool], ToldProspects] = {}


class _Forecaster:
    """Forecasts for the men of one world.

    A man's receipt and ballot, or his report and order form, mostly go by the same orders. So his
    latest forecast is kept.
    """

    def __init__(self, game: Game, world: World) -> None:
        self._rules, self._printer = game.rules, game.printer
        self._paris = _paris_in(game, world)
        self._adviser = None
        if game.rules.court.enabled:
            is_last_month = world.month == game.settings.game.last_month
            self._adviser = Adviser(self._paris, is_last_month=is_last_month)
        self._latest: dict[str, _Forecast] = {}

    def tell(
        self, man: Character, orders: Standing, basis: Basis, *, whole: bool = False
    ) -> ToldProspects:
        latest = self._latest.get(man.id)
        if latest is None or latest.orders != orders.as_sent:
            ahead = prospects(self._paris, man, orders)
            advice = self._adviser.advise(man, orders, ahead) if self._adviser else None
            latest = self._latest[man.id] = _Forecast(orders.as_sent, ahead, advice)
        if (basis, whole) not in latest.told:
            latest.told[basis, whole] = told_prospects(
                self._printer, latest.ahead, self._rules, basis, whole=whole, advice=latest.advice
            )
        return latest.told[basis, whole]


def _forecaster_of(game: Game, world: World) -> _Forecaster:
    """The forecaster for this world. One made for a draft is reused once that is published."""
    return game.cached("forecaster", lambda: _Forecaster(game, world), of=world)


def where_he_stands(
    game: Game, who: str, month: str, supposing: Iterable[Order] = (), *, whole: bool = False
) -> str:
    """The passage for the answer to a letter that counts for `month`."""
    if month != game.world.month and _has_prospects(game, game.world.characters[who]):
        return not_yet_known(game.printer, month)
    told = prospects_of(game, who, supposing, whole=whole)
    return prospects_text(game.printer, told) if told else ""


def next_prospects(game: Game, papers: Papers, record: Record) -> dict[str, ToldProspects]:
    """Each player's forecast for the month after the record's, by the orders that last into it.

    There is none after the game's last month.
    """
    men = [man for man in record.after.living if man.emails and _has_prospects(game, man)]
    if not men or record.month == game.settings.game.last_month:
        return {}
    forecaster = _forecaster_of(game, record.after)
    orders = standings(carried_over(papers.entries, record))
    return {man.id: forecaster.tell(man, orders[man.id], "none new") for man in men}


def _has_prospects(game: Game, man: Character) -> bool:
    return game.rules.society.enabled and man.alive
