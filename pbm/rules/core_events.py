"""The events that belong to no chapter: SP, crowns, the plain weeks, and what a man writes."""

from enum import StrEnum
from typing import ClassVar

from pbm.rules.orders import Activity, Court, Pastime, Press, Visit
from pbm.rules.telling import Fields, ForGM, OwnEvent, Part


class AnyMerit(StrEnum):
    """What SP are given for. Each chapter lists its own in a subclass named `Merit`."""


class AnyAccount(StrEnum):
    """What crowns are paid for. Each chapter lists its own in a subclass named `Account`."""


class Merit(AnyMerit):
    RULING = "ruling"


class Account(AnyAccount):
    PAY = "pay"
    ALLOWANCE = "allowance"


class Points(OwnEvent, frozen=True, tag="Points"):
    macro, part = "points", Part.POINTS
    told = ("amount", "merit", "other", "why", "week", "about", "regiment", "rank")
    amount: int
    merit: str  # A member of some chapter's `Merit`. It is stored and read back as its text.
    other: str | None = None
    why: str = ""  # The GM's reason.
    week: int | None = None
    about: str | None = None  # The club, lady, title or other thing that it is for.
    regiment: str | None = None  # With `rank`, if it is for being a soldier.
    rank: str | None = None


class Crowns(OwnEvent, frozen=True, tag="Crowns"):
    macro, part = "crowns", Part.PURSE
    told = ("amount", "account", "week", "other", "about", "regiment", "rank")
    amount: int
    account: str  # A member of some chapter's `Account`, likewise.
    week: int | None = None
    other: str | None = None  # To or from whom, for a gift.
    about: str | None = None  # The club, lady, title or other thing that it is for.
    regiment: str | None = None  # With `rank`, if it is for being a soldier.
    rank: str | None = None


class Recovered(OwnEvent, frozen=True, tag="Recovered"):
    macro, part = "recovered", Part.WEEKS
    told = ("week", "lost", "regained", "endurance", "constitution", "full")
    week: int
    lost: int  # That week.
    regained: int
    endurance: int
    constitution: int = 0
    full: int = 0  # His full endurance.


class Printed(OwnEvent, frozen=True, tag="Printed"):
    """A press item. They are numbered in an order that says nothing of who wrote them."""

    macro, part = "printed", Part.AFFAIRS
    told = ("press", "spiked")
    public = ("press",)
    number: int
    press: Press
    spiked: bool = False

    def for_gm(self) -> ForGM:
        return "press", {"item": self}

    def made_public(self) -> Fields:
        """Its author is known only if he signed it."""
        if self.spiked:
            return ()
        return ("who", *self.public) if self.press.alias is None else self.public


class Noted(OwnEvent, frozen=True, tag="Noted"):
    macro, part = "noted", Part.AFFAIRS
    told = ("text", "keyword")
    text: str
    keyword: str = ""


Company = tuple[str | None, str | None]  # A place, or a lady.


class _Ordered(OwnEvent, frozen=True, kw_only=True):
    fallback: bool = False
    instead: bool = False  # It was his `otherwise`, and follows the event of what failed.


class Spent(_Ordered, frozen=True):
    """How a man spent a week. Each activity has its event, and so has each way of being idle."""

    part = Part.WEEKS
    told: ClassVar[Fields] = ("week", "activity", "fallback", "instead")
    idle: ClassVar[bool] = False  # Whether his order came to nothing.
    week: int
    activity: Activity | None  # None if he gave no order.

    @property
    def company(self) -> Company | None:
        """Where other men could meet him (3.1)."""
        return None


class Visited(Spent, frozen=True, tag="Visited"):
    macro = "visited"
    public = ("who", "week", "company")
    activity: Visit

    @property
    def company(self) -> Company:
        return self.activity.place, None


class Courted(Spent, frozen=True, tag="Courted"):
    macro = "courted"
    public = ("who", "week", "company")
    activity: Court

    @property
    def company(self) -> Company:
        return None, self.activity.lady


class LeftToGM(Spent, frozen=True, tag="LeftToGM"):
    macro = "left_to_gm"
    public = ("who", "week", "company")
    activity: Pastime

    @property
    def company(self) -> Company | None:
        place, lady = self.activity.place, self.activity.lady
        return (place, lady) if place or lady else None

    def made_public(self) -> Fields:
        return self.public if self.company else ()


class Rested(Spent, frozen=True, tag="Rested"):
    """By his order, or for want of one."""

    macro = "rested"


class AtFront(Spent, frozen=True, tag="AtFront"):
    macro, idle = "at_front", True


CoreWeek = Visited | Courted | LeftToGM | Rested | AtFront
CoreEvent = CoreWeek | Points | Crowns | Recovered | Printed | Noted
