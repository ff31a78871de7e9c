"""The private reports, with the GM's own part in them."""

from collections import defaultdict

from pbm.office.game import Game
from pbm.render.private.report import FromGM
from pbm.store.asides import Sort


def from_gm(game: Game, month: str) -> defaultdict[str, FromGM]:
    said: defaultdict[str, FromGM] = defaultdict(FromGM)
    for one in game.store.asides.of_month(month, Sort.TOLD, Sort.CHANGED):
        his = said[one.who]
        (his.words if one.sort is Sort.TOLD else his.changes).append(one.text)
    return said
