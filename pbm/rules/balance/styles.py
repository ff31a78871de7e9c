"""Stock ways to play society without the court."""

from collections.abc import Callable

from pbm.rules import orders as o
from pbm.rules.balance.player import Orders, Player
from pbm.rules.society.house import Bearing


def idle(me: Player) -> Orders:
    yield from ()


def casual(me: Player) -> Orders:
    yield from me.club()
    yield from me.drinks(3, 4)
    if not me.man.regiment:
        yield from me.army(1)


def socialite(me: Player) -> Orders:
    yield from me.club()
    yield from me.lady(2)
    hosts = me.hosts()
    yield from me.drinks(3, 4)
    if hosts:
        for week in (3, 4):
            yield o.Week(week, o.Toady(me.dice.pick(hosts[:3]).id), o.Carouse())
    yield from me.army(1)
    yield from me.live()
    yield from me.campaign()


def soldier(me: Player) -> Orders:
    yield o.Conduct(Bearing.BOLD)
    if me.man.in_paris:
        yield from me.club()
        yield from me.drinks(2, 3, 4)
        yield from me.army(1)
        if me.man.regiment:
            yield o.Volunteer(me.society.volunteer_months)


def duellist(me: Player) -> Orders:
    yield from me.club()
    yield from me.lady(2)
    yield from me.drinks(3, 4)
    yield from me.army(1)
    yield from me.challenge()
    yield from me.campaign()


def gambler(me: Player) -> Orders:
    yield from me.club()
    yield from me.drinks(1, 2, 3, 4, gamble=True)
    if not me.man.debt and me.man.crowns < me.man.sl * me.society.stake:
        yield o.Borrow(me.man.sl * me.society.loan)


STYLES: dict[str, Callable[[Player], Orders]] = {
    style.__name__: style for style in (idle, casual, socialite, soldier, duellist, gambler)
}
