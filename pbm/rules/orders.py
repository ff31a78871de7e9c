"""Orders as data. Men are named by id. The tags and field names are part of the stored format."""

from datetime import datetime
from typing import ClassVar, Literal

from msgspec import Struct

from pbm.common.text import fold
from pbm.rules.duelling.arms import Firing, Target, Until, Weapon
from pbm.rules.duelling.routines import CATCH_ALL, AnyOf, Choice, Conditional, Heading
from pbm.rules.society.house import Bearing

Slot = tuple[str, str | None]


def tag_of(kind: type[Struct]) -> str:
    """The name that it is stored under, which outlives any change to the class's."""
    return str(kind.__struct_config__.tag)


class _Tagged(Struct, frozen=True, omit_defaults=True):
    pass


class Practise(_Tagged, frozen=True, tag="Practise"):
    weapon: Weapon


class Exercise(_Tagged, frozen=True, tag="Exercise"):
    quality: Literal["strength", "constitution"]


class Study(_Tagged, frozen=True, tag="Study"):
    weapon: Weapon | None = None  # His default weapon.


class Teach(_Tagged, frozen=True, tag="Teach"):
    pass


class Visit(_Tagged, frozen=True, tag="Visit"):
    place: str  # As the house rules spell it.
    gamble: bool = False


class Court(_Tagged, frozen=True, tag="Court"):
    lady: str  # As the roster or the settings spell her.
    spending: int = 0  # 14.2: if it is less, he spends the cost.


class Rest(_Tagged, frozen=True, tag="Rest"):
    pass


class Pastime(_Tagged, frozen=True, tag="Pastime"):
    """An activity that is the GM's to judge. It may put him at one place, or with one lady."""

    text: str
    place: str | None = None
    lady: str | None = None


class MyClub(_Tagged, frozen=True, tag="MyClub"):
    gamble: bool = False


class Carouse(_Tagged, frozen=True, tag="Carouse"):
    """At his club or, with none, at the bawdyhouse."""

    gamble: bool = False


class Toady(_Tagged, frozen=True, tag="Toady"):
    whom: str
    club: str | None = None  # If he names one, it must be that man's.
    gamble: bool = False


class VisitMistress(_Tagged, frozen=True, tag="VisitMistress"):
    pass


class Enlist(_Tagged, frozen=True, tag="Enlist"):
    regiment: str  # Its code.


Activity = (
    Practise | Exercise | Study | Teach | Visit | Court | Rest | Pastime
    | MyClub | Carouse | Toady | VisitMistress | Enlist
)  # fmt: skip


class PistolTerms(Struct, frozen=True):
    firing: Firing
    paces: int
    until: Until


class Terms(Struct, frozen=True, omit_defaults=True):
    week: int | None = None
    swords: tuple[Weapon, ...] = ()  # None, one, or two that differ.
    pistols: PistolTerms | None = None


class _Order(_Tagged, frozen=True):
    lasting: ClassVar[bool] = False  # Whether it stands beyond its month.

    @property
    def key(self) -> str:
        """What tells it from others of its kind, which it does not replace."""
        return ""

    @property
    def slot(self) -> Slot:
        return tag_of(type(self)), self.key


class _Towards(_Order, frozen=True):
    whom: str

    @property
    def key(self) -> str:
        return self.whom


class Challenge(_Towards, frozen=True, tag="Challenge"):
    terms: Terms = Terms()
    grievance: str = ""  # With its opening "for" or "because".
    number: int | None = None  # Given on arrival, unless it only names the terms of a cause.


class Withdraw(_Towards, frozen=True, tag="Withdraw"):
    @property
    def slot(self) -> Slot:
        return tag_of(Challenge), self.whom


class Refuse(_Towards, frozen=True, tag="Refuse"):
    pass


class Choose(_Towards, frozen=True, tag="Choose"):
    lasting = True
    weapon: Weapon


class Appoint(_Towards, frozen=True, tag="Appoint"):
    school: int
    in_place_of: str | None = None


