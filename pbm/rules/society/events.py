"""What happens to a man in society: his business, his weeks, the front and the ladder."""

from enum import StrEnum
from fractions import Fraction

from pbm.rules.core_events import AnyAccount, AnyMerit, Company, Spent
from pbm.rules.orders import Activity, Business, Enlist, Toady
from pbm.rules.society.house import Bearing, Chances
from pbm.rules.society.snags import Hitch, Snag
from pbm.rules.telling import Fields, OwnEvent, Part


class Merit(AnyMerit):
    """The SP of society."""

    DUELLED_ENOUGH = "duelled enough"  # What challenges and duels gave past their limit.
    LIVED_GRANDLY = "lived grandly"
    TITLE = "title"
    DIRECTOR = "director"
    CLUB = "club"
    DRANK = "drank"
    TOADIED = "toadied"
    HOSTED = "hosted"
    LOW_COMPANY = "low company"
    GAMBLED = "gambled"
    MISTRESS = "mistress"
    SOLDIER = "soldier"
    MENTIONED = "mentioned"
    OLD_MENTIONS = "old mentions"


class Account(AnyAccount):
    """The crowns of society."""

    SUPPORT = "support"
    GRAND_SUPPORT = "grand support"
    PENSION = "pension"
    DUES = "dues"
    DRINK = "drink"
    STAKE = "stake"
    COURTING = "courting"
    MISTRESS = "mistress"
    COMMISSION = "commission"
    PLUNDER = "plunder"
    GIFT = "gift"
    LOAN = "loan"
    REPAYMENT = "repayment"


class BusinessFailed(OwnEvent, frozen=True, tag="BusinessFailed"):
    macro, part = "business_failed", Part.AFFAIRS
    told = ("order", "snag")
    order: Business
    snag: Snag


class Borrowed(OwnEvent, frozen=True, tag="Borrowed"):
    macro, part = "borrowed", Part.AFFAIRS
    told = ("asked", "amount", "debt", "due")
    asked: int
    amount: int
    debt: int
    due: str


class Repaid(OwnEvent, frozen=True, tag="Repaid"):
    macro, part = "repaid", Part.AFFAIRS
    told = ("amount", "left", "called")
    amount: int
    left: int
    called: bool = False  # It had fallen due, and was taken at the bills.


class ClubJoined(OwnEvent, frozen=True, tag="ClubJoined"):
    macro, part = "club_joined", Part.AFFAIRS
    told = ("club", "left")
    public = ("who", "club", "left")
    club: str
    left: str | None = None


class ClubLeft(OwnEvent, frozen=True, tag="ClubLeft"):
    macro, part = "club_left", Part.AFFAIRS
    told = ("club", "snag")
    public = ("who", "club")
    club: str
    snag: Snag | None = None  # None if he resigned.


class RegimentLeft(OwnEvent, frozen=True, tag="RegimentLeft"):
    macro, part = "regiment_left", Part.AFFAIRS
    told = ("regiment", "rank")
    public = ("who", "regiment", "rank")
    regiment: str
    rank: str


class RankBought(OwnEvent, frozen=True, tag="RankBought"):
    macro, part = "rank_bought", Part.AFFAIRS
    told = ("regiment", "rank", "price", "was")
    public = ("who", "regiment", "rank")
    regiment: str
    rank: str
    price: int
    was: str | None = None  # The rank that he held before.


class WentOut(Spent, frozen=True, tag="WentOut"):
    """He got into a place, in a game with society."""

    macro = "went_out"
    told = (*Spent.told, "place", "drank", "host", "guests")
    public = ("who", "week", "place", "host", "guests", "company")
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


class Wooed(Spent, frozen=True, tag="Wooed"):
    """He was at a lady's door, in a game with society."""

    macro = "wooed"
    told = (*Spent.told, "lady", "suit", "spent", "chance", "lover", "others", "more")
    public = ("who", "week", "lady", "suit", "lover", "others", "more", "company")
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


class Applied(Spent, frozen=True, tag="Applied"):
    macro = "applied"
    told = (*Spent.told, "chance", "taken")
    public = ("who", "week", "activity", "taken")
    activity: Enlist
    chance: Fraction
    taken: bool


