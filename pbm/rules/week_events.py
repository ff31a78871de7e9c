"""How a man spent a week: an event for each activity, and one for each way of being left idle."""

from fractions import Fraction
from typing import ClassVar

from pbm.rules.duelling.arms import Weapon
from pbm.rules.orders import Activity, Court, Exercise, Pastime, Visit
from pbm.rules.telling import ForGM, OwnEvent, Part

Company = tuple[str | None, str | None]  # A place, or a lady.


class _Ordered(OwnEvent, frozen=True, kw_only=True):
    fallback: bool = False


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
        return (self.activity.place, None) if self.activity.place else None

    def for_gm(self) -> ForGM:
        return "pastime", {"week": self.week, "text": self.activity.text}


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


WeekEvent = (
    Practised | Studied | Exercised | Taught | Visited | Courted | LeftToGM | Rested
    | AtFront | NoPost | AtLimit | CannotPay
)  # fmt: skip
