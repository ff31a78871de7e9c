"""One visit to the ground, from one man's side, as all Paris remembers it."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto

from msgspec import Struct

from pbm.render.gazette.people import Person
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.bout import End


class Look(IntEnum):
    """All that an onlooker can tell of a man's endurance (1.3). It is stored by number."""

    FRESH = 0
    MARKED = 1
    HURT = 2
    SPENT = 3  # "Near the end".
    DOWN = 4


def look(endurance: int, full: int) -> Look:
    if 10 * endurance >= 9 * full:
        return Look.FRESH
    if 3 * endurance >= 2 * full:
        return Look.MARKED
    if 4 * endurance >= full:
        return Look.HURT
    return Look.SPENT if endurance else Look.DOWN


class Fared(Enum):
    WON = auto()
    LOST = auto()
    DREW = auto()
    WALKOVER = auto()  # The other man refused.
    REFUSED = auto()
    EXCUSED = auto()  # For his wounds (6.2).
    WAITED = auto()  # The other man was excused.
    BOTH_DECLINED = auto()


def fared(who: str, mine: End, his: End, winner: str | None) -> Fared:
    if mine is his is End.DECLINED:
        return Fared.BOTH_DECLINED
    if mine is End.DECLINED:
        return Fared.REFUSED if winner else Fared.EXCUSED
    if his is End.DECLINED:
        return Fared.WALKOVER if winner else Fared.WAITED
    return Fared.DREW if not winner else Fared.WON if winner == who else Fared.LOST


class Outing(Struct, frozen=True, kw_only=True):
    month: str
    week: int
    foe: Person
    weapon: str  # The foe's.
    fared: Fared
    killed: bool
    shirked: bool  # He declined when fit to fight, even if the other man declined too.
    came: Look
    left: Look
    struck: bool  # Though it may not have changed his looks.
    on_the_spot: bool = False  # Known only of this month's.
    seconds: tuple[str, ...] = ()  # The ids of his own.
    lady: str = ""  # Whom the quarrel was about.

    @property
    def won(self) -> bool:
        """As the standings count it."""
        return self.fared in (Fared.WON, Fared.WALKOVER)

    @property
    def conceded(self) -> bool:
        return self.fared in (Fared.LOST, Fared.REFUSED)


def times_called(record: DuellingRecord, outings: Iterable[Outing]) -> int:
    """His record leaves out the affairs from which the other man was excused."""
    waited = sum(one.fared is Fared.WAITED for one in outings)
    return record.won + record.lost + record.drawn + record.declined + waited
