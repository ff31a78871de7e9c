"""Everything that a month is made from, but for the house rules."""

from datetime import datetime

from msgspec import Struct

from pbm.rules.duelling.arms import Weapon
from pbm.rules.orders import Entry
from pbm.rules.rulings import Ruling
from pbm.rules.world import World


class Notice(Struct, frozen=True):
    """Both parties had a day's notice of this man's terms (4.6)."""

    holder: str
    against: str
    sword: Weapon  # His default weapon, as they were told it.


class Papers(Struct, frozen=True, kw_only=True):
    world: World
    entries: tuple[Entry, ...]  # The orders that stood from earlier months, and this month's.
    announcements_close: datetime
    seed: str
    announced: frozenset[int] = frozenset()  # Challenges put to every voter in time (3.4).
    notices: tuple[Notice, ...] = ()
    rulings: tuple[Ruling, ...] = ()
