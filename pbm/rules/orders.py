"""Gathers every chapter's orders and activities.

`Week`, `FallbackWeek` and `Entry` are defined here because they hold any chapter's.
"""

from datetime import datetime

from msgspec import Struct

from pbm.rules.base_orders import BaseOrder, Slot, tag_of
from pbm.rules.common_orders import Clear, Court, Note, Pastime, Press, Rest, Visit
from pbm.rules.court.orders import Attend, CourtOrder
from pbm.rules.duelling.orders import Aim, Amendment, Block, PistolTerms, Shots
from pbm.rules.honour.orders import (
    Challenge,
    Choose,
    Decline,
    Offer,
    Refuse,
    Seconds,
    Terms,
    Vote,
    Weapons,
    Withdraw,
)
from pbm.rules.schools.orders import Appoint, Exercise, Practise, Study, Teach
from pbm.rules.society.orders import (
    Borrow,
    Business,
    Buy,
    Carouse,
    Conduct,
    Enlist,
    Give,
    Guests,
    JoinClub,
    Live,
    MyClub,
    Repay,
    Resign,
    SocietyActivity,
    SocietyOrder,
    Toady,
    VisitMistress,
    Volunteer,
)

__all__ = [
    "Activity", "Aim", "Amendment", "Appoint", "Attend", "Block", "Borrow", "Business", "Buy",
    "Carouse",
    "Challenge", "Choose", "Clear", "Conduct", "Court", "Decline", "Enlist", "Entry", "Exercise",
    "FallbackWeek", "Give", "Guests", "JoinClub", "Live", "MyClub", "Note", "Offer", "Order",
    "Pastime", "PistolTerms", "Practise", "Press", "Refuse", "Repay", "Resign", "Rest", "Seconds",
    "Shots", "Slot", "Study", "Teach", "Terms", "Toady", "Visit", "VisitMistress", "Volunteer",
    "Vote", "Weapons", "Week", "Withdraw", "tag_of",
]  # fmt: skip


Activity = (
    Practise | Exercise | Study | Teach | Visit | Court | Rest | Pastime | SocietyActivity | Attend
)


class _Weekly(BaseOrder, frozen=True):
    week: int
    activity: Activity
    otherwise: Activity | None = None  # In society, where the first would leave him idle.

    @property
    def key(self) -> str:
        return str(self.week)


class Week(_Weekly, frozen=True, tag="Week"):
    pass


class FallbackWeek(_Weekly, frozen=True, tag="FallbackWeek"):
    lasting = True


# A man's orders are listed in this order.
Order = (
    Challenge | Withdraw | Refuse | Choose | Appoint | Vote | Seconds | Offer | Week | FallbackWeek
    | SocietyOrder | CourtOrder
    | Press | Note | Decline | Weapons | Block | Amendment | Aim | Shots | Clear
)  # fmt: skip


class Entry(Struct, frozen=True):
    """A line of the log of orders."""

    who: str
    arrived: datetime
    order: Order
