"""What happens to a man in society, apart from how he spends his weeks."""

from enum import StrEnum

from pbm.rules.orders import Business
from pbm.rules.society.house import Bearing
from pbm.rules.society.snags import Snag
from pbm.rules.telling import OwnEvent, Part


class BusinessFailed(OwnEvent, frozen=True, tag="BusinessFailed"):
    macro, part = "business_failed", Part.AFFAIRS
    order: Business
    snag: Snag


class Borrowed(OwnEvent, frozen=True, tag="Borrowed"):
    macro, part = "borrowed", Part.AFFAIRS
    asked: int
    amount: int
    debt: int
    due: str


class Repaid(OwnEvent, frozen=True, tag="Repaid"):
    macro, part = "repaid", Part.AFFAIRS
    amount: int
    left: int
    called: bool = False  # It had fallen due, and was taken at the bills.


class ClubJoined(OwnEvent, frozen=True, tag="ClubJoined"):
    macro, part = "club_joined", Part.AFFAIRS
    club: str
    left: str | None = None


class ClubLeft(OwnEvent, frozen=True, tag="ClubLeft"):
    macro, part = "club_left", Part.AFFAIRS
    club: str
    snag: Snag | None = None  # None if he resigned.


class RegimentLeft(OwnEvent, frozen=True, tag="RegimentLeft"):
    macro, part = "regiment_left", Part.AFFAIRS
    regiment: str
    rank: str


class RankBought(OwnEvent, frozen=True, tag="RankBought"):
    macro, part = "rank_bought", Part.AFFAIRS
    regiment: str
    rank: str
    price: int


class Gambled(OwnEvent, frozen=True, tag="Gambled"):
    macro, part = "gambled", Part.WEEKS
    week: int
    place: str
    stake: int
    won: bool = False
    snag: Snag | None = None  # Why he did not play.


class Parting(StrEnum):
    WON_AWAY = "won away"
    GIVEN_UP = "given up"  # For another lady.
    UNPAID = "unpaid"
    NEGLECTED = "neglected"


class MistressLost(OwnEvent, frozen=True, tag="MistressLost"):
    macro, part = "mistress_lost", Part.AFFAIRS
    lady: str
    parting: Parting
    week: int | None = None
    rival: str | None = None


class Fell(OwnEvent, frozen=True, tag="Fell"):
    """He died at the front."""

    macro, part = "fell", Part.DEATH
    bearing: Bearing


class Campaigned(OwnEvent, frozen=True, tag="Campaigned"):
    """He lived through a month at the front."""

    macro, part = "campaigned", Part.AFFAIRS
    bearing: Bearing
    spared: bool = False
    mentioned: bool = False
    promoted: str | None = None  # His new rank.
    passed_over: bool = False  # The dice promoted him, and there was no rank or place to give.
    plunder: int = 0


class SupportUnpaid(OwnEvent, frozen=True, tag="SupportUnpaid"):
    macro, part = "support_unpaid", Part.AFFAIRS
    cost: int
    purse: int
    grand: bool = False  # It was only grand living that he could not afford.


class Shelter(StrEnum):
    """Why a man who would have fallen did not."""

    BOTTOM = "bottom"
    FRONT = "front"
    NEWCOMER = "newcomer"


class Weighed(OwnEvent, frozen=True, tag="Weighed"):
    """His month on the ladder, whether or not he moved."""

    macro, part = "weighed", Part.LADDER
    sp: int
    before: int
    after: int
    to_stay: int
    to_rise: int
    unsupported: bool = False
    shelter: Shelter | None = None


class Titled(OwnEvent, frozen=True, tag="Titled"):
    macro, part = "titled", Part.LADDER
    title: str


class MadeDirector(OwnEvent, frozen=True, tag="MadeDirector"):
    macro, part = "made_director", Part.LADDER


class FirstGentleman(OwnEvent, frozen=True, tag="FirstGentleman"):
    macro, part = "first_gentleman", Part.LADDER
    year: int


class Marched(OwnEvent, frozen=True, tag="Marched"):
    """He goes to the front, or has volunteered to stay there longer."""

    macro, part = "marched", Part.AFFAIRS
    until: str | None  # The last month of his term. None if only his debt sends him.
    for_debt: bool = False
    stays: bool = False


class Returned(OwnEvent, frozen=True, tag="Returned"):
    macro, part = "returned", Part.AFFAIRS


SocietyEvent = (
    BusinessFailed | Borrowed | Repaid | ClubJoined | ClubLeft | RegimentLeft | RankBought | Gambled
    | MistressLost | Fell | Campaigned | SupportUnpaid | Weighed | Titled | MadeDirector
    | FirstGentleman | Marched | Returned
)  # fmt: skip
