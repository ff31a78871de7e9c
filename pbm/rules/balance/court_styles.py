"""Stock ways to play a game with the court."""

from collections.abc import Callable

from pbm.rules import orders as o
from pbm.rules.balance.court_player import CourtPlayer
from pbm.rules.balance.intrigues import seek_office, spite
from pbm.rules.balance.player import Orders
from pbm.rules.balance.styles import gambler, idle
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.sparring import stock_orders
from pbm.rules.requests import Style


def casual(me: CourtPlayer) -> Orders:
    yield from me.club()
    yield from me.attend()
    if not me.man.regiment:
        yield from me.career()
    yield from me.drinks(*me.free_weeks[-2:])


def socialite(me: CourtPlayer) -> Orders:
    yield from seek_office(me, allies=[])
    yield from _month_in_society(me)


def soldier(me: CourtPlayer) -> Orders:
    yield from seek_office(me, allies=[])
    yield from _month_in_society(me)
    yield from me.soldiering()


def duellist(me: CourtPlayer) -> Orders:
    yield from seek_office(me, allies=[])
    yield from spite(me)
    if me.man.in_paris:
        yield from me.challenge()
    yield from _month_in_society(me, toady=False)


def fencer(me: CourtPlayer) -> Orders:
    yield from seek_office(me, allies=[], schools=True)
    yield from stock_orders(Style.PARRIER, Weapon.RAPIER).every(o.Block)
    yield from _month_in_society(me, toady=False, fence=True)


def courtier(me: CourtPlayer) -> Orders:
    yield from seek_office(me, allies=me.fellows)
    yield from _month_in_society(me)


def _month_in_society(me: CourtPlayer, toady: bool = True, fence: bool = False) -> Orders:
    """What every keen man does in Paris. The first things have first call on his purse."""
    if not me.man.in_paris:
        return
    yield from me.club()
    yield from me.attend()
    if fence:
        yield from me.fence()
    yield from me.ladies()
    yield from me.career()
    yield from me.evenings(toady)
    yield from me.live()
    if me.man.school is None:  # An instructor would lose his post at the front (9.5).
        yield from me.campaign()
    yield from me.shine()


STYLES: dict[str, Callable[[CourtPlayer], Orders]] = {
    style.__name__: style
    for style in (idle, casual, socialite, soldier, duellist, gambler, fencer, courtier)
}