class Thwarted(Spent, frozen=True, tag="Thwarted"):
    macro, idle = "thwarted", True
    told = (*Spent.told, "snag", "place")
    public = ("who", "week", "place", "snubbed_by")
    activity: Activity
    snag: Snag
    place: str | None = None  # Where he was turned away.

    @property
    def snubbed_by(self) -> str | None:
        """The host who would not receive him."""
        if isinstance(self.activity, Toady) and self.snag.hitch is Hitch.UNWELCOME:
            return self.activity.whom
        return None

    def made_public(self) -> Fields:
        """Paris sees a man turned away from a door, and no other failure."""
        return self.public if self.place or self.snubbed_by else ()


class Gambled(OwnEvent, frozen=True, tag="Gambled"):
    macro, part = "gambled", Part.WEEKS
    told = ("week", "stake", "won", "snag")
    public = ("who", "week", "place", "won")
    week: int
    place: str
    stake: int
    won: bool = False
    snag: Snag | None = None  # Why he did not play.

    def made_public(self) -> Fields:
        return () if self.snag else self.public


class Parting(StrEnum):
    WON_AWAY = "won away"
    GIVEN_UP = "given up"  # For another lady.
    UNPAID = "unpaid"
    NEGLECTED = "neglected"


class MistressLost(OwnEvent, frozen=True, tag="MistressLost"):
    macro, part = "mistress_lost", Part.AFFAIRS
    told = ("lady", "parting", "week", "rival")
    public = ("who", "lady", "week", "rival")
    lady: str
    parting: Parting
    week: int | None = None
    rival: str | None = None


class Manner(StrEnum):
    """How a man died at the front, if not in the common fighting."""

    QUARTERS = "quarters"
    RESCUE = "rescue"


class Fell(OwnEvent, frozen=True, tag="Fell"):
    """He died at the front."""

    macro, part = "fell", Part.DEATH
    told = ("bearing", "odds", "manner")
    public = ("who",)
    bearing: Bearing
    odds: Chances | None = None  # Only if a later chapter has changed those of 16.2.
    manner: Manner | None = None


class Campaigned(OwnEvent, frozen=True, tag="Campaigned"):
    """He lived through a month at the front."""

    macro, part = "campaigned", Part.AFFAIRS
    told = ("bearing", "spared", "mentioned", "promoted", "passed_over", "plunder", "odds")
    public = ("who", "mentioned", "promoted")
    bearing: Bearing
    spared: bool = False
    mentioned: bool = False
    promoted: str | None = None  # His new rank.
    passed_over: bool = False  # The dice promoted him, and there was no rank or place to give.
    plunder: int = 0
    odds: Chances | None = None  # Only if a later chapter has changed those of 16.2.


class SupportUnpaid(OwnEvent, frozen=True, tag="SupportUnpaid"):
    macro, part = "support_unpaid", Part.AFFAIRS
    told = ("cost", "purse", "grand")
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
    told = ("sp", "before", "after", "to_stay", "to_rise", "unsupported", "shelter")
    public = ("who", "before", "after")
    sp: int
    before: int
    after: int
    to_stay: int
    to_rise: int
    unsupported: bool = False
    shelter: Shelter | None = None


class Titled(OwnEvent, frozen=True, tag="Titled"):
    macro, part = "titled", Part.LADDER
    told = ("title",)
    public = ("who", "title")
    title: str


class MadeDirector(OwnEvent, frozen=True, tag="MadeDirector"):
    macro, part = "made_director", Part.LADDER
    public = ("who",)


class FirstGentleman(OwnEvent, frozen=True, tag="FirstGentleman"):
    macro, part = "first_gentleman", Part.LADDER
    told = ("year",)
    public = ("who", "year")
    year: int


class Marched(OwnEvent, frozen=True, tag="Marched"):
    """He goes to the front, or has volunteered to stay there longer."""

    macro, part = "marched", Part.AFFAIRS
    told = ("until", "for_debt", "stays")
    public = ("who", "stays")
    until: str | None  # The last month of his term. None if only his debt sends him.
    for_debt: bool = False
    stays: bool = False


class Returned(OwnEvent, frozen=True, tag="Returned"):
    macro, part = "returned", Part.AFFAIRS
    public = ("who",)


SocietyWeek = WentOut | Wooed | Applied | Thwarted
SocietyEvent = (
    BusinessFailed | Borrowed | Repaid | ClubJoined | ClubLeft | RegimentLeft | RankBought | Gambled
    | MistressLost | Fell | Campaigned | SupportUnpaid | Weighed | Titled | MadeDirector
    | FirstGentleman | Marched | Returned | SocietyWeek
)  # fmt: skip
