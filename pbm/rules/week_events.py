"""How a man spent a week: an event for each activity, and one for each way of being left idle."""

from enum import StrEnum
from fractions import Fraction
from typing import ClassVar

from pbm.rules.duelling.arms import Weapon
from pbm.rules.orders import Activity, Court, Enlist, Exercise, Pastime, Visit
from pbm.rules.society.snags import Snag
from pbm.rules.telling import OwnEvent, Part

Company = tuple[str | None, str | None]  # A place, or a lady.


class _Ordered(OwnEvent, frozen=True, kw_only=True):
    fallback: bool = False
    instead: bool = False  # It was his `otherwise`, and follows the event of what failed.


class _Spent(_Ordered, frozen=True):
    part = Part.WEEKS
    idle: ClassVar[bool] = False  # Whether his order came to nothing.
    week: int
    activity: Activity | None  # None if he gave no order.

    @property
    def company(self) -> Company | None:
        """Where other men could meet him (3.1)."""
        return None


class _Trained(_Spent, frozen=True, kw_only=True):
    before: Fraction  # The expertise, strength or constitution in hand.
    after: Fraction
    fee: int = 0  # In all, the regiment's `subsidy` included.
    subsidy: int = 0
    purse: int = 0  # Before the fee.


class Practised(_Trained, frozen=True, tag="Practised"):
    macro = "practised"
    weapon: Weapon


class Studied(_Trained, frozen=True, tag="Studied"):
    macro = "studied"
    weapon: Weapon
    school: int | None = None


class Exercised(_Trained, frozen=True, tag="Exercised"):
    macro = "exercised"
    activity: Exercise
    weeks_done: int = 0  # Towards the next point, after this week.


Trained = Practised | Studied | Exercised


class Taught(_Spent, frozen=True, tag="Taught"):
    macro = "taught"
    school: int


class Visited(_Spent, frozen=True, tag="Visited"):
    macro = "visited"
    activity: Visit

    @property
    def company(self) -> Company:
        return self.activity.place, None


class Courted(_Spent, frozen=True, tag="Courted"):
    macro = "courted"
    activity: Court

    @property
    def company(self) -> Company:
        return None, self.activity.lady


class LeftToGM(_Spent, frozen=True, tag="LeftToGM"):
    macro = "left_to_gm"
    activity: Pastime

    @property
    def company(self) -> Company | None:
        place, lady = self.activity.place, self.activity.lady
        return (place, lady) if place or lady else None


class Rested(_Spent, frozen=True, tag="Rested"):
    """By his order, or for want of one."""

    macro = "rested"


class AtFront(_Spent, frozen=True, tag="AtFront"):
    macro, idle = "at_front", True


class NoPost(_Spent, frozen=True, tag="NoPost"):
    macro, idle = "no_post", True


class AtLimit(_Spent, frozen=True, tag="AtLimit"):
    macro, idle = "at_limit", True
    meant: Practised | Studied


class CannotPay(_Spent, frozen=True, tag="CannotPay"):
    macro, idle = "cannot_pay", True
    meant: Trained  # The week that he would have had.


class WentOut(_Spent, frozen=True, tag="WentOut"):
    """He got into a place, in a game with society."""

    macro = "went_out"
    place: str
    drank: bool
    host: str | None = None
    guests: tuple[str, ...] = ()

    @property
    def company(self) -> Company:
        return self.place, None


class Suit(StrEnum):
    WON = "won"
    REFUSED = "refused"
    CROWDED = "crowded"  # Another man was at her door.
    HIS_OWN = "his own"  # She is his mistress already.


class Wooed(_Spent, frozen=True, tag="Wooed"):
    """He was at a lady's door, in a game with society."""

    macro = "wooed"
    lady: str
    suit: Suit
    spent: int = 0
    chance: Fraction = Fraction(0)
    lover: str | None = None  # Another man, whose mistress she was.
    others: tuple[str, ...] = ()  # Who else was there, or the first few of a crowd,
    more: int = 0  # and how many besides.

    @property
    def company(self) -> Company:
        return None, self.lady


class Applied(_Spent, frozen=True, tag="Applied"):
    macro = "applied"
    activity: Enlist
    chance: Fraction
    taken: bool


class Thwarted(_Spent, frozen=True, tag="Thwarted"):
    macro, idle = "thwarted", True
    activity: Activity
    snag: Snag
    place: str | None = None  # Where he was turned away.


WeekEvent = (
    Practised | Studied | Exercised | Taught | Visited | Courted | LeftToGM | Rested
    | AtFront | NoPost | AtLimit | CannotPay | WentOut | Wooed | Applied | Thwarted
)  # fmt: skip
