"""Society's activities and orders (sections 11 to 17)."""

from typing import Literal

from pbm.rules.base_orders import BaseActivity, BaseOrder, Towards
from pbm.rules.society.house import Bearing


class MyClub(BaseActivity, frozen=True, tag="MyClub"):
    gamble: bool = False


class Carouse(BaseActivity, frozen=True, tag="Carouse"):
    """At his club or, with none, at the bawdyhouse."""

    gamble: bool = False


class Toady(BaseActivity, frozen=True, tag="Toady"):
    whom: str
    club: str | None = None  # If he names one, it must be that man's.
    gamble: bool = False


class VisitMistress(BaseActivity, frozen=True, tag="VisitMistress"):
    pass


class Enlist(BaseActivity, frozen=True, tag="Enlist"):
    regiment: str  # Its code.


class JoinClub(BaseOrder, frozen=True, tag="JoinClub"):
    club: str


class Resign(BaseOrder, frozen=True, tag="Resign"):
    what: Literal["club", "regiment"]

    @property
    def key(self) -> str:
        return self.what


class Buy(BaseOrder, frozen=True, tag="Buy"):
    rank: str  # Its code.


class Give(Towards, frozen=True, tag="Give"):
    amount: int


class Borrow(BaseOrder, frozen=True, tag="Borrow"):
    amount: int


class Repay(BaseOrder, frozen=True, tag="Repay"):
    amount: int | None = None  # None is all.


Business = JoinClub | Resign | Buy | Give | Borrow | Repay


class Guests(BaseOrder, frozen=True, tag="Guests"):
    """Whom he receives. With neither it is nobody, and from SL 1 it is anyone."""

    lasting = True
    men: tuple[str, ...] = ()
    from_sl: int | None = None


class Live(BaseOrder, frozen=True, tag="Live"):
    lasting = True
    grandly: bool


class Volunteer(BaseOrder, frozen=True, tag="Volunteer"):
    months: int


class Conduct(BaseOrder, frozen=True, tag="Conduct"):
    lasting = True
    bearing: Bearing


SocietyActivity = MyClub | Carouse | Toady | VisitMistress | Enlist
SocietyOrder = Business | Guests | Live | Volunteer | Conduct
