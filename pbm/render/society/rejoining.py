"""A man's return to a regiment that he had left."""

from msgspec import Struct

from pbm.render.gazette.chapter import Month


class Rejoining(Struct, frozen=True):
    left: str  # The month in which he last left it.
    rank: str  # The commission that he held then, if any. He comes back in the ranks (15.1).


def rejoining(month: Month, who: str, regiment: str) -> Rejoining | None:
    """For a man whom this regiment has taken this month. None if he is new to it."""
    ranks = month.history.tenures(who, "rank")
    ended = [one for one in ranks if one.within == regiment and one.until]
    # A private who resigns and is back within the month has no break in his tenures.
    resigned = [one.month for one in month.history.deeds(who, "resigned") if one.it == regiment]
    left = max([*resigned, *(one.until for one in ended)], default=None)
    if left is None:
        return None
    rank = ended[-1].it if ended and ended[-1].until == left else ""
    private = month.rules.ranks[month.rules.lowest_rank].name
    return Rejoining(left, "" if rank == private else rank)
