"""A lady whom the GM lists after the letters came still counts."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from pbm.office.game import Game
from pbm.orders.context import Suggestions
from pbm.orders.reader import read_orders
from pbm.rules.orders import Activity, Court, Entry, FallbackWeek, Pastime, Week


def with_new_ladies(game: Game, entries: Iterable[Entry]) -> list[Entry]:
    """The entries, with each week left to the GM read again if it names a lady now known."""
    directory = game.directory

    @cache
    def read_again(pastime: Pastime) -> Activity:
        if not any(map(directory.ladies_fitting, pastime.text.split())):
            return pastime
        line = f"Week 1: {pastime.text}"
        match read_orders(line, game.rules, directory, suggestions=Suggestions(0)).orders:
            case [read] if isinstance(read.order, Week):
                found = read.order.activity
                if isinstance(found, Court | Pastime):
                    return found
        return pastime

    revised = []
    for entry in entries:
        order = entry.order
        if isinstance(order, Week | FallbackWeek) and isinstance(order.activity, Pastime):
            entry = replace(entry, order=replace(order, activity=read_again(order.activity)))
        revised.append(entry)
    return revised