class Vote(_Order, frozen=True, tag="Vote"):
    stance: Literal["for", "against", "abstain"]
    number: int | None = None  # Always known once the vote is accepted in a game.
    parties: tuple[str, str] | None = None  # How it was named, until its number is known.
    among: str = ""  # Or by its place on the ballot: "first" to "fourth", "both" or "all".

    @property
    def key(self) -> str:
        return str(self.number) if self.number else " v ".join(self.parties or ()) or self.among


class Seconds(_Order, frozen=True, tag="Seconds"):
    lasting = True
    men: tuple[str, ...]
    against: str = ""  # Empty for the default list.

    @property
    def key(self) -> str:
        return self.against


class Offer(_Order, frozen=True, tag="Offer"):
    lasting = True
    men: tuple[str, ...]


class _Weekly(_Order, frozen=True):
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


class Press(_Order, frozen=True, tag="Press"):
    headline: str
    text: str
    alias: str | None = None  # None is his own name, and "" is anonymous.

    @property
    def key(self) -> str:
        return fold(self.headline)


class Note(_Order, frozen=True, tag="Note"):
    text: str
    keyword: str = ""  # One of the GM's own. Without one, it came after `GM:`.

    @property
    def key(self) -> str:
        return fold(f"{self.keyword}: {self.text}" if self.keyword else self.text)


class Decline(_Order, frozen=True, tag="Decline"):
    lasting = True
    tests: AnyOf


class Weapons(_Order, frozen=True, tag="Weapons"):
    lasting = True
    preferred: tuple[Weapon | None, ...]  # None is "regimental".


class Block(_Order, frozen=True, tag="Block"):
    lasting = True
    heading: Heading = CATCH_ALL
    surrender: AnyOf | None = None
    initial: Choice | None = None
    conditionals: tuple[Conditional, ...] = ()
    default: Choice | None = None

    @property
    def key(self) -> str:
        return str(self.heading)


class Amendment(_Order, frozen=True, tag="Amendment"):
    """A line written outside any block: that part of `block` replaces the catch-all's."""

    lasting = True
    part: Literal["surrender", "initial", "conditionals", "default"]
    block: Block

    @property
    def key(self) -> str:
        return self.part


class Aim(_Order, frozen=True, tag="Aim"):
    lasting = True
    target: Target


class Shots(_Order, frozen=True, tag="Shots"):
    lasting = True
    count: int


class JoinClub(_Order, frozen=True, tag="JoinClub"):
    club: str


class Resign(_Order, frozen=True, tag="Resign"):
    what: Literal["club", "regiment"]

    @property
    def key(self) -> str:
        return self.what


class Buy(_Order, frozen=True, tag="Buy"):
    rank: str  # Its code.


class Give(_Towards, frozen=True, tag="Give"):
    amount: int


class Borrow(_Order, frozen=True, tag="Borrow"):
    amount: int


class Repay(_Order, frozen=True, tag="Repay"):
    amount: int | None = None  # None is all.


Business = JoinClub | Resign | Buy | Give | Borrow | Repay


class Guests(_Order, frozen=True, tag="Guests"):
    """Whom he receives. With neither it is nobody, and from SL 1 it is anyone."""

    lasting = True
    men: tuple[str, ...] = ()
    from_sl: int | None = None


class Live(_Order, frozen=True, tag="Live"):
    lasting = True
    grandly: bool


class Volunteer(_Order, frozen=True, tag="Volunteer"):
    months: int


class Conduct(_Order, frozen=True, tag="Conduct"):
    lasting = True
    bearing: Bearing


class Clear(_Order, frozen=True, tag="Clear"):
    """`none`: drops the order in one slot or, with no `which`, every order of the kind."""

    kind: str  # An order's tag.
    which: str | None = None  # That order's key.

    @classmethod
    def of(cls, kind: type[_Order], which: str | None = None) -> "Clear":
        return cls(tag_of(kind), which)

    @property
    def slot(self) -> Slot:
        return self.kind, self.which


Order = (
    Challenge | Withdraw | Refuse | Choose | Appoint | Vote | Seconds | Offer | Week | FallbackWeek
    | Business | Guests | Live | Volunteer | Conduct
    | Press | Note | Decline | Weapons | Block | Amendment | Aim | Shots | Clear
)  # fmt: skip


class Entry(Struct, frozen=True):
    """A line of the log of orders."""

    who: str
    arrived: datetime
    order: Order
