"""A man's endurance through a duel, as a few bars."""

from math import ceil

from msgspec import Struct

from pbm.render.private.seen import SeenFight

MOST_BARS = 7


class ChartBar(Struct, frozen=True):
    number: int  # Of the action or exchange; 0 is the start.
    endurance: int
    percent: int  # Of full. Never 0 while he has any left.
    under_half: bool


def chart(duel: SeenFight) -> list[ChartBar]:
    """The start and each wound, evenly thinned if there are too many. The last is always kept."""
    if not duel.fought:
        return []
    points = [(0, duel.before)]
    if duel.swordplay:
        points += [(one.number, one.endurance) for one in duel.swordplay.passes if one.lost]
    if duel.shooting:
        points += [(one.number, one.endurance) for one in duel.shooting.balls if one.lost]
    if len(points) > MOST_BARS:
        points = [points[n * (len(points) - 1) // (MOST_BARS - 1)] for n in range(MOST_BARS)]
    return [
        ChartBar(number, left, min(ceil(100 * left / duel.full), 100), 2 * left < duel.full)
        for number, left in points
    ]
